#pragma once

#include <graft/core/random.hpp>
#include <graft/kernel/simd.hpp>

/// Arithmetic on vectors of doubles. Every tier does the same operations on each element, in the same order.
namespace graft::kernel {
namespace detail {

template <class Number, std::size_t Width>
struct lanes_of {
    using type [[gnu::vector_size(8 * Width), gnu::may_alias, gnu::aligned(8)]] = Number;
};
template <std::size_t Width>
using doubles = typename lanes_of<double, Width>::type;
template <std::size_t Width>
using masks = typename lanes_of<std::int64_t, Width>::type;

// Vectors are passed by address, as their calling convention differs between tiers.
template <std::size_t Width>
[[gnu::always_inline]] inline doubles<Width> const* lanes(double const* first) {
    return reinterpret_cast<doubles<Width> const*>(first);
}
template <std::size_t Width>
[[gnu::always_inline]] inline doubles<Width>* lanes(double* first) {
    return reinterpret_cast<doubles<Width>*>(first);
}

/// Runs `Body::run<Width>` at the widest vectors that a tier has, and fuses no product with a sum.
template <class Body>
struct at_width {
    template <class... Args>
    static auto two(Args... args) {
        return Body::template run<2>(args...);
    }
#if defined(__x86_64__)
    template <class... Args>
    [[gnu::target("avx2")]] static auto four(Args... args) {
        return Body::template run<4>(args...);
    }
    template <class... Args>
#if !defined(__clang__) // which fuses only within one expression
    [[gnu::optimize("fp-contract=off")]]
#endif
    [[gnu::target("avx512f,avx512dq,avx512bw,avx512vl")]] static auto
    eight(Args... args) {
        return Body::template run<8>(args...);
    }
#endif

    /// For short vectors, on which AVX-512 gains nothing.
    template <class... Args>
    static auto up_to_four([[maybe_unused]] tier simd, Args... args) {
#if defined(__x86_64__)
        if (simd != tier::portable) return four(args...);
#endif
        return two(args...);
    }
    template <class... Args>
    static auto run(tier simd, Args... args) {
#if defined(__x86_64__)
        if (simd == tier::avx512) return eight(args...);
#endif
        return up_to_four(simd, args...);
    }
};

struct combine_rows {
    template <std::size_t Width, std::size_t Vectors>
    [[gnu::always_inline]] static void block(double* out, double const* weights, std::size_t count,
                                             double const* rows, std::size_t stride) {
        doubles<Width> sums[Vectors]; // NOLINT(*-c-arrays): std::array would drop the alignment
#pragma GCC unroll 8
        for (std::size_t v = 0; v < Vectors; ++v) sums[v] = lanes<Width>(out)[v];
        for (std::size_t k = 0; k < count; ++k, rows += stride) {
#pragma GCC unroll 8
            for (std::size_t v = 0; v < Vectors; ++v) {
                doubles<Width> const term = weights[k] * lanes<Width>(rows)[v];
                sums[v] += term;
            }
        }
#pragma GCC unroll 8
        for (std::size_t v = 0; v < Vectors; ++v) lanes<Width>(out)[v] = sums[v];
    }

    template <std::size_t Width>
    [[gnu::always_inline]] static void run(double* out, std::size_t size, double const* weights,
                                           std::size_t count, double const* rows, std::size_t stride) {
        std::size_t i = 0;
        for (; i + 4 * Width <= size; i += 4 * Width)
            block<Width, 4>(out + i, weights, count, rows + i, stride);
        if (i + 3 * Width == size) return block<Width, 3>(out + i, weights, count, rows + i, stride);
        if (i + 2 * Width == size) return block<Width, 2>(out + i, weights, count, rows + i, stride);
        if (i < size) block<Width, 1>(out + i, weights, count, rows + i, stride);
    }
};

struct check_bounds {
    template <std::size_t Width>
    [[gnu::always_inline]] static bool run(double const* x, double const* lower, double const* upper,
                                           std::size_t size) {
        masks<Width> inside = ~masks<Width>{};
        std::size_t i = 0;
        for (; i + Width <= size; i += Width)
            inside &= (*lanes<Width>(x + i) >= *lanes<Width>(lower + i)) &
                      (*lanes<Width>(x + i) <= *lanes<Width>(upper + i));
        std::int64_t all = -1;
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < Width; ++lane) all &= inside[lane];
        if constexpr (Width > 1)
            return all != 0 && (i == size || run<Width / 2>(x + i, lower + i, upper + i, size - i));
        return all != 0;
    }
};

} // namespace detail

inline tier const widest = best_tier();

/// Adds `weights[k]` times row k to `out`, for k below `count`. `size` is a multiple of 8.
inline void add_rows(double* out, std::size_t size, double const* weights, std::size_t count,
                     double const* rows, std::size_t stride, tier simd = widest) {
    detail::at_width<detail::combine_rows>::run(simd, out, size, weights, count, rows, stride);
}

/// False if an element is NaN.
inline bool within(double const* x, double const* lower, double const* upper, std::size_t size,
                   tier simd = widest) {
    return detail::at_width<detail::check_bounds>::up_to_four(simd, x, lower, upper, size);
}

} // namespace graft::kernel
