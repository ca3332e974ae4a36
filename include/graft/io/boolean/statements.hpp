#pragma once

// What PLU, PLA, TT and BLIF files share: lines of words, of which some start with a keyword such as `.i`.

#include <graft/io/limits.hpp>
#include <graft/io/text.hpp>

#include <utility>
#include <vector>

namespace graft::io::boolean {

using words = std::vector<std::string_view>;

/// A line and its continuations.
struct statement {
    std::size_t line = 0;
    std::string keyword; ///< in lower case, with its dot; empty in a row
    words arguments;
};

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, word) != choices.end();
}

/// Blanks, commas and semicolons part words, but `a[1,2]` is one name. In a row bars do too, and so do quotes
/// in a line that a spreadsheet has quoted.
inline void append_words(std::string_view line, bool is_row, words& found) {
    constexpr std::string_view blanks = " \t\r\f\v";
    bool const quoted = is_row || line.starts_with('"');
    std::size_t start = 0;
    int brackets = 0;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        auto const is = [c = i < line.size() ? line[i] : ' '](std::string_view any) {
            return std::ranges::find(any, c) != any.end();
        };
        brackets += is("[(") ? 1 : (is("])") ? -1 : 0);
        if (!(is(blanks) || (brackets <= 0 && is(",;")) || (is_row && is("|")) || (quoted && is("\""))))
            continue;
        if (i > start) found.push_back(line.substr(start, i - start));
        start = i + 1;
        brackets = 0;
    }
}

inline statement statement_in(std::string_view line, std::size_t number) {
    statement found{number};
    auto const start = line.find_first_not_of(line.starts_with('"') ? " \t,;\"" : " \t,;");
    bool const is_row = start == std::string_view::npos || line[start] != '.';
    append_words(line, is_row, found.arguments);
    if (is_row) return found;
    found.keyword = detail::lowered(found.arguments.front());
    found.arguments.erase(found.arguments.begin());
    return found;
}

/// A `#` starts a comment, except inside a name of `.ilb` or `.ob`, such as `RESET#`.
inline std::string_view without_comment(std::string_view line) {
    auto mark = line.find('#');
    if (mark == std::string_view::npos) return detail::trimmed(line);
    if (is_one_of(statement_in(line, 0).keyword, {".ilb", ".ob"}))
        mark = std::min(line.find(" #"), line.find("\t#"));
    return detail::trimmed(line.substr(0, mark));
}

/// Whether a line is a title or a remark rather than a keyword or a row.
inline bool is_prose(std::string_view line) {
    return statement_in(line, 0).keyword.empty() &&
           (std::ranges::none_of(line, detail::is_digit) ||
            line.find_first_not_of("0123456789-~|,;\" \t") != std::string_view::npos);
}

/// Calls `action(statement)` for all but `.e` and `.end`, and names the line of any fault. Skips prose above
/// the first keyword and below the end. Returns whether the file marks its end.
template <class Action>
bool for_each_statement(std::string const& file, std::string_view text, Action const& action) {
    bool begun = false, ended = false, continued = false;
    statement next;
    for_each_line(file, text, [&](std::string_view line, std::size_t number) {
        line = without_comment(line);
        if ((!begun || ended) && is_prose(line)) return;
        require(!ended, "the file goes on after its .e or .end");
        begun = true;
        bool const continues = line.ends_with('\\');
        if (continues) line.remove_suffix(1);
        if (std::exchange(continued, continues))
            append_words(line, next.keyword.empty(), next.arguments);
        else
            next = statement_in(line, number);
        limits::columns.check(next.arguments.size());
        ended = next.keyword == ".e" || next.keyword == ".end";
        if (!continues && !ended && !(next.keyword.empty() && next.arguments.empty())) action(next);
    });
    at_line(file, next.line, [&] { require(!continued, "the file is cut short after a backslash"); });
    return ended;
}

} // namespace graft::io::boolean
