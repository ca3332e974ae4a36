#pragma once

#include <graft/io/csv.hpp>

#include <optional>
#include <span>
#include <tuple>

namespace graft::io {

/// Tells the column names that a caller expects, which mark the header whatever stands above it.
using name_test = bool (*)(std::string_view);

namespace detail {

inline bool is_filled(cell const& c) { return !trimmed(c.text).empty(); }

/// A row that may be a table's header, and how well it fits.
struct header_guess {
    std::size_t offset = 0;
    dialect form;
    std::ptrdiff_t known_names = 0; ///< counted from two on, as one may be chance
    std::size_t width = 0;
    std::size_t rows_as_wide = 0;

    auto merit() const { return std::tuple(known_names, rows_as_wide, width); }
};

inline std::ptrdiff_t count_known(std::span<cell const> row, name_test is_known) {
    auto const count =
        std::ranges::count_if(row, [&](cell const& c) { return is_known && is_known(trimmed(c.text)); });
    return count > 1 ? count : 0;
}

/// Among the first rows, the one with most known names; failing that, the first with two filled cells.
inline std::optional<header_guess> guess_header(std::string const& file, std::string_view text, dialect form,
                                                name_test is_known) {
    constexpr std::size_t rows_searched = 50;
    std::optional<header_guess> best;
    std::vector<cell> row;
    auto rest = text;
    for (std::size_t line = 1; line <= rows_searched && !rest.empty(); ++line) {
        auto const offset = text.size() - rest.size();
        row.clear();
        if (!at_line(file, line, [&] { return take_record(rest, form, row); })) {
            rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
            continue;
        }
        auto const known = count_known(row, is_known);
        if (best ? known > best->known_names : std::ranges::count_if(row, is_filled) > 1)
            best = header_guess{offset, form, known, row.size()};
        else if (best && row.size() == best->width)
            ++best->rows_as_wide;
    }
    return best;
}

/// Whether the header at the front of `text` has a space after each separator that a name follows.
inline bool is_spaced(std::string_view text, char separator) {
    std::vector<cell> row;
    take_record(text, {separator}, row);
    return row.size() > 1 && std::all_of(row.begin() + 1, row.end(), [](cell const& c) {
               return c.text.empty() || c.text.starts_with(' ');
           });
}

/// Finds the header, and the separator: the one that splits the rows below as it splits the header.
inline header_guess find_header(std::string const& file, std::string_view text, name_test is_known) {
    std::optional<header_guess> best;
    for (char const separator : {',', ';', '\t'}) {
        auto const guess = guess_header(file, text, {separator, true}, is_known);
        if (guess && (!best || guess->merit() > best->merit())) best = guess;
    }
    if (!best)
        throw bad_input(place(file, 1) + ": found no header with two or more names, "
                                         "separated by commas, semicolons or tabs");
    best->form.spaced = is_spaced(text.substr(best->offset), best->form.separator);
    return *best;
}

} // namespace detail

} // namespace graft::io
