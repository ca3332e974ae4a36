#pragma once

#include <graft/core/interrupt.hpp>
#include <graft/core/utf8.hpp>
#include <graft/io/simulator/process.hpp>
#include <graft/io/text.hpp>

#include <chrono>
#include <cstdlib>
#include <span>

namespace graft::io {

namespace detail {

/// The end of a program's output as one line, without control characters.
inline std::string last_words(std::string_view text, std::size_t longest = 300) {
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    std::string shown;
    if (text.size() > longest) {
        text.remove_prefix(text.size() - longest);
        while (!text.empty() && (static_cast<unsigned char>(text.front()) & 0xC0U) == 0x80)
            text.remove_prefix(1);
        shown = "...";
    }
    for_each_line({}, text, [&](std::string_view line, std::size_t) {
        if (line.ends_with('\r')) line.remove_suffix(1);
        if (trimmed(line).empty()) return;
        shown += (shown.empty() || shown == "..." ? "" : " | ") + printable(trimmed(line), longest);
    });
    try {
        from_utf8(shown);
    } catch (bad_input const&) {
        std::ranges::replace_if(shown, [](unsigned char byte) { return byte >= 0x80; }, '?');
    }
    return shown;
}

inline void heed_interrupt(simulator_options const& options) {
    if (options.interrupt != nullptr && *options.interrupt)
        throw interrupted("the simulation was interrupted");
}

} // namespace detail

/// One attempt's own, fresh folder, which goes when this does.
class workplace {
public:
    /// `options` must outlive it. The timeout counts from now.
    explicit workplace(simulator_options const& options) : options_(options) {
        std::error_code fault;
        auto const parent =
            options.folder.empty() ? std::filesystem::temp_directory_path(fault) : options.folder;
        if (fault) throw bad_input("the temporary folder cannot be used: " + fault.message());
        create_directories(parent, fault);
        auto name = absolute(parent / "graft-XXXXXX").string();
        if (fault || ::mkdtemp(name.data()) == nullptr)
            throw bad_input(parent.string() +
                            ": cannot be written: " + (fault ? fault.message() : detail::system_cause()));
        folder_ = name;
    }
    explicit workplace(simulator_options&&) = delete;
    workplace(workplace const&) = delete;
    workplace& operator=(workplace const&) = delete;
    ~workplace() {
        std::error_code ignored;
        if (!kept_) remove_all(folder_, ignored); // follows no links
    }

    std::filesystem::path const& folder() const { return folder_; }
    void keep() { kept_ = true; }

    /// Runs a program in the folder, without a shell, and returns its standard output. `environment` adds
    /// entries NAME=value. Throws `simulation_failure` unless it ends in time with status 0.
    std::string run(std::vector<std::string> const& argv, std::string_view input = {},
                    std::vector<std::string> const& environment = {}) const {
        require(!argv.empty(), "the command is empty");
        return run_as(argv.front(), argv, input, environment);
    }

    /// Like `run`, but messages call the program `name`.
    std::string run_as(std::string const& name, std::vector<std::string> const& argv, std::string_view input,
                       std::vector<std::string> environment) const {
        detail::heed_interrupt(options_);
        environment.push_back("PWD=" + folder_.string());
        try {
            detail::process child(argv, std::move(environment), folder_, input);
            auto const cause = see_through(child);
            if (cause.empty()) return std::move(child.output);
            auto said = detail::last_words(child.errors);
            if (said.empty()) said = detail::last_words(child.output);
            throw simulation_failure(printable(name, 200) + ' ' + cause + (said.empty() ? "" : ": " + said));
        } catch (std::system_error const& fault) {
            throw simulation_failure(printable(name, 200) + " cannot start: " + fault.code().message());
        }
    }

private:
    using clock = std::chrono::steady_clock;

    /// Serves the program until it ends or must be ended. Returns what went wrong, if anything.
    std::string see_through(detail::process& child) const {
        constexpr int milliseconds_between_checks = 20;
        while (!child.advance(milliseconds_between_checks)) {
            detail::heed_interrupt(options_);
            if (child.output.size() + child.errors.size() > options_.most_output)
                return "printed more than " + std::to_string(options_.most_output) + " bytes";
            if (options_.timeout &&
                std::chrono::duration<double>(clock::now() - start_).count() > *options_.timeout)
                return "timed out after " + number_text(*options_.timeout) + " s";
        }
        if (!child.report) return "was lost, as the process that watched it was killed";
        auto const [start_error, status] = *child.report;
        if (start_error != 0) return "cannot start: " + detail::system_cause(start_error);
        if (WIFSIGNALED(status))
            return "was killed by signal " + std::to_string(WTERMSIG(status)) + " (" +
                   ::strsignal(WTERMSIG(status)) + ')';
        return WEXITSTATUS(status) == 0 ? ""
                                        : "ended with exit status " + std::to_string(WEXITSTATUS(status));
    }

    simulator_options const& options_;
    clock::time_point start_ = clock::now();
    std::filesystem::path folder_;
    bool kept_ = false;
};

/// Computes the outputs at `x`, or throws `simulation_failure`. It runs on several threads at once.
using model = std::function<std::vector<double>(std::span<double const> x, workplace const&)>;

} // namespace graft::io
