#pragma once

#include <graft/core/brood.hpp>
#include <graft/core/transfer_hooks.hpp>

namespace graft::detail {

/// The total that a child must beat to lead its generation: that of the first outside the best hundredth.
/// However many children solve a task at once, they all lead.
inline double leading_cut(std::span<double const> totals, bool solves) {
    auto const leaders = std::max<std::size_t>(totals.size() / 100, 1);
    std::vector<double> best(leaders + 1, std::numeric_limits<double>::quiet_NaN());
    std::ranges::partial_sort_copy(totals, best, better);
    return solves && best.back() == best.front() ? std::nextafter(best.front(), HUGE_VAL) : best.back();
}

struct generation_facts {
    std::uint64_t number;
    bool compared; ///< the parents have errors on the children's cases
    bool solves;   ///< it is the first to solve the task
};

/// Calls `report(outcome)` for each child with a ticket.
template <class Genome, class Move>
void report_outcomes(brood<Genome, Move> const& made, scores const& parents, generation_facts now,
                     auto const& report) {
    auto const [generation, compared, solves] = now;
    auto const& errors = made.children.errors;
    std::optional<double> cut;
    for (std::size_t slot = 0; slot < errors.size(); ++slot) {
        auto const& [parent, ticket, transferred, is_move] = made.origins[slot];
        if (!ticket) continue;
        if (!cut) cut = leading_cut(errors.totals(), solves);
        bool const improved = compared && better(errors.total(slot), parents.total(parent));
        report(outcome{.ticket = *ticket,
                       .generation = generation,
                       .slot = slot,
                       .parent_errors = compared ? parents.row(parent) : std::span<double const>(),
                       .child_errors = errors.row(slot),
                       .total = errors.total(slot),
                       .improved = improved,
                       .survived = made.survives(parents.size() + slot),
                       .leads = better(errors.total(slot), *cut) && (improved || !compared),
                       .transferred = transferred});
    }
}

} // namespace graft::detail
