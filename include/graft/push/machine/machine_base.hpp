#pragma once

#include <graft/push/machine/batch.hpp>
#include <graft/push/machine/stack.hpp>

namespace graft::push::detail {

/// What the two machines share: the stacks and the step loop.
class machine_base : public workspace {
public:
    machine_base(limits const& given, std::size_t capacity, std::size_t stack_count)
        : workspace(given, capacity), stack_count_(stack_count) {}
    machine_base(machine_base const&) = delete;
    machine_base& operator=(machine_base const&) = delete;
    ~machine_base() = default;

    void push(type s, cell c) { at(s).push(c); }
    cell pop(type s) { return at(s).pop(); }
    cell peek(type s, std::size_t depth = 0) const { return at(s).peek(depth); }
    void push_all(type s, cells items) { at(s).push_all(items); }

    /// Lifts the item at `depth`, which `has` has found, to the top.
    void raise(type s, std::size_t depth) {
        for (; depth > 0; --depth) std::swap(at(s).peek(depth), at(s).peek(depth - 1));
    }
    void print(type s, cell c) {
        push(type::printed, index_of(s));
        push(type::printed, c);
    }

    std::uint32_t steps() const { return steps_; }
    /// Pairs of a stack's number and a value. They become text only if someone asks for it.
    cells printed() const { return at(type::printed).contents(); }

protected:
    stack& at(type s) { return stacks_[index_of(s)]; }
    stack const& at(type s) const { return stacks_[index_of(s)]; }
    std::span<stack> stacks() { return {stacks_.data(), stack_count_}; }

    void restart(item const& program, batch const& cases) {
        for (auto& each : stacks()) each.clear();
        memory.clear();
        steps_ = 0;
        halted_ = status::normal;
        cases_ = &cases;
        push(type::exec, encode(&program));
    }

    /// Runs until the exec stack is empty, the machine halts, or `until` steps are done.
    template <auto Handler, class Machine>
    [[gnu::always_inline]] void advance(Machine& self, std::uint32_t until) {
        auto& exec = at(type::exec);
        pause_at_ = until;
        while (steps_ < pause_at_ && !exec.empty()) {
            auto const& next = *decode<code>(exec.pop());
            ++steps_;
            (next.op->*Handler)(self, next);
        }
    }

    status ending_given(bool work_left) const {
        return halted_ == status::normal && work_left ? status::step_limit_exceeded : halted_;
    }

    batch const* cases_ = nullptr;

private:
    std::size_t stack_count_;
    std::array<stack, max_stacks> stacks_;
};

} // namespace graft::push::detail
