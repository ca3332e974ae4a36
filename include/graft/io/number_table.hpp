#pragma once

#include <graft/io/number_records.hpp>
#include <graft/io/text_file.hpp>

namespace graft::io {

/// Rows of numbers, all of one width. There is at least one.
struct number_table {
    std::string file;
    std::vector<std::string> names; ///< trimmed; none if the file has no header
    std::vector<std::vector<double>> rows;
    std::vector<std::size_t> lines; ///< of the rows

    std::size_t width() const { return rows.front().size(); }

    /// The first column of that name, in any letter case.
    std::optional<std::size_t> column(std::string_view name) const {
        auto const found = std::ranges::find(names, detail::lowered(name), detail::lowered);
        return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
    }
};

struct number_rules {
    bool allow_gaps = false;        ///< reads an empty cell, `n/a`, `nan` or `inf` as NaN
    name_test is_ignored = nullptr; ///< leaves out the columns of these names, which may hold text
};

namespace detail {

inline double read_number(std::string_view text, decimal_mark mark, bool allow_gaps) {
    auto read = read_cell(text, mark);
    if (read.seems == look::absent && allow_gaps) return std::nan("");
    require(!text.empty(), "the cell is empty");
    if (read.seems == look::absent || !recast(read.value, push::type::real))
        throw bad_input(excerpt(text) + " is not a number" +
                        (mark == decimal_mark::comma ? " with a decimal comma" : ""));
    if (read.seems == look::odd)
        throw bad_input(excerpt(text) +
                        " may be a fraction or thousands; add a 0 to a fraction, or drop the mark");
    return std::get<double>(read.value);
}

/// Like `read_numbers`, for text as `read_text` returns it.
inline number_table parse_numbers(std::string const& file, std::string_view text, number_rules rules) {
    auto const separator = find_number_separator(file, text);
    auto records = split_records(file, text, separator, limits::lines.most);
    auto const header = take_header(records);
    std::erase_if(records, [&](record const& row) {
        return is_comment(row) || (header && has_same_cells(row, *header));
    });
    if (records.empty())
        throw bad_input(place(file, header ? header->line : 1) + ": found no row of numbers");
    auto const mark = find_decimal_mark(records, separator);

    auto const& widest =
        header ? *header
               : *std::ranges::max_element(records, {}, [](record const& row) { return row.cells.size(); });
    auto const width = widest.cells.size();
    number_table table{file};
    std::vector<std::size_t> kept;
    for (std::size_t c = 0; c < width; ++c) {
        auto const is_used = [&](record const& row) {
            return c < row.cells.size() && is_filled(row.cells[c]);
        };
        auto const name = header ? header->cells[c].text : "";
        // A margin, or the row labels that pandas and R write without a name.
        if (name.empty() && ((header && c == 0) || std::ranges::none_of(records, is_used))) continue;
        if (header && rules.is_ignored != nullptr && rules.is_ignored(name)) continue;
        kept.push_back(c);
        if (header) table.names.emplace_back(name);
    }

    for (auto const& row : records) {
        auto const where = [&] { return place(file, row.line) + ": "; };
        if (row.broken) throw bad_input(where() + "a quoted cell is not closed, or text follows it");
        if (row.cells.size() > width || (!kept.empty() && row.full_width <= kept.back()))
            throw bad_input(where() + "line " + std::to_string(widest.line) + " has " +
                            std::to_string(width) + " columns, but this row has " +
                            std::to_string(row.cells.size()));
        auto& numbers = table.rows.emplace_back();
        table.lines.push_back(row.line);
        for (auto const c : kept) {
            try {
                numbers.push_back(
                    read_number(c < row.cells.size() ? row.cells[c].text : "", mark, rules.allow_gaps));
            } catch (bad_input const& fault) {
                auto const name = header ? printable(header->cells[c].text) : std::to_string(c + 1);
                throw bad_input(where() + "column " + name + ": " + fault.what());
            }
        }
    }
    return table;
}

} // namespace detail

/// Reads a file, gzipped or not, of numbers between commas, semicolons, tabs or spaces. It may have a title,
/// a header, empty rows, comment lines that start with `# `, and decimal commas.
inline number_table read_numbers(std::filesystem::path const& path, number_rules rules = {}) {
    return detail::parse_numbers(path.string(), read_text(path), rules);
}

} // namespace graft::io
