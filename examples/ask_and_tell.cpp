// Differential evolution whose candidates are scored outside graft, with a log of its progress.

#include <graft/real.hpp>

#include <iostream>

int main() {
    graft::task const task{"bowl", graft::real::box(3, -5, 5), graft::scored_outside{.count = 1}};
    auto solver = graft::real::make_de({.population = 20, .generations = 25});
    auto run = solver.start(task, graft::csv_log(std::cout));
    while (!run.done()) {
        for (auto const& [x, cases, errors] : run.ask()) errors[0] = std::hypot(x[0] - 1, x[1] - 2, x[2] - 3);
        run.tell();
    }
    std::cout << "best: " << graft::real::box::print(run.finish().best) << '\n';
}
