#pragma once

#include <graft/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace graft::push {

/// Ints and floats on a stack are clamped to plus or minus this.
inline constexpr std::int64_t max_magnitude = 1'000'000'000'000;
/// The most that `limits::length` and `limits::output` can be.
inline constexpr std::size_t max_length = 30'000;
inline constexpr std::uint32_t max_steps = 100'000'000;
/// The most items that one step may add to the stacks, and the most copies that `*_dup_times` leaves.
inline constexpr std::size_t max_growth = 500;
/// The largest and the deepest block that a program may build.
inline constexpr std::size_t max_points = 10'000;
inline constexpr std::size_t max_depth = 1'000;
/// The most characters in all the strings of one vector that a program builds.
inline constexpr std::size_t max_vector_text = 1'000'000;
/// What one case may hold on its stacks and may have created, in bytes.
inline constexpr std::size_t max_memory = std::size_t{64} << 20U;

/// The limits of one machine.
struct limits {
    std::uint32_t steps = 2000;
    std::size_t length = 1000;   ///< a string or a vector keeps this many elements
    std::size_t output = 10'000; ///< characters printed beyond this are dropped

    limits const& checked() const {
        require(steps <= max_steps, "step limit: must be at most 100000000");
        require(length >= 1 && length <= max_length, "length limit: must be between 1 and 30000");
        require(output <= max_length, "output limit: must be at most 30000");
        return *this;
    }
};

/// Limits under which a string of the greatest length can be printed.
inline limits limits_for(std::uint32_t steps, std::size_t length) {
    return limits{steps, length, length > limits{}.output ? length : limits{}.output}.checked();
}

/// Why a run ended. In every case the stacks and the printed text stand as they are.
enum class status : std::uint8_t {
    normal,
    step_limit_exceeded,
    growth_cap_exceeded,
    code_cap_exceeded,
    memory_cap_exceeded
};

constexpr std::string_view name_of(status ending) {
    switch (ending) {
    case status::normal: return "normal";
    case status::step_limit_exceeded: return "step_limit_exceeded";
    case status::growth_cap_exceeded: return "growth_cap_exceeded";
    case status::code_cap_exceeded: return "code_cap_exceeded";
    default: return "memory_cap_exceeded";
    }
}

} // namespace graft::push
