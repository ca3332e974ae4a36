#pragma once

#include <graft/io/simulator/descriptor.hpp>
#include <graft/io/simulator/keeper.hpp>
#include <graft/io/simulator/options.hpp>

#include <poll.h>
#include <sys/socket.h>

extern "C" char** environ; // NOLINT(*-redundant-declaration): POSIX puts it in no header

namespace graft::io::detail {

/// This process's environment, with `changes` (NAME=value) made, as `exec` takes it.
inline std::vector<char*> environment_with(std::vector<std::string>& changes) {
    std::vector<char*> all;
    for (auto* const* entry = environ; entry != nullptr && *entry != nullptr; ++entry) all.push_back(*entry);
    for (auto& change : changes) {
        auto const name = change.substr(0, change.find('=')) + '=';
        std::erase_if(all, [&](std::string_view entry) { return entry.starts_with(name); });
        all.push_back(change.data());
    }
    all.push_back(nullptr);
    return all;
}

/// A running program under its keeper. Once this is destroyed, nothing that the program started is left.
class process {
public:
    /// `input` must outlive it. Throws `std::system_error` if the system has no room for another process.
    process(std::vector<std::string> argv, std::vector<std::string> environment,
            std::filesystem::path const& folder, std::string_view input)
        : unsent_(input) {
        descriptor their_output;
        descriptor their_errors;
        descriptor their_lifeline;
        open_pipe(their_input_, input_, input_);
        open_pipe(output_, their_output, output_);
        open_pipe(errors_, their_errors, errors_);
        std::array<int, 2> ends{};
        expect(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
        lifeline_ = descriptor(ends[0]);
        their_lifeline = descriptor(ends[1]);

        std::vector<char*> words(argv.size() + 1);
        std::ranges::transform(argv, words.begin(), [](std::string& word) { return word.data(); });
        auto const variables = environment_with(environment);
        send_input();
        fork_keeper({folder.c_str(),
                     words.data(),
                     variables.data(),
                     nullptr,
                     {their_input_.get(), their_output.get(), their_errors.get(), their_lifeline.get()}});
    }
    process(process const&) = delete;
    process& operator=(process const&) = delete;
    ~process() {
        ::shutdown(lifeline_.get(), SHUT_WR);
        while (::waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
        }
    }

    /// Moves some input and output, waiting at most so long. True once the program is over and all is read.
    bool advance(int milliseconds) {
        std::array<pollfd, 4> watched{{{lifeline_.get(), POLLIN, 0},
                                       {output_.get(), POLLIN, 0},
                                       {errors_.get(), POLLIN, 0},
                                       {input_.get(), POLLOUT, 0}}};
        if (::poll(watched.data(), watched.size(), milliseconds) <= 0) return false;
        if (watched[3].revents != 0) send_input();
        bool const more_output = receive(output_, output);
        bool const more_errors = receive(errors_, errors);
        if (more_output || more_errors || watched[0].revents == 0) return false;
        if (keeper::report got; ::read(lifeline_.get(), &got, sizeof got) == sizeof got) report = got;
        return true;
    }

    std::string output, errors;
    std::optional<keeper::report> report; ///< none if the keeper was killed

private:
    static void expect(bool succeeded) {
        if (!succeeded) throw std::system_error(errno, std::generic_category());
    }

    /// `ours` is one of the two ends, and will not block.
    static void open_pipe(descriptor& reader, descriptor& writer, descriptor const& ours) {
        std::array<int, 2> ends{};
        expect(::pipe2(ends.data(), O_CLOEXEC) == 0);
        reader = descriptor(ends[0]);
        writer = descriptor(ends[1]);
        expect(::fcntl(ours.get(), F_SETFL, O_NONBLOCK) == 0);
    }

    /// The program gets a process group of its own, and signals as a shell would leave them.
    void fork_keeper(keeper::orders orders) {
        sigset_t all;
        sigset_t none;
        sigset_t before;
        sigfillset(&all);
        sigemptyset(&none);
        posix_spawnattr_t attributes;
        ::posix_spawnattr_init(&attributes);
        ::posix_spawnattr_setflags(&attributes,
                                   POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
        ::posix_spawnattr_setsigdefault(&attributes, &all);
        ::posix_spawnattr_setsigmask(&attributes, &none);
        orders.attributes = &attributes;

        ::pthread_sigmask(SIG_SETMASK, &all, &before);
        keeper_ = ::fork();
        if (keeper_ == 0) keeper::serve(orders);
        int const cause = errno;
        ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
        ::posix_spawnattr_destroy(&attributes);
        if (keeper_ < 0) throw std::system_error(cause, std::generic_category());
    }

    void send_input() {
        auto const sent = unsent_.empty() ? 0 : ::write(input_.get(), unsent_.data(), unsent_.size());
        if (sent > 0) unsent_.remove_prefix(static_cast<std::size_t>(sent));
        if (unsent_.empty()) input_.close();
    }

    static bool receive(descriptor& from, std::string& text) {
        if (!from) return false;
        std::array<char, 16384> buffer; // NOLINT(*-member-init)
        auto const size = ::read(from.get(), buffer.data(), buffer.size());
        if (size == 0) from.close();
        if (size > 0) text.append(buffer.data(), static_cast<std::size_t>(size));
        return size > 0;
    }

    std::string_view unsent_;
    descriptor their_input_; ///< stays open here, so that writing can never raise SIGPIPE
    descriptor input_, output_, errors_, lifeline_;
    pid_t keeper_ = -1;
};

} // namespace graft::io::detail
