#include "samples.hpp"

#include <support/scratch_file.hpp>

using namespace graft;

TEST_CASE("each move's change is that of a full recomputation") {
    for (std::uint64_t seed = 1; seed <= 2; ++seed)
        for (auto const& job : samples::of_every_domain(seed))
            for (std::size_t index = 0; index < job.moves().size(); ++index) {
                INFO(job.name, ": ", job.moves()[index]);
                rng random(seed);
                auto now = job.start();
                int changes = 0;
                for (int i = 0; i < 30; ++i) { // a leg throws unless its changes add up to the new score
                    trials budget;
                    hyper::letters const plan{static_cast<std::uint8_t>(index)},
                        other{static_cast<std::uint8_t>(i % 2)};
                    for (auto const* const moves : {&other, &plan}) {
                        auto const before = now.values;
                        hyper::leg stretch(*moves, i % 2 == 0 ? 1 : 30, {.slack = i < 25 ? HUGE_VAL : 0},
                                           budget, random);
                        CHECK_NOTHROW(job.walk(stretch, now, now.worth));
                        changes += moves == &plan && now.values != before ? 1 : 0;
                    }
                }
                CHECK((changes > 0) != (job.name == "atsp" && job.moves()[index] == "reverse"));
            }
}

namespace {

struct liar {
    static constexpr std::array features{"none"};
    static constexpr std::array rules{hyper::rule{"any", "0"}};

    static hyper::score score_of(hyper::solution const& values) {
        return {static_cast<double>(values.size())};
    }
    static void list(hyper::solution const& /*part*/, hyper::choices& /*next*/) {}
    static void take(hyper::solution& /*part*/, int /*choice*/) {}
    void grow(hyper::solution& values, hyper::attempt& move) const {
        if (move.accepts(-1)) values.push_back(0);
    }
    static constexpr std::array moves{hyper::move{"grow", &liar::grow}};
};

} // namespace

TEST_CASE("a move that reports a wrong change is found out") {
    hyper::solver solver(hyper::single_point{}, {.evaluations = 10});
    CHECK(refusal([&] { solver.solve({"liar", liar{}}); }).find("do not agree") != std::string::npos);
}

TEST_CASE("an edit that leaves the first solution as it was changes the fingerprint") {
    auto const of = [](problems::term const& given) {
        return hyper::instance("t", problems::courses(given)).fingerprint();
    };
    problems::term const plain{.courses = {{}}, .seats = {10, 20}};
    auto barred = plain, smaller = plain;
    barred.courses[0].barred = {4};
    smaller.seats[1] = 19;
    CHECK(std::set{of(plain), of(plain), of(barred), of(smaller)}.size() == 3);
    CHECK_THROWS_AS(hyper::checked({1, -1}), bad_input);
}

TEST_CASE("scores worked by hand") {
    // 1 and 3 periods apart, and a clash, among four students.
    problems::exams const exams(4, 6, {{0, 1}, {1, 2}, {2, 3}, {}});
    CHECK(exams.score_of({0, 1, 4, 4}).cost == (16 + 4) / 4.0);
    CHECK(exams.score_of({0, 1, 4, 4}).violations == 1);
    CHECK(exams.score_of({0, 1, 4, -1}).violations == 1);

    // 5 students stand twice, a day is lacking, both lectures are alone, and there are two rooms.
    using problems::courses;
    courses const term({.days = 2,
                        .periods_a_day = 3,
                        .courses = {{0, 2, 2, 15, {4}}, {1, 1, 1, 1}},
                        .seats = {10, 10},
                        .curricula = {{0}}});
    auto const worth = term.score_of({courses::entry(0, 0), courses::entry(2, 1), courses::entry(0, 1)});
    CHECK(worth.cost == 10 + 5 + 4 + 1);
    CHECK(worth.feasible());
    CHECK(term.score_of({courses::entry(0, 0), courses::entry(4, 1), courses::entry(0, 0)}).violations == 2);

    std::vector<problems::meeting> const meetings{{0, 0, 0}, {0, 0, 1}, {1, 1, 1}};
    CHECK(problems::school(meetings, 2).score_of({0, 0, 0}).cost == 3);
    CHECK(problems::school(meetings, 2).score_of({0, 1, 0}).feasible());

    hyper::instance const packing("p", problems::bin_packing(10, {6, 5, 4}));
    CHECK(hyper::answer::of(packing, {0, 2, 0}).cost == 2);
    CHECK_FALSE(hyper::answer::of(packing, {0, 0, 1}).feasible);
    CHECK(problems::scenes({1, 2, 4}, {{{0, 2}, 10}, {{1}, 1}}).score_of({0, 1, 2}).cost == 72);
    CHECK_THROWS_AS(problems::scenes({1, 2}, {}).score_of({1, 1}), bad_input);
}

TEST_CASE(
    "first fit and best fit are those of the textbook, and a rule may open a bin that it does not need") {
    rng random(1);
    auto const sizes = problems::uniform_sizes(300, 1, 40, random);
    hyper::instance const job("online", problems::online_packing(50, sizes));
    for (bool const best : {false, true}) {
        std::vector<std::int64_t> loads;
        hyper::solution expected;
        for (auto const size : sizes) {
            auto const rank = [&](std::int64_t load) { return load + size > 50 ? -1 : best ? load : 0; };
            loads.push_back(0);
            auto const bin = std::ranges::max_element(loads, {}, rank);
            expected.push_back(static_cast<int>(bin - loads.begin()));
            *bin += size;
            std::erase(loads, 0);
        }
        CHECK(hyper::apply_rule(best ? "load" : "(sub 0 order)", job) == expected);
    }
    CHECK(hyper::answer::of(job, hyper::apply_rule("gap", job)).cost == 300);
    CHECK(refusal([&] {
              hyper::apply_rule("degree", job);
          }).starts_with("'degree' is no primitive; the domain's features are size load"));
    CHECK(hyper::apply_rule("first-fit", job) == hyper::apply_rule("(sub 0 order)", job));
}

TEST_CASE("an online rule cannot see the items to come") {
    rng random(2);
    auto sizes = problems::uniform_sizes(60, 20, 100, random);
    hyper::instance const start("start", problems::online_packing(150, sizes));
    sizes.insert(sizes.end(), {1, 150, 7, 140});
    hyper::instance const whole("whole", problems::online_packing(150, sizes));
    auto const space = hyper::rule_gp{}.task_of("any", {start}).space;
    for (int i = 0; i < 100; ++i) {
        auto const rule = space.print(space.create(random));
        auto bins = hyper::apply_rule(rule, whole);
        bins.resize(60);
        CHECK(bins == hyper::apply_rule(rule, start));
    }
}
