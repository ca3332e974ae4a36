#pragma once

#include <graft/core/numbers.hpp>
#include <graft/core/utf8.hpp>
#include <graft/push/limits.hpp>
#include <graft/push/value.hpp>

#include <algorithm>
#include <cmath>

namespace graft::push::detail {

/// Reads the words and literals of program text.
class lexer {
public:
    explicit lexer(std::string_view source) : source_(from_utf8(source)) {}

    bool at_end() {
        while (position_ < source_.size() && is_blank(source_[position_])) ++position_;
        start_ = position_;
        return position_ == source_.size();
    }

    bool take(char32_t symbol) {
        if (at_end() || source_[position_] != symbol) return false;
        ++position_;
        return true;
    }

    /// The literal that comes next, if one does.
    std::optional<value> literal() { return take('[') ? vector() : scalar(); }

    /// Everything up to the next blank, bracket or quote.
    std::string word() {
        at_end();
        while (position_ < source_.size() && !ends_word(source_[position_])) ++position_;
        return to_utf8(std::u32string_view(source_).substr(start_, position_ - start_));
    }

    [[noreturn]] void refuse(std::string const& cause) const {
        throw bad_input("character " + number_text(start_ + 1) + ": " + cause);
    }

private:
    static bool is_blank(char32_t c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
    static bool ends_word(char32_t c) {
        return is_blank(c) || c == '(' || c == ')' || c == '[' || c == ']' || c == '"' || c == '\'';
    }

    std::optional<value> scalar() {
        if (take('"')) return quoted('"');
        if (take('\'')) {
            auto const characters = quoted('\'');
            if (characters.size() != 1) refuse("a char is one character; a string takes double quotes");
            return characters[0];
        }
        if (auto const first = source_[position_]; first >= 'a' && first != 't' && first != 'f')
            return std::nullopt;
        auto const spelling = word();
        if (spelling == "true" || spelling == "false") return spelling == "true";
        if (spelling.find_first_of("0123456789+-.") == 0) return number(spelling);
        position_ = start_;
        return std::nullopt;
    }

    value number(std::string const& spelling) const {
        auto const digits = std::string_view(spelling).substr(spelling.starts_with('+') ? 1 : 0);
        if (auto const whole = number_in<std::int64_t>(digits)) return *whole;
        auto const real = number_in<double>(digits);
        if (!real || !std::isfinite(*real)) refuse("'" + spelling + "' is not a number");
        if (digits.find_first_of(".eE") != std::string_view::npos) return *real;
        return *real < 0 ? -max_magnitude : max_magnitude;
    }

    std::u32string quoted(char32_t quote) {
        std::u32string characters;
        for (char32_t c = 0; (c = next_quoted()) != quote;) characters += c == '\\' ? escaped() : c;
        if (characters.size() > max_length) refuse("a string is longer than the limit of 30000");
        return characters;
    }

    char32_t next_quoted() {
        if (position_ == source_.size()) refuse("the quote is never closed");
        return source_[position_++];
    }

    char32_t escaped() {
        auto const c = next_quoted();
        if (c == 'n') return '\n';
        if (c == 't') return '\t';
        if (c == '\\' || c == '"' || c == '\'') return c;
        if (c != 'x') refuse(R"(the escapes are \n \t \\ \" \' and \xHH)");
        auto const hex = to_utf8(std::u32string{next_quoted(), next_quoted()});
        unsigned number = 0;
        if (std::from_chars(hex.data(), hex.data() + hex.size(), number, 16).ptr != hex.data() + hex.size())
            refuse(R"(\x takes two hexadecimal digits)");
        return number;
    }

    value vector() {
        auto const name = word();
        if (name == "bool") return elements<bool>(name);
        if (name == "int") return elements<std::int64_t>(name);
        if (name == "float") return elements<double>(name);
        if (name == "char") return elements<char32_t>(name);
        if (name == "str") return elements<std::u32string>(name);
        refuse("a vector begins with its type, as in [int 1 2]");
    }

    template <class T>
    std::vector<T> elements(std::string const& name) {
        std::vector<T> all;
        while (!take(']')) {
            auto element = scalar();
            if constexpr (std::same_as<T, double>)
                if (auto const* whole = element ? std::get_if<std::int64_t>(&*element) : nullptr)
                    element = static_cast<double>(*whole);
            if (!element || !std::holds_alternative<T>(*element))
                refuse("expected ']' or an element of type " + name);
            if (all.size() == max_length) refuse("a vector is longer than the limit of 30000");
            all.push_back(std::get<T>(*element));
        }
        return all;
    }

    std::u32string source_;
    std::size_t position_ = 0;
    std::size_t start_ = 0; ///< of the present token
};

} // namespace graft::push::detail
