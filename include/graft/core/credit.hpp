#pragma once

#include <graft/core/brood.hpp>
#include <graft/core/transfer_hooks.hpp>

namespace graft::detail {

/// The total that a child must beat to lead its generation: that of the first outside the best hundredth.
inline double leading_cut(std::span<double const> totals) {
    auto const leaders = std::max<std::size_t>(totals.size() / 100, 1);
    std::vector<double> best(leaders + 1, std::numeric_limits<double>::quiet_NaN());
    std::ranges::partial_sort_copy(totals, best, better);
    return best.back();
}

/// Calls `report(outcome)` for each child with a ticket. Unless `compared`, the parents have no errors on the
/// children's cases.
template <class Genome, class Move>
void report_outcomes(brood<Genome, Move> const& made, scores const& parents, bool compared,
                     std::uint64_t generation, auto const& report) {
    auto const& errors = made.children.errors;
    std::optional<double> cut;
    for (std::size_t slot = 0; slot < errors.size(); ++slot) {
        auto const& [parent, ticket, transferred, move] = made.origins[slot];
        if (!ticket) continue;
        if (!cut) cut = leading_cut(errors.totals());
        bool const improved = compared && better(errors.total(slot), parents.total(parent));
        report(outcome{.ticket = *ticket,
                       .generation = generation,
                       .slot = slot,
                       .parent_errors = compared ? parents.row(parent) : std::span<double const>(),
                       .child_errors = errors.row(slot),
                       .improved = improved,
                       .survived = made.survives(parents.size() + slot),
                       .leads = better(errors.total(slot), *cut) && (improved || !compared),
                       .transferred = transferred});
    }
}

} // namespace graft::detail
