#pragma once

#include <graft/core/solver.hpp>
#include <graft/hyper/problem.hpp>

namespace graft::hyper {

/// A hyper-heuristic: how instances become a task, and the policies that solve it.
template <class M>
concept method = requires(M const& m, std::string name, std::vector<instance> all) {
    { M::population } -> std::convertible_to<std::size_t>;
    m.task_of(name, all);
    m.proposer();
    { m.survival() } -> survival;
};

/// A solution, scored from scratch.
struct answer {
    std::string name;
    solution values;
    double cost = 0, violations = 0;
    bool feasible = false;
    std::string heuristic{}; ///< the string, rule or weights that found it
    effort spent{};

    static answer of(instance const& job, solution values) {
        auto const worth = job.score_of(values);
        return {job.name, std::move(values), job.plain(worth.cost), worth.violations, worth.feasible()};
    }
};

/// The answer for instance `index` of a task. Without a generation, it is that of the domain's first rule.
template <class Task>
answer answer_of(Task const& job, result<typename Task::genome> const& found, std::size_t index = 0) {
    auto const& one = job.problem.instances.at(index);
    if (found.spent.generations == 0) return answer::of(one, one.start().values);
    auto made = answer::of(one, job.problem.solution_of(found.best, index));
    made.heuristic = job.space.print(found.best);
    made.spent = found.spent;
    return made;
}

template <method Method, class Transfer = transfer::none>
class solver {
public:
    explicit solver(Method const& how, settings const& given = {}, Transfer transfer = {})
        : how_(how), engine_(with_population(given), how.proposer(), how.survival(), std::move(transfer)) {}

    /// `watchers` are observers and stop rules, after a checkpoint if there is one.
    answer solve(instance const& one, auto&&... watchers) {
        auto const job = task(one);
        return answer_of(job, engine_.solve(job, watchers...));
    }

    /// Finds one heuristic for all these instances, and returns it as text.
    std::string train(std::string name, std::vector<instance> all, auto&&... watchers) {
        auto const job = task(std::move(name), std::move(all));
        return answer_of(job, engine_.solve(job, watchers...)).heuristic;
    }

    auto task(instance const& one) const { return how_.task_of(one.name, {one}); }
    auto task(std::string name, std::vector<instance> all) const {
        return how_.task_of(std::move(name), std::move(all));
    }
    auto& engine() { return engine_; }
    Transfer& transfer() { return engine_.transfer(); }

private:
    static settings with_population(settings given) {
        given.population = given.population.value_or(Method::population);
        return given;
    }

    Method how_;
    graft::solver<decltype(how_.proposer()), decltype(how_.survival()), Transfer> engine_;
};

} // namespace graft::hyper
