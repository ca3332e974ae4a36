#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace graft {

/// A malformed file or text, or an impossible setting. The message is one line: the place, then the cause.
struct bad_input : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Refuses a setting, in release builds too.
inline void require(bool holds, char const* message) {
    if (!holds) throw bad_input(message);
}

/// Calls `action`, and puts `place` in front of the message of any `bad_input` that it throws.
template <class Action>
decltype(auto) at_place(std::string const& place, Action&& action) {
    try {
        return action();
    } catch (bad_input const& fault) {
        throw bad_input(place + ": " + fault.what());
    }
}

/// A place in a file, as messages and editors write it.
inline std::string place(std::string const& file, std::size_t line) {
    return file + ':' + std::to_string(line);
}

/// Like `at_place`, but spells the place only if it is needed.
template <class Action>
decltype(auto) at_line(std::string const& file, std::size_t line, Action&& action) {
    try {
        return action();
    } catch (bad_input const& fault) {
        throw bad_input(place(file, line) + ": " + fault.what());
    }
}

} // namespace graft
