#pragma once

#include <graft/linear/operators.hpp>
#include <graft/push/genome.hpp>
#include <graft/push/method.hpp>

namespace graft::push {

/// PushGP's variation: UMAD, or for a share of the children, a nudge to their numbers and nothing else.
class mutation {
public:
    explicit mutation(method const& how = {}) : umad_(how.addition, how.deletion), nudging_(how.nudging) {
        require(nudging_ >= 0 && nudging_ <= 1, "nudging: must be between 0 and 1");
    }

    void operator()(genome& child, auto& context) const {
        bool nudged = false;
        if (nudging_ > 0 && !context.genes && context.random.chance(nudging_))
            for (auto& gene : child) nudged |= nudge(gene, context.random);
        if (!nudged) umad_(child, context);
    }

private:
    /// Moves every other number up or down. All scales of step are equally likely, from the number's own size
    /// down to 1, or for a float to a thousandth of that size.
    static bool nudge(item& gene, rng& random) {
        bool const whole = gene.op->out == type::integer;
        if (gene.kind() != item_kind::literal || (!whole && gene.op->out != type::real) || random.chance(0.5))
            return false;
        auto const old =
            whole ? static_cast<double>(decode<std::int64_t>(gene.payload)) : decode<double>(gene.payload);
        auto const step = whole ? std::floor(std::pow(std::abs(old) + 2, random.unit()))
                                : (std::abs(old) + 1) * std::pow(1e-3, random.unit());
        constexpr auto limit = static_cast<double>(max_magnitude);
        auto const moved = std::clamp(random.chance(0.5) ? old + step : old - step, -limit, limit);
        gene.payload =
            whole ? std::bit_cast<cell>(static_cast<std::int64_t>(moved)) : std::bit_cast<cell>(moved);
        return true;
    }

    linear::umad umad_;
    double nudging_;
};

} // namespace graft::push
