#pragma once

#include <graft/io/cell_value.hpp>
#include <graft/io/table_header.hpp>

/// Finds the separator, the header and the decimal mark of a table of numbers, which need have no header.
namespace graft::io::detail {

/// A line with something on it, less the empty cells at its end.
struct record {
    std::size_t line = 0;
    std::vector<cell> cells;
    std::size_t full_width = 0; ///< with those empty cells
    std::size_t numbers = 0, words = 0;
    bool broken = false; ///< by a quote that is not closed
};

inline record take_any_record(std::string_view& rest, char separator, bool counts = true) {
    record row;
    row.broken = !take_record(rest, {separator, true}, row.cells);
    if (row.broken) rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
    if (separator == ' ') std::erase_if(row.cells, [](cell const& c) { return !is_filled(c); });
    row.full_width = row.cells.size();
    while (!row.cells.empty() && !is_filled(row.cells.back())) row.cells.pop_back();
    for (auto& c : row.cells) {
        c.text = trimmed(c.text);
        if (counts && !c.text.empty())
            ++(read_scalar(c.text) || read_with_comma(c.text) ? row.numbers : row.words);
    }
    return row;
}

inline std::vector<record> split_records(std::string const& file, std::string_view rest, char separator,
                                         std::size_t most) {
    std::vector<record> records;
    for (std::size_t line = 1, cells = 0; !rest.empty() && records.size() < most;) {
        auto const before = rest;
        auto row = at_line(file, line, [&] { return take_any_record(rest, separator); });
        at_line(file, line, [&] { limits::cells.check(cells += row.cells.size()); });
        row.line = line;
        line +=
            static_cast<std::size_t>(std::ranges::count(before.substr(0, before.size() - rest.size()), '\n'));
        if (row.broken || !row.cells.empty()) records.push_back(std::move(row));
    }
    return records;
}

/// The first separator that splits most rows of numbers. Commas and spaces come last, as they also stand
/// inside numbers. A single column gets a semicolon.
inline char find_number_separator(std::string const& file, std::string_view text) {
    constexpr std::size_t rows_searched = 100;
    char best = ';';
    std::ptrdiff_t best_merit = 0;
    for (char const separator : {';', '\t', ',', ' '}) {
        std::ptrdiff_t merit = 0;
        for (auto const& row : split_records(file, text, separator, rows_searched))
            if (row.numbers > 0 && (separator != ' ' || row.words == 0))
                merit += row.cells.size() > 1 ? 2 : 1;
        if (merit > best_merit) {
            best_merit = merit;
            best = separator;
        }
    }
    return best;
}

inline bool has_same_cells(record const& a, record const& b) {
    return std::ranges::equal(a.cells, b.cells, {}, &cell::text, &cell::text);
}

inline bool is_comment(record const& row) {
    return !row.cells.empty() && (row.cells[0].text == "#" || row.cells[0].text.starts_with("# "));
}

/// Whether a cell that is no number was still meant as one, such as `n/a` or `about 1.5`.
inline bool resembles_value(cell const& c) {
    auto const seems = look_of(c.text, from_utf8(c.text));
    auto const is_fraction = [](char a, char b) { return is_digit(a) && b == '.'; };
    return is_filled(c) && (seems == look::absent || seems == look::odd ||
                            std::ranges::adjacent_find(c.text, is_fraction) != c.text.end());
}

/// Whether a row of words shows the one above it to be a title. Few titles are as wide as three columns.
inline bool displaces(record const& lower, record const& upper) {
    if (lower.cells.size() > upper.cells.size()) return true;
    return (lower.cells.size() < 3 || lower.line > upper.line + 1) &&
           std::ranges::none_of(lower.cells, resembles_value);
}

/// Removes any title from the front of `records`, and the header, which it returns. That is a row of words
/// above the first row of numbers, and at least as wide.
inline std::optional<record> take_header(std::vector<record>& records) {
    auto const last = std::ranges::find_if(records.rbegin(), records.rend(), [](record const& row) {
        return row.numbers > 0 && !is_comment(row);
    });
    std::size_t const usual_width = last == records.rend() ? 0 : last->cells.size();
    auto first = std::ranges::find_if(records, [&](record const& row) {
        return row.numbers > 0 && !is_comment(row) && (row.words == 0 || row.cells.size() >= usual_width);
    });
    std::optional<record> header;
    auto width = first == records.end() ? 0 : first->cells.size();
    for (auto above = records.begin(), end = first; above != end; ++above) {
        if (is_comment(*above)) { // as NumPy writes a header
            above->cells[0].text = trimmed(above->cells[0].text.substr(1));
            if (above->cells[0].text.empty()) above->cells.erase(above->cells.begin());
            if (above->cells.size() != width) continue;
        }
        if (above->broken || above->numbers > 0 || above->cells.size() < width) continue;
        if (header && !displaces(*above, *header)) continue;
        header = *above;
        width = above->cells.size();
        first = above + 1;
    }
    records.erase(records.begin(), first);
    return header;
}

/// What numbers such as `2,5` and `0.25` show. Between commas or spaces, points are taken for granted.
inline decimal_mark find_decimal_mark(std::span<record const> records, char separator) {
    std::size_t commas = 0;
    std::size_t points = 0;
    for (auto const& row : records) {
        for (auto const& c : row.cells) {
            if (may_group_thousands(c.text)) continue;
            if (read_with_comma(c.text)) ++commas;
            if (c.text.find('.') != std::string_view::npos && read_scalar(c.text)) ++points;
        }
    }
    if (commas > points) return decimal_mark::comma;
    return points > 0 || separator == ',' || separator == ' ' ? decimal_mark::point : decimal_mark::unknown;
}

} // namespace graft::io::detail
