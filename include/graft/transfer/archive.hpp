#pragma once

#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

namespace graft::transfer {

/// Part of a genome, as the text that its space prints. Text outlives any one task's opcodes and bounds.
struct piece {
    std::string text;
    std::string source{};    ///< the task that it came from
    std::string signature{}; ///< that task's types, where its space has any
    std::size_t at = 0;      ///< its position in the genome that it was cut from

    bool operator==(piece const&) const = default;
    auto state() { return std::tie(text, source, signature, at); }
};

using archive = std::vector<piece>;

} // namespace graft::transfer
