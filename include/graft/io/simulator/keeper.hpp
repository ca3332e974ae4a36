#pragma once

/// The keeper is a forked process that stands between graft and one program. It outlives graft just long
/// enough to kill all that the program has started. As the fork of a process with threads, it must neither
/// allocate nor lock.

#include <graft/core/numbers.hpp>

#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstring>

namespace graft::io::detail::keeper {

struct orders {
    char const* folder;
    char* const* argv;
    char* const* environment;
    posix_spawnattr_t const* attributes;
    std::array<int, 4> descriptors; ///< the program's three streams, then the lifeline
};

struct report {
    int start_error = 0; ///< an `errno`
    int status = 0;      ///< as `waitpid` gives it
};

/// A socket to graft. Its end of file orders the kill, and the report goes back through it.
inline constexpr int lifeline = 3;

/// Renumbers the descriptors from 0 and closes all others, such as the pipes of other threads' programs.
inline void keep_only(std::array<int, 4> kept) {
    for (auto& number : kept) number = ::fcntl(number, F_DUPFD, lifeline + 1);
    for (int i = 0; i <= lifeline; ++i) ::dup2(kept[i], i);
    ::fcntl(lifeline, F_SETFD, FD_CLOEXEC);
#ifdef SYS_close_range
    if (::syscall(SYS_close_range, lifeline + 1, ~0U, 0) == 0) return;
#endif
    auto const end = std::clamp(::sysconf(_SC_OPEN_MAX), 1024L, 65536L);
    for (int number = lifeline + 1; number < end; ++number) ::close(number);
}

#ifdef __linux__

/// Makes orphans fall to the keeper, and takes a name that `killall graft` does not match.
inline void take_office() {
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    ::prctl(PR_SET_NAME, "sim-keeper");
}

/// A pipe whose read end the program inherits. Should the keeper itself be killed, the write end closes,
/// and the kernel tells the program's group so with SIGKILL.
class tripwire {
public:
    tripwire() {
        if (::pipe(ends_.data()) == 0) ::fcntl(ends_[1], F_SETFD, FD_CLOEXEC);
    }
    void arm(pid_t group) const {
        ::fcntl(ends_[0], F_SETOWN, -group);
        ::fcntl(ends_[0], F_SETSIG, SIGKILL);
        ::fcntl(ends_[0], F_SETFL, O_ASYNC);
    }

private:
    std::array<int, 2> ends_{-1, -1};
};

/// The parent of the process that has the folder `name` in /proc, or 0.
inline pid_t parent_of(int proc, char const* name) {
    int const folder = ::openat(proc, name, O_RDONLY | O_DIRECTORY);
    int const file = ::openat(folder, "stat", O_RDONLY);
    std::array<char, 128> text{};
    auto const size = ::read(file, text.data(), text.size());
    ::close(file);
    ::close(folder);
    std::string_view fields(text.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    auto const name_end = fields.rfind(')'); // "pid (name) state parent ..."
    if (name_end == std::string_view::npos) return 0;
    fields.remove_prefix(std::min(name_end + 4, fields.size()));
    return number_in<pid_t>(fields.substr(0, fields.find(' '))).value_or(0);
}

/// Kills and reaps the keeper's children, whose own children then fall to it. False if there were none.
inline bool kill_children() {
    int const proc = ::open("/proc", O_RDONLY | O_DIRECTORY);
    bool killed = false;
    std::array<char, 4096> entries{};
    for (long size = 0; (size = ::syscall(SYS_getdents64, proc, entries.data(), entries.size())) > 0;) {
        unsigned short length = 0;
        for (long at = 0; at < size; at += length) {
            std::memcpy(&length, entries.data() + at + offsetof(dirent64, d_reclen), sizeof length);
            char const* const name = entries.data() + at + offsetof(dirent64, d_name);
            auto const id = number_in<pid_t>(name);
            if (!id || parent_of(proc, name) != ::getpid() || ::kill(*id, SIGKILL) != 0) continue;
            ::waitpid(*id, nullptr, 0);
            killed = true;
        }
    }
    ::close(proc);
    return killed;
}

#else

inline void take_office() {}
struct tripwire {
    void arm(pid_t /*group*/) const {}
};
inline bool kill_children() { return false; }

#endif

/// Returns when the program has ended or the lifeline has. The program is not reaped, so its id stays its
/// own.
inline void watch(pid_t program) {
    sigset_t all_but_child;
    sigfillset(&all_but_child);
    sigdelset(&all_but_child, SIGCHLD);
    for (;;) {
        siginfo_t ended{};
        if (::waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == program) return;
        if (ended.si_pid != 0) {
            ::waitpid(ended.si_pid, nullptr, 0);
            continue;
        }
        fd_set readable;
        FD_ZERO(&readable);
        FD_SET(lifeline, &readable);
        if (::pselect(lifeline + 1, &readable, nullptr, nullptr, nullptr, &all_but_child) > 0) return;
    }
}

/// The keeper's whole life. All signals must be blocked.
[[noreturn]] inline void serve(orders const& given) {
    ::setsid(); // out of reach of the terminal, and of signals to graft's group
    take_office();
    keep_only(given.descriptors);
    struct sigaction wake{};
    wake.sa_handler = [](int) {};
    ::sigaction(SIGCHLD, &wake, nullptr);

    tripwire const wire;
    pid_t program = 0;
    report result;
    result.start_error = ::chdir(given.folder) != 0
                             ? errno
                             : ::posix_spawnp(&program, given.argv[0], nullptr, given.attributes, given.argv,
                                              given.environment);
    for (int stream = 0; stream < lifeline; ++stream) ::close(stream); // sanitizers flush even at `_exit`
    if (result.start_error == 0) {
        wire.arm(program);
        watch(program);
        ::kill(-program, SIGKILL);
        ::kill(program, SIGKILL);
        ::waitpid(program, &result.status, 0);
        while (::waitpid(-1, nullptr, WNOHANG) >= 0 && kill_children()) {
        }
    }
    ::_exit(::write(lifeline, &result, sizeof result) < 0 ? 1 : 0);
}

} // namespace graft::io::detail::keeper
