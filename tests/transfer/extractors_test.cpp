#include <support/toy_tasks.hpp>

#include <doctest/doctest.h>

using namespace graft;
using linear::bit_strings;
using linear::bits;

namespace {

/// Words, whose letters mean the same anywhere.
struct words {
    using genome = std::string;
    static constexpr bool position_free = true;
    static genome create(rng& /*random*/) { return {}; }
    static std::string print(genome const& word) { return word; }
    static genome parse(std::string_view text) { return genome(text); }
};

using stretches = std::vector<std::pair<std::string, std::size_t>>;

/// What an extractor keeps of a task that ended with these genomes, the first being its best.
template <class Space>
stretches kept(auto&& extract, std::vector<std::string> const& texts) {
    population<typename Space::genome> last;
    std::ranges::transform(texts, std::back_inserter(last.genomes), Space::parse);
    rng random(1);
    stretches found;
    extract(harvesting<Space>{"t", {}, last, last.genomes[0], false, true, random, {}},
            [&](auto const& genes, std::size_t at) { found.emplace_back(Space::print(genes), at); });
    return found;
}

} // namespace

TEST_CASE("even partitioning cuts as the thesis's text and as its code do") {
    using enum transfer::remainder;
    using transfer::even_parts;
    CHECK(kept<words>(even_parts{4, spread}, {"abcdefghijklmno"}) ==
          stretches{{"abcd", 0}, {"efgh", 4}, {"ijkl", 8}, {"mno", 12}});
    CHECK(kept<words>(even_parts{4, last}, {"abcdefghijklmno"}) ==
          stretches{{"abc", 0}, {"def", 3}, {"ghi", 6}, {"jklmno", 9}});
    CHECK(kept<words>(even_parts{5, last}, {"abcdefghijklm"}) ==
          stretches{{"ab", 0}, {"cd", 2}, {"ef", 4}, {"gh", 6}, {"ijklm", 8}});
    CHECK(kept<words>(even_parts{5, last}, {"abc"}) == stretches{{"a", 0}, {"b", 1}, {"c", 2}});
    CHECK(kept<words>(even_parts{5, last}, {""}).empty());
}

TEST_CASE("random fragments reach every stretch of the allowed lengths, and no other") {
    auto const found = kept<words>(transfer::random_fragments{200, 2, 3}, {"abcd"});
    CHECK(std::set(found.begin(), found.end()) ==
          std::set<stretches::value_type>{{"ab", 0}, {"bc", 1}, {"cd", 2}, {"abc", 0}, {"bcd", 1}});
    CHECK(kept<words>(transfer::random_fragments{1, 2, 3}, {"a"}) == stretches{{"a", 0}});
    CHECK(kept<words>(transfer::random_fragments{}, {""}).empty());
}

TEST_CASE("common parts are the longest shared stretches, anywhere or in place") {
    transfer::common_parts anywhere(3);
    CHECK(kept<words>(anywhere, {"the median"}).empty());
    CHECK(kept<words>(anywhere, {"length"}).empty());
    CHECK(kept<words>(anywhere, {"median-lengthen"}) == stretches{{"median", 0}, {"length", 7}, {"the", 11}});
    transfer::common_parts in_place(3);
    kept<bit_strings>(in_place, {"11110000"});
    CHECK(kept<bit_strings>(in_place, {"01111000"}) == stretches{{"111", 1}, {"000", 5}});
}

TEST_CASE("gene statistics give each position's median, or genes at their frequencies") {
    CHECK(kept<bit_strings>(transfer::gene_statistics{}, {"110", "100", "0111"}) == stretches{{"1101", 0}});
    auto const sample = kept<words>(transfer::gene_statistics{4000}, {"aab", "a"})[0].first;
    CHECK(std::abs(std::ranges::count(sample, 'a') - 3000) < 100);
}

TEST_CASE("an extractor may ask for every generation, and others beside it still see only the end") {
    using namespace transfer;
    auto const sizes = [](auto what) {
        auto de = real::make_de({.population = 10, .generations = 7},
                                compose<real::point>(what, uniform_choice{}, as_donor{}, at_rate(0.5)));
        de.transfer().pieces.keeps_duplicates = true;
        CHECK(de.solve(support::sphere_task()).spent.transfers == 0); // a task never draws on itself
        return de.transfer().pieces.size();
    };
    CHECK(sizes(best_of_each_generation{}) == 7);
    CHECK(sizes(all_of(best_of_each_generation{}, last_population{}, if_solved{best_solution{}})) == 17);
}
