#include <graft/transfer/archive.hpp>

#include <doctest/doctest.h>

using namespace graft::transfer;

namespace {

std::string texts_in(archive const& pieces) {
    std::string all;
    for (auto const& next : pieces) all += next.text;
    return all;
}

} // namespace

TEST_CASE("a duplicate only adds its provenance, unless the store keeps duplicates") {
    archive pieces;
    CHECK(pieces.add({"a", "first"}));
    CHECK(!pieces.add({"a", "first"}));
    CHECK(pieces.add({"a", "second"}));
    CHECK(pieces.size() == 1);
    CHECK((pieces[0].source == "first" && pieces[0].also_from == std::set<std::string>{"second"}));
    pieces.add({"a", "first", "other types"});
    pieces.add({"a", "first", "", 3});
    pieces.keeps_duplicates = true;
    pieces.add({"a", "first"});
    CHECK(pieces.size() == 4);
}

TEST_CASE("merging agrees with a set, in any order of operations, and twice is once") {
    graft::rng random(1);
    archive pieces;
    std::set<std::string> expected;
    for (int i = 0; i < 2000; ++i) {
        auto const text = std::to_string(random.below(300));
        if (random.chance(0.05)) {
            pieces.erase_if([&](piece const& next) { return next.text == text; });
            expected.erase(text);
        } else {
            pieces.add({.text = text, .helped = {{std::to_string(random.below(3)), random.unit()}}});
            expected.insert(text);
        }
        REQUIRE(pieces.size() == expected.size());
    }
    auto twice = pieces;
    twice.merge(pieces);
    CHECK(std::ranges::equal(twice, pieces));
}

TEST_CASE("pruning keeps the newest pieces and the most useful, in their order") {
    archive pieces;
    for (char const c : std::string("abcdefgh")) pieces.add({{c}});
    pieces.record_help(0, "x", 0.2);
    pieces.record_help(2, "x", 0.3);
    pieces.record_help(1, "x", 0.2);
    pieces.record_help(1, "y", 0.2);
    pieces.prune(9);
    CHECK(pieces.size() == 8);
    pieces.prune(4);
    CHECK(texts_in(pieces) == "bcgh");
    CHECK(!pieces.add({"g"}));
    pieces.prune(0);
    CHECK(pieces.empty());
}
