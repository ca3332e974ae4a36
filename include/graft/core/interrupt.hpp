#pragma once

#include <atomic>
#include <csignal>
#include <stdexcept>

namespace graft {

/// A run or a study has saved its state and stopped, as it was asked to.
struct interrupted : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Takes over SIGINT (Ctrl-C) and SIGTERM, and gives a flag that they set. A second one ends the process.
inline std::atomic<bool> const* interrupt_flag() {
    static constinit std::atomic<bool> flag = false;
    struct sigaction action{};
    action.sa_handler = [](int) { flag = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    for (int const signal : {SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);
    return &flag;
}

} // namespace graft
