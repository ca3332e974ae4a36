#pragma once

#include <graft/push/machine/machine_base.hpp>

#include <numeric>

namespace graft::push::detail {

/// The batched machine's values. A cell is either the same for all cases of a group, or it is varying: it
/// names a node, whose column is computed only when an answer or a decision needs it. Dead values thus cost
/// one node.
class column_machine : public machine_base {
public:
    column_machine(limits const& given, std::size_t capacity, std::size_t stack_count, kernel::tier simd)
        : machine_base(given, capacity, stack_count), simd_(static_cast<std::size_t>(kernel::checked(simd))) {
    }

    static bool varies(cell c) {
        return static_cast<std::int64_t>(c) >= static_cast<std::int64_t>(varying_tag);
    }

    /// The cases of the present group.
    std::span<lane const> lanes() const { return lanes_in(group_); }

    /// The value of `c` in each case of the group.
    [[gnu::always_inline]] column values_of(cell const& c) {
        if (!varies(c)) return {&c, 0};
        auto& found = *address_in<node>(c);
        if (!found.values) evaluate(found);
        return {found.values, 1};
    }

    /// The same for one case, without a branch on whether `c` varies.
    [[gnu::always_inline]] cell value_in(cell c, lane i) {
        auto& found = *address_in<node>(either(varies(c), c, pack(&zeros_)));
        if (!found.values) [[unlikely]]
            evaluate(found);
        return either(varies(c), found.values[i], c);
    }

    template <std::size_t Arity>
    [[gnu::always_inline]] cell apply(function const& f, std::array<cell, Arity> const& args) {
        bool any_varies = false;
        for (auto const c : args) any_varies |= varies(c);
        return any_varies ? defer(f, args) : f.on_one(args.data(), *this);
    }

    template <class F>
    [[gnu::always_inline]] cell compute(F /*lambda*/, std::same_as<cell> auto... args) {
        return (varies(args) || ...) ? defer(function_of<F>, std::array{args...})
                                     : lifted<F>::call(this, args...);
    }

    void push_input(std::size_t input) {
        if (input >= inputs_.size()) return;
        push(cases_->types()[input],
             alone() ? inputs_[input].values[order_[group_.first]] : name_of(&inputs_[input]));
    }

protected:
    /// A stretch of `order_`. Groups split in place, so the stretch of a parent group keeps its cases.
    struct group {
        std::uint16_t first = 0;
        std::uint16_t last = 0;
        std::size_t size() const { return std::size_t{last} - first; }
    };

    void restart(item const& program, batch const& cases) {
        machine_base::restart(program, cases);
        group_ = {0, static_cast<std::uint16_t>(cases.size())};
        order_ = in_order;
        shared_until_ = {};
        inputs_.resize(cases.types().size());
        for (std::size_t i = 0; i < inputs_.size(); ++i) inputs_[i].values = cases.values(i);
    }

    bool alone() const { return group_.size() == 1; }

    /// A node for `f(args)` in every case of the group.
    template <std::size_t Arity>
    cell make_node(function const& f, std::array<cell, Arity> const& args) {
        auto* const fresh = memory.allocate<node>();
        fresh->values = nullptr;
        fresh->f = &f;
        fresh->cases = group_;
        std::copy_n(args.begin(), Arity, fresh->args.begin());
        return name_of(fresh);
    }

    std::array<lane, batch::capacity> order_{};
    group group_;
    arena::position shared_until_; ///< waiting groups may need the columns up to here

private:
    /// No int, float, length or address has these top bits.
    static constexpr cell varying_tag = cell{0x7FF9} << address_bits;
    static constexpr auto in_order = [] {
        std::array<lane, batch::capacity> all{};
        std::iota(all.begin(), all.end(), lane{0});
        return all;
    }();

    struct node {
        cell const* values;
        function const* f;
        group cases;
        std::array<cell, max_arity> args;
    };

    static cell name_of(node const* n) { return varying_tag | pack(n); }
    std::span<lane const> lanes_in(group g) const { return {order_.data() + g.first, g.size()}; }

    /// A group of one case computes at once, as the single-case machine does.
    template <std::size_t Arity>
    [[gnu::noinline]] cell defer(function const& f, std::array<cell, Arity> args) {
        if (!alone()) return make_node(f, args);
        for (auto& c : args) c = values_of(c)[order_[group_.first]];
        return f.on_one(args.data(), *this);
    }

    /// Computes a node for the whole group that made it, which its descendants then share.
    [[gnu::noinline]] void evaluate(node& n) {
        std::array<column, max_arity> args;
        for (std::size_t i = 0; i < n.f->arity; ++i) args[i] = values_of(n.args[i]);
        auto const width = cases_->width();
        auto* const out = aligned(memory.allocate<cell>(width + simd_block - 1));

        // For a large enough group, SIMD over all cases beats a loop over its own.
        constexpr std::array<std::size_t, 3> simd_gain{2, 4, 16};
        bool const large = n.cases.size() * simd_gain[simd_] >= width;
        if (large && n.f->on_all[simd_]) {
            evaluate_all(n.f->on_all[simd_], out, {args.data(), n.f->arity});
        } else {
            if (large) std::fill_n(out, width, 0); // a later SIMD kernel reads the other cases too
            n.f->on_lanes(out, args.data(), lanes_in(n.cases), *this);
        }
        n.values = out;
        if (n.cases.size() > group_.size()) shared_until_ = memory.here();
    }

    void evaluate_all(function::dense_kernel kernel, cell* out, std::span<column> args) {
        for (std::size_t i = 0; i < args.size(); ++i) {
            if (!args[i].is_constant()) continue;
            broadcasts_[i].fill(args[i][0]);
            args[i].values = broadcasts_[i].data();
        }
        kernel(out, args.data(), cases_->width());
    }

    static cell* aligned(cell* start) { return start + (-(pack(start) / sizeof(cell))) % simd_block; }

    static constexpr std::array<cell, batch::capacity> zero_column{};

    node zeros_{zero_column.data(), nullptr, {}, {}};
    std::size_t simd_;
    std::vector<node> inputs_;
    std::array<std::array<cell, simd_block>, max_arity> broadcasts_{};
};

} // namespace graft::push::detail
