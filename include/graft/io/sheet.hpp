#pragma once

#include <graft/io/columns.hpp>
#include <graft/io/entry.hpp>
#include <graft/io/signature.hpp>
#include <graft/io/table.hpp>

#include <span>

namespace graft::io::detail {

/// A file of cases in either format, read but not yet typed.
struct sheet {
    std::string file;
    layout roles;
    std::vector<entry> entries; ///< row by row, in the order of `roles`
    std::vector<std::size_t> lines;
    std::optional<table> csv; ///< owns the entries' text

    std::size_t size() const { return lines.size(); }
    std::size_t width() const { return roles.columns.size(); }
    entry& at(std::size_t row, std::size_t column) { return entries[(row * width()) + column]; }
    entry const& at(std::size_t row, std::size_t column) const { return entries[(row * width()) + column]; }

    /// A CSV row of separators and blanks alone: padding, or a case whose strings are all blank.
    bool is_bare(std::size_t row) const { return csv && std::ranges::none_of((*csv)[row], is_filled); }

    /// The start of a message about one entry, such as `cases.csv:3: input1 is "007"`.
    std::string about(std::size_t row, std::size_t column) const {
        auto const& e = at(row, column);
        auto const* const string = std::get_if<std::u32string>(&e.value);
        std::string shown = "of type " + name_of(e.type());
        if (csv || string != nullptr) shown = excerpt(csv ? std::string(e.text) : to_utf8(*string));
        return place(file, lines[row]) + ": " + printable(roles.columns[column].name) + " is " + shown;
    }
};

} // namespace graft::io::detail
