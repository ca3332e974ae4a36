#pragma once

#include <graft/io/simulator/options.hpp>

#include <algorithm>
#include <string_view>

namespace graft::io::detail {

/// Lets a command that was typed for the current folder run in another.
class start_folder {
public:
    explicit start_folder(std::string_view command) : path_(std::filesystem::current_path()) {
        std::error_code unlistable;
        for (auto const& entry : std::filesystem::directory_iterator(path_, unlistable))
            names_.push_back(entry.path().filename().string());
        if (names_.size() <= most_entries) return;
        std::string unescaped(command);
        std::erase(unescaped, '\\');
        std::erase_if(names_,
                      [&](std::string const& name) { return unescaped.find(name) == std::string::npos; });
    }

    /// The entry of the environment that `anchored` relies on.
    std::string variable() const { return "GRAFT_START=" + path_.string(); }

    /// The command, with each word that starts with `../` and names something made absolute.
    std::string anchored(std::string_view command) const {
        std::string result;
        for (std::size_t length = 0; !command.empty(); command.remove_prefix(length)) {
            std::string word;
            length = std::max<std::size_t>(read_word(command, word), 1);
            std::error_code absent;
            if (word.starts_with("../") && exists(path_ / word, absent)) result += "\"$GRAFT_START\"/";
            result += command.substr(0, length);
        }
        return result;
    }

    /// Gives `folder` the same entries. Small data files are copied, because one that is left from a trial
    /// run would otherwise be written by all evaluations at once. The rest are linked.
    void mirror_in(std::filesystem::path const& folder) const {
        namespace fs = std::filesystem;
        for (auto const& name : names_) {
            auto const source = path_ / name;
            std::error_code fault;
            auto const kind = status(source, fault);
            bool const is_data =
                is_regular_file(kind) && (kind.permissions() & fs::perms::owner_exec) == fs::perms::none;
            if (is_data && !name.starts_with('.') && file_size(source, fault) <= largest_copy)
                copy_file(source, folder / name, fault);
            else
                create_symlink(source, folder / name, fault);
            if (fault && fault != std::errc::permission_denied &&
                fault != std::errc::no_such_file_or_directory)
                throw simulation_failure((folder / name).string() +
                                         ": cannot be written: " + fault.message());
        }
    }

private:
    static constexpr std::size_t most_entries = 200;
    static constexpr std::uintmax_t largest_copy = 1U << 20U;

    /// Unquotes the shell word, or the part of it before `=`, at the front of `text`. Returns its length
    /// there.
    static std::size_t read_word(std::string_view text, std::string& word) {
        std::size_t i = 0;
        for (char quote = 0; i < text.size(); ++i) {
            char const c = text[i];
            if (quote == 0 && std::string_view(" \t\n;&|<>()=").find(c) != std::string_view::npos) break;
            if (c == '\\' && quote != '\'' && i + 1 < text.size())
                word += text[++i];
            else if (quote == 0 ? c == '"' || c == '\'' : c == quote)
                quote = quote == 0 ? c : '\0';
            else
                word += c;
        }
        return i;
    }

    std::filesystem::path path_;
    std::vector<std::string> names_;
};

} // namespace graft::io::detail
