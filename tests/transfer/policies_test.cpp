#include <support/toy_tasks.hpp>

#include <graft/graft.hpp>
#include <graft/transfer/any.hpp>

#include <doctest/doctest.h>

#include <set>

using namespace graft;
using linear::bit_strings;
using linear::bits;

namespace {

/// Every child that an injector can make of a parent of zeros.
std::set<std::string> children(auto const& injector, std::size_t parent_length, std::string_view piece,
                               std::size_t at = 0) {
    std::set<std::string> found;
    bit_strings const space{};
    bits const parent(parent_length);
    for (std::uint64_t key = 0; key < 100; ++key) {
        bits child;
        offering<bit_strings> offer(space, parent, child, {2}, rng(key));
        injector(offer, transfer::imported<bits>{bit_strings::parse(piece), at}, 0);
        if (offer.given().kind == gift::child) found.insert(bit_strings::print(child));
    }
    return found;
}

using texts = std::set<std::string>;

} // namespace

TEST_CASE("replacement reaches every position and keeps the length, unless the parent is shorter") {
    CHECK(children(transfer::replace_anywhere{}, 4, "11") == texts{"1100", "0110", "0011"});
    for (std::size_t length = 0; length <= 2; ++length)
        CHECK(children(transfer::replace_anywhere{}, length, "11") == texts{"11"});
    CHECK(children(transfer::replace_in_place{}, 4, "111", 2) == texts{"0011"});
    CHECK(children(transfer::replace_in_place{}, 2, "1", 2).empty());
}

TEST_CASE("insertion reaches every position, and a child may be the piece itself") {
    CHECK(children(transfer::insert_anywhere{}, 2, "11") == texts{"1100", "0110", "0011"});
    CHECK(children(transfer::insert_anywhere{}, 0, "1") == texts{"1"});
    CHECK(children(transfer::splice{}, 1, "11") == texts{"1", "01", "10", "11", "011", "110"});
    CHECK(children(transfer::as_child{}, 4, "101") == texts{"101"});
}

TEST_CASE("each schedule transfers in its own generations") {
    auto const generations = [](auto schedule) {
        struct {
            std::map<std::uint64_t, int> counts;
            void on_transfer(outcome const& report) { ++counts[report.generation]; }
        } seen;
        auto ga =
            linear::make_ga({.population = 10, .generations = 9},
                            transfer::compose<bits>(transfer::best_solution{}, transfer::uniform_choice{},
                                                    transfer::as_child{}, schedule));
        ga.transfer().pieces.add({"1111"});
        ga.solve(task{"flat", bit_strings{4}, minimise{[](bits const&) { return 1; }}}, seen);
        return seen.counts;
    };
    using counts = std::map<std::uint64_t, int>;
    CHECK(generations(transfer::at_start(1)) == counts{{1, 10}});
    CHECK(generations(transfer::at_intervals(4, 1)) == counts{{4, 10}, {8, 10}});
    CHECK(generations(transfer::on_stagnation(3, 1)) == counts{{5, 10}, {8, 10}});
    CHECK(generations(transfer::at_rate(1)).size() == 8);
    CHECK(generations(transfer::at_rate(0)).empty());
    CHECK_THROWS_AS(transfer::at_start(1.5), bad_input);
}

TEST_CASE("seeding puts a piece in the first population") {
    auto const job = support::bits_task();
    auto ga =
        linear::make_ga({}, transfer::compose<bits>(transfer::best_solution{}, transfer::uniform_choice{},
                                                    transfer::as_donor{}, transfer::at_start(0.1)));
    CHECK(ga.solve(job).found_at > 1);
    CHECK(ga.solve(job).found_at == 1);
    CHECK(ga.transfer().pieces[0].helped.at(job.name) == 1); // although its copies tie
}

