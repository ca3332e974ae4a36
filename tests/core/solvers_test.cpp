// What must hold for every kind of solver on the one engine.

#include <support/scratch_file.hpp>
#include <support/toy_tasks.hpp>

#include <sstream>

using namespace graft;

namespace {

/// Solves a first task, so that there is something to transfer, and starts a second.
template <class Kind>
struct second_task {
    explicit second_task(settings const& given, double rate = 0.2) : solver(Kind::solver(given, rate)) {
        solver.solve(Kind::task(0));
    }

    decltype(Kind::solver({}, 0)) solver;
    decltype(Kind::task(1)) task = Kind::task(1);

    std::string state_at_end() {
        auto running = solver.start(task);
        while (!running.done()) running.step();
        return running.save();
    }
};

constexpr settings brief{.generations = 12, .stop_when_solved = false};

} // namespace

TEST_CASE_TEMPLATE("transfer from a like task saves effort", Kind, EVERY_SOLVER_KIND) {
    std::array<std::uint64_t, 2> evaluations{};
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        for (std::size_t with = 0; with < 2; ++with) {
            second_task<Kind> later({.generations = 3000, .seed = seed}, 0.3 * static_cast<double>(with));
            auto const found = later.solver.solve(later.task);
            REQUIRE(found.solved);
            CHECK((found.spent.transfers > 0) == (with == 1));
            evaluations[with] += found.spent.evaluations;
        }
    }
    CHECK(evaluations[1] < evaluations[0]);
}

TEST_CASE_TEMPLATE("any number of threads gives the same state, with and without down-sampling", Kind,
                   EVERY_SOLVER_KIND) {
    for (double const case_rate : {1.0, 0.5}) {
        auto given = brief;
        given.case_rate = case_rate;
        auto const alone = second_task<Kind>(given).state_at_end();
        for (std::size_t const threads : {2U, 3U, 5U, 8U}) {
            given.threads = threads;
            CHECK(second_task<Kind>(given).state_at_end() == alone);
        }
        given.seed = 2;
        CHECK(second_task<Kind>(given).state_at_end() != alone);
    }
}

TEST_CASE_TEMPLATE("ask and tell give what stepping gives", Kind, EVERY_SOLVER_KIND) {
    for (double const case_rate : {1.0, 0.5}) {
        auto given = brief;
        given.case_rate = case_rate;
        second_task<Kind> inside(given);
        auto const stepped = inside.solver.solve(inside.task);

        second_task<Kind> outside(given);
        auto running = outside.solver.start(outside.task);
        std::uint64_t executions = 0;
        while (!running.done()) {
            for (auto const& [genome, cases, errors] : running.ask()) {
                evaluation request{cases, errors, rng(0)};
                outside.task.problem.evaluate(genome, request);
                executions += cases.size();
            }
            running.tell();
        }
        auto const told = running.finish();
        CHECK(told.best == stepped.best);
        CHECK(told.errors == stepped.errors);
        CHECK(stepped.spent.executions == executions); // rescoring and checks are charged
        CHECK(std::ranges::equal(outside.solver.transfer().pieces, inside.solver.transfer().pieces));
    }
}

TEST_CASE_TEMPLATE("a run saved at any generation resumes as if unbroken", Kind, EVERY_SOLVER_KIND) {
    second_task<Kind> unbroken(brief);
    std::ostringstream whole_log;
    std::vector<std::string> states;
    auto running = unbroken.solver.start(unbroken.task, csv_log(whole_log));
    for (states.push_back(running.save()); !running.done(); states.push_back(running.save())) running.step();

    for (std::size_t k = 0; k < states.size(); ++k) {
        auto fresh = Kind::solver(brief, 0.2);
        std::ostringstream log;
        auto resumed = fresh.start(unbroken.task, csv_log(log));
        resumed.load(states[k]);
        while (!resumed.done()) resumed.step();
        CHECK(resumed.save() == states.back());
        CHECK(std::ranges::count(log.str(), '\n') == 1 + 12 - static_cast<int>(k));
        CHECK(whole_log.str().ends_with(log.str().substr(log.str().find('\n'))));
    }

    auto state = states[1];
    for (std::uint64_t const budget : {3U, 7U, 12U}) {
        auto fresh = Kind::solver({.generations = budget, .stop_when_solved = false}, 0.2);
        auto resumed = fresh.start(unbroken.task);
        resumed.load(state);
        while (!resumed.done()) resumed.step();
        state = resumed.save();
    }
    CHECK(state == states.back());
}

