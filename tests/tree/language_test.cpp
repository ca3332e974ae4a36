#include <graft/problems/tree_tasks.hpp>
#include <graft/tree.hpp>

#include <doctest/doctest.h>

using namespace graft;

namespace {

using notes = std::vector<int>;

/// Whole numbers, truth values, a side effect, and two kinds of lazy function.
tree::language<notes> small_language() {
    tree::language<notes> words;
    words.add_constant("", [](rng& random) { return static_cast<int>(random.below(10)); })
        .add("plus", [](int a, int b) { return (a + b) % 1000; })
        .add("less", [](int a, int b) { return a < b; })
        .add("note", [](notes& log, int value) { return log.push_back(value), value; })
        .add("count", [](notes const& log) { return static_cast<int>(log.size()); })
        .add("if", [](bool test, tree::lazy<int> yes, tree::lazy<int> no) { return test ? yes() : no(); })
        .add("until", [](tree::lazy<bool> done, tree::lazy<int> body) {
            while (done.attempt() == false) body();
            return 0;
        });
    return words;
}

struct run_record {
    int value;
    notes log;
    bool stopped = false;

    bool operator==(run_record const&) const = default;
};

run_record run_text(tree::language<notes> words, std::string const& text, std::size_t steps = 100) {
    auto const trees = words.space<int>().parse(text);
    auto machine = words.make_machine(steps);
    machine.load(trees);
    notes log;
    auto const value = machine.run<int>(log);
    return {value, log, machine.stopped()};
}

run_record run_tagged(std::string const& text, tree::tag_options const& how = {}) {
    auto words = small_language();
    tree::add_tags<int>(words, how);
    return run_text(words, text, 30);
}

double error_of(auto const& job, std::string const& text) {
    auto const cases = first_cases(job.problem.cases());
    std::vector<double> errors(cases.size());
    evaluation request{cases, errors, rng(0)};
    auto scratch = job.problem.make_scratch();
    job.problem.evaluate(job.space.parse(text), request, scratch);
    return std::reduce(errors.begin(), errors.end());
}

} // namespace

TEST_CASE("arguments run from left to right, and lazy ones only when they are called") {
    CHECK(run_text(small_language(), "(plus (note 1) (note count))") == run_record{2, {1, 1}});
    CHECK(run_text(small_language(), "(if (less 2 1) (note 3) (note 4))") == run_record{4, {4}});
    CHECK(run_text(small_language(), "(until (less 2 count) (note 7))") == run_record{0, {7, 7, 7}});
}

TEST_CASE("at the step limit, a loop ends and nothing more happens") {
    CHECK(run_text(small_language(), "(note (until (less 1 0) (note 7)))", 12) ==
          run_record{0, {7, 7}, true});
    CHECK(run_text(small_language(), "(note 7)", 2) == run_record{7, {7}, false});
}

TEST_CASE("a defined function computes its arguments once, and may call those before it") {
    auto words = small_language();
    words.define<int, int>("twice").define<int, int, bool>("pick");
    CHECK(
        run_text(words,
                 "(pick (note 3) (less 0 1)) (plus twice.0 twice.0) (if pick.1 (plus (twice 1) pick.0) 0)") ==
        run_record{5, {3}});
    auto const space = words.space<int>();
    CHECK(space.holds(space.parse("1 2 (twice 1)")));
    CHECK_FALSE(space.holds(space.parse("1 (twice 1) 2")));
    CHECK_FALSE(space.holds(space.parse("twice.0 1 2")));
}

TEST_CASE("a reference runs the closest tag upwards, wraps around, and gives the default before any") {
    std::string const stored = "(plus (plus (tag:10 1) (tag:500 20)) ";
    CHECK(run_tagged(stored + "tagged:10)").value == 22);
    CHECK(run_tagged(stored + "tagged:11)").value == 41);
    CHECK(run_tagged(stored + "tagged:501)").value == 22);
    CHECK(run_tagged("(plus tagged:5 (tag:5 3))").value == 3);
    CHECK(run_tagged("(plus (plus (tag:5 1) (tag:5 2)) tagged:0)").value == 5);
    CHECK(run_tagged("(plus (tag:5 (note 3)) tagged:0)", {.silent = true}) == run_record{3, {3}});
}

TEST_CASE("a cycle of tags meets the step limit, unless the running code is out of the store") {
    std::string const cycle = "(plus (tag:1 (plus (note 1) tagged:1)) tagged:1)";
    CHECK(run_tagged(cycle).stopped);
    CHECK(run_tagged(cycle, {.cycles = tree::recursion::suspended}) == run_record{3, {1, 1, 1}});
    CHECK(run_tagged(cycle, {.cycles = tree::recursion::spent}) == run_record{2, {1, 1}});

    auto words = small_language();
    tree::add_tags<int>(words);
    CHECK(run_text(words, "(tag:1 tagged:1)", 100'000'000).stopped); // and the stack holds
}

TEST_CASE("a call's arguments are substituted unevaluated, and unbound ones give the default") {
    CHECK(run_tagged("(plus (tag:1 (plus arg1 arg1)) (call:1 (note 9) (note 4)))", {.arguments = 2}) ==
          run_record{8, {4, 4}});
    CHECK(run_tagged("(plus (plus (tag:1 (plus arg0 1)) (tag:2 (call:1 (plus arg0 arg0)))) (call:2 5))",
                     {.silent = true, .arguments = 1})
              .value == 11);
}

