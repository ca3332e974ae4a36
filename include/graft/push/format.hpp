#pragma once

#include <graft/core/numbers.hpp>
#include <graft/core/utf8.hpp>
#include <graft/push/code.hpp>

#include <cmath>

/// Values and code as text.
namespace graft::push {
namespace detail {

using text_builder = builder<char32_t>;

inline void write_ascii(text_builder& out, std::string_view ascii) {
    auto const target = out.extend(ascii.size());
    for (std::size_t i = 0; i < target.size(); ++i) target[i] = static_cast<char32_t>(ascii[i]);
}

[[gnu::noinline]] inline void write_long_integer(text_builder& out, std::int64_t number) {
    write_ascii(out, number_text(number));
}

/// Cases print numbers of any sign and length, so up to four characters are written without a branch on
/// either.
[[gnu::always_inline]] inline void write_integer(text_builder& out, std::int64_t number) {
    if (number < -999 || number > 999 || out.room() < 4) return write_long_integer(out, number);
    auto const size = static_cast<std::uint32_t>(std::abs(number));
    auto const sign = static_cast<std::uint32_t>(number < 0);
    auto const digits = 1 + static_cast<std::uint32_t>(size >= 10) + static_cast<std::uint32_t>(size >= 100);
    auto bytes = (0x303030U + size / 100 + (size / 10 % 10 << 8U) + (size % 10 << 16U)) >> 8 * (3 - digits);
    bytes = bytes << 8 * sign | '-' * sign;
    auto* const target = out.extend(sign + digits).data();
    for (std::size_t i = 0; i < 4; ++i) target[i] = bytes >> 8 * i & 0xffU;
}

/// As Python does: the shortest digits that read back exactly, and always a point or an exponent.
inline void write_real(text_builder& out, double number) {
    bool const plain = number == 0 || (std::abs(number) >= 1e-4 && std::abs(number) < 1e16);
    std::array<char, 32> buffer{};
    auto const style = plain ? std::chars_format::fixed : std::chars_format::scientific;
    std::string_view const digits(
        buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, style).ptr);
    write_ascii(out, digits);
    if (plain && digits.find('.') == std::string_view::npos) write_ascii(out, ".0");
}

inline void write_quoted(text_builder& out, text characters, char32_t quote) {
    out.add(quote);
    for (auto const c : characters.substr(0, out.room())) {
        constexpr text hex = U"0123456789abcdef";
        if (c == quote || c == '\\')
            out.add('\\').add(c);
        else if (c == '\n')
            out.add('\\').add('n');
        else if (c == '\t')
            out.add('\\').add('t');
        else if (c < 0x20 || c == 0x7f)
            out.add('\\').add('x').add(hex[c / 16]).add(hex[c % 16]);
        else
            out.add(c);
    }
    out.add(quote);
}

/// A value as program text.
inline void write_literal(text_builder& out, type stack, cell c) {
    auto const character = decode<char32_t>(c);
    switch (stack) {
    case type::boolean: return write_ascii(out, c != 0 ? "true" : "false");
    case type::integer: return write_integer(out, decode<std::int64_t>(c));
    case type::real: return write_real(out, decode<double>(c));
    case type::character: return write_quoted(out, {&character, 1}, '\'');
    case type::string: return write_quoted(out, decode<text>(c), '"');
    default:
        write_ascii(out.add('['), type_names[index_of(element_of(stack))]);
        for (auto const element : decode<cells>(c)) {
            if (out.full()) return;
            write_literal(out.add(' '), element_of(stack), element);
        }
        out.add(']');
    }
}

/// Code as program text. `resolve` gives the value of a literal in the case at hand.
void write_code(text_builder& out, item const& piece, auto const& resolve) {
    if (piece.kind() == item_kind::literal) return write_literal(out, piece.op->out, resolve(piece.payload));
    if (piece.kind() == item_kind::input)
        return write_integer(out.add(text(U"input_")), decode<std::int64_t>(piece.payload));
    if (!piece.is_block()) {
        write_ascii(out, piece.op->name);
        if (piece.op->variants > 0) write_integer(out.add('_'), decode<std::int64_t>(piece.payload));
        return;
    }
    out.add('(');
    for (std::size_t i = 0; i < piece.reversed_children().size() && !out.full(); ++i)
        write_code(i == 0 ? out : out.add(' '), child_of(piece, i), resolve);
    out.add(')');
}

/// A data value as `print_*` and `str_from_*` show it.
[[gnu::always_inline]] inline void write_plain(text_builder& out, type stack, cell c) {
    if (stack == type::integer)
        write_integer(out, decode<std::int64_t>(c));
    else if (stack == type::string)
        out.add(decode<text>(c));
    else if (stack == type::character)
        out.add(decode<char32_t>(c));
    else if (stack == type::boolean)
        out.add(text(c != 0 ? U"True" : U"False"));
    else
        write_literal(out, stack, c);
}

/// What `write(text_builder&)` writes, as UTF-8. Past a million characters it is cut, and ends in "...".
std::string written_by(auto const& write) {
    for (std::size_t capacity = 256;; capacity *= 16) {
        std::u32string buffer(capacity, 0);
        text_builder out(buffer);
        write(out);
        if (!out.full()) return to_utf8({buffer.data(), out.so_far().size()});
        if (capacity > 1'000'000) return to_utf8(buffer) + "...";
    }
}

} // namespace detail

inline std::string to_text(item const& piece) {
    return detail::written_by([&](auto& out) { detail::write_code(out, piece, [](cell c) { return c; }); });
}

/// A genome as text, with `close` markers.
inline std::string to_text(std::span<item const> genes) {
    std::string result;
    for (auto const& gene : genes) result += (result.empty() ? "" : " ") + to_text(gene);
    return result;
}

} // namespace graft::push
