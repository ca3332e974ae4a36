#pragma once

#include <graft/core/files.hpp>
#include <graft/io/simulator/descriptor.hpp>

namespace graft::io::detail {

/// A file with one writer, whose every change is on the disk when the call returns.
class journal_file {
public:
    /// Creates the file if need be. Refuses it if another writer has it.
    explicit journal_file(std::filesystem::path const& path) : name_(path.string()) {
        std::tie(target_, draft_) = graft::detail::target_and_draft(absolute(path));
        // The holder may have put a new file in the place of the one that we opened.
        for (struct stat held{}, named{};;) {
            file_ = open_locked(target_);
            expect(::fstat(file_.get(), &held) == 0);
            if (::stat(target_.c_str(), &named) == 0 && named.st_ino == held.st_ino) return;
        }
    }
    journal_file(journal_file const&) = delete;
    journal_file& operator=(journal_file const&) = delete;
    ~journal_file() { ::flock(file_.get(), LOCK_UN); } // a keeper just forked would hold on to it

    std::string const& name() const { return name_; }
    std::string read() const { return read_file(target_); }

    /// After an error, such as a full disk, the file is as it was.
    void append(std::string_view text) const {
        auto const size = ::lseek(file_.get(), 0, SEEK_END);
        if (write_through(file_, text)) return;
        int const cause = errno;
        expect(::ftruncate(file_.get(), size) == 0);
        refuse(cause);
    }

    /// Replaces the text in one step. Unlike `write_atomically`, it never lets go of the lock.
    void replace(std::string_view text) {
        auto fresh = open_locked(draft_);
        if (struct stat old{}; ::fstat(file_.get(), &old) == 0) ::fchmod(fresh.get(), old.st_mode);
        if (::ftruncate(fresh.get(), 0) != 0 || !write_through(fresh, text) ||
            std::rename(draft_.c_str(), target_.c_str()) != 0) {
            int const cause = errno;
            ::unlink(draft_.c_str());
            refuse(cause);
        }
        file_ = std::move(fresh);
        descriptor const folder(
            ::open(std::filesystem::path(target_).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
        if (folder) ::fsync(folder.get());
    }

private:
    [[noreturn]] void refuse(int cause) const {
        throw bad_input(name_ + ": cannot be written: " + system_cause(cause));
    }
    void expect(bool succeeded) const {
        if (!succeeded) refuse(errno);
    }

    descriptor open_locked(std::string const& path) const {
        descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
        expect(file.get() >= 0);
        if (::flock(file.get(), LOCK_EX | LOCK_NB) == 0) return file;
        if (errno == EWOULDBLOCK) throw bad_input(name_ + ": another run is writing this journal");
        refuse(errno);
    }

    static bool write_through(descriptor const& file, std::string_view text) {
        while (!text.empty()) {
            auto const written = ::write(file.get(), text.data(), text.size());
            if (written < 0 && errno != EINTR) return false;
            if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
        }
        return ::fsync(file.get()) == 0;
    }

    std::string name_, target_, draft_;
    descriptor file_;
};

} // namespace graft::io::detail
