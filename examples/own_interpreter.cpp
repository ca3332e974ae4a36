// Microbenchmarks an interpreter of your own against graft's: records populations from a real run that uses
// only the instructions it has, checks that it agrees, then times it.

#include <graft/problems/synthesis.hpp>
#include <graft/push.hpp>

#include <iomanip>
#include <iostream>

namespace push = graft::push;

/// A plain interpreter for eight instructions on ints and bools.
class tiny_interpreter {
public:
    static inline std::vector<std::string> const instructions{"int_add", "int_sub", "int_min", "int_max",
                                                              "int_lt",  "int_dup", "exec_if", "exec_dup"};

    explicit tiny_interpreter(push::interpreter_setup const& setup) : step_limit_(setup.caps.steps) {
        for (std::size_t i = 0; i < known_.size(); ++i) known_[i] = setup.lang.find(instructions[i])->op;
    }

    void run(push::item const& program, push::batch const& cases, push::answer_sink& answers) {
        for (std::size_t i = 0; i < cases.size(); ++i) {
            ints_.clear();
            bools_.clear();
            exec_.assign(1, &program);
            std::uint32_t steps = 0;
            for (; steps < step_limit_ && !exec_.empty(); ++steps) step(*pop(exec_), cases, i);
            if (!ints_.empty()) answers.give(0, i, ints_.back());
            answers.give_steps(i, steps);
        }
    }

private:
    enum opcode { add, subtract, minimum, maximum, less, duplicate, branch, repeat };

    template <class T>
    static T pop(std::vector<T>& stack) {
        T const top = stack.back();
        stack.pop_back();
        return top;
    }

    void step(push::item const& next, push::batch const& cases, std::size_t i) {
        switch (next.kind()) {
        case push::item_kind::literal: return ints_.push_back(push::decode<std::int64_t>(next.payload));
        case push::item_kind::input: return ints_.push_back(cases.get<std::int64_t>(next.payload, i));
        case push::item_kind::block:
            for (auto const child : next.reversed_children())
                exec_.push_back(push::decode<push::code>(child));
            return;
        default: return apply(static_cast<opcode>(std::ranges::find(known_, next.op) - known_.begin()));
        }
    }

    void apply(opcode op) {
        if (op == duplicate && !ints_.empty()) ints_.push_back(ints_.back());
        if (op == repeat && !exec_.empty()) exec_.push_back(exec_.back());
        if (op == branch && exec_.size() >= 2 && !bools_.empty())
            exec_.erase(exec_.end() - (pop(bools_) ? 2 : 1));
        if (op > less || ints_.size() < 2) return;
        auto const top = pop(ints_);
        auto const second = pop(ints_);
        if (op == less) return bools_.push_back(second < top);
        std::array const results{second + top, second - top, std::min(second, top), std::max(second, top)};
        ints_.push_back(std::clamp(results[op], -push::max_magnitude, push::max_magnitude));
    }

    std::uint32_t step_limit_;
    std::array<push::instruction const*, 8> known_{};
    std::vector<std::int64_t> ints_;
    std::vector<bool> bools_;
    std::vector<push::code> exec_;
};

int main() {
    // Median, restricted to what the interpreter has: its answer is an int, as it cannot print.
    auto task = graft::problems::synthesis::median();
    task.instructions = tiny_interpreter::instructions;
    task.answer_from = {push::type::integer};
    task.test.clear();
    for (auto& [inputs, outputs] : task.train)
        outputs = {push::parse_value(graft::to_utf8(std::get<std::u32string>(outputs[0])))};

    auto const language = push::make_language<>();
    auto const on_mine = push::make_task<tiny_interpreter>(language, task);
    auto const on_single = push::make_task(language, task, {.machine = push::machine_kind::single});
    auto const on_batched = push::make_task(language, task);
    push::microbench mine(on_mine);
    push::microbench single(on_single);
    push::microbench batched(on_batched);

    std::vector<std::uint64_t> const generations{1, 30};
    auto const populations = push::record_populations(language, task, {.seed = 1}, generations);
    for (std::size_t i = 0; i < populations.size(); ++i) {
        if (auto const* const genes = mine.first_disagreement(single, populations[i])) {
            std::cout << "The interpreters disagree on " << on_mine.space.program_of(*genes) << '\n';
            return 1;
        }
        std::cout << "Generation " << generations[i]
                  << ": all agree. Millions of executions and of steps a second:\n";
        for (auto const& [name, speed] : {std::pair("mine", mine.time(populations[i])),
                                          std::pair("graft, single-case", single.time(populations[i])),
                                          std::pair("graft, batched", batched.time(populations[i]))})
            std::cout << std::setw(20) << name << std::fixed << std::setprecision(1) << std::setw(10)
                      << speed.executions_per_second() / 1e6 << std::setw(10)
                      << speed.steps_per_second() / 1e6 << '\n';
    }
}
