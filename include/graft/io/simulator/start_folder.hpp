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
            entries_.push_back({entry.path().filename()});
        if (entries_.size() > most_entries) {
            std::string unescaped(command);
            std::erase(unescaped, '\\');
            std::erase_if(entries_, [&](item const& entry) {
                return unescaped.find(entry.name.string()) == std::string::npos;
            });
        }
        std::ranges::sort(entries_, {}, &item::name);
        for (std::size_t i = 0, top_level = entries_.size(); i < top_level; ++i) open_if_small(i);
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

    /// Gives `folder` the same entries. Small folders and data files are copied, because one that is left
    /// from a trial run would otherwise be written by all evaluations at once. The rest are linked.
    void mirror_in(std::filesystem::path const& folder) const {
        for (auto const& [name, is_opened] : entries_) {
            std::error_code fault;
            if (is_opened)
                create_directory(folder / name, fault);
            else if (!is_hidden(name) && is_small_data(path_ / name))
                copy_file(path_ / name, folder / name, fault);
            else
                create_symlink(path_ / name, folder / name, fault);
            if (fault && fault != std::errc::permission_denied &&
                fault != std::errc::no_such_file_or_directory)
                throw simulation_failure((folder / name).string() +
                                         ": cannot be written: " + fault.message());
        }
    }

private:
    static constexpr std::size_t most_entries = 200;
    static constexpr std::size_t most_in_subfolder = 32;
    static constexpr std::uintmax_t largest_copy = 1U << 20U;

    struct item {
        std::filesystem::path name; ///< relative
        bool is_opened = false;     ///< a folder whose contents are items too
    };

    static bool is_hidden(std::filesystem::path const& name) { return name.native().starts_with('.'); }

    /// Programs are left out: one cannot be run while a keeper just forked has the copy open for writing.
    static bool is_small_data(std::filesystem::path const& file) {
        using std::filesystem::perms;
        std::error_code fault;
        auto const kind = status(file, fault);
        return is_regular_file(kind) && (kind.permissions() & perms::owner_exec) == perms::none &&
               file_size(file, fault) <= largest_copy;
    }

    void open_if_small(std::size_t index) {
        auto const folder = path_ / entries_[index].name;
        std::error_code fault;
        if (is_hidden(entries_[index].name) || !is_directory(symlink_status(folder, fault))) return;
        std::vector<item> inside;
        std::uintmax_t bytes = 0;
        for (std::filesystem::recursive_directory_iterator next(folder, fault), end; !fault && next != end;
             next.increment(fault)) {
            std::error_code gone;
            inside.push_back(
                {next->path().lexically_relative(path_), is_directory(next->symlink_status(gone))});
            if (is_small_data(next->path())) bytes += next->file_size(gone);
            if (inside.size() > most_in_subfolder || bytes > largest_copy) return;
        }
        if (fault || entries_.size() + inside.size() > most_entries) return;
        entries_[index].is_opened = true;
        entries_.insert(entries_.end(), inside.begin(), inside.end());
    }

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
    std::vector<item> entries_;
};

} // namespace graft::io::detail
