#pragma once

#include <graft/core/sampling.hpp>
#include <graft/real/bounds_repair.hpp>

#include <optional>

/// Deb's operators, in the forms that keep to the bounds. Both are variations for `vary::breed`.
namespace graft::real {

struct polynomial_mutation {
    double index = 20;            ///< the higher, the shorter the steps
    std::optional<double> rate{}; ///< for each variable; one over their number by default

    void operator()(point& x, auto& context) const { mutate(x, context.space, context.random); }

    /// A point outside the box is clamped first. An integer that is chosen moves by 1 or more, if it can.
    void mutate(point& x, box const& space, rng& stream) const {
        require(index >= 0, "mutation index: must not be negative");
        space.repair(x);
        auto const change = [&](std::size_t i, rng& random) {
            if (space.width(i) == 0) return;
            bool const down = random.chance(0.5);
            auto const room = (down ? x[i] - space.lower()[i] : space.upper()[i] - x[i]) / space.width(i);
            auto const draw = random.unit();
            auto step = space.width(i) *
                        (1 - std::pow(draw + (1 - draw) * std::pow(1 - room, index + 1), 1 / (index + 1)));
            if (std::ranges::binary_search(space.integers(), i)) step = std::max(std::round(step), 1.0);
            x[i] = std::clamp(down ? x[i] - step : x[i] + step, space.lower()[i], space.upper()[i]);
        };
        for_each_chosen(x.size(), rate.value_or(1 / static_cast<double>(x.size())), stream, change);
    }
};

/// Simulated binary crossover. Half of the variables are crossed, and each of those lands near either parent.
struct simulated_binary_crossover {
    double index = 20; ///< the higher, the nearer to the parents
    double rate = 0.9; ///< of children that are crossed at all

    void operator()(point& x, auto& mating) const {
        if (mating.random.chance(rate)) cross(x, mating.mate(), mating.space, mating.random);
    }

    void cross(point& x, point const& mate, box const& space, rng& random) const {
        require(index >= 0, "crossover index: must not be negative");
        for (std::size_t first = 0; first < x.size(); first += 64)
            for (auto crossed = random(); crossed != 0; crossed &= crossed - 1) {
                auto const i = first + static_cast<std::size_t>(std::countr_zero(crossed));
                if (i >= x.size()) break;
                if (x[i] != mate[i])
                    x[i] = between(x[i], mate[i], space.lower()[i], space.upper()[i], random);
            }
        round_at_random(x, space, random);
    }

private:
    /// Two parents that swap roles and draw the same numbers have children on opposite sides. The spread is
    /// a random number, so single precision will do.
    double between(double a, double b, double low, double high, rng& random) const {
        auto const half = 0.5 * (a - b);
        auto const middle = a - half;
        auto const bits = random();
        std::array const rooms{low - middle, high - middle};
        auto const room = rooms[(bits ^ static_cast<std::uint64_t>(a < b)) & 1U];
        // The spread has a density of x^index up to 1, and its mirror image beyond, cut off at the bound.
        auto const power = static_cast<float>(index + 1);
        auto const share = static_cast<float>(std::abs(half / room));
        auto const beyond = share < 0.4F && index >= 20 ? 0 : std::pow(share, power); // under 2^-27
        auto const draw = static_cast<float>(bits >> 40U) * 0x1p-24F * (2 - beyond);
        auto const spread = std::pow(std::min(draw, 2 - draw), std::copysign(1 / power, 1 - draw));
        return std::isfinite(spread) ? std::clamp(middle + std::copysign(spread * half, room), low, high) : a;
    }
};

/// The usual variation of real-coded genetic algorithms.
struct cross_and_mutate {
    simulated_binary_crossover crossover{};
    polynomial_mutation mutation{};
};

} // namespace graft::real
