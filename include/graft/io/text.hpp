#pragma once

#include <graft/core/error.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace graft::io {

/// Calls `action(line, number)` for each line of `text`, counting from 1, and names the place of any fault.
template <class Action>
void for_each_line(std::string const& file, std::string_view text, Action&& action) {
    for (std::size_t number = 1; !text.empty(); ++number) {
        auto const line = text.substr(0, text.find('\n'));
        at_line(file, number, [&] { action(line, number); });
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
}

/// The start of UTF-8 `text` without control characters, fit for a message of one line.
inline std::string printable(std::string_view text, std::size_t longest = 40) {
    std::string shown;
    for (char const c : text) {
        auto const byte = static_cast<unsigned char>(c);
        bool const starts_character = (byte & 0xC0U) != 0x80;
        if (shown.size() >= longest && starts_character) return shown + "...";
        shown += byte < ' ' ? '?' : c;
    }
    return shown;
}

inline std::string excerpt(std::string_view text) { return '"' + printable(text) + '"'; }

namespace detail {

constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

constexpr std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

inline std::string lowered(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

/// Whether `text` is the lower-case `word`, in any letter case.
constexpr bool spells(std::string_view text, std::string_view word) {
    return std::ranges::equal(text, word, {}, lower);
}

} // namespace detail

} // namespace graft::io
