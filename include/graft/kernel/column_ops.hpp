#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

/// What can be done to columns of floats, and what it means.
namespace graft::kernel {

enum class column_op : std::uint8_t {
    add,
    sub,
    mul,
    div,
    min,
    max,
    above,
    fill,
    square,
    sqrt,
    exp,
    log,
    sin,
    cos,
    tanh,
    invert,
    copy,
    choose
};

struct column_op_info {
    std::string_view name;
    std::size_t arity;
    std::string_view
        in_c; ///< of the floats a, b and c; the kernels agree with it to a few units in the last place
};

inline constexpr std::array<column_op_info, 18> column_ops{{
    {"add", 2, "a + b"},
    {"sub", 2, "a - b"},
    {"mul", 2, "a * b"},
    {"div", 2, "b == 0 ? 1 : a / b"},
    {"min", 2, "a < b ? a : b"},
    {"max", 2, "a > b ? a : b"},
    {"above", 2, "a > b ? 1.0f : 0.0f"},
    {"fill", 2, "a == a ? a : b"},
    {"square", 1, "a * a"},
    {"sqrt", 1, "fabsf(a) > 1e-30f ? sqrtf(fminf(fabsf(a), 1e38f)) : 0"},
    {"exp", 1, "expf(a > -87 ? (a < 88 ? a : 88) : -87)"},
    {"log", 1, "fabsf(a) > 1e-30f ? logf(fminf(fabsf(a), 1e38f)) : 0"},
    {"sin", 1, "fabsf(a) < 1e4f ? sinf(a) : 0"},
    {"cos", 1, "fabsf(a) < 1e4f ? cosf(a) : 0"},
    {"tanh", 1, "a == a ? tanhf(a) : -1"},
    {"not", 1, "1 - a"},
    {"copy", 1, "a"},
    {"if", 3, "a > 0 ? b : c"},
}};

constexpr column_op_info const& info(column_op op) { return column_ops[static_cast<std::size_t>(op)]; }

constexpr std::optional<column_op> column_op_named(std::string_view name) {
    for (std::size_t i = 0; i < column_ops.size(); ++i)
        if (column_ops[i].name == name) return static_cast<column_op>(i);
    return {};
}

namespace detail {

template <std::size_t Width>
struct lane_types {
    using floats [[gnu::vector_size(4 * Width), gnu::may_alias]] = float;
    using bits [[gnu::vector_size(4 * Width)]] = std::int32_t;
};

/// The operations on `Width` floats at once. Vectors are passed by reference, as their calling convention
/// differs between tiers. No expression adds a product, which a compiler might fuse.
template <std::size_t Width>
struct float_lanes {
    using floats = typename lane_types<Width>::floats;
    using bits = typename lane_types<Width>::bits;

    template <column_op Op>
    [[gnu::always_inline]] static void apply(floats& out, floats const& a, floats const& b, floats const& c) {
        using enum column_op;
        floats const zero{};
        floats const one = zero + 1;
        if constexpr (Op == add) out = a + b;
        if constexpr (Op == sub) out = a - b;
        if constexpr (Op == mul) out = a * b;
        if constexpr (Op == div) out = b == zero ? one : a / b;
        if constexpr (Op == min) out = a < b ? a : b;
        if constexpr (Op == max) out = a > b ? a : b;
        if constexpr (Op == above) out = a > b ? one : zero;
        if constexpr (Op == fill) out = a == a ? a : b; // NOLINT(misc-redundant-expression): false for NaN
        if constexpr (Op == square) out = a * a;
        if constexpr (Op == invert) out = one - a;
        if constexpr (Op == copy) out = a;
        if constexpr (Op == choose) out = a > zero ? b : c;
        if constexpr (Op == exp) exponential(out, a);
        if constexpr (Op == sin || Op == cos) sine<Op == cos>(out, a);
        if constexpr (Op == tanh) {
            floats grown;
            exponential(grown, a + a);
            out = one - 2 / (grown + 1);
        }
        if constexpr (Op == sqrt || Op == log) {
            auto const size = reinterpret_cast<floats>(reinterpret_cast<bits>(a) & 0x7fffffff);
            floats x = size < 1e38F ? size : zero + 1e38F;
            Op == sqrt ? root(x) : logarithm(x);
            out = size > 1e-30F ? x : zero;
        }
    }

private:
    static constexpr float rounder = 0x1.8p23F; ///< adding it leaves the nearest whole number in the low bits

