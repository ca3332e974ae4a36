#pragma once

#include <graft/core/numbers.hpp>
#include <graft/io/csv.hpp>
#include <graft/io/entry.hpp>

#include <array>

namespace graft::io::detail {

/// A number with a decimal point, or a boolean.
inline std::optional<entry> read_scalar(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    auto const digits = text.substr(text.starts_with('-') ? 1 : 0);
    auto const seems =
        digits.size() > 1 && digits[0] == '0' && is_digit(digits[1]) ? look::padded : look::plain;
    if (auto const integer = number_in<std::int64_t>(text)) return entry{*integer, {}, seems};
    if (auto const real = number_in<double>(text)) {
        if (!std::isfinite(*real)) return entry{*real, {}, look::absent};
        return entry{
            *real, {}, seems == look::plain && std::ranges::all_of(digits, is_digit) ? look::huge : seems};
    }
    if (spells(text, "true")) return entry{true};
    if (spells(text, "false")) return entry{false};
    return {};
}

/// An element of a vector of strings, between its own quotes, where a backslash always escapes.
inline std::optional<entry> read_quoted(std::string_view text) {
    constexpr std::string_view escapes = "ntrbf\\/\"'";
    constexpr std::string_view meanings = "\n\t\r\b\f\\/\"'";
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\\') {
            result += text[i];
        } else if (auto const which = escapes.find(text[++i]); which != std::string_view::npos) {
            result += meanings[which];
        } else {
            return {};
        }
    }
    return entry{from_utf8(result)};
}

/// `[1 2]`, `[1, 2]`, `["a" "b"]` or `['a', 'b']`. Commas separate all the elements or none.
inline std::optional<entry> read_vector(std::string_view text) {
    auto vector = empty_vector(1 + static_cast<std::size_t>(std::ranges::count(text, ' ')));
    bool sound = true;
    auto const add = [&](auto read) {
        return [&, read](auto const& context) {
            auto element = read(matched(context));
            if (element && element->seems != look::plain) vector.seems = look::odd;
            sound = sound && element && append(vector.value, element->value);
        };
    };
    std::array<bool, 2> separators{};
    auto const note = [&](std::size_t which) { return [&, which] { separators[which] = true; }; };

    auto const in = [&](char quote) {
        return quote >> x3::raw[*(('\\' >> x3::char_) | ~x3::char_(quote))][add(read_quoted)] >> quote;
    };
    auto const bare = x3::raw[+(~x3::char_(' ') - ',' - ']')][add(read_scalar)];
    auto const spaces = *x3::lit(' ');
    auto const separator = (spaces >> ',' >> spaces)[note(0)] | (+x3::lit(' ') >> !x3::lit(']'))[note(1)];
    auto const list = '[' >> spaces >> -((in('"') | in('\'') | bare) % separator) >> spaces >> ']' >> x3::eoi;

    auto const* position = text.data();
    if (!x3::parse(position, position + text.size(), list) || !sound || (separators[0] && separators[1]))
        return {};
    return vector;
}

/// How text looks that is no boolean, number or vector.
inline look look_of(std::string_view text, std::u32string_view characters) {
    constexpr std::array<std::string_view, 8> marks{"", "-", "?", "na", "n/a", "#n/a", "null", "none"};
    bool const is_formula_error = text.starts_with('#') && (text.ends_with('!') || text.ends_with('?'));
    if (is_formula_error || std::ranges::any_of(marks, [&](auto mark) { return spells(text, mark); }))
        return look::absent;
    if (text.starts_with('[') && text.ends_with(']')) return look::odd;
    if (std::ranges::none_of(characters, is_digit)) return look::word;
    bool const is_numeric = std::ranges::all_of(characters, [](char32_t c) {
        constexpr std::u32string_view signs = U" ,.'()+-%$€£\u2212\u2013\u2019\u00A0\u202F";
        return is_digit(c) || signs.find(c) != std::u32string_view::npos;
    });
    return is_numeric ? look::odd : look::phrase;
}

/// A number with a decimal comma.
inline std::optional<entry> read_with_comma(std::string_view text) {
    if (text.find(',') == std::string_view::npos) return {};
    std::string pointed(text);
    std::ranges::replace(pointed, ',', '.');
    return read_scalar(pointed);
}

/// Whether the mark in a number such as `1,234` or `12.500` may as well group thousands.
inline bool may_group_thousands(std::string_view number) {
    if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
    auto const mark = number.find_first_of(",.");
    return mark >= 1 && mark <= 3 && number.size() == mark + 4 && number[0] != '0' &&
           std::ranges::all_of(number.substr(mark + 1), is_digit);
}

/// What a file shows of how it writes fractions.
enum class decimal_mark : std::uint8_t { point, comma, unknown };

/// Reads a cell by itself. Blanks count in text, and not around anything else.
inline entry read_cell(std::string_view text, decimal_mark mark) {
    auto const core = trimmed(text);
    std::optional<entry> read;
    if (core.starts_with('[')) {
        read = read_vector(core);
    } else {
        if (mark != decimal_mark::comma || core.find('.') == std::string_view::npos) read = read_scalar(core);
        if (!read && mark != decimal_mark::point) read = read_with_comma(core);
        if (read && mark == decimal_mark::unknown && may_group_thousands(core)) read->seems = look::odd;
    }
    if (read) return {std::move(read->value), text, read->seems};
    auto characters = from_utf8(text);
    auto const seems = look_of(core, characters);
    return {std::move(characters), text, seems};
}

} // namespace graft::io::detail
