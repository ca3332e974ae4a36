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
                run_group();
                visit(*this);
            } while (resume());
        } catch (arena_full const&) {
            fallback_.run(program, cases, visit);
        }
    }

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

    /// Code decides what runs next, so on those two stacks the cases must agree on the depth.
    cell reach(type s, cell depth) {
        if (!holds_code(s)) return depth;
        depth = decide(depth);
        has(s, depth + 1);
        return depth;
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
        auto const count = compute(detail::sequence_length, elements);
        reshape(s, change::list, count, elements, count, sure_depth(s));
    }

private:
    using change = detail::layer::change;

    static constexpr std::size_t arena_capacity = max_memory * 3 / 8;

    /// This machine skips dead values, so it cannot know a case's memory. For this many steps it need not:
    /// they cannot fill half of `max_memory`, and the blocks that a case builds fit in the arena, which is
    /// less.
    static std::uint32_t steps_within_memory(limits const& given) {
        auto const most_per_step = (given.length + max_growth + 32) * sizeof(cell);
        return static_cast<std::uint32_t>(std::min<std::size_t>(max_memory / 2 / most_per_step, 4096));
    }

    static bool holds_code(type s) { return s == type::exec || s == type::code; }

    cell sum(cell a, cell b) {
        return compute(arithmetic{[](cell x, cell y) -> cell { return x + y; }}, a, b);
    }
    std::size_t sure_depth(type s) const { return at(s).size() + ragged_part(s).sure; }

    cell least_of(cell const& c) {
        auto const values = values_of(c);
        auto least = std::numeric_limits<cell>::max();
        for (auto const i : lanes()) least = std::min(least, values[i]);
        return least;
    }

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

    void run_group() {
        auto const last_step = std::min(caps.steps, safe_steps_);
        for (;;) {
            advance(*this, last_step);
            current_ = nullptr;
            if (halted_ != status::normal || !has(type::exec) || steps_ == caps.steps) return;
            if (steps_ == last_step) throw arena_full{};
        }
    }

    /// `flatten` for code, whose only layers are copies. The cases that have run out of them fork off, so all
    /// share a loop for as long as they are in it.
    bool flatten_code(type s, std::size_t count) {
        for (auto const wanted = at(s).size() + count; at(s).size() < wanted;) {
            auto part = ragged_part(s);
            if (!part.top) return false;
            if (holds([](cell copies, cell taken) { return copies > taken; }, part.top->amount,
                      cell{part.taken})) {
                auto const copies = least_of(part.top->amount) - part.taken;
                std::ranges::fill(at(s).extend_below(copies), part.top->added);
                set_ragged_part(s, {part.top, static_cast<std::uint32_t>(part.taken + copies)});
            } else {
                std::ranges::copy(part.top->flat, at(s).extend_below(part.top->flat.size()).begin());
                set_ragged_part(s, part.top->below);
            }
        }
        return true;
    }

    /// Moves `count` items from the ragged part to the bottom of the flat part, if the group has them.
    [[gnu::noinline]] bool flatten(type s, std::size_t count) {
        if (holds_code(s)) return flatten_code(s, count);
        auto part = ragged_part(s);
        if (part.sure < count) {
            if (!holds([](cell size, cell needed) { return size >= needed; }, part.top->size,
                       cell{part.taken + count}))
                return false;
            part.sure = static_cast<std::uint32_t>(least_of(part.top->size) - part.taken);
        }
        auto const room = at(s).extend_below(count);
        for (; count > 0; --count, --part.sure) room[count - 1] = item_in(part.top, part.taken++);
        set_ragged_part(s, part);
        return true;
    }

    single_machine fallback_;
    std::uint32_t safe_steps_;
};

} // namespace graft::push
