#pragma once

#include <graft/io/number_table.hpp>
#include <graft/tree/data/table.hpp>

#include <map>
#include <set>
#include <unordered_map>

/// Tables of numbers and text, with or without a header, for `tree::make_task`.
namespace graft::io {
namespace detail {

/// Where the rows of a table begin, and how they are laid out.
struct table_shape {
    char separator = ',';
    std::size_t width = 0, rows_as_wide = 0;
};

/// The separator that gives the most of the first rows one width. Spaces come last, as they also stand in
/// text.
inline table_shape find_shape(std::string const& file, std::string_view text) {
    table_shape best;
    for (char const separator : {';', '\t', ',', ' '}) {
        std::map<std::size_t, std::size_t> widths;
        for (auto const& row : split_records(file, text, separator, 200))
            if (!row.broken && row.full_width > 1 && !is_comment(row)) ++widths[row.full_width];
        table_shape own{separator};
        for (auto const& [width, count] : widths)
            if (count >= own.rows_as_wide) own = {separator, width, count};
        if (own.rows_as_wide > (separator == ' ' ? 2 : 1) * best.rows_as_wide) best = own;
    }
    if (best.width == 0) best = {';', 1};
    return best;
}

inline bool is_missing(std::string_view text) {
    constexpr std::array<std::string_view, 7> marks{"", "?", "na", "n/a", "#n/a", "null", "nan"};
    return std::ranges::any_of(marks, [&](auto mark) { return spells(text, mark); });
}

/// Gathers one column. It holds numbers until it meets a cell that is none.
class column_reader {
public:
    void add(cell const& next, decimal_mark mark) {
        if (auto const plain = mark == decimal_mark::point ? number_in<double>(next.text) : std::nullopt;
            plain && std::isfinite(*plain))
            return add_number(*plain);
        if (is_missing(next.text)) return made_.values.push_back(NAN);
        if (!levels_.contains(next.text)) {
            auto read = read_cell(next.text, mark);
            if (read.seems != look::absent && read.type() != push::type::boolean &&
                recast(read.value, push::type::real))
                return add_number(read_number(next.text, mark, false));
            has_words_ = has_words_ || read.seems != look::absent;
        }
        auto const [entry, is_new] = levels_.try_emplace(next.text);
        if (is_new) entry->second = level_of(cell_text(next));
        texts_.push_back(made_.values.size());
        made_.values.push_back(entry->second);
    }

    /// Marks such as `-` and `#DIV/0!` are gaps among numbers, and categories among words.
    tree::table::column finish(std::string name) && {
        made_.name = std::move(name);
        if (has_numbers_ && !has_words_) {
            for (auto const row : texts_) made_.values[row] = NAN;
            made_.levels.clear();
        }
        auto next_text = texts_.begin();
        for (std::size_t row = 0; has_numbers_ && has_words_ && row < made_.values.size(); ++row) {
            if (next_text != texts_.end() && *next_text == row)
                ++next_text;
            else if (!std::isnan(made_.values[row]))
                made_.values[row] = level_of(number_text(made_.values[row] + 0.0));
        }
        return std::move(made_);
    }

    /// On one line, and with doubled quotes undone.
    static std::string cell_text(cell const& from) {
        std::string text;
        for (std::size_t i = 0; i < from.text.size(); ++i) {
            text += static_cast<unsigned char>(from.text[i]) < ' ' ? ' ' : from.text[i];
            if (from.quoted && from.text[i] == '"') ++i;
        }
        return text;
    }

private:
    void add_number(double value) {
        has_numbers_ = true;
        made_.values.push_back(value);
    }
    double level_of(std::string const& text) {
        auto const [entry, is_new] =
            by_spelling_.try_emplace(tree::folded(text), static_cast<double>(made_.levels.size()));
        if (is_new) made_.levels.push_back(text);
        return entry->second;
    }

