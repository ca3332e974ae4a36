#pragma once

#include <graft/core/random.hpp>
#include <graft/io/history/observations.hpp>
#include <graft/io/history/parameter.hpp>

#include <boost/random/normal_distribution.hpp>

namespace graft::io::history {

/// An experiment whose observations come from the model itself, at known values of its parameters.
struct twin {
    std::vector<parameter> parameters;
    std::vector<double> truth; ///< in the deck's units
    field_record record;
    std::vector<double> noise; ///< each quantity's standard deviation

    void hide(parameter unknown, double value) {
        parameters.push_back(std::move(unknown));
        truth.push_back(value);
    }

    /// Adds an objective: `key` at these moments.
    void watch(std::string name, std::string key, double deviation, std::span<double const> moments) {
        auto& rows = add(std::move(name), std::move(key), deviation).rows;
        for (double const moment : moments) rows.push_back({moment});
    }

    /// Adds an objective: `key` in all cells of the grid at these moments.
    void survey(std::string name, std::string key, double deviation, std::span<double const> moments,
                grid_index const& size) {
        auto& map = add(std::move(name), std::move(key), deviation);
        map.is_map = true;
        for (double const moment : moments)
            for (std::size_t k = 1; k <= size[2]; ++k)
                for (std::size_t j = 1; j <= size[1]; ++j)
                    for (std::size_t i = 1; i <= size[0]; ++i) map.rows.push_back({moment, 0, {i, j, k}});
    }

    /// Takes the truth's simulation, adds the same noise as ever, and keeps four decimals.
    void observe(std::span<double const> simulated) {
        rng random(1);
        auto next = simulated.begin();
        for (auto& quantity : record.quantities) {
            boost::random::normal_distribution<double> error(0, noise[quantity.objective]);
            for (auto& row : quantity.rows) row.value = std::round((*next++ + error(random)) * 1e4) / 1e4;
        }
    }

private:
    observed& add(std::string name, std::string key, double deviation) {
        record.quantities.push_back({.key = std::move(key), .objective = record.objectives.size()});
        record.objectives.push_back(std::move(name));
        noise.push_back(deviation);
        return record.quantities.back();
    }
};

} // namespace graft::io::history
