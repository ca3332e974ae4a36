#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

namespace graft::kernel {

/// One column of the edit distance table, as the differences between neighbouring rows (Myers, 1999).
/// `Word` has a bit per character of the target.
template <class Word>
struct myers_column {
    Word up = static_cast<Word>(~Word{0});
    Word down = 0;

    /// The differences along each row, from the previous column to the new one.
    struct change {
        Word up, down;
    };

    /// Moves on by one character. `matches` marks where the target has it; `above` is the change above row 0.
    [[gnu::always_inline]] change advance(Word matches, change above = {1, 0}) {
        auto const vertical = static_cast<Word>(matches | down);
        matches |= above.down;
        auto const diagonal = static_cast<Word>((((matches & up) + up) ^ up) | matches);
        change const rows{static_cast<Word>(down | ~(diagonal | up)), static_cast<Word>(up & diagonal)};
        auto const rise = static_cast<Word>(rows.up << 1U | above.up);
        up = static_cast<Word>((rows.down << 1U | above.down) | ~(vertical | rise));
        down = rise & vertical;
        return rows;
    }
};

/// A string prepared for measuring many others against.
class edit_target {
public:
    explicit edit_target(std::u32string_view target)
        : target_(target), words_((target.size() + 63) / 64), alphabet_(target) {
        std::ranges::sort(alphabet_);
        alphabet_.erase(std::unique(alphabet_.begin(), alphabet_.end()), alphabet_.end());
        for (std::size_t k = 0; k < alphabet_.size() && alphabet_[k] < ascii_.size(); ++k)
            ascii_[alphabet_[k]] = static_cast<std::uint8_t>(k + 1);
        matches_.resize((alphabet_.size() + 1) * words_);
        for (std::size_t i = 0; i < target.size(); ++i)
            matches_[symbol(target[i]) * words_ + i / 64] |= std::uint64_t{1} << i % 64;
    }

    /// The fewest insertions, deletions and substitutions that turn `text` into the target.
    std::size_t levenshtein(std::u32string_view text) const {
        if (words_ != 1) return words_ == 0 ? text.size() : levenshtein_in_blocks(text);
        myers_column<std::uint64_t> deltas;
        auto distance = target_.size();
        auto const last = target_.size() - 1;
        for (auto const c : text) {
            auto const rows = deltas.advance(matches_[symbol(c)]);
            distance += (rows.up >> last & 1U) - (rows.down >> last & 1U);
        }
        return distance;
    }

    /// The same, with swaps of neighbours as one edit, however they are edited later (Lowrance and Wagner,
    /// 1975).
    std::size_t damerau_levenshtein(std::u32string_view text) const {
        auto const upper = levenshtein(text);
        auto const lower = std::max(text.size(), target_.size()) - std::min(text.size(), target_.size());
        return upper <= std::max<std::size_t>(lower, 1) ? upper : with_swaps(text);
    }

private:
    /// Numbers the target's characters from 1; all others are 0.
    std::size_t symbol(char32_t c) const {
        if (c < ascii_.size()) [[likely]]
            return ascii_[c];
        auto const found = std::ranges::lower_bound(alphabet_, c);
        return found != alphabet_.end() && *found == c
                   ? static_cast<std::size_t>(found - alphabet_.begin()) + 1
                   : 0;
    }

    std::size_t levenshtein_in_blocks(std::u32string_view text) const {
        thread_local std::vector<myers_column<std::uint64_t>> blocks;
        blocks.assign(words_, {});
        auto distance = target_.size();
        for (auto const c : text) {
            auto const* const matches = &matches_[symbol(c) * words_];
            myers_column<std::uint64_t>::change carry{1, 0};
            for (std::size_t w = 0; w < words_; ++w) {
                auto const rows = blocks[w].advance(matches[w], carry);
                auto const last = w + 1 < words_ ? 63 : (target_.size() - 1) % 64;
                carry = {rows.up >> last & 1U, rows.down >> last & 1U};
            }
            distance += carry.up - carry.down;
        }
        return distance;
    }

    /// A swap looks back to the row before a character's last use, so one row per character of the target is
    /// kept.
    std::size_t with_swaps(std::u32string_view text) const {
        auto const width = target_.size() + 1;
        thread_local std::vector<std::size_t> rows;
        thread_local std::vector<std::size_t> last_use;
        rows.resize((alphabet_.size() + 3) * width);
        last_use.assign(alphabet_.size() + 1, 0);
        auto* previous = &rows[(alphabet_.size() + 1) * width];
        auto* current = previous + width;
        std::iota(previous, previous + width, std::size_t{0});
        for (std::size_t i = 1; i <= text.size(); ++i) {
            current[0] = i;
            for (std::size_t j = 1, last_match = 0; j < width; ++j) {
                bool const match = text[i - 1] == target_[j - 1];
                current[j] =
                    std::min({previous[j - 1] + (match ? 0 : 1), previous[j] + 1, current[j - 1] + 1});
                if (auto const s = symbol(target_[j - 1]); last_match > 0 && last_use[s] > 0)
                    current[j] = std::min(current[j], rows[s * width + last_match - 1] + (i - last_use[s]) +
                                                          (j - last_match) - 1);
                if (match) last_match = j;
            }
            if (auto const s = symbol(text[i - 1]); s > 0) {
                last_use[s] = i;
                std::copy_n(previous, width, &rows[s * width]);
            }
            std::swap(previous, current);
        }
        return previous[width - 1];
    }

    std::u32string target_;
    std::size_t words_;
    std::u32string alphabet_;
    std::vector<std::uint64_t> matches_; ///< by symbol, then by word
    std::array<std::uint8_t, 128> ascii_{};
};

} // namespace graft::kernel
