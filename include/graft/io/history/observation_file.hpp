#pragma once

#include <graft/io/history/dates.hpp>
#include <graft/io/history/observations.hpp>
#include <graft/io/number_table.hpp>
#include <graft/io/table.hpp>

namespace graft::io::history {

/// A table with a column `date` (or `days` since the start), for maps also `i`, `j` and `k`, and one for each
/// observed quantity.
class observation_file {
public:
    observation_file(std::filesystem::path const& path, bool is_map) : csv_(table_in(path)), is_map_(is_map) {
        at_line(csv_.file(), csv_.header_line(), [this] { read_header(); });
    }

    /// The names of the quantities' columns, in capitals.
    std::vector<std::string> keys() const {
        auto result = names_;
        std::erase_if(result, [](auto const& name) { return name.empty() || is_coordinate(name); });
        return result;
    }

    /// The column `key` without its gaps. `start` is the deck's.
    observed read(std::string const& key, double start) const {
        observed quantity{
            .key = key, .is_map = is_map_, .file = csv_.file(), .header_line = csv_.header_line()};
        auto const column = column_of(key);
        for (std::size_t row = 0; row < csv_.size(); ++row) {
            if (row == 0 && is_row_of_units(row)) continue;
            at_line(csv_.file(), csv_.line(row), [&] {
                if (auto const value = number_at(row, column))
                    quantity.rows.push_back({moment_at(row, start), *value, cell_at(row), csv_.line(row)});
            });
        }
        return quantity;
    }

private:
    static bool is_coordinate(std::string_view name) {
        return name == "DATE" || name == "DAYS" || name == "TIME" || name == "I" || name == "J" ||
               name == "K";
    }

    static bool is_usual_name(std::string_view text) {
        auto const name = uppered(text);
        auto const keyword = name.substr(0, name.find(':'));
        return is_coordinate(name) ||
               (keyword.size() >= 3 && keyword.size() <= 8 && keyword.find_first_of("ABCFGPRSW") == 0 &&
                !name.ends_with(':') &&
                std::ranges::all_of(keyword, [](char c) { return c >= 'A' && c <= 'Z'; }));
    }

    static table table_in(std::filesystem::path const& path) {
        auto const text = read_text(path);
        try {
            return {path.string(), text, is_usual_name};
        } catch (bad_input const& fault) {
            auto const is_key_with_cell = [](std::string_view word) {
                return word.find_first_of("BC") == 0 && word.find(':') < word.size() &&
                       detail::is_digit(word.back());
            };
            if (std::ranges::none_of(words_of(text, ",\n"), is_key_with_cell)) throw;
            throw bad_input(fault.what() + std::string("; put a key such as BPR:1,2,3 in quotes"));
        }
    }

    std::size_t column_of(std::string_view name) const {
        return static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
    }
    bool has(std::string_view name) const { return column_of(name) < names_.size(); }
    std::string_view text_at(std::size_t row, std::size_t column) const {
        return detail::trimmed(csv_[row][column].text);
    }

    void read_header() {
        for (auto const& written : csv_.names()) {
            auto name = uppered(written);
            std::erase_if(name, detail::is_blank);
            if (!name.empty() && has(name)) throw bad_input("two columns are named " + excerpt(written));
            names_.push_back(std::move(name));
        }
        time_column_ = column_of(has("DATE") ? "DATE" : "DAYS");
        require(time_column_ < names_.size(),
                "the header needs a column date, or days since the deck's START");
        require(!is_map_ || (has("I") && has("J") && has("K")),
                "the header of maps needs the columns i, j and k");
        require(is_map_ || !has("I"), "a file with cells holds maps: name it with 'maps:'");
        require(!keys().empty(), "the header names nothing that was observed, such as WOPR:PROD or PRESSURE");
        mark_ = find_decimal_mark();
    }

    detail::decimal_mark find_decimal_mark() const {
        detail::record all;
        for (std::size_t row = 0; row < csv_.size(); ++row)
            for (auto const& c : csv_[row]) all.cells.push_back({detail::trimmed(c.text)});
        return detail::find_decimal_mark({&all, 1}, csv_.separator());
    }

    bool is_row_of_units(std::size_t row) const {
        return std::ranges::none_of(csv_[row], [](cell const& c) {
            auto const text = detail::trimmed(c.text);
            return !text.empty() && detail::is_digit(text[0]);
        });
    }

    /// Nothing for a gap: an empty cell, a mark such as `n/a`, or one of the industry's null values.
    std::optional<double> number_at(std::size_t row, std::size_t column) const {
        double const number = at_place("column " + printable(names_[column]), [&] {
            return detail::read_number(text_at(row, column), mark_, true);
        });
        if (std::isnan(number) || number == -999 || number == -999.25 || number == -9999) return {};
        return number;
    }

    double moment_at(std::size_t row, double start) const {
        require(!text_at(row, time_column_).empty(), "the row has a value but no date");
        if (has("DATE")) return read_date(text_at(row, time_column_));
        auto const days = number_at(row, time_column_);
        require(days.has_value(), "the row has a value but no date");
        return start + *days;
    }

    grid_index cell_at(std::size_t row) const {
        grid_index result{};
        for (std::size_t axis = 0; is_map_ && axis < result.size(); ++axis) {
            double const index = number_at(row, column_of({&"IJK"[axis], 1})).value_or(0);
            require(index >= 1 && index < 1e9 && index == std::floor(index),
                    "i, j and k must be whole numbers from 1");
            result[axis] = static_cast<std::size_t>(index);
        }
        return result;
    }

    table csv_;
    bool is_map_;
    std::vector<std::string> names_;
    std::size_t time_column_ = 0;
    detail::decimal_mark mark_ = detail::decimal_mark::point;
};

} // namespace graft::io::history
