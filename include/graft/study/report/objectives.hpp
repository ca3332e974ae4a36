#pragma once

#include <graft/core/constraints.hpp>
#include <graft/core/numbers.hpp>

/// Rows of objectives or of variables, as the figures and the plots of fronts take them.
namespace graft::study::detail {

using point_set = std::vector<std::vector<double>>;

/// Whether a value can be plotted and scaled with: a failure or an infeasible candidate's code cannot.
inline bool is_usable_value(double value) { return std::isfinite(value) && is_feasible(value); }

inline bool is_usable(std::vector<double> const& errors) {
    return std::ranges::all_of(errors, is_usable_value);
}

inline bool have_size(point_set const& points, std::size_t size) {
    return std::ranges::all_of(points, [size](auto const& one) { return one.size() == size; });
}

inline std::vector<double> column_of(point_set const& points, std::size_t column) {
    std::vector<double> values;
    values.reserve(points.size());
    for (auto const& one : points) values.push_back(one[column]);
    return values;
}

/// `count` names; a missing one is the letter and a number, as in f2.
inline std::vector<std::string> completed_names(std::vector<std::string> names, std::size_t count,
                                                char letter) {
    names.resize(count);
    for (std::size_t i = 0; i < count; ++i)
        if (names[i].empty()) names[i] = letter + number_text(i + 1);
    return names;
}

} // namespace graft::study::detail
