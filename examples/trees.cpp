// Tree GP twice: a program with side effects from your own primitives, and a formula from a table.

#include <graft/tree.hpp>
#include <graft/tree/fit.hpp>

#include <iostream>

namespace tree = graft::tree;

struct counter {
    int target = 0, value = 0;
};

int main() {
    tree::language<counter> words;
    words.add("up", [](counter& c) { return ++c.value; })
        .add("down", [](counter& c) { return --c.value; })
        .add("below", [](counter const& c) { return c.value < c.target; })
        .add("then", [](int /*first*/, int second) { return second; })
        .add("while", [](tree::lazy<bool> test, tree::lazy<int> body) {
            while (test()) body(); // past the step limit, `test` is false
            return 0;
        });
    auto const miss = [](tree::machine<counter>& program, std::size_t i) {
        counter world{.target = 5 * static_cast<int>(i)};
        program.run(world);
        return std::abs(world.value - world.target - 2);
    };
    graft::task const task{"two past", words.space<int>({.size = 20}),
                           tree::by_running{words.make_machine(200), 6, miss}};
    auto const found = tree::make_solver({.generations = 50}).solve(task);
    std::cout << task.space.print(found.best) << '\n';

    tree::table planets{"planets",
                        {{"distance", {0.387, 0.723, 1, 1.524, 5.203, 9.537, 19.19, 30.07}},
                         {"period", {0.241, 0.615, 1, 1.881, 11.86, 29.45, 84.02, 164.8}}}};
    auto const job = tree::make_task(planets, {.regression = true});
    auto const model = tree::model_of(job, tree::make_fitter({.evaluations = 20'000}).solve(job));
    std::cout << "period = " << tree::to_formula(model) << '\n';
    return found.solved && model.test(planets).r_squared > 0.999 ? 0 : 1;
}
