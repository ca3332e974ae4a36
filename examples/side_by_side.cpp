// Two tasks side by side, which exchange points at a learned probability.

#include <graft/graft.hpp>
#include <graft/real.hpp>

#include <iostream>
#include <numbers>

using graft::real::point;

double sphere(point const& x) { return std::inner_product(x.begin(), x.end(), x.begin(), 0.0); }

double rastrigin(point const& x) {
    double sum = sphere(x);
    for (auto const v : x) sum += 10 - 10 * std::cos(2 * std::numbers::pi * v);
    return sum;
}

int main() {
    graft::task const easy{"sphere", graft::real::box(20, -5, 5), graft::minimise{sphere}};
    graft::task const hard{"rastrigin", graft::real::box(20, -5, 5), graft::minimise{rastrigin}};
    graft::settings const budget{.generations = 500};
    std::cout << "rastrigin alone: " << graft::real::make_de(budget).solve(hard).error << '\n';

    auto solver = graft::real::make_de(budget, graft::transfer::multi_population<point>());
    auto group = graft::side_by_side<graft::real::box>(solver);
    group.add(easy);
    group.add(hard);
    for (auto const& found : group.solve())
        std::cout << found.task << " side by side: " << found.error << '\n';
}