TEST_CASE_TEMPLATE("every budget and stop rule is obeyed", Kind, EVERY_SOLVER_KIND) {
    auto const spent = [](settings given, auto... rules) {
        given.stop_when_solved = false;
        return Kind::solver(given, 0.2).solve(Kind::task(0), rules...).spent;
    };
    CHECK(spent({.generations = 5}).generations == 5);
    CHECK(spent({.seconds = 0}).generations == 0);
    CHECK(spent({}, [](progress const& now) { return now.spent.generations == 4; }).generations == 4);
    CHECK(spent({}, stop::at_error(1e9)).generations == 1);
    CHECK(spent({.generations = 100'000}, stop::on_stagnation(3)).generations < 2000);
    for (double const case_rate : {1.0, 0.5}) {
        auto const evaluations = spent({.case_rate = case_rate, .evaluations = 750}).evaluations;
        CHECK((evaluations <= 750 && evaluations > 500));
        auto const executions = spent({.case_rate = case_rate, .executions = 20'000}).executions;
        CHECK((executions <= 20'000 && executions > 10'000));
    }
}

TEST_CASE("a state is resumed in another process") {
    using kind = support::ga_kind;
    auto solver = kind::solver(brief, 0.2);
    auto const task = kind::task(1);
    if (auto const* const path = std::getenv("GRAFT_TEST_STATE")) { // NOLINT(concurrency-mt-unsafe)
        auto running = solver.start(task);
        running.load(read_file(path));
        while (!running.done()) running.step();
        return write_atomically(path, running.save());
    }
    solver.solve(kind::task(0));
    auto running = solver.start(task);
    for (int i = 0; i < 5; ++i) running.step();
    scratch_file const file(running.save(), "state");
    auto const command = "GRAFT_TEST_STATE='" + file.path.string() + "' '" +
                         doctest::getContextOptions()->binary_name.c_str() +
                         "' '--test-case=a state is resumed in another process' >/dev/null";
    REQUIRE(std::system(command.c_str()) == 0);
    while (!running.done()) running.step();
    CHECK(read_file(file.path) == running.save());
}

TEST_CASE("transfer at rate 0 is exactly no transfer") {
    second_task<support::ga_kind> idle(brief, 0);
    auto plain = linear::make_ga(brief);
    plain.solve(support::bits_task(0));
    auto a = idle.solver.start(idle.task);
    auto b = plain.start(idle.task);
    for (int i = 0; i < 12; ++i) {
        a.step();
        b.step();
        CHECK(a.survivors().genomes == b.survivors().genomes);
    }
}

TEST_CASE("two interleaved solvers each equal their solo run") {
    auto other = brief;
    other.seed = 9;
    second_task<support::ga_kind> first(brief);
    second_task<support::ga_kind> second(other);
    auto a = first.solver.start(first.task);
    auto b = second.solver.start(second.task);
    for (; !a.done(); a.step()) b.step();
    CHECK(a.save() == second_task<support::ga_kind>(brief).state_at_end());
    CHECK(b.save() == second_task<support::ga_kind>(other).state_at_end());
    CHECK_THROWS_AS(first.solver.start(first.task), bad_input);
}

TEST_CASE("moves are scored incrementally, and agree with full scoring") {
    auto const task = support::bits_task(0, 200);
    auto const full = graft::task{task.name, task.space, by_case{200, [&](auto const& bits, std::size_t i) {
                                                                     return bits[i] != task.problem.target[i];
                                                                 }}};
    for (std::size_t const parents : {1U, 3U}) {
        settings const given{.population = parents, .generations = 100};
        auto const incremental = linear::make_one_plus_lambda(given).solve(task);
        auto const rescored = linear::make_one_plus_lambda(given).solve(full);
        CHECK(incremental.best == rescored.best);
        CHECK(incremental.errors == rescored.errors);
        CHECK(incremental.spent.work == 200 * parents + 99 * 4);
    }
}
