#pragma once

#include <graft/core/utf8.hpp>

#include <boost/locale/utf.hpp>

#include <string>
#include <string_view>

/// Names and programs are anybody's bytes. These functions keep them text in each kind of output.
namespace graft::study::detail {

inline std::u32string hexadecimal(char32_t code, unsigned least_digits) {
    std::u32string digits;
    for (; code != 0 || digits.size() < least_digits; code /= 16)
        digits.insert(0, 1, U"0123456789ABCDEF"[code % 16]);
    return digits;
}

/// The characters beyond ASCII that control a terminal, break a line or turn the direction of writing.
inline bool is_unicode_control(char32_t c) {
    return (c >= 0x80 && c <= 0x9f) || c == 0x61c || c == 0x200e || c == 0x200f ||
           (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

/// The characters of `text`, with controls and bytes that are not UTF-8 spelled out, as in \n and \x1B.
inline std::u32string visible_characters(std::string_view text) {
    namespace utf = boost::locale::utf;
    std::u32string shown;
    for (auto next = text.begin(); next != text.end();) {
        auto const start = next;
        char32_t const c = utf::utf_traits<char>::decode(next, text.end());
        if (c == U'\n' || c == U'\t') {
            shown += c == U'\n' ? U"\\n" : U"\\t";
        } else if (c == utf::illegal || c == utf::incomplete || c < U' ' || c == 0x7f) {
            shown += U"\\x" + hexadecimal(static_cast<unsigned char>(*start), 2);
            next = start + 1;
        } else if (is_unicode_control(c)) {
            shown += U"\\u" + hexadecimal(c, 4);
        } else {
            shown += c;
        }
    }
    return shown;
}

inline std::string visible(std::string_view text) { return to_utf8(visible_characters(text)); }

/// Visible text of at most `most` characters. The middle goes, as related names tend to differ at one end.
inline std::string shortened(std::string_view text, std::size_t most) {
    auto shown = visible_characters(text);
    if (shown.size() > most) shown.replace(most / 2, shown.size() - most + 3, U"...");
    return to_utf8(shown);
}

/// For the content of an HTML or SVG element, or a quoted attribute.
inline std::string html_text(std::string_view text) {
    std::string escaped;
    for (char const c : visible(text)) {
        switch (c) {
        case '&': escaped += "&amp;"; break;
        case '<': escaped += "&lt;"; break;
        case '>': escaped += "&gt;"; break;
        case '"': escaped += "&quot;"; break;
        case '\'': escaped += "&#39;"; break;
        default: escaped += c;
        }
    }
    return escaped;
}

/// ASCII, and the Latin-1 letters that LaTeX's default fonts have.
inline bool pdflatex_can_set(char32_t c) {
    return c < 0x80 ||
           (c >= 0xc0 && c <= 0xff && std::u32string_view(U"ÐÞðþ").find(c) == std::u32string::npos);
}

/// For LaTeX with no package. A character that would stop pdflatex becomes its code, as in [U+4E2D].
inline std::string latex_text(std::string_view text) {
    std::u32string escaped;
    for (char32_t const c : visible_characters(text)) {
        if (std::u32string_view(U"#$%&_{}").find(c) != std::u32string::npos) {
            escaped += {U'\\', c};
            continue;
        }
        switch (c) {
        case U'\\': escaped += U"\\textbackslash{}"; break;
        case U'^': escaped += U"\\textasciicircum{}"; break;
        case U'~': escaped += U"\\textasciitilde{}"; break;
        case U'<': escaped += U"\\textless{}"; break;
        case U'>': escaped += U"\\textgreater{}"; break;
        case U'|': escaped += U"\\textbar{}"; break;
        case U'`': escaped += U"\\textasciigrave{}"; break;
        case U'\'': escaped += U"\\textquotesingle{}"; break;
        case U'"': escaped += U"\\texttt{\\char34}"; break;
        case U'[': // after the end of a row, these two would be taken for its options
        case U'*': escaped += {U'{', c, U'}'}; break;
        case U'-': // two of these would join into another sign
        case U',':
            if (escaped.ends_with(c)) escaped += U"{}";
            escaped += c;
            break;
        default: escaped += pdflatex_can_set(c) ? std::u32string{c} : U"{[}U+" + hexadecimal(c, 4) + U"]";
        }
    }
    return to_utf8(escaped);
}

} // namespace graft::study::detail
