#pragma once

#include <graft/push/instructions/numbers.hpp>
#include <graft/push/instructions/strings.hpp>

#include <boost/spirit/home/support/char_encoding/unicode/query.hpp>

namespace graft::push::detail {

inline char32_t ascii(integer number) { return static_cast<char32_t>(wrapped(number, 128)); }

template <class = void>
void add_characters(language& lang) {
    namespace unicode = boost::spirit::ucd;
    lang.add("char_eq", {type::character, type::character}, type::boolean, same_bits);
    lang.add("char_is_whitespace", [](char32_t c) { return is_whitespace(c); });
    lang.add("char_is_letter", [](char32_t c) {
        return c <= 0x10ffff && unicode::get_major_category(c) == unicode::properties::letter;
    });
    lang.add("char_is_digit", [](char32_t c) { return c <= 0x10ffff && unicode::is_decimal_number(c); });
    lang.add("char_from_bool", [](bool b) { return b ? U'T' : U'F'; });
    lang.add("char_from_ascii_int", [](integer number) { return ascii(number); });
    if (lang.stacks().has(type::real))
        lang.add("char_from_float", [](double number) { return ascii(static_cast<integer>(number)); });
    if (!lang.stacks().has(type::string)) return;

    add_text_parts<char32_t>(lang, type::character);
    lang.add("str_append_char", [](workspace& w, text s, char32_t c) { return joined(w, s, as_text(c)); });
    lang.add("str_set_nth",
             [](workspace& w, text s, char32_t c, integer n) { return with_nth(w, s, n, as_text(c)); });
    add_push_many(lang, "chars_from_str", {type::character, type::string}, [](workspace& w, text s) {
        return build_list(w, [&](auto& out) { std::ranges::copy(s, out.extend(s.size()).begin()); });
    });
}

} // namespace graft::push::detail
