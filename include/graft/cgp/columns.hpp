#pragma once

#include <graft/cgp/node.hpp>
#include <graft/kernel/simd.hpp>

/// Gates on many rows of a truth table at once.
namespace graft::cgp::detail {

template <std::size_t Words>
struct lanes_of {
    using type [[gnu::vector_size(8 * Words), gnu::may_alias, gnu::aligned(8)]] = std::uint64_t;
};
template <>
struct lanes_of<1> {
    using type = std::uint64_t;
};
template <std::size_t Words>
using lanes = typename lanes_of<Words>::type;

/// Each gate as an exclusive-or of products: word 5 is all ones if a & c is among them. Every gate then takes
/// the same instructions, and no branch.
inline constexpr auto products = [] {
    std::array<std::array<std::uint64_t, 8>, 256> all{};
    for (unsigned table = 0; table < all.size(); ++table)
        for (unsigned product = 0; product < 8; ++product)
            for (unsigned row = 0; row < 8; ++row)
                if ((row & ~product) == 0 && (table >> row & 1U) != 0)
                    all[table][product] ^= ~std::uint64_t{0};
    return all;
}();

/// What the kernel works on.
struct column_job {
    node const* nodes;    ///< by signal, with no dormant connections
    std::uint16_t* place; ///< of each signal's column
    std::uint64_t* columns;
    std::uint64_t const* wanted; ///< each output's ones, its cares, and its rare rows
    double const* surcharges;    ///< on those
    std::size_t words;           ///< of a column
    std::size_t first_output;
};

/// Computes the nodes of a list, then scores its outputs. The list ends with `open`. Columns go to fresh
/// places from `first_output` on; or without `errors`, each to that of its signal. A column is one vector of
/// `Words`, or if it is `Long`, several.
template <std::size_t Words, bool Long, std::size_t Arity>
struct compute_columns {
    using block = lanes<Words>;

    [[gnu::always_inline]] static void run(column_job const* job, signal_id const* list, double* errors) {
        auto const [nodes, place, columns, wanted, surcharges, long_words, first_output] = *job;
        auto const words = Long ? long_words : Words;
        for (auto fresh = first_output; *list < first_output; ++list, ++fresh) {
            std::size_t const at = *list;
            auto const to = errors ? fresh : at;
            auto const& k = products[nodes[at].does().table];
            auto const* const a = columns + place[nodes[at][0]] * words;
            auto const* const b = columns + place[nodes[at][1]] * words;
            auto const* const c = columns + place[nodes[at][2]] * words;
            place[at] = static_cast<std::uint16_t>(to);
            apply(k, a, b, c, columns + to * words, words);
        }
        for (; *list != 0xffff; ++list) {
            auto const output = *list - first_output;
            auto const* const values = columns + place[nodes[*list][0]] * words;
            auto const* const ones = wanted + 3 * output * words;
            errors[output] = count_wrong(values, ones, ones + words, words);
            if (surcharges[output] > 0)
                errors[output] += surcharges[output] * count_wrong(values, ones, ones + 2 * words,
                                                                   words); // whole numbers, so exact
        }
    }

    [[gnu::always_inline]] static void apply(std::array<std::uint64_t, 8> const k, std::uint64_t const* first,
                                             std::uint64_t const* second, std::uint64_t const* third,
                                             std::uint64_t* to, std::size_t words) {
        for (std::size_t i = 0; i < words; i += Words) {
            block const a = *reinterpret_cast<block const*>(first + i);
            block const b = *reinterpret_cast<block const*>(second + i);
            block result = (k[0] ^ (a & k[1])) ^ (b & (k[2] ^ (a & k[3])));
            if constexpr (Arity == 3)
                result ^= *reinterpret_cast<block const*>(third + i) &
                          ((k[4] ^ (a & k[5])) ^ (b & (k[6] ^ (a & k[7]))));
            *reinterpret_cast<block*>(to + i) = result;
        }
    }

    [[gnu::always_inline]] static int count_wrong(std::uint64_t const* values, std::uint64_t const* ones,
                                                  std::uint64_t const* rows, std::size_t words) {
        int wrong = 0;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < words; ++i)
            wrong += __builtin_popcountll((values[i] ^ ones[i]) & rows[i]);
        return wrong;
    }
};

/// The kernel for columns of `words`, which is 1 or a power of two from 4 on.
template <std::size_t Arity>
auto column_kernel(kernel::tier simd, std::size_t words) {
    using enum kernel::tier;
    using kernel::compiled_for;
    if (simd == portable)
        return words == 1 ? compiled_for<portable, compute_columns<1, false, Arity>>()
                          : compiled_for<portable, compute_columns<2, true, Arity>>();
    if (words == 1) return compiled_for<avx2, compute_columns<1, false, Arity>>();
    if (simd == avx2)
        return words == 4 ? compiled_for<avx2, compute_columns<4, false, Arity>>()
                          : compiled_for<avx2, compute_columns<4, true, Arity>>();
    if (words == 4) return compiled_for<avx512, compute_columns<4, false, Arity>>();
    return words == 8 ? compiled_for<avx512, compute_columns<8, false, Arity>>()
                      : compiled_for<avx512, compute_columns<8, true, Arity>>();
}

} // namespace graft::cgp::detail
