#pragma once

#include <graft/io/cell_value.hpp>
#include <graft/io/sheet.hpp>

namespace graft::io::detail {

/// Commas are decimal only where they do not separate cells, and a number such as `2,5` shows it.
inline decimal_mark find_decimal_mark(table const& csv, layout const& roles) {
    if (csv.separator() == ',') return decimal_mark::point;
    std::size_t commas = 0;
    std::size_t points = 0;
    for (std::size_t row = 0; row < csv.size(); ++row) {
        for (auto const& c : roles.columns) {
            auto const text = trimmed(csv[row][c.position].text);
            if (may_group_thousands(text)) continue;
            if (read_with_comma(text)) ++commas;
            if (text.find('.') != std::string_view::npos && read_scalar(text)) ++points;
        }
    }
    if (commas > points) return decimal_mark::comma;
    return points > 0 ? decimal_mark::point : decimal_mark::unknown;
}

/// In a file that leaves some numbers bare, a column that quotes every one of its numbers is text.
inline void heed_quotes(sheet& cases, table const& csv) {
    std::vector<bool> has_bare_number(cases.width());
    std::vector<std::pair<std::size_t, entry*>> quoted_numbers;
    for (std::size_t row = 0; row < cases.size(); ++row) {
        for (std::size_t c = 0; c < cases.width(); ++c) {
            auto& e = cases.at(row, c);
            if (e.type() != push::type::integer && e.type() != push::type::real) continue;
            if (!csv[row][cases.roles.columns[c].position].quoted)
                has_bare_number[c] = true;
            else if (e.text.find(',') == std::string_view::npos)
                quoted_numbers.emplace_back(c, &e);
        }
    }
    if (std::ranges::count(has_bare_number, true) == 0) return;
    for (auto const& [c, e] : quoted_numbers)
        if (!has_bare_number[c]) e->seems = look::string;
}

inline layout read_header(table const& csv) {
    return at_line(csv.file(), csv.header_line(), [&] {
        for (auto const& name : csv.names())
            if (read_cell(name, decimal_mark::unknown).type() != push::type::string)
                throw bad_input(excerpt(name) + " is a value, not a name; start with a header such as "
                                                "input1,input2,output1");
        return lay_out(csv.names());
    });
}

inline sheet csv_sheet(std::string const& file, std::string text) {
    table csv(file, std::move(text), is_standard_name);
    sheet cases{file, read_header(csv)};
    auto const mark = find_decimal_mark(csv, cases.roles);
    cases.entries.reserve(csv.size() * cases.width());
    for (std::size_t row = 0; row < csv.size(); ++row) {
        cases.lines.push_back(csv.line(row));
        for (auto const& c : cases.roles.columns)
            cases.entries.push_back(read_cell(csv[row][c.position].text, mark));
    }
    heed_quotes(cases, csv);
    cases.csv = std::move(csv);
    return cases;
}

} // namespace graft::io::detail
