#pragma once

#include <graft/core/error.hpp>
#include <graft/core/numbers.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace graft::tree {

/// Names, categories and labels are compared in this form.
inline std::string folded(std::string text) {
    for (auto& c : text) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return text;
}

/// ` - 5`, ` + 5` or nothing, as one would write after a name.
inline std::string addend_text(double number) {
    return number == 0 ? "" : (number < 0 ? " - " : " + ") + number_text(std::abs(number));
}

/// Named columns of numbers or of text. NaN marks a missing value.
struct table {
    struct column {
        std::string name;
        std::vector<double> values;        ///< of text: places in `levels`
        std::vector<std::string> levels{}; ///< empty for numbers

        bool is_text() const { return !levels.empty(); }
        /// A round number to count from, where the values are so far from zero that single precision would
        /// blur them; otherwise 0.
        double origin(bool without_zeros = false) const {
            auto low = HUGE_VAL, high = -HUGE_VAL;
            for (auto const value : values)
                if (!std::isnan(value) && (value != 0 || !without_zeros))
                    low = std::min(low, value), high = std::max(high, value);
            if (!(low < high)) return 0;
            if (high - low < 1e-15)
                throw bad_input("the numbers in column '" + name + "' differ by under 1e-15; scale them up");
            if (std::abs(low) < 100 * (high - low)) return 0;
            auto const digits = std::floor(std::log10(high - low));
            auto const scale = std::pow(10, std::abs(digits));
            return digits < 0 ? std::floor(low * scale) / scale : std::floor(low / scale) * scale;
        }
        /// Empty for a missing value.
        std::string text_of(double value) const {
            return std::isnan(value) ? ""
                   : is_text()       ? levels.at(static_cast<std::size_t>(value))
                                     : number_text(value + 0.0);
        }
    };

    std::string name;
    std::vector<column> columns;

    std::size_t rows() const { return columns.empty() ? 0 : columns[0].values.size(); }

    /// By name, in any letter case.
    column const* find(std::string const& wanted) const {
        auto const found =
            std::ranges::find(columns, folded(wanted), [](column const& one) { return folded(one.name); });
        return found == columns.end() ? nullptr : &*found;
    }
    /// By name, or else by its number from 1.
    column const& at(std::string const& wanted) const {
        if (auto const* const found = find(wanted)) return *found;
        if (auto const number = number_in<std::size_t>(wanted); number >= 1U && number <= columns.size())
            return columns[*number - 1];
        throw bad_input(name + ": there is no column '" + wanted + "'");
    }

    table with_rows(std::span<std::size_t const> chosen) const {
        table part{name, {}};
        for (auto const& [title, values, levels] : columns) {
            auto& taken =
                part.columns.emplace_back(column{title, std::vector<double>(chosen.size()), levels}).values;
            for (std::size_t i = 0; i < chosen.size(); ++i) taken[i] = values.at(chosen[i]);
        }
        return part;
    }

    void check() const {
        at_place(name, [&] {
            require(rows() > 0, "the table has no rows");
            for (auto const& one : columns)
                require(one.values.size() == rows(), "the columns differ in length");
        });
    }
};

} // namespace graft::tree
