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

/// Wang Yi's wyrand, which needs one register.
[[gnu::always_inline]] inline std::uint64_t next_bits(std::uint64_t& key) {
    key += 0xa0761d6478bd642fU;
    auto const product = static_cast<__uint128_t>(key) * (key ^ 0xe7037ed1a0b428dbU);
    return static_cast<std::uint64_t>(product >> 64U) ^ static_cast<std::uint64_t>(product);
}

template <bool Led>
struct take_step {
    /// Variables `i` to `i + Width`. Each has 16 of the `bits` to decide its crossover.
    template <std::size_t Width>
    [[gnu::always_inline]] static void mix(differential_step const& step, std::size_t i, std::int64_t bits,
                                           std::int64_t threshold, double* child) {
        using namespace kernel::detail;
        doubles<Width> change = *lanes<Width>(step.plus + i) - *lanes<Width>(step.minus + i);
        if constexpr (Led) change += *lanes<Width>(step.leader + i) - *lanes<Width>(step.base + i);
        change *= step.weight;
        static constexpr std::int64_t shifts[]{0, 16, 32, 48}; // NOLINT(*-c-arrays)
        masks<Width> const draws = (bits >> *reinterpret_cast<masks<Width> const*>(shifts)) & 0xffff;
        masks<Width> const crossed = draws < threshold;
        *lanes<Width>(child + i) = reinterpret_cast<doubles<Width>>(
            (reinterpret_cast<masks<Width>>(*lanes<Width>(step.base + i) + change) & crossed) |
            (reinterpret_cast<masks<Width>>(*lanes<Width>(step.partner + i)) & ~crossed));
    }

    /// The stores are those that `kernel::within` loads, so it need not wait for them to reach the cache.
    template <std::size_t Width>
    [[gnu::always_inline]] static void run(differential_step const* given, std::uint64_t key, double* child,
                                           std::size_t size) {
        differential_step const step{given->base,   given->plus,      given->minus, given->partner,
                                     given->weight, given->crossover, given->leader};
        auto const threshold = static_cast<std::int64_t>(step.crossover * 0x1p16) + 1;
        auto const forced = static_cast<std::size_t>((static_cast<__uint128_t>(key) * size) >> 64U);
        for (std::size_t i = 0; i < size; i += 4) {
            auto const cleared = std::uint64_t{i / 4 == forced / 4 ? 0xffffU : 0U} << (forced % 4 * 16);
            auto bits = static_cast<std::int64_t>(next_bits(key) & ~cleared);
            if (Width == 4 && i + 4 <= size) {
                mix<Width>(step, i, bits, threshold, child);
                continue;
            }
            auto next = i;
            for (; next + 2 <= std::min(size, i + 4); next += 2, bits >>= 32)
                mix<2>(step, next, bits, threshold, child);
            if (next < std::min(size, i + 4)) mix<1>(step, next, bits, threshold, child);
        }
    }
};

[[gnu::always_inline]] inline void take(differential_step const& step, std::size_t size, rng& random,
                                        point& child, kernel::tier simd = kernel::widest) {
    using kernel::detail::at_width;
    if (child.size() != size) child.resize(size);
    if (step.leader)
        at_width<take_step<true>>::up_to_four(simd, &step, random(), child.data(), size);
    else
        at_width<take_step<false>>::up_to_four(simd, &step, random(), child.data(), size);
}

/// A member of a population, other than `taken`.
inline std::size_t another(std::size_t taken, std::size_t members, rng& random) {
    auto const drawn = random.below(members - 1);
    return drawn + static_cast<std::size_t>(drawn >= taken);
}

/// Three different members of a population, none of which is `taken`. There is no branch to mispredict.
[[gnu::always_inline]] inline std::array<std::size_t, 3> three_others(std::size_t taken, std::size_t members,
                                                                      rng& random) {
    auto const skip = [](std::size_t i, std::size_t used) { return i + static_cast<std::size_t>(i >= used); };
    auto const first = random.below(members - 1);
    auto const second = skip(random.below(members - 2), first);
    auto const lower = std::min(first, second);
    auto const third = skip(skip(random.below(members - 3), lower), first + second - lower);
    return {skip(first, taken), skip(second, taken), skip(third, taken)};
}

inline void check_step(double weight, double crossover) {
    require(weight > 0 && weight <= 2, "weight: must be above 0 and at most 2");
    require(crossover >= 0 && crossover <= 1, "crossover: must be between 0 and 1");
}

} // namespace graft::real::detail