    tree::table::column made_;
    std::unordered_map<std::string_view, double> levels_;
    std::unordered_map<std::string, double> by_spelling_;
    std::vector<std::size_t> texts_; ///< the rows that hold a level
    bool has_numbers_ = false, has_words_ = false;
};

/// A word above numbers makes a header, as do 0, 1, 2, ... In a table of text, so do words that never come
/// again.
inline bool starts_with_header(std::span<record const> rows) {
    auto const& first = rows[0].cells;
    auto const is_number = [](std::string_view text) {
        return !spells(text, "true") && !spells(text, "false") &&
               (read_scalar(text) || read_with_comma(text));
    };
    bool counts_up = first.size() > 2, recurs = false, has_numbers = false;
    for (std::size_t c = 0; c < first.size(); ++c) {
        std::size_t numbers = 0, words = 0;
        for (auto const& row : rows.subspan(1)) {
            if (c >= row.cells.size() || is_missing(row.cells[c].text)) continue;
            if (!has_same_cells(row, rows[0])) ++(is_number(row.cells[c].text) ? numbers : words);
            recurs = recurs || lowered(row.cells[c].text) == lowered(first[c].text);
        }
        bool const is_word =
            !is_number(first[c].text) && look_of(first[c].text, from_utf8(first[c].text)) != look::absent;
        if (is_word && numbers > 0 && words * 10 <= numbers) return true;
        has_numbers = has_numbers || is_number(first[c].text);
        counts_up = counts_up && first[c].text == number_text(c);
    }
    return counts_up || (!recurs && !has_numbers);
}

/// An empty name means that the column is left out: a margin, or the row labels of pandas and R.
inline std::vector<std::string> column_names(std::string const& file, record const* header,
                                             std::size_t width) {
    std::vector<std::string> names(width);
    std::set<std::string> seen;
    for (std::size_t c = 0; c < width; ++c) {
        if (header && c < header->cells.size()) names[c] = column_reader::cell_text(header->cells[c]);
        if (names[c].empty() && (!header || c > 0)) names[c] = 'c' + number_text(c + 1);
        if (header && !seen.insert(tree::folded(names[c])).second)
            throw bad_input(place(file, header->line) + ": two columns are named " + excerpt(names[c]));
    }
    return names;
}

/// Drops the title. R writes a header without a name for its row labels, and that gets an empty one.
inline void drop_title(std::vector<record>& rows, std::size_t width) {
    auto first = std::ranges::find_if_not(rows, [width](record const& row) {
        return row.full_width < width ||
               (width > 1 && row.numbers == 0 && row.words == 1 && is_filled(row.cells[0]));
    });
    if (first != rows.begin() && first != rows.end() && first->numbers > 0 && width > 2 &&
        first[-1].words + 1 == width && std::ranges::all_of(first[-1].cells, &cell::quoted)) {
        --first;
        first->cells.insert(first->cells.begin(), cell{});
    }
    rows.erase(rows.begin(), first);
}

} // namespace detail

struct table_rules {
    std::optional<bool> has_header{};
    bool keeps_gaps =
        false; ///< takes rows and unnamed columns with no value in them as data, as for predictions
};

/// Reads a file, gzipped or not, with commas, semicolons, tabs or spaces. It may have a title, empty rows and
/// decimal commas. Without a header, the columns are `c1`, `c2`, ... The table is named after the file.
inline tree::table read_data_table(std::filesystem::path const& path, table_rules rules = {}) {
    using namespace detail;
    auto const file = path.string();
    auto const text = read_text(path);
    auto const shape = find_shape(file, text);
    auto const separator = shape.separator;
    auto const width = shape.width;
    auto first = split_records(file, text, separator, 2000);
    std::erase_if(first, is_comment);
    drop_title(first, width);
    if (first.empty()) throw bad_input(place(file, 1) + ": found no rows");
    auto const* const header = rules.has_header.value_or(starts_with_header(first)) ? first.data() : nullptr;
    auto const mark = find_decimal_mark(first, separator);
    auto const names = column_names(file, header, width);

    std::vector<column_reader> readers(width);
    std::string_view rest = text;
    for (std::size_t line = 1, cells = 0; !rest.empty();) {
        auto const before = rest;
        at_line(file, line, [&] {
            auto row = take_any_record(rest, separator, false);
            bool const is_empty =
                row.cells.empty() && !row.broken && (!rules.keeps_gaps || row.full_width < width);
            if (line < first[0].line + (header ? 1 : 0) || is_empty ||
                (is_comment(row) && row.full_width != width))
                return;
            if (header && has_same_cells(row, *header)) return;
            require(!row.broken, "a quoted cell is not closed, or text follows it");
            if (row.cells.size() > width || row.full_width < (header ? header->cells.size() : width))
                throw bad_input("the table has " + number_text(width) + " columns, but this row has " +
                                number_text(row.full_width));
            limits::table_cells.check(cells += width);
            row.cells.resize(width);
            for (std::size_t c = 0; c < width; ++c) readers[c].add(row.cells[c], mark);
        });
        line +=
            static_cast<std::size_t>(std::ranges::count(before.substr(0, before.size() - rest.size()), '\n'));
    }

    tree::table made{file, {}};
    for (std::size_t c = 0; c < width; ++c) {
        auto column = std::move(readers[c]).finish(names[c]);
        bool const is_named = header && c < header->cells.size() && is_filled(header->cells[c]);
        auto const is_gap = [](double value) { return std::isnan(value); };
        bool const is_margin = !is_named && !rules.keeps_gaps && (header || c == 0 || c + 1 == width) &&
                               std::ranges::all_of(column.values, is_gap);
        if (!names[c].empty() && !is_margin) made.columns.push_back(std::move(column));
    }
    made.check();
    return made;
}

} // namespace graft::io
