#pragma once

#include <graft/kernel/tags.hpp>
#include <graft/push/machine/batch.hpp>
#include <graft/push/machine/stack.hpp>

namespace graft::push::detail {

/// What a tag stands for, and the stack that it came from.
struct tagged_value {
    type stack;
    cell held;
};
using tag_store = kernel::tag_store<tagged_value>;

/// What the two machines share: the stacks, the tags and the step loop.
class machine_base : public workspace {
public:
    machine_base(limits const& given, std::size_t capacity, std::size_t stack_count)
        : workspace(given, capacity), stack_count_(stack_count) {}
    machine_base(machine_base const&) = delete;
    machine_base& operator=(machine_base const&) = delete;
    ~machine_base() = default;

    [[gnu::always_inline]] void push(type s, cell c) { at(s).push(c); }
    cell pop(type s) { return at(s).pop(); }
    cell peek(type s, std::size_t depth = 0) const { return at(s).peek(depth); }
    [[gnu::always_inline]] void push_all(type s, cells items) { at(s).push_all(items); }

    /// Lifts the item at `depth`, which `has` has found, to the top.
    void raise(type s, std::size_t depth) {
        for (; depth > 0; --depth) std::swap(at(s).peek(depth), at(s).peek(depth - 1));
    }
    void print(type s, cell c) {
        push(type::printed, index_of(s));
        push(type::printed, c);
    }

    tag_store& tags() { return tags_; }

    /// Every handler ends with this call, which compilers turn into a jump.
    template <class Machine>
    [[gnu::always_inline]] static void run_next(Machine& self) {
        machine_base& m = self;
        auto& exec = m.at(type::exec);
        if (m.steps_ >= m.pause_at_ || exec.empty()) return;
        auto const& next = *decode<code>(exec.pop());
        ++m.steps_;
        if constexpr (std::same_as<Machine, batched_machine>)
            next.op->on_batched(self, *(m.current_ = &next));
        else
            next.op->on_single(self, next);
    }

    status ending() const {
        return halted_ == status::normal && !at(type::exec).empty() ? status::step_limit_exceeded : halted_;
    }
    std::uint32_t steps() const { return steps_; }
    /// Pairs of a stack's number and a value. They become text only if someone asks for it.
    cells printed() const { return at(type::printed).contents(); }

protected:
    /// Bounds the depth of the calls in a build that makes no jumps of them.
    static constexpr std::uint32_t stretch = 256;

    stack& at(type s) { return stacks_[index_of(s)]; }
    stack const& at(type s) const { return stacks_[index_of(s)]; }
    std::span<stack> stacks() { return {stacks_.data(), stack_count_}; }

    void restart(item const& program, batch const& cases) {
        for (auto& each : stacks()) each.clear();
        tags_.clear();
        memory.clear();
        steps_ = 0;
        halted_ = status::normal;
        cases_ = &cases;
        push(type::exec, encode(&program));
    }

    /// Runs until the exec stack is empty, the machine halts, or `until` steps are done, but at most a
    /// stretch.
    template <class Machine>
    void advance(Machine& self, std::uint32_t until) {
        pause_at_ = std::min(until, steps_ + stretch);
        run_next(self);
    }

    batch const* cases_ = nullptr;
    code current_ = nullptr; ///< the item that the batched machine is running, if any

private:
    std::size_t stack_count_;
    std::array<stack, max_stacks> stacks_;
    tag_store tags_;
};

} // namespace graft::push::detail
