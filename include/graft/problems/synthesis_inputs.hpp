#pragma once

#include <graft/core/utf8.hpp>
#include <graft/push/specification.hpp>

#include <algorithm>

/// The inputs of the built-in synthesis tasks. A seed must give the same cases in every release.
namespace graft::problems::synthesis::detail {

using namespace std::string_literals;
using push::value;
using integer = std::int64_t;
using integers = std::vector<integer>;
using row = std::vector<value>;

/// Fills in a task's cases, each answered by a reference solution.
class case_maker {
public:
    case_maker(push::specification& task, std::uint64_t seed, std::function<value(row const&)> answer)
        : random(key_for(task.name, seed)), task_(task), answer_(std::move(answer)) {}

    rng random;

    void train(row const& inputs) { task_.train.push_back({inputs, {answer_(inputs)}}); }

    /// Adds random training cases, then test cases that are none of the training cases.
    void draw(std::size_t training, std::size_t testing, std::function<row(rng&)> const& make_inputs) {
        for (; training > 0; --training) train(make_inputs(random));
        while (task_.test.size() < testing) {
            auto const inputs = make_inputs(random);
            if (std::ranges::find(task_.train, inputs, &push::example::inputs) == task_.train.end())
                task_.test.push_back({inputs, {answer_(inputs)}});
        }
    }

private:
    static std::uint64_t key_for(std::string_view name, std::uint64_t seed) {
        for (char const c : name) seed = subkey(seed, static_cast<unsigned char>(c));
        return seed;
    }

    push::specification& task_;
    std::function<value(row const&)> answer_;
};

inline integer median_of(integer a, integer b, integer c) {
    return std::clamp(c, std::min(a, b), std::max(a, b));
}

/// `singles`, and `length` consecutive numbers from each of `starts`.
inline integers with_runs(integers singles, integers const& starts, integer length) {
    for (auto const start : starts)
        for (integer i = 0; i < length; ++i) singles.push_back(start + i);
    return singles;
}

/// Printable ASCII, tabs and newlines.
inline std::u32string random_text(rng& random, integer length) {
    std::u32string text(static_cast<std::size_t>(length), 0);
    for (auto& c : text) {
        auto const drawn = static_cast<char32_t>(random.between(30, 126));
        c = drawn == 30 ? U'\t' : drawn == 31 ? U'\n' : drawn;
    }
    return text;
}

/// From -100 to 100. In three cases of ten two are equal, and in one all three are.
inline row three_ints(rng& random) {
    std::array n{random.between(-100, 100), random.between(-100, 100), random.between(-100, 100)};
    auto const kind = random.below(10);
    if (kind == 0)
        n[1] = n[2] = n[0];
    else if (kind <= 3)
        n[kind - 1] = n[kind % 3];
    return {n[0], n[1], n[2]};
}

/// Of up to 49 characters. In one case of ten all are equal, and in two they are ordered by length.
inline row three_strings(rng& random) {
    std::array lengths{random.between(0, 49), random.between(0, 49), random.between(0, 49)};
    auto const kind = random.below(10);
    if (kind == 1 || kind == 2)
        lengths = {std::ranges::min(lengths), median_of(lengths[0], lengths[1], lengths[2]),
                   std::ranges::max(lengths)};
    std::array const s{random_text(random, lengths[0]), random_text(random, lengths[1]),
                       random_text(random, lengths[2])};
    return {s[0], s[kind == 0 ? 0 : 1], s[kind == 0 ? 0 : 2]};
}

/// 22 triples: all empty; "", "a" and "bc" in every order; two empty; and two equal.
inline std::vector<row> edge_string_triples(rng& random) {
    std::vector<row> triples{{U""s, U""s, U""s}};
    std::array const small{U""s, U"a"s, U"bc"s};
    for (std::size_t a = 0; a < 3; ++a)
        for (std::size_t b = 0; b < 3; ++b)
            if (a != b) triples.push_back({small[a], small[b], small[3 - a - b]});
    for (int pattern = 0; pattern < 5; ++pattern) {
        auto const twice = random_text(random, pattern < 2 ? 0 : random.between(1, 49));
        auto const once = random_text(random, random.between(1, 49));
        triples.push_back({once, twice, twice});
        triples.push_back({twice, once, twice});
        triples.push_back({twice, twice, once});
    }
    return triples;
}

/// 1 to 50 ints from -1000 to 1000. One vector in twenty is all odd and one all even; in the rest, the share
/// of odd elements is itself random.
inline row odds_and_evens(rng& random) {
    auto const kind = random.below(20);
    auto const odd_share = kind < 2 ? static_cast<double>(kind) : random.unit();
    integers numbers(1 + random.below(50));
    for (auto& n : numbers)
        n = random.chance(odd_share) ? 2 * random.between(-500, 499) + 1 : 2 * random.between(-500, 500);
    return {numbers};
}

} // namespace graft::problems::synthesis::detail
