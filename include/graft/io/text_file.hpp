#pragma once

#include <graft/core/utf8.hpp>
#include <graft/io/limits.hpp>
#include <graft/io/text.hpp>

#include <zlib.h>

#include <cerrno>
#include <filesystem>
#include <memory>
#include <system_error>

namespace graft::io {

namespace detail {

inline std::string read_bytes(std::filesystem::path const& path) {
    auto const system_fault = [] { return bad_input(std::generic_category().message(errno)); };
    std::unique_ptr<gzFile_s, int (*)(gzFile)> const file(gzopen(path.string().c_str(), "rb"), gzclose);
    if (!file) throw system_fault();

    constexpr unsigned chunk = 1U << 16U;
    std::string bytes;
    std::string buffer(chunk, '\0');
    for (int got = 0; (got = gzread(file.get(), buffer.data(), chunk)) > 0;) {
        limits::bytes.check(bytes.size() + static_cast<std::size_t>(got));
        bytes.append(buffer, 0, static_cast<std::size_t>(got));
    }
    int status = Z_OK;
    gzerror(file.get(), &status);
    if (status == Z_ERRNO) throw system_fault();
    require(status != Z_BUF_ERROR, "the gzip data is cut short");
    require(status == Z_OK, "the gzip data is damaged");
    return bytes;
}

inline std::filesystem::path without_gz(std::filesystem::path path) {
    return spells(path.extension().string(), ".gz") ? path.replace_extension() : path;
}

/// Turns CRLF into LF. A lone CR ends a line only in a file that has no LF.
inline void unify_line_ends(std::string& text) {
    if (text.find('\r') == std::string::npos) return;
    if (text.find('\n') == std::string::npos) {
        std::ranges::replace(text, '\r', '\n');
        return;
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size(); ++i)
        if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i];
    text.resize(kept);
}

} // namespace detail

/// The UTF-8 text of a file, gzipped or not, with LF line ends and no byte-order mark.
inline std::string read_text(std::filesystem::path const& path) {
    auto const file = path.string();
    auto text = at_place(file, [&] { return detail::read_bytes(path); });
    if (constexpr std::string_view mark = "\xEF\xBB\xBF"; text.starts_with(mark)) text.erase(0, mark.size());
    detail::unify_line_ends(text);
    for_each_line(file, text, [](std::string_view line, std::size_t number) {
        limits::lines.check(number);
        limits::line_bytes.check(line.size());
        if (std::ranges::any_of(line, [](unsigned char byte) { return byte >= 0x80; })) from_utf8(line);
    });
    return text;
}

} // namespace graft::io
