#pragma once

#include <graft/core/atomic_file.hpp>
#include <graft/core/numbers.hpp>
#include <graft/transfer/archive.hpp>

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>

#include <algorithm>
#include <fstream>
#include <functional>
#include <span>
#include <utility>

/// Archives as text: the line `graft archive 1`, then lines of `key: value`. See docs/transfer.md.
namespace graft::transfer {

inline constexpr std::uintmax_t max_archive_bytes = std::uintmax_t{1} << 28U;

/// Called with each piece as it is read. A `bad_input` that it throws is reported with the piece's line.
using piece_check = std::function<void(piece const&)>;

namespace detail {

inline constexpr std::string_view archive_format = "graft archive";

inline void check_archive_header(std::string const& line) {
    require(boost::istarts_with(line, archive_format),
            "not an archive: it must begin with 'graft archive 1'");
    auto const version = boost::trim_copy(line.substr(archive_format.size()));
    if (version != "1")
        throw bad_input("archive version '" + version + "' is unknown: this graft reads version 1");
}

/// Applies one `key: value` line to the piece in the making, and tells whether that completed it.
inline bool read_archive_entry(std::string const& line, piece& next) {
    auto const colon = line.find(':');
    auto const is = [&, key = boost::trim_copy(line.substr(0, colon))](std::string_view name) {
        return colon != std::string::npos && boost::iequals(key, name);
    };
    auto const value = boost::trim_copy(line.substr(colon + 1));
    if (is("from")) {
        next = {.text = {}, .source = value};
    } else if (is("signature")) {
        next.signature = value;
    } else if (is("at")) {
        auto const position = number_in<std::size_t>(value);
        if (!position) throw bad_input("'" + value + "' is not a position");
        next.at = *position;
    } else {
        require(is("piece"), "a line must begin with 'piece:', 'from:', 'signature:', 'at:' or '#'");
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
        text += archive_line("piece", next.text);
        previous = &next;
    }
    return text;
}

inline std::string archive_file_text(std::filesystem::path const& path) {
    std::error_code fault;
    auto const size = std::filesystem::file_size(path, fault);
    if (fault) throw bad_input(path.string() + ": cannot be read: " + fault.message());
    if (size > max_archive_bytes)
        throw bad_input(path.string() + ": larger than an archive's limit of 256 MiB");
    std::string text(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(text.data(), static_cast<std::streamsize>(size)))
        throw bad_input(path.string() + ": cannot be read");
    return text;
}

inline void write_archive_file(std::filesystem::path const& path, std::string const& text) {
    if (text.size() > max_archive_bytes)
        throw bad_input(path.string() + ": would pass an archive's limit of 256 MiB");
    write_atomically(path, text);
}

} // namespace detail

inline std::string archive_text(archive const& pieces) {
    return std::string(detail::archive_format) + " 1\n" + detail::archive_entries(pieces);
}

/// `name` stands for the text in messages. An empty text is an empty archive.
inline archive parse_archive(std::string_view text, std::string const& name, piece_check const& check = {}) {
    if (text.empty()) return {};
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    archive pieces;
    piece next;
    bool in_body = false;
    for (std::size_t number = 1; !text.empty(); ++number) {
        auto const end = std::min(text.find_first_of("\r\n"), text.size());
        auto const line = boost::trim_copy(std::string(text.substr(0, end)));
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        if (line.empty() || line.starts_with('#')) continue;
        at_line(name, number, [&] {
            if (!std::exchange(in_body, true)) return detail::check_archive_header(line);
            if (!detail::read_archive_entry(line, next)) return;
            if (check) check(next);
            pieces.push_back(next);
            next.at = 0;
        });
    }
    if (!in_body) at_place(name, [] { detail::check_archive_header(""); });
    return pieces;
}

inline archive load_archive(std::filesystem::path const& path, piece_check const& check = {}) {
    return parse_archive(detail::archive_file_text(path), path.string(), check);
}

/// Replaces the file, atomically.
inline void save_archive(std::filesystem::path const& path, archive const& pieces) {
    detail::write_archive_file(path, archive_text(pieces));
}

/// Adds to the file, atomically, and creates it if need be. What it holds stays as written, comments too.
inline void add_to_archive(std::filesystem::path const& path, std::span<piece const> pieces) {
    std::error_code ignored;
    auto text = std::filesystem::exists(path, ignored) ? detail::archive_file_text(path) : "";
    parse_archive(text, path.string()); // never add to a file that is something else
    if (text.empty()) text = archive_text({});
    if (!text.ends_with('\n')) text += '\n';
    detail::write_archive_file(path, text + detail::archive_entries(pieces));
}

} // namespace graft::transfer
