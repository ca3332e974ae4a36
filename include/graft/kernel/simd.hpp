#pragma once

#include <graft/core/error.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace graft::kernel {

/// Instruction sets that kernels are compiled for. One is chosen at run time, and all give the same bytes.
enum class tier : std::uint8_t { portable, avx2, avx512 };

/// The widest tier that this CPU has.
inline tier best_tier() {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vl"))
        return tier::avx512;
    if (__builtin_cpu_supports("avx2")) return tier::avx2;
#endif
    return tier::portable;
}

inline tier checked(tier wanted) {
    require(wanted <= best_tier(), "SIMD tier: this CPU does not have it");
    return wanted;
}

/// One body, compiled once for each tier. `Body::run` must be always-inline, take only pointers and scalars,
/// and never add a floating-point product to anything: the AVX-512 tier would fuse the two and round
/// differently.
template <class Body, class Signature = decltype(&Body::run)>
struct tiered;

template <class Body, class Result, class... Args>
struct tiered<Body, Result (*)(Args...)> {
    static Result portable(Args... args) { return Body::run(args...); }
#if defined(__x86_64__)
    [[gnu::target("avx2")]] static Result avx2(Args... args) { return Body::run(args...); }
    [[gnu::target("avx512f,avx512dq,avx512bw,avx512vl")]] static Result avx512(Args... args) {
        return Body::run(args...);
    }
    static constexpr std::array<Result (*)(Args...), 3> table{portable, avx2, avx512};
#else
    static constexpr std::array<Result (*)(Args...), 3> table{portable, portable, portable};
#endif

    static Result run(tier chosen, Args... args) { return table[static_cast<std::size_t>(chosen)](args...); }
};

/// The body for one tier, without compiling it for the others.
template <tier Tier, class Body>
constexpr auto compiled_for() {
#if defined(__x86_64__)
    if constexpr (Tier == tier::avx512)
        return &tiered<Body>::avx512;
    else if constexpr (Tier == tier::avx2)
        return &tiered<Body>::avx2;
    else
#endif
        return &tiered<Body>::portable;
}

} // namespace graft::kernel
