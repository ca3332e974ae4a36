#pragma once

#include <graft/core/random.hpp>

namespace graft::detail {

enum class purpose : std::uint8_t { cases, propose, offer, evaluate, check, seed, harvest, refine, review };

/// The random streams of one generation of one task. Each is derived when needed, so no generator has state
/// that threads could race for or that a saved run would have to hold.
class streams {
public:
    streams(std::uint64_t seed, std::uint64_t task, std::uint64_t generation)
        : generation_(generation), task_key_(subkey(seed, task)) {}

    /// The key from which each slot derives its own stream.
    std::uint64_t key(purpose use) const {
        return subkey(task_key_, generation_ * 16 + static_cast<std::uint64_t>(use));
    }
    rng operator()(purpose use) const { return rng(key(use)); }

private:
    std::uint64_t generation_;
    std::uint64_t task_key_;
};

} // namespace graft::detail
