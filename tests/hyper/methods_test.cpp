#include "samples.hpp"

#include <support/scratch_file.hpp>

using namespace graft;

namespace {

/// Calls `use(method, evaluations)` with a budget of a few generations.
void for_each_method(auto const& use) {
    use(hyper::single_point{}, 3000);
    use(hyper::perturbative_ga{.tries = 1}, 1500);
    use(hyper::constructive_ga{}, 24);
    use(hyper::rule_gp{}, 24);
    use(hyper::ant_colony{}, 24);
}

template <class Method>
auto solver_of(Method const& how, settings const& given) {
    return hyper::solver(how, given, Method::automatic());
}

} // namespace

TEST_CASE("every method runs on every domain, within its budget, and calls nothing infeasible feasible") {
    auto const jobs = samples::of_every_domain(3);
    for_each_method([&](auto const& how, std::uint64_t budget) {
        auto solver = solver_of(how, {.population = 6, .evaluations = budget});
        std::uint64_t transfers = 0;
        for (auto const& job : jobs) {
            INFO(job.name);
            auto const found = solver.solve(job);
            CHECK(found.spent.evaluations <= budget);
            CHECK((found.spent.evaluations > budget - 6 || found.cost <= job.target));
            CHECK(found.cost == job.plain(job.score_of(found.values).cost));
            CHECK(found.feasible != job.name.starts_with("tight"));
            transfers += found.spent.transfers;
        }
        CHECK(transfers > 0);
    });
}

TEST_CASE("one seed gives one result, on any threads and after a resume") {
    auto const jobs = samples::of_every_domain(4);
    for_each_method([&](auto const& how, std::uint64_t /*budget*/) {
        auto plain = solver_of(how, {.population = 3, .generations = 4});
        auto threaded = solver_of(how, {.population = 3, .generations = 4, .threads = 2});
        plain.solve(jobs[6]);
        auto const source = plain.task(jobs[6]), target = plain.task(jobs[8]);
        threaded.engine().load(plain.engine().save(source.space), source.space);
        auto whole = plain.engine().start(target);
        for (int i = 0; i < 3; ++i) whole.step();
        auto resumed = threaded.engine().start(target);
        resumed.load(whole.save());
        whole.step();
        resumed.step();
        CHECK(whole.save() == resumed.save());
    });
}

TEST_CASE("the single point finds what brute force finds, by each rule that accepts worse moves") {
    rng random(5);
    std::vector<hyper::instance> jobs{{"tsp", problems::tsp(samples::one_way(6, random))},
                                      {"qap", samples::assignment(6, false, random)},
                                      {"scenes", problems::random_scenes(6, 20, random)}};
    for (auto& job : jobs) {
        job.target = samples::least_over_orders(job);
        using enum hyper::acceptance;
        for (auto const accept : {annealing, threshold, deluge, late, all}) {
            INFO(job.name, ' ', static_cast<int>(accept));
            CHECK(solver_of(hyper::single_point{accept}, {.evaluations = 100'000}).solve(job).cost ==
                  job.target);
        }
    }
}

TEST_CASE("weights go to the moves that help, and by name to another kind of timetable") {
    rng random(6);
    auto solver = solver_of(hyper::single_point{.learning = 1}, {.evaluations = 30'000});
    hyper::instance const one_way("atsp", problems::tsp(samples::one_way(30, random)));
    CHECK(solver.solve(one_way).heuristic.starts_with("reverse=0 "));

    auto const task = solver.task({"courses", samples::courses(5, random)});
    CHECK(solver.engine().first_generation(task.space, "courses")[0].weights[3] == doctest::Approx(1.0 / 7));
    solver.transfer().pieces = {};
    solver.transfer().pieces.add({"kempe=1 move=0 swap=0 swap-rivals=0 swap-periods=0"});
    CHECK(solver.engine().first_generation(task.space, "courses")[0].weights[3] ==
          doctest::Approx(7.0 / 9).epsilon(0.001));
}

TEST_CASE("a string's letters govern equal shares of a construction, and unknown ones are dropped") {
    hyper::instance const job("p", problems::online_packing(10, {6, 7, 1, 1, 1, 1}));
    auto const task = hyper::constructive_ga{}.task_of("p", {job});
    CHECK(task.problem.solution_of(task.space.parse("best-fit saturation best-fit worst-fit"), 0) ==
          hyper::solution{0, 1, 1, 1, 0, 0});
    CHECK_THROWS_AS(task.space.parse("saturation"), bad_input);
}

TEST_CASE("ants follow the pheromone map that they are given") {
    rng random(7);
    hyper::instance const job("p", problems::bin_packing(100, problems::uniform_sizes(20, 5, 60, random)));
    auto solver = solver_of(hyper::ant_colony{{.curiosity = 1e-12}}, {.generations = 1});
    solver.transfer().pieces.add({"0:>sub=1 1:sub>load=1 2:load>waste=1", "mine", "pheromone"});
    solver.transfer().pieces.add({"0:>degree=1", "another domain's", "pheromone"});
    auto const task = solver.task(job);
    for (auto const& path : solver.engine().first_generation(task.space, "p"))
        CHECK(task.space.print(path) == "(sub load waste)");
    solver.solve(job);
    CHECK(solver.transfer().pieces[0].also_from.contains("p")); // the same map: ants renew what evaporates
}

TEST_CASE("a trained rule is saved, and builds the same on its instances") {
    rng random(8);
    std::vector<hyper::instance> const films{{"a", problems::random_scenes(8, 6, random)},
                                             {"b", problems::random_scenes(12, 6, random)}};
    auto solver = solver_of(hyper::rule_gp{}, {.population = 10, .generations = 3});
    double total = 0;
    scratch_file const file("", "best.rule");
    hyper::save_rule(file.path,
                     solver.train("films", films, [&](progress const& now) { total = now.error; }));
    for (auto const& film : films)
        total -= film.score_of(hyper::apply_rule(hyper::load_rule(file.path), film)).cost;
    CHECK(total == 0);
    CHECK(hyper::load_rule(scratch_file("graft rule 1\r\n# mine\r\nRule: (sub 0\r\n  gap)\r\n").path) ==
          "(sub 0 gap)");
    CHECK(refusal([] {
              hyper::load_rule(scratch_file("graft rule 2\nrule: gap").path);
          }).find("version '2'") != std::string::npos);
}
