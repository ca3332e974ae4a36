#pragma once

#include <graft/io/history/dates.hpp>

namespace graft::io::history {

/// A line of a deck up to its comment.
inline std::string_view without_comment(std::string_view line) {
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '\'') quoted = !quoted;
        if (!quoted && line[i] == '-' && line.substr(i).starts_with("--")) return line.substr(0, i);
    }
    return line;
}

/// Walks through one file of a deck in the ECLIPSE format. It knows no keyword's layout: the caller asks for
/// the records that it needs, and the others are passed over. All that it returns views the text.
class deck_reader {
public:
    explicit deck_reader(std::string_view text) : rest_(text) {}

    /// The next word that begins with a letter and has its line to itself. Empty at the end.
    std::string_view next_keyword() {
        for (bool skipping = false; !rest_.empty();) {
            auto const word = next_line();
            if (word.empty() || detail::lower(word[0]) < 'a' || detail::lower(word[0]) > 'z' ||
                word.find_first_of(" \t/") != std::string_view::npos)
                continue;
            if (detail::spells(word, "skip") || detail::spells(word, "skip100"))
                skipping = true;
            else if (skipping)
                skipping = !detail::spells(word, "endskip");
            else if (detail::spells(word, "title"))
                while (!rest_.empty() && next_line().empty()) {
                }
            else
                return word;
        }
        return {};
    }

    /// The items before the next slash, with any quotes.
    std::vector<std::string_view> next_record() {
        std::vector<std::string_view> items;
        while (!rest_.empty()) {
            for (auto line = next_line(); !line.empty();
                 line = detail::trimmed(line.substr(items.back().size()))) {
                if (line[0] == '/') return items;
                auto const end = line[0] == '\'' ? line.find('\'', 1) : line.find_first_of(" \t/");
                require(line[0] != '\'' || end != std::string_view::npos, "a quote is not closed");
                items.push_back(line.substr(0, line[0] == '\'' ? end + 1 : end));
            }
        }
        throw bad_input("a record lacks its closing slash");
    }

    std::size_t line() const { return line_; }
    std::string_view rest() const { return rest_; }

private:
    std::string_view next_line() {
        auto const line = rest_.substr(0, rest_.find('\n'));
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        ++line_;
        return detail::trimmed(without_comment(line));
    }

    std::string_view rest_;
    std::size_t line_ = 0;
};

inline std::string_view unquoted(std::string_view item) {
    return item.starts_with('\'') ? detail::trimmed(item.substr(1, item.size() - 2)) : item;
}

/// A copy of a text in which some views of it are replaced, from first to last.
class edited_text {
public:
    explicit edited_text(std::string_view text) : rest_(text) {}

    void replace(std::string_view part, std::string_view replacement) {
        auto const before = static_cast<std::size_t>(part.data() - rest_.data());
        done_.append(rest_.substr(0, before)).append(replacement);
        rest_.remove_prefix(before + part.size());
    }
    std::string text() const { return done_ + std::string(rest_); }

private:
    std::string done_;
    std::string_view rest_;
};

} // namespace graft::io::history
