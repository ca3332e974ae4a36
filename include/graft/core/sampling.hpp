#pragma once

#include <graft/core/random.hpp>

#include <boost/random/exponential_distribution.hpp>

#include <algorithm>
#include <cmath>

namespace graft {

/// Calls `action(i, random)` for each i below `count` with the given probability, in order. The gaps between
/// the calls are geometric, so one draw serves each.
void for_each_chosen(std::size_t count, double probability, rng& stream, auto const& action) {
    if (probability <= 0) return;
    auto random = stream; // a copy stays in registers
    auto const gap = [&, scale = -1 / std::log1p(-probability), end = static_cast<double>(count)] {
        auto const waited = boost::random::exponential_distribution<>()(random) * scale;
        return static_cast<std::size_t>(static_cast<std::int64_t>(std::min(waited, end)));
    };
    for (auto i = gap(); i < count; i += 1 + gap()) action(i, random);
    stream = random;
}

/// Unlike `std::shuffle`, the same with every standard library.
void shuffle(auto& elements, rng& random) {
    for (auto left = elements.size(); left > 1; --left)
        std::swap(elements[left - 1], elements[random.below(left)]);
}

} // namespace graft
