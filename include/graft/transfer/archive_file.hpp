#pragma once

#include <graft/core/files.hpp>
#include <graft/core/keyed_lines.hpp>
#include <graft/core/numbers.hpp>
#include <graft/transfer/archive.hpp>

#include <algorithm>

#include <functional>
#include <span>
#include <utility>

/// Archives as text: the line `graft archive 1`, then lines of `key: value`. See docs/archives.md.
namespace graft::transfer {

inline constexpr std::uintmax_t max_archive_mebibytes = 256;

/// Called with each piece as it is read. A `bad_input` that it throws is reported with the piece's line.
using piece_check = std::function<void(piece const&)>;

namespace detail {

/// Applies one `key: value` line to the piece in the making, and tells whether that completed it.
inline bool read_archive_entry(keyed_line const& line, piece& next) {
    auto const& value = line.value;
    if (line.is("from")) {
        next = {.text = {}, .source = value};
    } else if (line.is("signature")) {
        next.signature = value;
    } else if (line.is("at")) {
        auto const position = number_in<std::size_t>(value);
        if (!position) throw bad_input("'" + value + "' is not a position");
        next.at = *position;
    } else if (line.is("also from")) {
        next.also_from.insert(value);
    } else if (line.is("helped")) {
        auto const gap = std::min(value.find_first_of(" \t"), value.size());
        auto const share = number_in<double>(value.substr(0, gap)).value_or(-1);
        require(share >= 0 && share <= 1 && gap < value.size(),
                "'helped:' takes a share from 0 to 1, then a task");
        next.helped[boost::trim_copy(value.substr(gap))] = share;
    } else {
        require(
            line.is("piece"),
            "a line must begin with 'piece:', 'from:', 'signature:', 'at:', 'also from:', 'helped:' or '#'");
        next.text = value;
        return true;
    }
    return false;
}

inline std::string archive_line(std::string_view key, std::string value) {
    std::ranges::replace_if(value, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    return std::string(key) + ": " + value + '\n';
}

inline std::string archive_entries(std::span<piece const> pieces) {
    std::string text;
    piece const* previous = nullptr;
    for (auto const& next : pieces) {
        require(next.text.find_first_of("\r\n") == std::string::npos,
                "archive: a piece's text must be one line");
        if (!previous || next.source != previous->source || next.signature != previous->signature) {
            text += '\n' + archive_line("from", next.source);
            if (!next.signature.empty()) text += archive_line("signature", next.signature);
        }
        if (next.at != 0) text += archive_line("at", number_text(next.at));
        for (auto const& task : next.also_from) text += archive_line("also from", task);
        for (auto const& [task, share] : next.helped)
            if (!task.empty()) text += archive_line("helped", number_text(share) + ' ' + task);
        text += archive_line("piece", next.text);
        previous = &next;
    }
    return text;
}

inline void write_archive_file(std::filesystem::path const& path, std::string const& text) {
    if (text.size() > max_archive_mebibytes << 20U)
        throw bad_input(path.string() + ": would pass an archive's limit of 256 MiB");
    write_atomically(path, text);
}

} // namespace detail

inline std::string archive_text(std::span<piece const> pieces) {
    return "graft archive 1\n" + detail::archive_entries(pieces);
}

/// `name` stands for the text in messages. An empty text is an empty archive.
inline std::vector<piece> parse_archive(std::string_view text, std::string const& name,
                                        piece_check const& check = {}) {
    if (text.empty()) return {};
    std::vector<piece> pieces;
    piece next;
    read_keyed_lines(text, name, "archive", [&](keyed_line const& line) {
        if (!detail::read_archive_entry(line, next)) return;
        if (check) check(next);
        pieces.push_back(
            std::exchange(next, {.text = {}, .source = next.source, .signature = next.signature}));
    });
    return pieces;
}

/// The file's entries, to be merged into an `archive`.
inline std::vector<piece> load_archive(std::filesystem::path const& path, piece_check const& check = {}) {
    return parse_archive(read_file(path, max_archive_mebibytes), path.string(), check);
}

/// Replaces the file, atomically.
inline void save_archive(std::filesystem::path const& path, std::span<piece const> pieces) {
    auto const text = archive_text(pieces);
    file_lock const lock(path);
    detail::write_archive_file(path, text);
}

/// Adds to the file whatever it does not know yet, and creates it if need be. What it holds stays as written,
/// comments too. Any number of processes may add at once.
inline void add_to_archive(std::filesystem::path const& path, std::span<piece const> pieces) {
    file_lock const lock(path);
    auto text = read_file(path, max_archive_mebibytes);
    archive known;
    for (auto& next : parse_archive(text, path.string())) known.add(std::move(next));
    std::vector<piece> news;
    std::ranges::copy_if(pieces, std::back_inserter(news),
                         [&](piece const& next) { return known.add(next); });
    if (news.empty() && !text.empty()) return;
    if (text.empty()) text = archive_text({});
    if (!text.ends_with('\n')) text += '\n';
    detail::write_archive_file(path, text + detail::archive_entries(news));
}

} // namespace graft::transfer