    /// Horner's rule, from the highest power.
    [[gnu::always_inline]] static void polynomial(floats& sum, floats const& x, float first, auto... rest) {
        sum = floats{} + first;
        (add_to_product(sum, x, rest), ...);
    }
    [[gnu::always_inline]] static void add_to_product(floats& sum, floats const& x, float addend) {
        sum *= x;
        sum += addend;
    }
    [[gnu::always_inline]] static void take_away(floats& x, floats const& times, float part) {
        floats const product = times * part;
        x -= product;
    }

    [[gnu::always_inline]] static void exponential(floats& out, floats const& a) {
        floats x = a > -87 ? a : floats{} - 87;
        x = x < 88 ? x : floats{} + 88;
        floats shifted = x;
        add_to_product(shifted, floats{} + 1.44269504F, rounder);
        take_away(x, shifted - rounder, 0.693359375F); // ln 2, in two parts
        take_away(x, shifted - rounder, -2.12194440e-4F);
        floats series;
        polynomial(series, x, 1.F / 720, 1.F / 120, 1.F / 24, 1.F / 6, 0.5F, 1.F, 1.F);
        out = series * reinterpret_cast<floats>(((reinterpret_cast<bits>(shifted) + 127) & 0xff) << 23);
    }

    [[gnu::always_inline]] static void logarithm(floats& x) {
        bits const exponent =
            (reinterpret_cast<bits>(x) - 0x3f3504f3) >> 23; // leaves from 1 / sqrt 2 to sqrt 2
        auto const rest = reinterpret_cast<floats>(reinterpret_cast<bits>(x) - exponent * 0x800000);
        floats const s = (rest - 1) / (rest + 1);
        polynomial(x, s * s, 2.F / 9, 2.F / 7, 2.F / 5, 2.F / 3, 2.F);
        x *= s;
        take_away(x, __builtin_convertvector(exponent, floats), -0.693147181F);
    }

    /// Newton's method on the reciprocal, from a guess in the exponent's bits.
    [[gnu::always_inline]] static void root(floats& x) {
        auto guess = reinterpret_cast<floats>(0x5f375a86 - (reinterpret_cast<bits>(x) >> 1));
        floats const minus_half = x * -0.5F;
#pragma GCC unroll 3
        for (int step = 0; step < 3; ++step) {
            floats factor = minus_half * guess;
            add_to_product(factor, guess, 1.5F);
            guess *= factor;
        }
        x *= guess;
    }

    template <bool Cosine>
    [[gnu::always_inline]] static void sine(floats& out, floats const& a) {
        floats x = a;
        floats shifted = x * 0.318309886F;
        if constexpr (Cosine) shifted += 0.5F;
        shifted += rounder;
        floats turns = shifted - rounder;
        if constexpr (Cosine) turns -= 0.5F;
        take_away(x, turns, 3.140625F); // pi, in three parts
        take_away(x, turns, 9.67502593994140625e-4F);
        take_away(x, turns, 1.509957990978376432e-7F);
        floats series;
        polynomial(series, x * x, -1.F / 39916800, 1.F / 362880, -1.F / 5040, 1.F / 120, -1.F / 6, 1.F);
        bits const sign = -(reinterpret_cast<bits>(shifted) & 1) & INT32_MIN;
        auto const size = reinterpret_cast<floats>(reinterpret_cast<bits>(a) & 0x7fffffff);
        out = size < 1e4F ? reinterpret_cast<floats>(reinterpret_cast<bits>(series * x) ^ sign) : floats{};
    }
};

} // namespace detail
} // namespace graft::kernel
