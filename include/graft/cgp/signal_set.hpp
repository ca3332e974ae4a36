#pragma once

#include <graft/cgp/node.hpp>

#include <span>
#include <utility>

namespace graft::cgp::detail {

/// The set bits of each byte, lowest first, and their number.
struct set_bits {
    using eight [[gnu::vector_size(16), gnu::may_alias, gnu::aligned(2)]] = signal_id;

    std::array<std::array<signal_id, 8>, 256> places{};
    std::array<std::uint8_t, 256> counts{};

    constexpr set_bits() {
        for (unsigned byte = 0; byte < 256; ++byte)
            for (signal_id bit = 0; bit < 8; ++bit)
                if ((byte >> bit & 1U) != 0) places[byte][counts[byte]++] = bit;
    }
};
inline constexpr set_bits bits_of;

/// Sorts signals, with hardly a branch that depends on them: such a branch cannot be predicted.
class signal_set {
public:
    static constexpr std::size_t words_at_once = 4;
    /// How many places past its list `take` may write to.
    static constexpr std::size_t slack = 8;

    /// Makes room for the signals below `signals`.
    void resize(std::size_t signals) {
        used_words_ = (signals + 63) / 64;
        words_.resize((used_words_ + words_at_once - 1) / words_at_once * words_at_once);
    }

    void insert(std::size_t member) { words_[member / 64] |= std::uint64_t{1} << member % 64; }
    std::span<std::uint64_t> words() { return words_; }

    /// Moves the members to a list, in rising order, and returns its end.
    [[gnu::always_inline]] signal_id* take(signal_id* list) {
        using eight = set_bits::eight;
        eight first{};
        for (auto& word : words().first(used_words_)) {
            auto const bits = std::exchange(word, 0);
#pragma GCC unroll 8
            for (unsigned shift = 0; shift < 64; shift += 8, first += 8) {
                auto const byte = static_cast<std::uint8_t>(bits >> shift);
                *reinterpret_cast<eight*>(list) =
                    *reinterpret_cast<eight const*>(&bits_of.places[byte]) + first;
                list += bits_of.counts[byte];
            }
        }
        return list;
    }

private:
    std::size_t used_words_ = 0;
    std::vector<std::uint64_t> words_;
};

} // namespace graft::cgp::detail
