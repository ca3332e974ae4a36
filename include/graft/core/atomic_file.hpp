#pragma once

#include <graft/core/error.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace graft {

/// Replaces the file at `path` in one step: after a crash or an error it holds the old text or the new,
/// whole.
inline void write_atomically(std::filesystem::path const& path, std::string_view text) {
    std::error_code ignored;
    auto const resolved =
        std::filesystem::weakly_canonical(path, ignored); // write through a link, not over it
    auto const target = ignored ? path.string() : resolved.string();
    auto const draft = target + '.' + std::to_string(::getpid()) + ".tmp";

    std::FILE* const file = std::fopen(draft.c_str(), "wb");
    bool written = file != nullptr;
    if (written) {
        if (struct stat old{}; ::stat(target.c_str(), &old) == 0) ::fchmod(::fileno(file), old.st_mode);
        written = std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0 &&
                  ::fsync(::fileno(file)) == 0;
        written = std::fclose(file) == 0 && written;
    }
    if (written && std::rename(draft.c_str(), target.c_str()) == 0) return;
    auto const cause = std::generic_category().message(errno);
    std::filesystem::remove(draft, ignored);
    throw bad_input(path.string() + ": cannot be written: " + cause);
}

} // namespace graft
