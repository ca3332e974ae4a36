#include <graft/core/pareto.hpp>
#include <graft/problems/multi_objective.hpp>

#include <doctest/doctest.h>

using namespace graft;
using namespace graft::problems::multi_objective;
using real::point;

namespace {

point errors_of(real::any_task const& job, point const& x) {
    point errors(job.problem.objectives);
    job.problem.function(x, errors);
    return errors;
}

/// The task's lower or upper bounds.
point corner(real::any_task const& job, double towards) {
    point x(100, towards);
    job.space.repair(x);
    return x;
}

/// The best of many points whose variables after the position are at their optimum.
std::vector<point> sampled_front(real::any_task const& job, double optimum, std::size_t samples) {
    rng random(1);
    std::vector<point> all(samples);
    for (auto& errors : all) {
        auto x = job.space.create(random);
        std::fill(x.begin() + static_cast<std::ptrdiff_t>(job.problem.objectives - 1), x.end(), optimum);
        if (job.name == "dtlz4") // undoes its bias
            for (std::size_t i = 0; i + 1 < job.problem.objectives; ++i) x[i] = std::pow(x[i], 0.01);
        errors = errors_of(job, x);
    }
    std::vector<point> best;
    for (auto const row : non_dominated(scores(all))) best.push_back(all[row]);
    return best;
}

void check_front(std::vector<point> const& front, std::vector<point> sampled, double tolerance) {
    CHECK(real::igd(sampled, front) < tolerance);
    CHECK(real::igd(front, sampled) < tolerance);
    CHECK(non_dominated(scores(front)).size() == front.size());
    for (auto& x : sampled) x.back() += 1e-9;
    CHECK(real::coverage(sampled, front) == 0);
}

} // namespace

TEST_CASE("ZDT and DTLZ give the values of pagmo 2.18") {
    std::vector<std::pair<real::any_task, point>> const probes{
        {zdt(1), {0.307692307692308, 4.02041803781248}},
        {zdt(2), {0.307692307692308, 5.27920926482562}},
        {zdt(3), {0.307692307692308, 4.09405362682404}},
        {zdt(4), {0.307692307692308, 148.203124153104}},
        {zdt(6), {0.997057952491128, 8.30003748561381}},
        {dtlz(1, 4), {48.0607626669286, 41.1949394287959, 16.2283094719499, 237.339026027267}},
        {dtlz(2, 4), {0.234058105756758, 0.264196986301566, 1.43202928170295, 0.774080313197165}},
        {dtlz(3, 4), {155.24017214311, 175.229930621455, 949.800356141357, 513.412516455224}},
        {dtlz(4, 4), {1.66568047337277, 3.41334622626778e-27, 1.45426936896348e-07, 1.69580329085586e-51}},
        {dtlz(5, 4), {0.547401159717098, 0.574494178610589, 1.24322142725215, 0.774080313197165}},
        {dtlz(6, 4), {1.73358099796364, 1.93330100568012, 8.52448615027364, 4.67696840268569}},
        {dtlz(7, 4), {0.307692307692308, 0.846153846153846, 0.538461538461538, 21.6821579558899}}};
    for (auto const& [job, expected] : probes) {
        INFO(job.name);
        auto x = corner(job, -100);
        auto const upper = corner(job, 100);
        for (std::size_t i = 0; i < x.size(); ++i)
            x[i] = std::lerp(x[i], upper[i], static_cast<double>((7 * i + 3) % 11 + 1) / 13);
        auto const errors = errors_of(job, x);
        for (std::size_t i = 0; i < expected.size(); ++i)
            CHECK(errors.at(i) / expected[i] == doctest::Approx(1).epsilon(1e-11));
    }
}

TEST_CASE("the true fronts are what the functions give at their optima") {
    for (int const number : {1, 2, 3, 4, 6}) {
        CAPTURE(number);
        check_front(zdt_front(number, 300), sampled_front(zdt(number, 2), 0, 1500), 0.004);
    }
    for (int number = 1; number <= 7; ++number) {
        CAPTURE(number);
        check_front(dtlz_front(number, 3, 600), sampled_front(dtlz(number, 3, 3), number < 6 ? 0.5 : 0, 1500),
                    0.04);
    }
    CHECK(dtlz_front(2, 5, 130).size() == 126);
    CHECK(dtlz_front(7, 20, 50).size() == 50);
    CHECK(zdt_front(1, 1) == std::vector<point>{{0, 1}});
}

TEST_CASE("a run on a benchmark is measured by its IGD") {
    result<point> found;
    found.front.errors = scores(zdt_front(2, 100));
    auto const measures = zdt(2).problem.measures(found);
    CHECK(measures.at(0).first == "IGD");
    CHECK(measures.at(0).second == doctest::Approx(0.00373).epsilon(0.0001));
}

TEST_CASE("benchmarks are found by name, and impossible ones are refused") {
    CHECK(corner(named("zdt1").value(), 0).size() == 30);
    CHECK(corner(named("zdt4", 3).value(), -9) == point{0, -5, -5});
    CHECK(corner(named("dtlz2", {}, 5).value(), 0).size() == 14);
    CHECK(named("dtlz7")->problem.objective_names == std::vector<std::string>{"f1", "f2", "f3"});
    for (auto const* name : {"zdt5", "dtlz8", "zdt", "zdt01", ""}) CHECK(!named(name));
    CHECK_THROWS_AS(named("zdt1", {}, 3), bad_input);
    CHECK_THROWS_AS(zdt(5), bad_input);
    CHECK_THROWS_AS(zdt(1, 1), bad_input);
    CHECK_THROWS_AS(dtlz(2, 1), bad_input);
    CHECK_THROWS_AS(dtlz(2, 5, 4), bad_input);
    CHECK_THROWS_AS(dtlz_front(0), bad_input);
}
