#pragma once

#include <graft/kernel/columns.hpp>
#include <graft/tree/data/labels.hpp>

namespace graft::tree {

/// An input of a model: a column of numbers, or 1 where a column of text has one value and 0 elsewhere.
struct feature {
    std::string column;
    std::optional<std::string> level{}; ///< empty text stands for a missing value
    bool zero_is_missing = false;
    double origin = 0; ///< which is taken from each number

    std::string name() const { return level ? column + '=' + *level : column + addend_text(-origin); }
};

namespace detail {

/// The first value that is no number, in a column of text.
inline std::string stray_text(table::column const& from) {
    for (auto const value : from.values)
        if (auto text = from.text_of(value); !text.empty() && !number_in<double>(text)) return text;
    return {};
}

/// Such as `$5`, `1 200` or `2024-01-15T08:00Z`.
inline bool seems_numeric(std::string const& text) {
    return number_in<double>(text) ||
           (text.find_first_of("0123456789") != std::string::npos &&
            folded(text).find_first_of("abcdefghijklmnopqrsuvwxy") == std::string::npos);
}

/// The 32 commonest values that occur twice or more. Of two in all, one is enough.
inline std::vector<std::string> levels_to_use(table::column const& from) {
    std::vector<std::ptrdiff_t> by_level(from.levels.size() + 1);
    for (auto const value : from.values)
        ++by_level.at(std::isnan(value) ? from.levels.size() : static_cast<std::size_t>(value));
    std::vector<std::pair<std::ptrdiff_t, std::string>> ranking;
    std::size_t numbers = 0;
    for (std::size_t i = 0; i < by_level.size(); ++i) {
        if (by_level[i] == 0) continue;
        ranking.emplace_back(-by_level[i], i < from.levels.size() ? from.levels[i] : "");
        numbers += seems_numeric(ranking.back().second) ? 1 : 0;
    }
    auto const stray =
        std::ranges::find_if(from.levels, [](auto const& text) { return !number_in<double>(text); });
    if (numbers > 10 && 2 * numbers > ranking.size() && stray != from.levels.end())
        throw bad_input("column '" + from.name + "' seems to hold numbers or dates, but \"" + *stray +
                        "\" is no plain number; mend such cells, or ignore the column");
    std::ranges::sort(ranking, {},
                      [](auto const& entry) { return std::pair(entry.first, folded(entry.second)); });
    if (ranking.size() <= 2 && !ranking.empty()) ranking.erase(ranking.begin());
    std::vector<std::string> kept;
    for (auto const& [count, level] : ranking)
        if (count <= -2 && kept.size() < 32) kept.push_back(level);
    return kept;
}

} // namespace detail

/// What the columns of a training table offer, but for the target and those that are ignored.
inline std::vector<feature> features_of(table const& data, goal const& wanted, labels const& target) {
    auto const is_among = [&](table::column const& one, std::vector<std::string> const& names) {
        return std::ranges::count(names, &one, [&](std::string const& name) { return &data.at(name); }) > 0;
    };
    std::vector<feature> all;
    for (auto const& one : data.columns) {
        if (is_among(one, wanted.ignore) || one.name == target.column) continue;
        if (bool const zeros = is_among(one, wanted.zero_is_missing); !one.is_text())
            all.push_back({one.name, {}, zeros, at_place(data.name, [&] { return one.origin(zeros); })});
        else
            for (auto& level : at_place(data.name, [&] { return detail::levels_to_use(one); }))
                all.push_back({one.name, std::move(level)});
    }
    if (all.empty() || all.size() > 20'000)
        throw bad_input(data.name + ": needs from 1 to 20000 columns or categories to predict from");
    return all;
}

/// Features in single precision, with NaN where a value is missing.
struct frame {
    frame() = default;
    frame(table const& data, std::span<feature const> features) : rows(data.rows()) {
        data.check();
        std::map<std::string, table::column const*> by_name;
        for (auto const& one : data.columns) by_name.emplace(folded(one.name), &one);
        for (auto const& wanted : features) {
            auto const found = by_name.find(folded(wanted.column));
            if (found == by_name.end())
                throw bad_input(data.name + ": there is no column '" + wanted.column + "'");
            auto& values = columns.emplace_back(kernel::padded(rows));
            at_place(data.name + ": column '" + wanted.column + "'", [&] {
                wanted.level ? mark(*found->second, folded(*wanted.level), values)
                             : convert(*found->second, wanted, values);
            });
            has_gaps.push_back(std::ranges::any_of(values, [](float value) { return std::isnan(value); }));
        }
    }

    std::size_t rows = 0;
    std::vector<kernel::column> columns;
    std::vector<bool> has_gaps;

    /// Of the values that are there; 0 if none is.
    float mean(std::size_t index) const {
        double sum = 0, count = 0;
        for (auto const value : std::span(columns[index]).first(rows))
            if (!std::isnan(value)) sum += value, ++count;
        return count > 0 ? static_cast<float>(sum / count) : 0;
    }

private:
    static void convert(table::column const& from, feature const& wanted, kernel::column& to) {
        if (auto const stray = from.is_text() ? detail::stray_text(from) : ""; !stray.empty())
            throw bad_input('"' + stray + "\" is not a number");
        std::ranges::transform(from.values, to.begin(), [&](double value) {
            if (from.is_text()) value = number_in<double>(from.text_of(value)).value_or(NAN);
            require(!(std::abs(value) > 1e38), "a number is beyond 1e38");
            return wanted.zero_is_missing && value == 0 ? NAN : static_cast<float>(value - wanted.origin);
        });
    }

    static void mark(table::column const& from, std::string const& level, kernel::column& to) {
        auto const code =
            from.is_text()
                ? static_cast<double>(std::ranges::find(from.levels, level, folded) - from.levels.begin())
                : number_in<double>(level).value_or(NAN);
        std::ranges::transform(from.values, to.begin(), [&](double value) {
            return (level.empty() ? std::isnan(value) : value == code) ? 1.F : 0.F;
        });
    }
};

} // namespace graft::tree
