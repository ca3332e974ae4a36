#pragma once

#include <graft/real/box.hpp>

namespace graft::real::detail {

/// The step that all forms of differential evolution share. The mutant is `base + weight * (plus - minus)`,
/// and with a `leader`, also `+ weight * (leader - base)`. A variable comes from it at the rate `crossover`,
/// and one always does; the others come from `partner`.
struct differential_step {
    double const* base;
    double const* plus;
    double const* minus;
    double const* partner;
    double weight;
    double crossover;
    double const* leader = nullptr;
};

template <bool Led>
struct take_step {
    /// Four variables share a draw, 16 bits each.
    template <std::size_t Width>
    [[gnu::always_inline]] static void mix(differential_step const& step, std::size_t i, std::int64_t bits,
                                           std::int64_t threshold, double* child) {
        using namespace kernel::detail;
        doubles<Width> change = *lanes<Width>(step.plus + i) - *lanes<Width>(step.minus + i);
        if constexpr (Led) change += *lanes<Width>(step.leader + i) - *lanes<Width>(step.base + i);
        change *= step.weight;
        static constexpr std::int64_t shifts[]{0, 16, 32, 48}; // NOLINT(*-c-arrays)
        masks<Width> const draws = (bits >> *reinterpret_cast<masks<Width> const*>(shifts)) & 0xffff;
        *lanes<Width>(child + i) =
            draws < threshold ? *lanes<Width>(step.base + i) + change : *lanes<Width>(step.partner + i);
    }

    template <std::size_t Width>
    [[gnu::always_inline]] static void run(differential_step const* given, rng* stream, double* child,
                                           std::size_t size) {
        auto const step = *given;
        auto random = *stream; // copies stay in registers
        auto const threshold = static_cast<std::int64_t>(step.crossover * 0x1p16);
        if (size < 4) {
            auto const bits = static_cast<std::int64_t>(random());
            for (std::size_t i = 0; i < size; ++i) mix<1>(step, i, bits >> 16 * i, threshold, child);
        }
        for (std::size_t next = 0; size >= 4 && next < size; next += 4) {
            auto const i = std::min(next, size - 4); // the last four overlap
            auto const bits = static_cast<std::int64_t>(random());
            mix<Width == 2 ? 2 : 4>(step, i, bits, threshold, child);
            if constexpr (Width == 2) mix<2>(step, i + 2, bits >> 32, threshold, child);
        }
        mix<1>(step, random.below(size), 0, 1, child);
        *stream = random;
    }
};

inline void take(differential_step const& step, std::size_t size, rng& random, point& child,
                 kernel::tier simd = kernel::widest) {
    using kernel::detail::at_width;
    child.resize(size);
    if (step.leader)
        at_width<take_step<true>>::up_to_four(simd, &step, &random, child.data(), size);
    else
        at_width<take_step<false>>::up_to_four(simd, &step, &random, child.data(), size);
}

/// `Count` different members of a population of at least `Count` + 1, none of which is `taken`.
template <std::size_t Count>
std::array<std::size_t, Count> others(std::size_t taken, std::size_t members, rng& random) {
    std::array<std::size_t, Count> chosen{};
    for (bool clash = true; clash;) {
        clash = false;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Count; ++i) {
            chosen[i] = random.below(members);
            clash |= chosen[i] == taken;
            for (std::size_t j = 0; j < i; ++j) clash |= chosen[i] == chosen[j];
        }
    }
    return chosen;
}

inline void check_step(double weight, double crossover) {
    require(weight > 0 && weight <= 2, "weight: must be above 0 and at most 2");
    require(crossover >= 0 && crossover <= 1, "crossover: must be between 0 and 1");
}

} // namespace graft::real::detail
