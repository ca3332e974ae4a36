// Cases of your own, and an instruction of your own that both machines then run.

#include <graft/push.hpp>

#include <iostream>
#include <numeric>

int main() {
    namespace push = graft::push;
    auto language = push::make_language<>();
    language->add("int_gcd", [](std::int64_t a, std::int64_t b) { return std::gcd(a, b); });

    push::specification task{.name = "least common multiple"};
    graft::rng random(1);
    for (int i = 0; i < 200; ++i) {
        auto const a = random.between(1, 60);
        auto const b = random.between(1, 60);
        (i < 100 ? task.train : task.test).push_back({.inputs = {a, b}, .outputs = {std::lcm(a, b)}});
    }

    auto const found = push::make_solver(language).solve(task);
    std::cout << found.best << '\n'
              << found.test_failures << " of " << found.test_cases << " unseen cases wrong\n";
    return found.solved ? 0 : 1;
}
