#include <support/toy_tasks.hpp>

#include <graft/transfer/any.hpp>

#include <doctest/doctest.h>

#include <set>

using namespace graft;
using linear::bit_strings;
using linear::bits;

namespace {

std::vector<std::size_t> part_sizes(transfer::even_parts cut, std::size_t length) {
    bits best(length);
    std::iota(best.begin(), best.end(), 0);
    rng random(1);
    bits joined;
    std::vector<std::size_t> sizes;
    cut(harvesting<bit_strings>{"t", {}, {}, best, true, true, random, {}},
        [&](bits const& part, std::size_t at) {
            CHECK(at == joined.size());
            joined.insert(joined.end(), part.begin(), part.end());
            sizes.push_back(part.size());
        });
    CHECK(joined == best);
    return sizes;
}

/// Every child that an injector can make of a parent of zeros.
std::set<std::string> children(auto const& injector, std::size_t parent_length, std::string_view piece,
                               std::size_t at = 0) {
    std::set<std::string> found;
    bit_strings const space{};
    bits const parent(parent_length);
    for (std::uint64_t key = 0; key < 100; ++key) {
        bits child;
        offering<bit_strings> offer(space, parent, child, 2, rng(key));
        injector(offer, transfer::imported<bits>{bit_strings::parse(piece), at}, 0);
        if (offer.given().is_child()) found.insert(bit_strings::print(child));
    }
    return found;
}

using sizes = std::vector<std::size_t>;
using texts = std::set<std::string>;

} // namespace

TEST_CASE("even partitioning cuts as the thesis's text and as its code do") {
    using enum transfer::remainder;
    CHECK(part_sizes({4, spread}, 15) == sizes{4, 4, 4, 3});
    CHECK(part_sizes({4, last}, 15) == sizes{3, 3, 3, 6});
    CHECK(part_sizes({5, last}, 13) == sizes{2, 2, 2, 2, 5});
    CHECK(part_sizes({5, last}, 3) == sizes{1, 1, 1});
    CHECK(part_sizes({5, last}, 0).empty());
}

TEST_CASE("replacement reaches every position and keeps the length, unless the parent is shorter") {
    CHECK(children(transfer::replace_anywhere{}, 4, "11") == texts{"1100", "0110", "0011"});
    for (std::size_t length = 0; length <= 2; ++length)
        CHECK(children(transfer::replace_anywhere{}, length, "11") == texts{"11"});
    CHECK(children(transfer::replace_in_place{}, 4, "111", 2) == texts{"0011"});
    CHECK(children(transfer::replace_in_place{}, 2, "1", 2).empty());
}

TEST_CASE("success counts give the thesis's probabilities") {
    transfer::success_count chooser;
    chooser.reset(4);
    std::array const parent{0.0, 1.0, 9.0};
    auto const report = [&](std::size_t piece, std::array<double, 3> child) {
        chooser.credit({piece, 2, 0, parent, child, true, true});
    };
    for (std::size_t const piece : {0U, 0U, 0U, 1U}) report(piece, {0, 0, 99});
    report(2, {0, 1, 1}); // lower errors, but no more cases passed
    rng random(1);
    std::array<double, 4> found{};
    for (int i = 0; i < 100'000; ++i) found.at(chooser.pick(random)) += 1e-5;
    std::array const expected{0.5 * 0.75 + 0.125, 0.5 * 0.25 + 0.125, 0.125, 0.125};
    for (std::size_t i = 0; i < 4; ++i) CHECK(std::abs(found[i] - expected[i]) < 0.006);
}

TEST_CASE("the archive credits a helpful piece and not a harmful one, and skips what it cannot read") {
    auto ga = linear::make_ga({.generations = 6}, transfer::adaptive_archive<bits>(0.2));
    ga.transfer().pieces = {{"not bits"}, {"00000"}, {"11111"}};
    ga.solve(
        task{"ones", bit_strings{200}, by_case{200, [](bits const& g, std::size_t i) { return 1 - g[i]; }}});
    CHECK(ga.transfer().piece_of(1).text == "11111");
    CHECK(ga.transfer().choice().successes(0) == 0);
    CHECK(ga.transfer().choice().successes(1) > 20);
    CHECK(ga.transfer().pieces.size() == 3); // an unsolved task adds nothing
}

TEST_CASE("imports from a longer or shorter task are repaired") {
    auto ga = linear::make_ga({.generations = 200}, transfer::naive<bits>(0.5));
    for (std::size_t const length : {30U, 10U, 40U}) {
        auto const job = support::bits_task(0, length);
        CHECK(ga.solve(job).best == job.problem.target);
    }
}

TEST_CASE("hooks can move a proposer's learned state, and harvest at intervals") {
    struct carry_frequencies {
        std::vector<double> kept;
        std::vector<bool> harvests;
        std::uint64_t harvest_interval = 4;

        void harvest(harvesting<bit_strings> const& task) {
            CHECK(!task.proposer<linear::flip_one_bit>());
            kept = task.proposer<linear::bit_sampler>()->frequencies;
            harvests.push_back(task.ended);
        }
        void seed(seeding<bit_strings>& task) const {
            if (kept.empty()) return;
            task.proposer<linear::bit_sampler>()->frequencies = kept;
            std::ranges::transform(kept, task.genomes[0].begin(), [](double p) { return p > 0.5; });
        }
    };
    auto umda = linear::make_umda({.generations = 30, .stop_when_solved = false}, carry_frequencies{});
    CHECK(umda.solve(support::bits_task()).found_at > 5);
    CHECK(umda.transfer().harvests == std::vector{false, false, false, false, false, false, false, true});
    auto const again = umda.solve(support::bits_task());
    CHECK((again.solved && again.found_at == 1));
}

TEST_CASE("a policy chosen at run time acts and saves as the policy itself") {
    auto const state = [](auto policy) {
        auto ga = linear::make_ga({.generations = 5}, std::move(policy));
        auto const job = support::bits_task();
        ga.solve(job);
        auto running = ga.start(job);
        while (!running.done()) running.step();
        return running.save();
    };
    auto const policy = transfer::positional_archive<bits>();
    CHECK(state(transfer::any<bit_strings>(policy)) == state(policy));
}
