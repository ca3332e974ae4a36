#pragma once

#include <graft/kernel/edit_distance.hpp>
#include <graft/kernel/simd.hpp>

#include <span>

namespace graft::kernel {

/// Levenshtein distances for up to 256 pairs at once, with one SIMD lane for each short target.
class edit_lanes {
public:
    static constexpr std::size_t capacity = 256;
    static constexpr std::size_t longest_target = 32;

    edit_lanes(std::span<std::u32string_view const> targets, tier simd)
        : blocks_((targets.size() + width - 1) / width), simd_(simd) {
        for (auto const target : targets) rows_ = std::max(rows_, target.size());
        if (rows_ > longest_target) return;
        for (std::size_t i = 0; i < targets.size(); ++i) {
            auto& own = blocks_[i / width];
            own.target_length[i % width] = static_cast<std::uint32_t>(targets[i].size());
            own.last_row[i % width] = targets[i].empty() ? 0 : 1U << (targets[i].size() - 1);
            for (std::size_t row = 0; row < targets[i].size(); ++row)
                own.target[row][i % width] = targets[i][row];
        }
    }

    /// Whether measuring all lanes is quicker than measuring `count` of them one by one.
    bool pays_for(std::size_t count) const {
        constexpr std::array<std::size_t, 3> cost_of_a_block{5, 3, 2};
        return rows_ <= longest_target &&
               count >= blocks_.size() * cost_of_a_block[static_cast<std::size_t>(simd_)] * (8 + rows_) / 16;
    }

    /// Measures `text_of(i)` against target i, for each i in `lanes`.
    void measure(std::span<std::uint8_t const> lanes, auto const& text_of) {
        std::size_t longest = 0;
        for (auto const i : lanes) {
            blocks_[i / width].text_length[i % width] = static_cast<std::uint32_t>(text_of(i).size());
            longest = std::max(longest, text_of(i).size());
        }
        for (std::uint32_t position = 0; position < std::max<std::size_t>(longest, 1); ++position) {
            for (auto const i : lanes) {
                std::u32string_view const text = text_of(i);
                // No branch: lengths differ at random.
                std::array const choice{std::u32string_view(U" ").begin(), text.begin()};
                std::size_t const inside = position < text.size() ? 1 : 0;
                blocks_[i / width].next[i % width] = choice[inside][position * inside];
            }
            tiered<step>::run(simd_, blocks_.data(), blocks_.size(), rows_, position);
        }
    }

    /// Measures one text against every target.
    void measure_all(std::u32string_view text) {
        for (auto& each : blocks_) each.text_length.fill(static_cast<std::uint32_t>(text.size()));
        for (std::uint32_t position = 0; position < std::max<std::size_t>(text.size(), 1); ++position) {
            for (auto& each : blocks_) each.next.fill(text.empty() ? 0 : text[position]);
            tiered<step>::run(simd_, blocks_.data(), blocks_.size(), rows_, position);
        }
    }

    std::uint32_t distance(std::size_t i) const { return blocks_[i / width].distance[i % width]; }

private:
    static constexpr std::size_t width = 16;
    using words = std::array<std::uint32_t, width>;

    struct alignas(64) block {
        words next, text_length, up, down, distance, target_length, last_row;
        std::array<words, longest_target> target;
    };

    /// Takes in character `position` of each text.
    struct step {
        [[gnu::always_inline]] static void run(block* blocks, std::size_t count, std::size_t rows,
                                               std::uint32_t position) {
            for (auto& b : std::span(blocks, count)) {
                if (position == 0) {
                    b.up.fill(~0U);
                    b.down.fill(0);
                    b.distance = b.target_length;
                }
                words matches{};
                for (std::size_t row = 0; row < rows; ++row)
                    for (std::size_t i = 0; i < width; ++i)
                        matches[i] |= 1U << row & -static_cast<std::uint32_t>(b.target[row][i] == b.next[i]);
                for (std::size_t i = 0; i < width; ++i) {
                    myers_column<std::uint32_t> deltas{b.up[i], b.down[i]};
                    auto const change = deltas.advance(matches[i]);
                    auto const last = b.last_row[i];
                    std::uint32_t const rises = static_cast<std::uint32_t>((change.up & last) == last);
                    std::uint32_t const falls = static_cast<std::uint32_t>((change.down & last) != 0);
                    b.distance[i] +=
                        (rises - falls) & -static_cast<std::uint32_t>(position < b.text_length[i]);
                    b.up[i] = deltas.up;
                    b.down[i] = deltas.down;
                }
            }
        }
    };

    std::vector<block> blocks_;
    std::size_t rows_ = 0;
    tier simd_;
};

} // namespace graft::kernel
