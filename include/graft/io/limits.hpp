#pragma once

#include <graft/core/error.hpp>

#include <cstddef>
#include <string>

namespace graft::io {

/// A bound on what a file may hold, so that a damaged one is refused before it fills the memory.
struct limit {
    std::size_t most;
    char const* unit;

    void check(std::size_t count) const {
        if (count > most) throw bad_input("exceeds the limit of " + std::to_string(most) + ' ' + unit);
    }
};

namespace limits {
inline constexpr limit bytes{256 << 20, "bytes of text"}; ///< after decompression
inline constexpr limit lines{4'000'000, "lines"};
inline constexpr limit line_bytes{16 << 20, "bytes in a line"};
inline constexpr limit cells{16'000'000, "cells"};
inline constexpr limit table_cells{64'000'000, "cells"}; ///< of a table to fit
inline constexpr limit columns{100'000, "columns"};
inline constexpr limit keys{1000, "keys in a line"};
inline constexpr limit nesting{64, "levels of nesting"};
} // namespace limits

} // namespace graft::io