TEST_CASE("the default uses a helpful archive, finds its one good piece, and all but drops a useless one") {
    auto const job = support::bits_task(0, 400);
    auto const solve = [&](bool helpful) {
        auto ga = linear::make_ga({.population = 200, .generations = 60}, transfer::automatic<bits>());
        rng random(3);
        for (int i = 0; i < 50; ++i)
            ga.transfer().pieces.add({bit_strings::print(job.space.create(random)), "noise"});
        auto near = job.problem.target;
        for (std::size_t i = 0; i < 4; ++i) near[i] ^= 1U;
        if (helpful) ga.transfer().pieces.add({bit_strings::print(near), "kin"});
        auto const found = ga.solve(job);
        return std::pair(found, ga.transfer().pieces);
    };
    auto const [with, taught] = solve(true);
    auto const [without, untaught] = solve(false);
    CHECK((with.solved && with.found_at < without.found_at));
    CHECK(without.spent.transfers * 10 < without.spent.evaluations);
    CHECK(untaught.size() == 56); // an unsolved task teaches too
    CHECK(taught[50].helped.at(job.name) > 0.3);
}

TEST_CASE("the default cuts no genome whose space cannot repair the result") {
    struct orders {
        using genome = std::string;
        static genome create(rng& /*random*/) { return "abcdef"; }
        static std::string print(genome const& order) { return order; }
        static genome parse(std::string_view text) { return genome(text); }
    };
    auto const swap_two = [](std::string& order, rng& random) {
        std::swap(order[0], order[random.below(6)]);
    };
    solver search({.population = 20, .generations = 10}, vary::breed{select::tournament(2), swap_two},
                  survive::generational{}, transfer::automatic<std::string>());
    task const job{"order", orders{}, minimise{[](std::string const& order) {
                       CHECK(std::ranges::is_permutation(order, std::string("abcdef")));
                       return order.find('a');
                   }}};
    search.solve(job);
    CHECK(search.solve(job).spent.transfers > 0);
}

TEST_CASE("under down-sampling, only a policy that compares with parents pays for their rescoring") {
    auto const evaluations = [](auto policy) {
        policy.pieces.add({"1"});
        return linear::make_umda({.case_rate = 0.5, .generations = 5}, policy)
            .solve(support::bits_task())
            .spent.evaluations;
    };
    CHECK(evaluations(transfer::automatic<bits>()) == 5 * 101);
    CHECK(evaluations(transfer::positional_archive<bits>(1)) == 5 * 101 + 4);
}

TEST_CASE("learned parameters carry over, alone or beside an archive") {
    settings const given{.generations = 40};
    auto const second_run = [&](auto const& policy) {
        auto umda = linear::make_umda(given, policy);
        umda.solve(support::bits_task(0));
        return umda.solve(support::bits_task(1));
    };
    transfer::learned_parameters<linear::bit_sampler> const frequencies;
    auto const fresh = second_run(transfer::none{}).found_at;
    CHECK(second_run(frequencies).found_at * 2 < fresh);
    auto const combined = second_run(transfer::both{frequencies, transfer::positional_archive<bits>(0.3)});
    CHECK((combined.found_at * 2 < fresh && combined.spent.transfers > 0));
    CHECK_THROWS_AS(linear::make_ga(given, frequencies).solve(support::bits_task()), bad_input);
}

TEST_CASE("of two policies, each is credited with its own tickets") {
    struct marker {
        std::size_t ticket;
        int credits = 0, watched = 0;
        void offer(offering<bit_strings>& slot) const {
            slot.random.chance(0.5) ? void(slot.make_child(ticket)) : slot.watch();
        }
        void credit(outcome const& report) {
            (report.transferred ? credits : watched) +=
                !report.transferred || report.ticket == ticket ? 1 : 1000;
        }
    };
    auto ga = linear::make_ga({.population = 400, .generations = 2}, transfer::both{marker{7}, marker{4}});
    ga.solve(support::bits_task());
    CHECK(std::abs(ga.transfer().first.credits - 200) < 40);
    CHECK(std::abs(ga.transfer().second.credits - 100) < 35);
    auto const plain = 400 - ga.transfer().first.credits - ga.transfer().second.credits;
    CHECK((ga.transfer().first.watched == plain && ga.transfer().second.watched == plain));
}

TEST_CASE("the archive credits a helpful piece and not a harmful one, and skips what it cannot read") {
    auto ga = linear::make_ga({.generations = 6}, transfer::adaptive_archive<bits>(0.2));
    for (auto const* text : {"00000", "11111", "not bits"}) ga.transfer().pieces.add({text});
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
    auto const policy = transfer::automatic<bits>();
    CHECK(state(transfer::any<bit_strings>(policy)) == state(policy));
}
