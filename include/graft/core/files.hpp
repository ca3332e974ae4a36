#pragma once

#include <graft/core/error.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string_view>
#include <system_error>

namespace graft {

/// The bytes of a file, unless it holds more than `most_mebibytes`.
inline std::string read_file(std::filesystem::path const& path, std::uintmax_t most_mebibytes = 4096) {
    std::error_code fault;
    auto const size = std::filesystem::file_size(path, fault);
    if (fault) throw bad_input(path.string() + ": cannot be read: " + fault.message());
    if (size > most_mebibytes << 20U)
        throw bad_input(path.string() + ": larger than the limit of " + std::to_string(most_mebibytes) +
                        " MiB");
    std::string text(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(text.data(), static_cast<std::streamsize>(size)))
        throw bad_input(path.string() + ": cannot be read");
    return text;
}

namespace detail {

/// The file that a path leads to, through any link, and the place for its draft.
inline std::pair<std::string, std::string> target_and_draft(std::filesystem::path const& path) {
    std::error_code fault;
    if (auto const kind = status(path, fault); exists(kind) && !is_regular_file(kind))
        throw bad_input(path.string() + ": cannot be written: it is no regular file");
    auto const resolved = std::filesystem::weakly_canonical(path, fault);
    auto const target = fault ? path.string() : resolved.string();
    return {target, target + '.' + std::to_string(::getpid()) + ".tmp"};
}

} // namespace detail

/// Finds out before a search whether `write_atomically` will work after it.
inline void check_writable(std::filesystem::path const& path) {
    require(!path.empty(), "the file has no name");
    auto const draft = detail::target_and_draft(path).second;
    if (!std::ofstream(draft))
        throw bad_input(path.string() + ": cannot be written: " + std::generic_category().message(errno));
    std::filesystem::remove(draft);
}

/// Replaces the file at `path` in one step: after a crash or an error it holds the old text or the new,
/// whole.
inline void write_atomically(std::filesystem::path const& path, std::string_view text) {
    auto const [target, draft] = detail::target_and_draft(path);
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
    std::error_code ignored;
    std::filesystem::remove(draft, ignored);
    throw bad_input(path.string() + ": cannot be written: " + cause);
}

/// Holds a file, which it creates if need be, against all others who lock it, in any process. The system
/// releases it if the holder dies.
class file_lock {
public:
    explicit file_lock(std::filesystem::path const& path) {
        // While we waited, the holder may have put a new file in the place of the one that we locked.
        for (struct stat held{}, named{};; ::close(descriptor_)) {
            descriptor_ = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666); // NOLINT(*-vararg)
            if (descriptor_ < 0 || ::flock(descriptor_, LOCK_EX) != 0 || ::fstat(descriptor_, &held) != 0) {
                auto const cause = std::generic_category().message(errno);
                if (descriptor_ >= 0) ::close(descriptor_);
                throw bad_input(path.string() + ": cannot be written: " + cause);
            }
            if (::stat(path.c_str(), &named) == 0 && named.st_ino == held.st_ino) return;
        }
    }
    file_lock(file_lock const&) = delete;
    file_lock& operator=(file_lock const&) = delete;
    ~file_lock() { ::close(descriptor_); }

private:
    int descriptor_ = -1;
};

} // namespace graft
