#include <graft/core/random.hpp>
#include <graft/kernel/edit_distance_lanes.hpp>

#include <doctest/doctest.h>

#include <map>

using namespace graft;
using text = std::u32string;

namespace {

std::size_t by_table(text const& a, text const& b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (auto const c : a) {
        auto diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            auto const above = row[j];
            row[j] = std::min({above + 1, row[j - 1] + 1, diagonal + (c == b[j - 1] ? 0 : 1)});
            diagonal = above;
        }
    }
    return row.back();
}

/// The fewest edits, swaps included, from `start` to each string of up to six letters, by breadth-first
/// search.
std::map<text, std::size_t> by_search(text const& start) {
    std::map<text, std::size_t> distance{{start, 0}};
    std::vector<text> queue{start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        auto const from = queue[next];
        auto const reach = [&](text const& to) {
            if (to.size() <= 6 && distance.try_emplace(to, distance[from] + 1).second) queue.push_back(to);
        };
        for (std::size_t i = 0; i <= from.size(); ++i) {
            for (auto const c : text(U"abé")) {
                reach(text(from).insert(i, 1, c));
                reach(text(from).replace(i, 1, 1, c));
            }
            reach(text(from).erase(i, 1));
            if (i + 1 < from.size()) reach(text(from).replace(i, 2, {from[i + 1], from[i]}));
        }
    }
    return distance;
}

text random_text(rng& random, std::size_t longest) {
    text result(random.below(longest + 1), 0);
    for (auto& c : result) c = random.pick(std::array{U'a', U'b', U'\0', U'é', U'字'});
    return result;
}

} // namespace

TEST_CASE("Levenshtein distance equals the plain table's, for targets of one word and of several") {
    rng random(1);
    for (int i = 0; i < 2000; ++i) {
        auto const a = random_text(random, i % 2 == 0 ? 8 : 200);
        auto const b = random_text(random, i % 2 == 0 ? 8 : 200);
        CHECK(kernel::edit_target(a).levenshtein(b) == by_table(a, b));
    }
}

TEST_CASE("Damerau-Levenshtein distance is the length of the shortest sequence of edits") {
    CHECK(kernel::edit_target(U"abc").damerau_levenshtein(U"ca") == 2);
    for (text const target : {U"", U"a", U"éa", U"abé", U"abab", U"baéab"})
        for (auto const& [other, edits] : by_search(target))
            CHECK(kernel::edit_target(target).damerau_levenshtein(other) == edits);
}

TEST_CASE("every SIMD tier gives the table's distances") {
    rng random(2);
    for (int round = 0; round < 60; ++round) {
        std::vector<text> targets(1 + random.below(256));
        std::vector<text> texts;
        std::vector<std::uint8_t> lanes;
        for (auto& target : targets) {
            if (random.chance(0.7)) lanes.push_back(static_cast<std::uint8_t>(texts.size()));
            target = random_text(random, round % 2 == 0 ? 4 : 32);
            texts.push_back(random_text(random, 40));
        }
        auto const simd = std::min(static_cast<kernel::tier>(round % 3), kernel::best_tier());
        kernel::edit_lanes all(std::vector<std::u32string_view>(targets.begin(), targets.end()), simd);
        all.measure(lanes, [&](std::size_t i) { return std::u32string_view(texts[i]); });
        for (auto const i : lanes) CHECK(all.distance(i) == by_table(targets[i], texts[i]));
        all.measure_all(texts[0]);
        for (auto const i : lanes) CHECK(all.distance(i) == by_table(targets[i], texts[0]));
    }
}
