#pragma once

#include <graft/core/files.hpp>
#include <graft/io/history/deck_outline.hpp>
#include <graft/io/text_file.hpp>

#include <map>

namespace graft::io::history {

/// The bytes of a deck's file, whose comments may be in any encoding, with LF line ends.
inline std::string read_deck_text(std::filesystem::path const& path) {
    auto text = read_file(path);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    detail::unify_line_ends(text);
    return text;
}

/// A path as written on any system, from `folder`.
inline std::filesystem::path path_from(std::filesystem::path const& folder, std::string written) {
    std::ranges::replace(written, '\\', '/');
    return folder / written;
}

/// A deck and all that it includes, renamed so that they work side by side in any folder. Lines keep their
/// numbers.
class deck_files {
public:
    static constexpr char const* stem = "CASE"; ///< of the main file, and so of the output

    struct file {
        std::string origin, name, text;
        bool is_binary = false;
    };

    explicit deck_files(std::filesystem::path const& deck) : deck_files(deck, read_deck_text(deck)) {}

    /// As if the file `deck` held `text`.
    deck_files(std::filesystem::path const& deck, std::string text) : folder_(deck.parent_path()) {
        files.push_back({deck.string(), stem + std::string(".DATA"), std::move(text)});
        follow(0, 0);
        if (outline.size()[0] == 0) throw bad_input(deck.string() + ": no deck: it lacks the keyword DIMENS");
    }

    std::vector<file> files;
    deck_outline outline;

private:
    void follow(std::size_t index, std::size_t depth) {
        auto const origin = files[index].origin;
        auto const text = std::move(files[index].text);
        deck_reader deck(text);
        edited_text edited(text);
        std::string previous;
        for (std::string_view word; !ended_ && !(word = deck.next_keyword()).empty();) {
            auto const keyword = uppered(word);
            if (keyword == "ENDINC") break;
            ended_ = keyword == "END";
            if (keyword == "FMTOUT") edited.replace(word, ""); // only binary output is read
            at_line(origin, deck.line(), [&] {
                require(keyword != "RESTART" || previous.starts_with("RPT"),
                        "decks that restart from an earlier run are not supported");
                if (keyword == "PATHS") note_aliases(deck);
                if (keyword == "INCLUDE" || keyword == "IMPORT" || keyword == "GDFILE") {
                    auto const record = deck.next_record();
                    require(!record.empty(), "the file's name is missing, or needs quotes");
                    require(depth < 20, "files include each other in a circle");
                    add(resolved(unquoted(record[0])), keyword != "INCLUDE");
                    edited.replace(record[0], '\'' + files.back().name + '\'');
                }
                outline.note(keyword, deck);
            });
            if (keyword == "INCLUDE") follow(files.size() - 1, depth + 1);
            previous = keyword;
        }
        files[index].text = edited.text();
    }

    void add(std::filesystem::path const& path, bool is_binary) {
        auto name = std::to_string(files.size()) + '_' + path.filename().string();
        auto const is_odd = [](char c) {
            return c != '.' && !detail::is_digit(c) && (detail::lower(c) < 'a' || detail::lower(c) > 'z');
        };
        std::ranges::replace_if(name, is_odd, '_');
        files.push_back({path.string(), name, is_binary ? read_file(path) : read_deck_text(path), is_binary});
    }

    void note_aliases(deck_reader& deck) {
        for (auto record = deck.next_record(); !record.empty(); record = deck.next_record()) {
            require(record.size() == 2, "PATHS needs an alias and a folder, in quotes");
            aliases_['$' + std::string(unquoted(record[0]))] = unquoted(record[1]);
        }
    }

    /// As in Flow, a path starts from the main file's folder, whichever file holds it.
    std::filesystem::path resolved(std::string_view written) const {
        std::string path(written);
        if (auto const dollar = path.find('$'); dollar != std::string::npos) {
            auto const alias = path.substr(dollar, path.find_first_of("/\\", dollar) - dollar);
            if (!aliases_.contains(alias)) throw bad_input("PATHS does not define " + excerpt(alias));
            path.replace(dollar, alias.size(), aliases_.at(alias));
        }
        return path_from(folder_, path);
    }

    std::filesystem::path folder_;
    std::map<std::string, std::string> aliases_;
    bool ended_ = false;
};

} // namespace graft::io::history
