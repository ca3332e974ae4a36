#pragma once

#include <graft/core/error.hpp>

#include <cmath>
#include <span>
#include <string>
#include <vector>

namespace graft::io {

/// An unknown of a reservoir model. Its bounds are in the deck's units.
struct parameter {
    enum class scaling { linear, log };

    std::string name;
    double lower = 0, upper = 1;
    scaling scale = scaling::linear;

    /// Where the search sees a value.
    double coordinate(double value) const { return scale == scaling::log ? std::log10(value) : value; }

    double value(double coordinate) const {
        return scale == scaling::log ? std::pow(10.0, coordinate) : coordinate;
    }
};

inline std::vector<double> values_of(std::span<parameter const> parameters, std::span<double const> x) {
    require(x.size() == parameters.size(),
            "history match: the point needs one coordinate for each parameter");
    std::vector<double> values(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) values[i] = parameters[i].value(x[i]);
    return values;
}

inline std::vector<double> coordinates_of(std::span<parameter const> parameters, std::vector<double> values) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = parameters[i].coordinate(values[i]);
    return values;
}

} // namespace graft::io
