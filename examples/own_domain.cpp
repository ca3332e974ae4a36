// A domain of your own: jobs on identical machines, with loads as even as can be. Every hyper-heuristic runs
// on it.

#include <graft/hyper.hpp>

#include <iostream>

namespace hyper = graft::hyper;

// A solution has each job's machine. Its cost is the sum of the squares of the machines' loads.
struct machines {
    int count;
    std::vector<double> jobs;

    std::vector<double> loads_of(hyper::solution const& plan) const {
        std::vector<double> loads(count);
        for (std::size_t job = 0; job < plan.size(); ++job) loads[plan[job]] += jobs[job];
        return loads;
    }
    hyper::score score_of(hyper::solution const& plan) const {
        auto const loads = loads_of(plan);
        return {std::inner_product(loads.begin(), loads.end(), loads.begin(), 0.0)};
    }

    // Construction: each step gives the next job a machine.
    static constexpr std::array features{"load", "job"};
    static constexpr std::array rules{hyper::rule{"idlest", "(sub 0 load)"}, hyper::rule{"busiest", "load"}};

    void list(hyper::solution const& plan, hyper::choices& next) const {
        if (plan.size() == jobs.size()) return;
        for (int machine = 0; machine < count; ++machine) next.add(machine);
        auto const loads = loads_of(plan);
        next.describe([&](int machine) { return loads[machine]; }, [&](int) { return jobs[plan.size()]; });
    }
    static void take(hyper::solution& plan, int machine) { plan.push_back(machine); }

    // Perturbation: a move says what it would change, and is made if that is accepted.
    struct loaded : hyper::solution {
        std::vector<double> loads;
    };
    loaded begin_moving(hyper::solution const& plan) const { return {plan, loads_of(plan)}; }

    static bool shifts(loaded& plan, int from, int to, double amount, hyper::attempt& move) {
        if (from == to || !move.accepts(2 * amount * (plan.loads[to] - plan.loads[from] + amount)))
            return false;
        plan.loads[from] -= amount;
        plan.loads[to] += amount;
        return true;
    }
    void send(loaded& plan, hyper::attempt& move) const {
        auto const job = move.random.below(jobs.size());
        auto const to = static_cast<int>(move.random.below(count));
        if (shifts(plan, plan[job], to, jobs[job], move)) plan[job] = to;
    }
    void swap(loaded& plan, hyper::attempt& move) const {
        auto const a = move.random.below(jobs.size()), b = move.random.below(jobs.size());
        if (shifts(plan, plan[a], plan[b], jobs[a] - jobs[b], move)) std::swap(plan[a], plan[b]);
    }
    static constexpr std::array moves{hyper::move{"send", &machines::send},
                                      hyper::move{"swap", &machines::swap}};
};

int main() {
    hyper::instance const small("small", machines{3, {8, 7, 6, 5, 4, 9, 3}});
    hyper::instance const large("large", machines{4, {12, 7, 31, 5, 18, 9, 22, 14, 3, 27, 16, 11, 25}});
    hyper::solver solver(hyper::single_point{}, {.evaluations = 100'000}, hyper::single_point::automatic());
    for (auto const& job :
         {small, large}) { // the large one starts with the weights that the small one taught
        auto const found = solver.solve(job);
        std::cout << found.name << ": " << found.cost << ", by " << found.heuristic << '\n';
    }
}
