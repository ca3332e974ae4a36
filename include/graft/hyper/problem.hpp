#pragma once

#include <graft/hyper/instance.hpp>

namespace graft::hyper {

/// What the problems of all hyper-heuristics share: each instance is a case.
struct on_instances {
    std::vector<instance> instances;

    std::size_t cases() const { return instances.size(); }
    bool solved(std::span<double const> errors) const {
        return std::ranges::equal(instances, errors, &instance::is_met_by);
    }
    std::uint64_t fingerprint() const {
        std::uint64_t sum = 0;
        for (auto const& one : instances) sum = subkey(sum, one.fingerprint());
        return sum;
    }
};

/// Scores a heuristic by what it builds. `Heuristic::plan(genome, builder&)` readies the builder for it.
template <class Heuristic>
struct construction : on_instances {
    builder make_scratch() const { return instances.front().rule_builder(); }

    void evaluate(auto const& genome, evaluation& request, builder& with) const {
        auto const plan = Heuristic::plan(genome, with);
        for (std::size_t i = 0; i < request.cases.size(); ++i) {
            auto const& job = instances[request.cases[i]];
            request.errors[i] = job.score_of(job.build(with, plan)).error();
        }
    }

    solution solution_of(auto const& genome, std::size_t index) const {
        auto with = make_scratch();
        return instances.at(index).build(with, Heuristic::plan(genome, with));
    }

    static std::uint64_t usual_evaluations() { return 5000; }
};

/// Scores a genome by its member `best`, the solution that it has found.
struct perturbation : on_instances {
    static void evaluate(auto const& genome, evaluation& request) {
        request.errors[0] = genome.best.worth.error();
    }
    static solution solution_of(auto const& genome, std::size_t /*index*/) { return genome.best.values; }

    std::uint64_t usual_evaluations() const {
        return std::clamp<std::uint64_t>(200'000 * instances.front().steps(), 5'000'000, 200'000'000);
    }
};

namespace detail {

inline instance const& first_of_one_kind(std::span<instance const> all) {
    require(!all.empty(), "a task needs an instance");
    for (auto const& one : all)
        require(std::ranges::equal(one.features(), all[0].features()) &&
                    std::ranges::equal(one.rules(), all[0].rules()),
                "the instances of a task must have the same features and rules");
    return all[0];
}

inline instance const& only_one_with_moves(std::span<instance const> all) {
    require(all.size() == 1, "a method that perturbs solves one instance at a time");
    if (all[0].moves().empty())
        throw bad_input(all[0].name + ": it has no moves, and needs a method that constructs");
    return all[0];
}

} // namespace detail
} // namespace graft::hyper
