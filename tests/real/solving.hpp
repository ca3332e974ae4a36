#pragma once

// Every solver on real vectors has one type here, so that the engine is compiled once.

#include <graft/problems/functions.hpp>
#include <graft/real.hpp>
#include <graft/real/any_solver.hpp>
#include <graft/transfer/any.hpp>

#include <doctest/doctest.h>

#include <map>

namespace solving {

using any_transfer = graft::transfer::any<graft::real::box>;
using algorithms = std::map<std::string, graft::real::algorithm>;

inline auto solver_of(graft::real::algorithm const& how,
                      any_transfer policy = any_transfer(graft::real::nearest_sources(0))) {
    return graft::real::make_solver(how, std::move(policy));
}

/// Those that minimise one total.
inline algorithms scalar_algorithms(graft::settings const& given) {
    using namespace graft::real;
    return {{"DE", make_de(given)},
            {"JADE", make_jade(given)},
            {"SHADE", make_shade(given)},
            {"CMA-ES", make_cmaes(given)},
            {"MFEA", make_mfea(given, 1)}};
}

inline algorithms all_algorithms(graft::settings const& given) {
    using namespace graft::real;
    auto all = scalar_algorithms(given);
    all.insert({{"Lex-DE", make_lexde(given)},
                {"Lex-DE, base", make_lexde(given, {}, {.crossed_with = partner::base})},
                {"NSGA-II", make_nsga2(given)},
                {"RVEA", make_rvea(given)}});
    return all;
}

inline graft::real::any_task classic(std::string_view name, std::size_t variables) {
    return graft::problems::functions::task_of(*graft::problems::functions::named(name), variables);
}

} // namespace solving
