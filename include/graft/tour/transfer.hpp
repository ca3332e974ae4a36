#pragma once

#include <graft/tour/ring.hpp>
#include <graft/tour/space.hpp>
#include <graft/transfer/presets.hpp>

namespace graft::tour {

/// An injector: the piece is the child, after short stretches have traded places here and there. Edge
/// assembly needs routes that differ.
struct shaken {
    double kicks = 0.02; ///< per city
    int reach = 50;      ///< the longest stretch

    void operator()(offering<route_space>& offer, transfer::imported<route> piece, std::size_t ticket) const {
        ring order(std::move(piece.genes));
        auto& random = offer.random;
        auto const longest = std::min<std::int64_t>(reach, (std::ssize(order) - 1) / 2);
        auto const further = [&](int city) {
            return order.ahead(city, static_cast<int>(random.between(1, longest)));
        };
        for (auto left = kicks * static_cast<double>(order.size()); longest > 0 && left > 0; --left) {
            auto const a = random.pick(order), b = further(a);
            order.exchange(a, b, further(b));
        }
        offer.make_child(ticket) = std::move(order);
    }
};

/// The default: a share of the first population is an earlier task's best route, mapped and shaken. More than
/// half would cost the diversity that finds the optimum.
inline auto automatic(double share = 0.5, shaken how = {}) {
    using namespace transfer;
    return compose<route>(best_solution{}, uniform_choice{}, how, at_start(share));
}

} // namespace graft::tour
