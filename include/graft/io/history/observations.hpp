#pragma once

#include <graft/core/error.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

namespace graft::io::history {

using grid_index = std::array<std::size_t, 3>; ///< i, j and k, each counted from 1

struct observation {
    double moment = 0;
    double value = 0;
    grid_index cell{}; ///< in a map
    std::size_t line = 0;
};

/// What one file says of one quantity.
struct observed {
    std::string key; ///< such as WOPR:PROD in a series, or PRESSURE in a map
    bool is_map = false;
    std::size_t objective = 0;
    std::vector<observation> rows;
    std::string file;
    std::size_t header_line = 0;

    std::string about() const { return place(file, header_line) + ": "; }
    std::string about(observation const& row) const { return place(file, row.line) + ": "; }
};

/// All that was observed, and how it is judged.
struct field_record {
    std::vector<std::string> objectives;
    std::vector<observed> quantities;
    double last_day_of_history = std::numeric_limits<double>::infinity();

    bool is_forecast(observation const& row) const {
        return row.moment >= std::floor(last_day_of_history) + 1;
    }

    /// Each objective has two outputs: first come all those of the history, then those of the forecast.
    std::size_t output_of(observed const& quantity, observation const& row) const {
        return quantity.objective + (is_forecast(row) ? objectives.size() : 0);
    }

    /// The number of observations behind each output.
    std::vector<std::size_t> counts() const {
        std::vector<std::size_t> result(2 * objectives.size());
        for (auto const& quantity : quantities)
            for (auto const& row : quantity.rows) ++result[output_of(quantity, row)];
        return result;
    }

    /// Root mean square differences from `simulated`, which has a value for each row of each quantity in
    /// turn, or NaN for an inactive cell. An output without observations is 0.
    std::vector<double> misfits(std::span<double const> simulated) const {
        std::vector<double> squares(2 * objectives.size()), compared(squares.size());
        auto next = simulated.begin();
        for (auto const& quantity : quantities) {
            for (auto const& row : quantity.rows) {
                double const difference = *next++ - row.value;
                if (std::isnan(difference)) continue;
                squares[output_of(quantity, row)] += difference * difference;
                ++compared[output_of(quantity, row)];
            }
        }
        for (auto const& quantity : quantities)
            if (compared[quantity.objective] == 0)
                throw bad_input(quantity.about() + "the history of " + quantity.key +
                                " has only inactive cells");
        for (std::size_t i = 0; i < squares.size(); ++i)
            if (compared[i] > 0) squares[i] = std::sqrt(squares[i] / compared[i]);
        return squares;
    }
};

} // namespace graft::io::history
