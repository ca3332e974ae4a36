#pragma once

#include <graft/core/solver.hpp>
#include <graft/survive/survival.hpp>
#include <graft/tour/edge_assembly.hpp>

namespace graft::tour {

/// The GA with edge assembly, at population 200. Without a budget it ends when the population has converged.
template <class Transfer = transfer::none>
auto make_solver(settings given = {}, Transfer transfer = {}, method how = {}) {
    given.population = given.population.value_or(200);
    how.restarts = how.restarts.value_or(given.has_budget());
    return solver(given, edge_assembly(how), survive::generational{}, std::move(transfer));
}

} // namespace graft::tour
