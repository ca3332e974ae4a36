#pragma once

#include <graft/real/box.hpp>
#include <graft/real/choices.hpp>

namespace graft::real {

namespace detail {

[[gnu::noinline]] inline void bring_inside(bounds_repair how, point& x, point const& parent, box const& space,
                                           rng& random) {
    for (std::size_t i = 0; i < x.size(); ++i) {
        auto const low = space.lower()[i];
        auto const high = space.upper()[i];
        if (x[i] >= low && x[i] <= high) continue;
        auto const bound = x[i] < low ? low : high;
        auto const laps = (x[i] - low) / (high - low);
        switch (std::isfinite(laps) ? how : bounds_repair::clamp) {
        case bounds_repair::clamp: x[i] = bound; break;
        case bounds_repair::midpoint: x[i] = std::midpoint(parent[i], bound); break;
        case bounds_repair::reflect: x[i] = std::lerp(low, high, std::abs(std::remainder(laps, 2))); break;
        case bounds_repair::wrap: x[i] = std::lerp(low, high, laps - std::floor(laps)); break;
        case bounds_repair::redraw: x[i] = std::lerp(low, high, random.unit()); break;
        }
    }
}

} // namespace detail

/// Rounds integers up or down in proportion, so that steps of less than a half still move them at times.
inline void round_at_random(point& x, box const& space, rng& random) {
    for (auto const i : space.integers()) x[i] = std::min(std::floor(x[i] + random.unit()), space.upper()[i]);
}

/// Makes a child of `parent` valid.
[[gnu::always_inline]] inline void repair(bounds_repair how, point& child, point const& parent,
                                          box const& space, rng& random) {
    if (how == bounds_repair::clamp && space.integers().empty()) return; // the engine does that
    if (!space.encloses(child)) detail::bring_inside(how, child, parent, space, random);
    if (!space.integers().empty()) round_at_random(child, space, random);
}

} // namespace graft::real
