#include <graft/cgp/real_valued.hpp>
#include <graft/transfer/presets.hpp>

#include <doctest/doctest.h>

using namespace graft;

namespace {

auto polynomials(std::string name) {
    std::vector<float> x, cubic, shifted;
    for (float value = -2; value < 2; value += 0.125F) {
        x.push_back(value);
        cubic.push_back(value * value * value + value);
        shifted.push_back(value * value + 1);
    }
    return cgp::make_formula_task(std::move(name), {x}, {cubic, shifted}, {.nodes = 30});
}

} // namespace

TEST_CASE("a graph of real functions shares a node between its outputs, and skips the inactive ones") {
    auto const job = polynomials("by hand");
    auto graph = job.space.parse("mul 0 0 0 div 2 2 0 add 2 1 0 mul 4 0 0 out 5 2");
    job.space.repair(graph);
    std::array<double, 2> errors{};
    auto const cases = first_cases(2);
    evaluation request{cases, errors, rng(0)};
    auto scratch = job.problem.make_scratch();
    job.problem.evaluate(graph, request, scratch);
    CHECK(errors == std::array<double, 2>{0, 1});
    CHECK(request.work == 3 * 32);
    CHECK(job.space.parse(job.space.print(graph)) == graph);
    CHECK_THROWS_AS(job.space.parse("mul 0 0 out 1"), bad_input);
}

TEST_CASE("real-valued CGP finds two polynomials, and finds them again sooner from its archive") {
    auto solver = cgp::make_formula_solver({}, transfer::automatic<cgp::formula_graph>());
    auto const first = solver.solve(polynomials("first"));
    REQUIRE(first.solved);
    CHECK(solver.solve(polynomials("second")).spent.evaluations < first.spent.evaluations);
}
