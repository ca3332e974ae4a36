// A family of beams: each is designed under a constraint, and learns from those before it. Then a trade-off.

#include <graft/real.hpp>

#include <iostream>

namespace real = graft::real;

int main() {
    real::box const space({0.1, 0.1, 1}, {2, 5, 8}, {2}); // width, height, and a whole number of ribs
    auto const mass = [](real::point const& x) { return x[0] * x[1] + 0.05 * x[2]; };
    auto const stress = [](real::point const& x) { return 6 / (x[0] * x[1] * x[1] * std::sqrt(x[2])); };

    auto solver = real::make_cmaes({.evaluations = 2000}, real::nearest_sources());
    for (double const load : {10.0, 11.0, 12.0}) {
        auto const excess = [&](real::point const& x) { return load * stress(x) - 1; };
        auto const found = solver.solve(graft::task{"load " + graft::number_text(load), space,
                                                    graft::subject_to{graft::minimise{mass}, excess}});
        std::cout << found.task << ": mass " << found.error << " at " << real::box::print(found.best) << '\n';
        if (!found.feasible()) return 1;
    }

    auto const objective = [&](real::point const& x, std::size_t i) { return i == 0 ? mass(x) : stress(x); };
    auto const front = real::make_lexde({.population = 20, .generations = 100})
                           .solve(graft::task{"both", space, graft::by_case{2, objective}})
                           .front;
    std::cout << front.size() << " designs, with a hypervolume of "
              << real::hypervolume(front.errors.rows(), {11, 10}) << '\n';
}
