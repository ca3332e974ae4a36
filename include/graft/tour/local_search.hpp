#pragma once

#include <graft/core/proposer.hpp>
#include <graft/core/sampling.hpp>
#include <graft/tour/ring.hpp>

namespace graft::tour {
namespace detail {

/// Looks at a city again only when one of its edges has changed.
class descent {
public:
    descent(cities const& map, route order, trials& budget)
        : map_(map), ring_(std::move(order)), budget_(budget) {}

    /// A second pass finds what changes elsewhere have opened up.
    route run(rng& random) && {
        pass(random);
        pass(random);
        return std::move(ring_);
    }

private:
    void pass(rng& random) {
        queue_ = ring_;
        shuffle(queue_, random);
        waits_.assign(ring_.size(), 1);
        for (std::size_t i = 0; i < queue_.size() && budget_.any_left();
             ++i) { // NOLINT(*-loop-convert): it grows
            auto const city = queue_[i];
            waits_[city] = 0;
            if (!map_.symmetric() || !(try_cross<true>(city) || try_cross<false>(city))) try_exchange(city);
        }
    }

    void wake(std::initializer_list<int> changed) {
        for (auto const city : changed)
            if (std::exchange(waits_[city], 1) == 0) queue_.push_back(city);
    }

    template <bool Forward>
    bool try_cross(int a) {
        auto const beside = [&](int city) { return Forward ? ring_.next(city) : ring_.previous(city); };
        auto const b = beside(a);
        auto const old = map_(a, b);
        for (auto const& [distance, c] : map_.after(a)) {
            if (distance >= old || !budget_.spend()) break;
            auto const d = beside(c);
            if (distance + map_(b, d) >= old + map_(c, d)) continue;
            Forward ? ring_.cross(a, c) : ring_.cross(b, d);
            wake({a, b, c, d});
            return true;
        }
        return false;
    }

    void try_exchange(int a) {
        auto const old = map_(a, ring_.next(a));
        for (auto const& [first, after_b] : map_.after(a)) {
            if (first >= old) break;
            auto const b = ring_.previous(after_b);
            for (auto const& [second, after_c] : map_.after(b)) {
                if (second - map_(b, after_b) >= old - first) break;
                auto const c = ring_.previous(after_c);
                if (ring_.steps(a, c) <= ring_.steps(a, b)) continue;
                if (!budget_.spend() || ring_.change_by_exchange(map_, a, b, c) >= 0) continue;
                wake({a, b, c, ring_.next(a), after_b, after_c});
                return ring_.exchange(a, b, c);
            }
        }
    }

    cities const& map_;
    ring ring_;
    trials& budget_;
    std::vector<int> queue_;
    std::vector<std::uint8_t> waits_;
};

} // namespace detail

/// Local search among near cities: two stretches trade places and, where distances are symmetric, 2-opt.
inline void descend(cities const& map, route& order, rng& random, trials& budget) {
    order = detail::descent(map, std::move(order), budget).run(random);
}

} // namespace graft::tour
