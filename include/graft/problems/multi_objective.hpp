#pragma once

#include <graft/problems/multi_objective/dtlz.hpp>
#include <graft/problems/multi_objective/zdt.hpp>

/// Benchmarks of several objectives, whose true fronts are known.
namespace graft::problems::multi_objective {

/// "zdt1" to "zdt4", "zdt6", or "dtlz1" to "dtlz7"; nothing for any other name.
inline std::optional<real::any_task> named(std::string_view name, std::optional<std::size_t> variables = {},
                                           std::optional<std::size_t> objectives = {}) {
    for (int number = 1; number <= 7; ++number)
        if (name == "dtlz" + number_text(number)) return dtlz(number, objectives.value_or(3), variables);
    for (int const number : {1, 2, 3, 4, 6}) {
        if (name != "zdt" + number_text(number)) continue;
        require(objectives.value_or(2) == 2, "ZDT: always has two objectives");
        return zdt(number, variables);
    }
    return std::nullopt;
}

} // namespace graft::problems::multi_objective
