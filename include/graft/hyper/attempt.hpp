#pragma once

#include <graft/core/random.hpp>

#include <boost/random/exponential_distribution.hpp>

#include <concepts>

namespace graft::hyper {

/// One try of a move. The move works out what it would change, asks once, and changes the solution only if it
/// is accepted. While the solution is infeasible, only violations count; after that, none may be added.
class attempt {
public:
    rng random{0};

    bool accepts(double cost_change, double violations_change = 0) {
        return accepts([=] { return cost_change; }, violations_change);
    }

    /// The same, for a change in cost that is worth computing only if it counts.
    template <std::invocable CostChange>
    [[gnu::always_inline]] bool accepts(CostChange const& cost_change, double violations_change = 0) {
        if (evaluations_ > affordable_ || (!repairs_ && violations_change > 0)) return false;
        change_ = repairs_ ? violations_change : cost_change();
        accepted_ = change_ <= slack_ ||
                    (change_ < 20 * temperature_ &&
                     change_ < temperature_ * boost::random::exponential_distribution<>()(random));
        return accepted_;
    }

    /// A try is one evaluation. A move that scores further candidates on its way counts them here, before it
    /// asks.
    void count(std::size_t more) { evaluations_ += more; }

private:
    friend class leg;

    double slack_ = 0, temperature_ = 0, change_ = 0;
    std::uint64_t evaluations_ = 0, affordable_ = 0;
    bool repairs_ = false, accepted_ = false;
};

} // namespace graft::hyper
