#pragma once

#include <graft/push/machine/forking_machine.hpp>
#include <graft/push/machine/single_machine.hpp>

namespace graft::push {

/// Runs all cases of a batch together, with the results and step counts of `single_machine`.
class batched_machine : public detail::forking_machine {
public:
    batched_machine(limits const& given, std::size_t stack_count, kernel::tier simd = kernel::best_tier())
        : forking_machine(given, arena_capacity, stack_count, simd), fallback_(given, stack_count),
          safe_steps_(steps_within_memory(given)) {}

    /// Runs `program` on every case, and calls `visit(machine)` as each group of cases ends. If the batch
    /// gets too big or too long, it is run again on the single-case machine, so a case may be visited twice.
    void run(item const& program, batch const& cases, auto&& visit) {
        try {
            restart(program, cases);
            do {
                advance<&instruction::on_batched>(*this, std::min(caps.steps, safe_steps_));
                if (ending() == status::step_limit_exceeded && steps_ < caps.steps) throw arena_full{};
                visit(*this);
            } while (resume());
        } catch (arena_full const&) {
            fallback_.run(program, cases, visit);
        }
    }

    status ending() const { return ending_given(!at(type::exec).empty()); }

    /// The item at `depth`; `missing` in the cases that have none.
    cell item_at(type s, std::size_t depth) {
        if (depth < at(s).size()) return peek(s, depth);
        auto const& part = ragged_part(s);
        return part.top ? item_in(part.top, depth - at(s).size() + part.taken) : missing;
    }

    // What instructions are written in; see `single_machine`

    /// May fork, so it comes before any change.
    [[gnu::always_inline]] bool has(type s, std::size_t count = 1) {
        return at(s).size() >= count || (ragged_part(s).top && flatten(s, count - at(s).size()));
    }

    cell depth(type s) {
        auto const& part = ragged_part(s);
        return part.top ? sum(part.top->size, at(s).size() - part.taken) : at(s).size();
    }

    void flush(type s) {
        at(s).clear();
        set_ragged_part(s, {});
    }

    /// Code decides what runs next, so the cases must agree on the shape of those two stacks.
    cell amount_for(type s, cell amount) {
        return s == type::exec || s == type::code ? decide(amount) : amount;
    }

    cell copy_at(type s, cell depth) {
        if (!varies(depth)) return item_at(s, depth);
        return item_in(memory.copy(note(s, change::none, 0, 0, 0)), depth);
    }

    cell remove(type s, cell depth) {
        if (!varies(depth) && depth < at(s).size()) return at(s).remove(depth);
        auto const removed = copy_at(s, depth);
        reshape(s, change::removal, depth, 0, encode(-1), std::max<std::size_t>(sure_depth(s), 1) - 1);
        return removed;
    }

    void insert(type s, cell depth, cell c) {
        if (!varies(depth) && depth <= at(s).size())
            at(s).insert(depth, c);
        else
            reshape(s, change::insertion, depth, c, 1, sure_depth(s) + 1);
    }

    void push_copies(type s, cell c, cell count) {
        if (varies(count))
            reshape(s, change::copies, count, c, count, sure_depth(s));
        else
            at(s).push_copies(c, count);
    }

    void push_list(type s, cell elements) {
        if (!varies(elements)) return at(s).push_reversed(decode<cells>(elements));
        auto const count = compute(length, elements);
        reshape(s, change::list, count, elements, count, sure_depth(s));
    }

private:
    using change = detail::layer::change;

    static constexpr std::size_t arena_capacity = max_memory * 3 / 8;
    static constexpr auto length = arithmetic{[](cell c) -> cell { return detail::length_in(c); }};

    /// This machine skips dead values, so it cannot know a case's memory. For this many steps it need not:
    /// they cannot fill half of `max_memory`, and the blocks that a case builds fit in the arena, which is
    /// less.
    static std::uint32_t steps_within_memory(limits const& given) {
        auto const most_per_step = (given.length + max_growth + 32) * sizeof(cell);
        return static_cast<std::uint32_t>(std::min<std::size_t>(max_memory / 2 / most_per_step, 4096));
    }

    cell sum(cell a, cell b) {
        return compute(arithmetic{[](cell x, cell y) -> cell { return x + y; }}, a, b);
    }
    std::size_t sure_depth(type s) const { return at(s).size() + ragged_part(s).sure; }

    cell item_in(detail::layer const* top, cell depth) {
        return make_node(detail::layer_item, std::array{encode(top), depth});
    }

    detail::layer note(type s, change kind, cell amount, cell added, cell size) {
        return {kind, amount, added, size, memory.copy_all(at(s).contents()), ragged_part(s)};
    }

    [[gnu::noinline]] void reshape(type s, change kind, cell amount, cell added, cell growth,
                                   std::size_t sure) {
        auto const* const top = memory.copy(note(s, kind, amount, added, sum(depth(s), growth)));
        at(s).clear();
        set_ragged_part(s, {top, 0, static_cast<std::uint32_t>(sure)});
    }

    /// Moves `count` items from the ragged part to the bottom of the flat part, if the group has them.
    [[gnu::noinline]] bool flatten(type s, std::size_t count) {
        auto part = ragged_part(s);
        if (part.sure < count) {
            auto const reaches = arithmetic{[](cell size, cell needed) { return size >= needed; }};
            if (decide(compute(reaches, part.top->size, cell{part.taken + count})) == 0) return false;
            auto const sizes = values_of(part.top->size);
            auto least = sizes[lanes().front()];
            for (auto const i : lanes()) least = std::min(least, sizes[i]);
            part.sure = static_cast<std::uint32_t>(least - part.taken);
        }
        for (; count > 0; --count, --part.sure) at(s).insert(at(s).size(), item_in(part.top, part.taken++));
        set_ragged_part(s, part);
        return true;
    }

    single_machine fallback_;
    std::uint32_t safe_steps_;
};

} // namespace graft::push
