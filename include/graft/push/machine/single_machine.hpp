#pragma once

#include <graft/push/machine/machine_base.hpp>

namespace graft::push {

/// Runs one case at a time. It is the reference, and the machine to step through.
class single_machine : public detail::machine_base {
public:
    single_machine(limits const& given, std::size_t stack_count)
        : machine_base(given, std::numeric_limits<std::size_t>::max(), stack_count) {}

    /// Runs `program` on every case, and calls `visit(*this)` as each one ends.
    void run(item const& program, batch const& cases, auto&& visit) {
        for (std::size_t i = 0; i < cases.size(); ++i) {
            start(program, cases, i);
            while (running()) step(memory_check_interval);
            visit(*this);
        }
    }

    void start(item const& program, batch const& cases, std::size_t i) {
        restart(program, cases);
        lane_ = static_cast<lane>(i);
    }
    bool running() const {
        return halted_ == status::normal && steps_ < caps.steps && !at(type::exec).empty();
    }
    void step() { step(1); }

    // What has become of the case

    std::span<lane const> lanes() const { return {&lane_, 1}; }
    static column values_of(cell const& c) { return {&c, 0}; }
    /// The item at `depth`, or `missing`.
    cell item_at(type s, std::size_t depth) const { return has(s, depth + 1) ? peek(s, depth) : missing; }

    // What instructions are written in; `batched_machine` has the same members

    bool has(type s, std::size_t count = 1) const { return at(s).size() >= count; }
    cell depth(type s) const { return at(s).size(); }
    void flush(type s) { at(s).clear(); }
    static cell decide(cell c) { return c; }
    template <std::size_t Arity>
    cell apply(function const& f, std::array<cell, Arity> const& args) {
        return f.on_one(args.data(), *this);
    }
    template <class F>
    [[gnu::always_inline]] cell compute(F /*lambda*/, std::same_as<cell> auto... args) {
        return detail::lifted<F>::call(this, args...);
    }

    /// The same as `decide(compute(test, args...))`.
    [[gnu::always_inline]] bool holds(auto test, std::same_as<cell> auto... args) {
        return compute(test, args...) != 0;
    }

    void push_input(std::size_t input) {
        if (input < cases_->types().size()) push(cases_->types()[input], cases_->values(input)[lane_]);
    }

    /// Prepares a depth for the three members below. Like `decide`, it comes before any change.
    static cell reach(type /*s*/, cell depth) { return depth; }
    cell copy_at(type s, cell depth) const { return peek(s, depth); }
    cell remove(type s, cell depth) { return at(s).remove(depth); }
    void insert(type s, cell depth, cell c) { at(s).insert(depth, c); }
    void push_copies(type s, cell c, cell count) { at(s).push_copies(c, count); }
    /// The list's first element ends on top.
    void push_list(type s, cell elements) { at(s).push_reversed(decode<cells>(elements)); }

private:
    static constexpr std::uint32_t memory_check_interval = 256;

    void step(std::uint32_t count) {
        advance(*this, std::min(steps_ + count, caps.steps));
        if (steps_ % memory_check_interval != 0 || !running()) return;
        auto bytes = memory.used();
        for (auto const& each : stacks()) bytes += each.size() * sizeof(cell);
        if (bytes > max_memory) halt(status::memory_cap_exceeded);
    }

    lane lane_ = 0;
};

} // namespace graft::push
