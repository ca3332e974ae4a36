// Two program synthesis tasks in a row. The second starts with what the first taught.

#include <graft/problems/synthesis.hpp>
#include <graft/push.hpp>

#include <iostream>

int main() {
    namespace push = graft::push;
    namespace psb = graft::problems::synthesis;
    auto solver = push::make_solver<push::type::string>({.seed = 1}, push::automatic());
    for (auto const& task : {psb::median(), psb::median_string_length()}) {
        auto const found = solver.solve(task);
        std::cout << found.task << ", " << found.test_failures << " unseen cases wrong: " << found.best
                  << '\n';
    }
}
