#include <graft/transfer/choosers.hpp>
#include <graft/transfer/schedules.hpp>

#include <doctest/doctest.h>

using namespace graft;
using namespace graft::transfer;

namespace {

void check_shares(auto const& chooser, std::vector<double> const& expected) {
    rng random(1);
    std::vector<double> found(expected.size());
    for (int i = 0; i < 100'000; ++i) found.at(chooser.pick(random)) += 1e-5;
    for (std::size_t i = 0; i < found.size(); ++i) CHECK(std::abs(found[i] - expected[i]) < 0.006);
}

outcome child(std::size_t ticket, bool succeeds, bool transferred = true) {
    return {.ticket = ticket, .improved = succeeds, .leads = succeeds, .transferred = transferred};
}

} // namespace

TEST_CASE("success counts give the thesis's probabilities") {
    success_count chooser;
    chooser.reset({std::vector<piece>(4)});
    std::array const parent{0.0, 1.0, 9.0};
    auto const report = [&](std::size_t piece, std::array<double, 3> errors) {
        chooser.credit({piece, 2, 0, parent, errors, true, true});
    };
    for (std::size_t const piece : {0U, 0U, 0U, 1U}) report(piece, {0, 0, 99});
    report(2, {0, 1, 1}); // lower errors, but no more cases passed
    check_shares(chooser, {0.5 * 0.75 + 0.125, 0.5 * 0.25 + 0.125, 0.125, 0.125});
}

TEST_CASE("the wheel picks what a plain search of its weights picks") {
    rng random(1);
    for (int trial = 0; trial < 300; ++trial) {
        wheel spun;
        std::vector<double> bounds;
        for (auto count = 1 + random.below(200); count > 0; --count) {
            spun.add(random.chance(0.3) ? 0 : std::pow(random.unit(), trial % 20));
            bounds.push_back(spun.total());
        }
        for (int i = 0; i < 20; ++i) {
            auto const mark = rng(random).unit() * spun.total();
            auto const expected = std::upper_bound(bounds.begin(), bounds.end() - 1, mark) - bounds.begin();
            REQUIRE(spun.pick(random) == static_cast<std::size_t>(expected));
        }
    }
}

TEST_CASE("priors weigh by like signatures, by a measure of one's own, and by earlier help") {
    CHECK(signature_similarity("int int str -> bool", "int str str -> bool") == 0.75);
    CHECK(signature_similarity("int -> str", "str -> int") == 0);
    CHECK(signature_similarity("", "") == 1);
    std::vector<piece> const pieces{{"a", "like", "int -> int"},
                                    {"b", "unlike", "str -> str"},
                                    {"c", "unlike", "str -> str", 0, {}, {{"earlier", 0.1}}}};
    auto const check = [&](auto prior, std::vector<double> const& expected) {
        weighted_choice chooser(prior);
        chooser.reset({pieces, {}, "target", "int -> int"});
        check_shares(chooser, expected);
    };
    check(similarity{}, {4 / 6.0, 1 / 6.0, 1 / 6.0});
    check(similarity{[](piece const& from, shelf const&) { return from.source == "unlike" ? 1 : 0; }, 1.0},
          {0.2, 0.4, 0.4});
    check(remembered_usefulness{0.4}, {0.2, 0.2, 0.6});
}

TEST_CASE("the bandit finds the best of many pieces, and follows when another becomes the best") {
    std::vector<piece> pieces(500);
    for (std::size_t i = 0; i < pieces.size(); ++i) pieces[i].source = std::to_string(i);
    bandit chooser;
    chooser.reset({pieces});
    rng random(1);
    for (std::size_t const best : {17U, 400U}) {
        int picks_of_best = 0;
        for (int generation = 0; generation < 150; ++generation) {
            picks_of_best = 0;
            for (int slot = 0; slot < 200; ++slot) {
                auto const picked = chooser.pick(random);
                picks_of_best += picked == best ? 1 : 0;
                chooser.credit(child(picked, random.chance(picked == best ? 0.3 : 0.01)));
            }
            chooser.learn();
        }
        CHECK(picks_of_best > 120);
    }
}

TEST_CASE("a success also favours the other pieces of its source") {
    std::vector<piece> const pieces{{"a", "x"}, {"b", "y"}, {"c", "y"}, {"d", "z"}};
    bandit chooser({.explore = 0, .doubt = 0});
    chooser.kinship = 0.5;
    chooser.reset({pieces});
    chooser.credit(child(2, true));
    chooser.learn();
    check_shares(chooser, {0, 0.25, 0.75, 0});
}

TEST_CASE("transfer earns most children where it succeeds more often, and few where it is no better") {
    auto const settled_rate = [](double success_with) {
        competing_rate schedule;
        rng random(1);
        double transfers = 0;
        for (std::uint64_t generation = 2; generation < 400; ++generation) {
            for (int slot = 0; slot < 500; ++slot) {
                bool const transfers_now = schedule({generation}, random);
                schedule.credit(child(0, random.chance(transfers_now ? success_with : 0.01), transfers_now));
                transfers += transfers_now && generation >= 200 ? 1 : 0;
            }
            schedule.learn();
        }
        return transfers / (200 * 500);
    };
    CHECK(settled_rate(0.05) > 0.6);
    CHECK(settled_rate(0.01) < 0.2);
    CHECK(settled_rate(0) < 0.06);
}

TEST_CASE("without successes, transfer waits, and then grows as the search stagnates") {
    auto const rate = [](moment now) {
        competing_rate const schedule({.warm_up = 3, .least = 0.1, .most = 0.5, .patience = 10});
        rng random(1);
        double share = 0;
        for (int i = 0; i < 100'000; ++i) share += schedule(now, random) ? 1e-5 : 0;
        return doctest::Approx(share).epsilon(0.005);
    };
    CHECK(rate({3, 2}) == 0);
    CHECK(rate({4, 0}) == 0.1);
    CHECK(rate({9, 5}) == 0.3);
    CHECK(rate({99, 50}) == 0.5);
}

TEST_CASE("the multi-population rate follows its published rule") {
    auto const after = [](int transferred, int of_which_better, int others_better) {
        mfmp_rate schedule(0.5);
        for (int i = 0; i < 100; ++i)
            schedule.credit(i < transferred ? child(0, i < of_which_better)
                                            : child(0, i >= 100 - others_better, false));
        schedule.learn();
        return schedule.rate();
    };
    CHECK(after(50, 0, 20) == 0.5);
    CHECK(after(0, 0, 10) == doctest::Approx(0.5 + 0.3 * 0.9));
    CHECK(after(20, 8, 2) == doctest::Approx(0.5 + 0.3 * 0.4));
    CHECK(after(20, 1, 9) == doctest::Approx(0.5 - 0.3 * 0.95));
}
