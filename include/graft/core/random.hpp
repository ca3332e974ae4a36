#pragma once

#include <array>
#include <bit>

#include <cstddef>
#include <cstdint>
#include <limits>

namespace graft {

/// SplitMix64's finaliser: a bijection that spreads every input bit over the output.
[[gnu::always_inline]] constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31U);
}

/// The key of sub-stream `part` of the stream `key`.
[[gnu::always_inline]] constexpr std::uint64_t subkey(std::uint64_t key, std::uint64_t part) {
    return scramble(scramble(key) + 0x9e3779b97f4a7c15U * (part + 1));
}

/// xoshiro256++ (Blackman and Vigna). Cheap to seed, so every candidate gets a stream of its own.
/// It is a uniform random bit generator: Boost.Random's distributions accept it.
class rng {
public:
    using result_type = std::uint64_t;

    /// Inlined, so that a stream from which nothing is drawn costs nothing.
    [[gnu::always_inline]] constexpr explicit rng(std::uint64_t key)
        : words_{scramble(key + step), scramble(key + 2 * step), scramble(key + 3 * step),
                 scramble(key + 4 * step)} {}

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }

    [[gnu::always_inline]] constexpr result_type operator()() {
        auto& [a, b, c, d] = words_;
        auto const result = std::rotl(a + d, 23) + a;
        auto const shifted = b << 17U;
        c ^= a;
        d ^= b;
        b ^= c;
        a ^= d;
        c ^= shifted;
        d = std::rotl(d, 45);
        return result;
    }

    /// Uniform on 0 .. n - 1, with a bias under n / 2^64.
    [[gnu::always_inline]] constexpr std::size_t below(std::size_t n) {
        return static_cast<std::size_t>((static_cast<__uint128_t>((*this)()) * n) >> 64U);
    }
    /// Uniform on low .. high, both included.
    constexpr std::int64_t between(std::int64_t low, std::int64_t high) {
        return low + static_cast<std::int64_t>(below(static_cast<std::size_t>(high - low) + 1));
    }
    /// Uniform on [0, 1).
    constexpr double unit() {
        return static_cast<double>(static_cast<std::int64_t>((*this)() >> 11U)) * 0x1p-53;
    }
    constexpr bool chance(double probability) { return unit() < probability; }

    /// A uniformly chosen element of a non-empty range.
    template <class Range>
    constexpr decltype(auto) pick(Range const& range) {
        return range[below(range.size())];
    }

    bool operator==(rng const&) const = default;

private:
    static constexpr std::uint64_t step = 0x9e3779b97f4a7c15U;

    std::array<std::uint64_t, 4> words_{};
};

} // namespace graft
