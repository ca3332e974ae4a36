#pragma once

#include <graft/push/machine/ragged_stack.hpp>

namespace graft::push::detail {

/// The batched machine's control flow. Where the cases of a group disagree on a decision, those that agree
/// with the first go on. The others wait with a copy of the stacks and the tags, and later run the same
/// instruction again.
class forking_machine : public column_machine {
public:
    using column_machine::column_machine;

    /// The value of `c`, on which the group then agrees. An instruction calls it before it changes anything.
    [[gnu::always_inline]] cell decide(cell c) { return varies(c) ? split(c) : c; }

    template <class Test>
    [[gnu::always_inline]] bool holds(Test /*lambda*/, std::same_as<cell> auto... args) {
        return (varies(args) || ...) ? holds_varying<Test>(args...) : lifted<Test>::call(this, args...) != 0;
    }

protected:
    void restart(item const& program, batch const& cases) {
        column_machine::restart(program, cases);
        waiting_.clear();
        clear_ragged();
    }

    /// Takes up the next waiting group, if there is one.
    bool resume() {
        if (waiting_.empty()) return false;
        auto& next = waiting_.back();
        group_ = {next.cases.first, gather_like_first(next.cases, next.decision)};
        restore(next.saved);
        restore_tags(next.tags);
        memory.rewind(shared_until_.used > next.free_from.used ? shared_until_ : next.free_from);
        steps_ = next.steps;
        if (next.interrupted) {
            push(type::exec, encode(next.interrupted));
            --steps_;
        }
        halted_ = status::normal;
        next.cases.first = group_.last;
        if (next.cases.size() == 0) waiting_.pop_back();
        return true;
    }

    ragged const& ragged_part(type s) const { return ragged_[index_of(s)]; }
    void set_ragged_part(type s, ragged part) {
        ragged_[index_of(s)] = part;
        ragged_stacks_ |= 1U << index_of(s);
    }

private:
    struct saved_stack {
        saved_stack const* next;
        std::size_t index;
        cells flat;
        ragged part;
    };

    struct fork {
        group cases;
        cell const* decision;
        saved_stack const* saved;
        std::span<tag_store::entry const> tags;
        code interrupted;
        std::uint32_t steps;
        arena::position free_from;
    };

    /// Most tests are unanimous, and then need no column of their own.
    template <class Test>
    [[gnu::noinline]] bool holds_varying(std::same_as<cell> auto... args) {
        auto const passed = [this](auto... columns) {
            std::size_t count = 0;
            for (auto const i : lanes()) count += lifted<Test>::call(this, columns[i]...);
            return count;
        }(values_of(args)...);
        return passed == 0 || passed == group_.size() ? passed != 0 : decide(compute(Test{}, args...)) != 0;
    }

    [[gnu::noinline]] cell split(cell c) {
        auto const* const values = values_of(c).values;
        auto const first = values[order_[group_.first]];
        cell difference = 0;
        for (auto const i : lanes()) difference |= values[i] ^ first;
        if (difference == 0) return first;

        auto const middle = gather_like_first(group_, values);
        waiting_.push_back(
            {{middle, group_.last}, values, save(), save_tags(), current_, steps_, memory.here()});
        group_.last = middle;
        return first;
    }

    /// Moves the cases with the first one's value to the front, and returns where they end.
    std::uint16_t gather_like_first(group cases, cell const* values) {
        auto* const order = order_.data();
        auto const first = values[order[cases.first]];
        std::array<lane, batch::capacity> others;
        std::size_t like = cases.first;
        std::size_t unlike = 0;
        for (std::size_t k = cases.first; k < cases.last; ++k) {
            auto const i = order[k];
            std::size_t const same = values[i] == first ? 1 : 0;
            order[like] = others[unlike] = i;
            like += same;
            unlike += 1 - same;
        }
        std::copy_n(others.begin(), unlike, order + like);
        return static_cast<std::uint16_t>(like);
    }

    saved_stack const* save() {
        saved_stack const* saved = nullptr;
        for (std::size_t s = 0; s < stacks().size(); ++s)
            if (!stacks()[s].empty() || ragged_[s].top)
                saved =
                    memory.copy(saved_stack{saved, s, memory.copy_all(stacks()[s].contents()), ragged_[s]});
        return saved;
    }

    void restore(saved_stack const* saved) {
        for (auto& each : stacks()) each.clear();
        clear_ragged();
        for (; saved; saved = saved->next) {
            stacks()[saved->index].push_all(saved->flat);
            if (saved->part.top) set_ragged_part(static_cast<type>(saved->index), saved->part);
        }
    }

    std::span<tag_store::entry const> save_tags() {
        std::span const entries(tags().entries());
        return entries.empty() ? entries : memory.copy_all(entries);
    }

    void restore_tags(std::span<tag_store::entry const> saved) {
        tags().clear();
        for (auto const& [tag, stored] : saved) tags().set(tag, stored);
    }

    void clear_ragged() {
        for (; ragged_stacks_ != 0; ragged_stacks_ &= ragged_stacks_ - 1)
            ragged_[static_cast<std::size_t>(std::countr_zero(ragged_stacks_))] = {};
    }

    std::vector<fork> waiting_;
    std::array<ragged, max_stacks> ragged_{};
    std::uint32_t ragged_stacks_ = 0;
};

} // namespace graft::push::detail