TEST_CASE("tags can be left out of the limits") {
    for (bool const counted : {true, false}) {
        auto words = small_language();
        tree::add_tags<int>(words, {.is_counted = counted});
        auto const space = words.space<int>({.depth = 1, .size = 3});
        CHECK(space.holds(space.parse("(plus (tag:1 1) tagged:1)")) == !counted);
        CHECK_FALSE(space.holds(space.parse("(tag:1 (tag:1 (tag:1 1)))")));
    }
}

TEST_CASE("malformed trees are refused") {
    auto const space = small_language().space<int>();
    for (std::string const text : {"(plus 1", "(plus 1)", "(plus 1 2 3)", "plus", "(plus 1 (less 1 2))",
                                   "minus", ")", "()", "!", "\"open"})
        CHECK_THROWS_AS(space.parse(text), bad_input);
    std::string deep;
    for (int i = 0; i < 5000; ++i) deep += "(note ";
    CHECK_THROWS_AS(space.parse(deep), bad_input);
    CHECK_THROWS_AS(tree::language<notes>().add("not", [](bool b) { return !b; }).space<bool>(), bad_input);
}

TEST_CASE("the classic tasks score programs as worked out by hand") {
    namespace trees = problems::trees;
    std::string const row =
        "(progn (progn (progn mow mow) (progn mow mow)) (progn (progn mow mow) (progn mow mow)))";
    CHECK(error_of(trees::lawnmower(), row) == 56);
    CHECK(error_of(trees::lawnmower(), "(progn (frog vector:257) (frog vector:257))") == 62); // by (1, 1)
    CHECK(error_of(trees::lawnmower(8, {.faulty_frog = true}),
                   "(progn (frog vector:257) (frog vector:257))") == 63);
    CHECK(error_of(trees::lawnmower(8, {.tags = tree::tag_options{}}),
                   "(tag:0 (progn " + row + " (progn (frog vector:256) tagged:0)))") == 0);
    CHECK(error_of(trees::mopping_robot(), "left") == 2 * (64 - 8));

    CHECK(error_of(trees::even_parity(2), "(or (and d0 d1) (nor d0 d1))") == 0);
    CHECK(error_of(trees::even_parity(4, {.tags = tree::tag_options{}}), "(tag:1 tagged:1)") == 16e13);
    std::string const same = " (or (and adf0.0 adf0.1) (nor adf0.0 adf0.1)) adf1.0";
    CHECK(error_of(trees::even_parity(8, {.defined_functions = true}),
                   "(adf0 (adf0 (adf0 d0 d1) (adf0 d2 d3)) (adf0 (adf0 d4 d5) (adf0 d6 d7)))" + same) == 0);
}

TEST_CASE("every initialiser and operator keeps types, limits, text and frozen nodes") {
    auto words = small_language();
    words.define<bool, int>("test");
    tree::add_tags<int>(words, {.is_counted = false});
    using enum tree::growth;
    for (auto const method : {ramped, full, grow, sized}) {
        auto const space = words.space<int>({.depth = 5, .size = 25}, {method});
        rng random(1);
        struct mating_with {
            tree::program_space const& space;
            rng& random;
            tree::program other;

            tree::program const& mate() const { return other; }
        } mating{space, random, {}};
        auto const frozen_of = [](tree::program const& trees) {
            std::vector<std::pair<std::uint16_t, std::uint64_t>> kept;
            for (auto const& one : trees.nodes)
                if (one.frozen) kept.emplace_back(one.symbol, one.payload);
            return kept;
        };
        std::size_t changed = 0;
        for (int round = 0; round < 20; ++round) {
            auto trees = space.create(random);
            for (auto& one : trees.nodes) one.frozen = random.chance(0.1);
            auto const frozen = frozen_of(trees);
            for (int step = 0; step < 15; ++step) {
                auto const before = trees;
                mating.other = space.create(random);
                tree::variation{0.3, 0.2, 0.1, 0.1, 0.1, 0.1, 0.1}(trees, mating);
                changed += trees != before ? 1 : 0;
                REQUIRE(space.parse(space.print(trees)) == trees); // which checks types and sizes
                REQUIRE(space.holds(trees));
                REQUIRE(frozen_of(trees) == frozen);
            }
        }
        CHECK(changed > 150);
    }
}

TEST_CASE("the full method reaches its depth everywhere, and repair cuts an import back") {
    auto const job =
        problems::trees::even_parity(3, {.most = {.depth = 4}, .first = {tree::growth::full, 3, 3}});
    rng random(1);
    CHECK(job.space.create(random).size() == 15);
    auto big = problems::trees::even_parity(3, {.first = {tree::growth::full, 7, 7}}).space.create(random);
    auto const root = big.nodes[0].symbol;
    job.space.repair(big);
    CHECK(big.size() == 31);
    CHECK(big.nodes[0].symbol == root);
}

TEST_CASE("tree GP mows a lawn with tags, on any threads, and passes its subtrees on to a larger one") {
    problems::trees::setup const how{.tags = tree::tag_options{}};
    auto solver = tree::make_solver({.population = 200, .generations = 40}, tree::adaptive_archive());
    auto const found = solver.solve(problems::trees::lawnmower(3, how));
    CHECK(found.solved);
    CHECK(tree::make_solver({.population = 200, .generations = 40, .threads = 3}, tree::adaptive_archive())
              .solve(problems::trees::lawnmower(3, how))
              .best == found.best);
    CHECK(solver
              .solve(problems::trees::lawnmower(8, how),
                     [](progress const& now) { return now.spent.generations == 3; })
              .spent.transfers > 0);
}
