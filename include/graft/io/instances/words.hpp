#pragma once

#include <graft/core/numbers.hpp>
#include <graft/io/text_file.hpp>

#include <cmath>

namespace graft::io::detail {

/// A file as words between blanks, commas, semicolons and quotes. A word that begins with `#` starts a
/// comment. `what` names the word that is expected, for the message if it is not there.
class words {
public:
    explicit words(std::filesystem::path const& path, std::string_view further_separators = {})
        : file_(path.string()), text_(read_text(path)) {
        for (auto const group : {std::string_view(" \t\n\r\f\v,;\""), further_separators})
            for (unsigned char const c : group) separates_[c] = true;
        advance();
    }
    words(words const&) = delete;
    words& operator=(words const&) = delete;
    ~words() = default;

    bool at_end() const { return ahead_.empty(); }
    /// Whether the last word that was taken ended its line.
    bool at_line_end() const { return at_end() || ahead_line_ > line_; }
    std::string_view peek() const { return ahead_; }
    bool number_follows() const { return value_of(ahead_).has_value(); }
    /// Before the next word; a comment is none.
    std::size_t empty_lines() const { return empty_lines_; }

    std::string_view next(std::string const& what) {
        if (at_end()) refuse("the file ends where " + what + " should follow");
        return take();
    }

    /// Takes the next word if it is this one, in any letter case.
    bool take_if(std::string_view lower_case) { return spells(ahead_, lower_case) && !take().empty(); }

    double real(char const* what) {
        auto const value = value_of(ahead_);
        if (!value) refuse(excerpt(next(what)) + " is no number, as " + what + " must be");
        take();
        return *value;
    }

    std::int64_t whole(char const* what, std::int64_t least, std::int64_t most) {
        auto const word = ahead_;
        auto const value = real(what);
        if (value != std::floor(value) || value < static_cast<double>(least) ||
            value > static_cast<double>(most))
            refuse(std::string(what) + " must be a whole number from " + number_text(least) + " to " +
                   number_text(most) + ", not " + excerpt(word));
        return static_cast<std::int64_t>(value);
    }
    int small(char const* what, int least = 0, int most = 1'000'000'000) {
        return static_cast<int>(whole(what, least, most));
    }

    void skip_line() {
        while (!at_line_end()) take();
    }
    /// Skips the lines that do not begin with a number.
    void skip_titles() {
        while (!at_end() && !number_follows()) skip_next_line();
    }
    /// Tells whether the line has more words than one, and all but the first are numbers.
    bool skip_next_line() {
        take();
        bool numbers = !at_line_end();
        for (; !at_line_end(); take()) numbers = numbers && number_follows();
        return numbers;
    }

    void expect_line_end(char const* holding) {
        if (!at_line_end())
            refuse(excerpt(take()) + " is one word too many: a line holds " + holding + comma_hint());
    }
    void expect_end() {
        if (!at_end())
            refuse(excerpt(take()) + " follows the end of the data: is a count too low?" + comma_hint());
    }

    [[noreturn]] void refuse(std::string const& cause) const {
        throw bad_input(place(file_, line_) + ": " + cause);
    }

private:
    static std::optional<double> value_of(std::string_view word) {
        auto const value = number_in<double>(word.substr(word.starts_with('+') ? 1 : 0));
        return value && std::isfinite(*value) ? value : std::nullopt;
    }
    std::string comma_hint() const {
        return text_.find(',') == std::string::npos ? "" : " (a comma separates numbers)";
    }

    std::string_view take() {
        auto const word = ahead_;
        line_ = ahead_line_;
        advance();
        return word;
    }

    void advance() {
        auto const is_separator = [&] { return separates_[static_cast<unsigned char>(text_[at_])]; };
        empty_lines_ = 0;
        for (bool in_comment = false, is_empty = at_ == 0;
             at_ < text_.size() && (in_comment || is_separator() || text_[at_] == '#'); ++at_) {
            in_comment = in_comment || text_[at_] == '#';
            if (text_[at_] != '\n') continue;
            ++ahead_line_;
            empty_lines_ += is_empty && !in_comment ? 1 : 0;
            is_empty = true;
            in_comment = false;
        }
        auto const start = at_;
        while (at_ < text_.size() && !is_separator()) ++at_;
        ahead_ = std::string_view(text_).substr(start, at_ - start);
    }

    std::string file_, text_;
    std::array<bool, 256> separates_{};
    std::string_view ahead_;
    std::size_t at_ = 0, line_ = 1, ahead_line_ = 1, empty_lines_ = 0;
};

} // namespace graft::io::detail
