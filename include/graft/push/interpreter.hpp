#pragma once

#include <graft/push/language.hpp>
#include <graft/push/printed_text.hpp>

namespace graft::push {

/// Receives what a program answers on a batch. Values are read at once, so they need not outlive the call.
/// An answer that is never given counts as missing; one given twice counts once.
class answer_sink {
public:
    /// For each output, the stack that it is read from. Outputs of one stack are read from its top down.
    std::span<type const> sources;

    /// The answers of several cases, by lane; `missing` where a case has none.
    virtual void give_all(std::size_t output, std::span<lane const> lanes, column values) = 0;
    virtual void give_steps(std::span<lane const> lanes, std::uint32_t steps) = 0;

    /// The answer of case `i`: a bool, an int64_t, a double, a char32_t, a `text` or a `list`.
    void give(std::size_t output, std::size_t i, fits_a_cell auto answer) {
        auto const c = encode(answer);
        give_all(output, std::array{static_cast<lane>(i)}, {&c, 0});
    }
    void give_steps(std::size_t i, std::uint32_t steps) {
        give_steps(std::array{static_cast<lane>(i)}, steps);
    }

protected:
    answer_sink() = default;
    answer_sink(answer_sink const&) = default;
    answer_sink& operator=(answer_sink const&) = default;
    ~answer_sink() = default;
};

enum class machine_kind : std::uint8_t { batched, single };

/// What an interpreter is built from. Users' own may ignore the last two fields.
struct interpreter_setup {
    language const& lang;
    limits caps{};
    machine_kind machine = machine_kind::batched;
    kernel::tier simd = kernel::best_tier();
};

/// Each worker thread gets an interpreter of its own.
template <class I>
concept interpreter = std::constructible_from<I, interpreter_setup const&> &&
                      requires(I& i, item const& program, batch const& cases, answer_sink& answers) {
                          i.run(program, cases, answers);
                      };

/// graft's own interpreter, on either machine.
class builtin_interpreter {
public:
    explicit builtin_interpreter(interpreter_setup const& setup)
        : batched_(setup.machine == machine_kind::batched),
          single_machine_(setup.caps, setup.lang.stack_count()),
          batched_machine_(setup.caps, setup.lang.stack_count(), setup.simd) {}

    void run(item const& program, batch const& cases, answer_sink& answers) {
        auto const report = [&](auto& m) { read_answers(m, answers); };
        if (batched_ && cases.size() > 1)
            batched_machine_.run(program, cases, report);
        else
            single_machine_.run(program, cases, report);
    }

private:
    void read_answers(auto& m, answer_sink& answers) {
        for (std::size_t output = 0; output < answers.sources.size(); ++output) {
            auto const source = answers.sources[output];
            if (source == type::printed) {
                answers.give_all(output, m.lanes(), render_(m));
            } else {
                auto const depth = std::ranges::count(answers.sources.first(output), source);
                auto const answer = m.item_at(source, static_cast<std::size_t>(depth));
                answers.give_all(output, m.lanes(), m.values_of(answer));
            }
        }
        answers.give_steps(m.lanes(), m.steps());
    }

    bool batched_;
    single_machine single_machine_;
    batched_machine batched_machine_;
    detail::printed_text render_;
};

} // namespace graft::push
