#pragma once

#include <cstdint>

/// The named policies of the solvers on real vectors.
namespace graft::real {

/// Where a variable goes that has passed a bound.
enum class bounds_repair : std::uint8_t {
    clamp,    ///< onto the bound
    midpoint, ///< halfway from its parent's value to the bound
    reflect,  ///< back, as between two mirrors
    wrap,     ///< in from the other side
    redraw    ///< anywhere in its range
};

/// Whom Lex-DE's mutant is crossed with.
enum class partner : std::uint8_t {
    second_pick, ///< another pick of lexicase, as in the logs of He's runs: it joins specialists
    base         ///< its own base vector, as his thesis has it
};

} // namespace graft::real
