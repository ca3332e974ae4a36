#pragma once

#include <graft/problems/many_sources.hpp>
#include <graft/study/real_rows.hpp>
#include <graft/transfer/archive_file.hpp>

namespace graft::study {
namespace detail {

/// What the rows of one solver share.
struct source_bench {
    std::string name;
    real::algorithm (*make)(settings const&);
    problems::many_sources shape;
    std::uint64_t budget; ///< of a source, and of the control
    run_options options;

    static constexpr std::size_t trials = 2 * problems::many_sources::families.size();

    /// Each function with similar sources, then each without.
    problems::many_sources sequence(std::size_t trial, std::uint64_t seed) const {
        auto const& families = problems::many_sources::families;
        auto made = shape;
        made.target_function = families[trial % families.size()].name;
        made.similar_share = trial < families.size() ? shape.similar_share : 0;
        made.seed = seed;
        return made;
    }

    /// What a search without transfer finds in its budget. It is the same type of solver as all rows'.
    result<real::point> alone(real::any_task const& job, std::uint64_t seed) const {
        auto solver = real::make_solver(make({.population = 50, .evaluations = budget, .seed = seed}),
                                        real_transfer(real::nearest_sources(0)));
        return solver.solve(job);
    }

    /// The target is solved at the error that the control ends with.
    real::any_task target(std::size_t trial, std::uint64_t seed) const {
        auto const tasks = sequence(trial, seed);
        auto job = tasks.target();
        job.name += tasks.similar_share > 0 ? ", some similar" : ", none similar";
        job.problem.target = alone(job, seed).error;
        return job;
    }

    /// Each source is solved once, and its best point is kept in the study's folder.
    std::vector<transfer::piece> solved_sources(std::size_t trial, std::uint64_t seed) const {
        auto const tasks = sequence(trial, seed);
        auto const file =
            file_for(options, name + " sources " + sizes_of(tasks), '-' + number_text(seed) + ".txt");
        file_lock const one_solves(file.string() + ".work");
        auto known = exists(file) ? transfer::load_archive(file) : std::vector<transfer::piece>();
        if (known.size() == tasks.sources) return known;
        transfer::archive kept;
        for (std::size_t i = 0; i < tasks.sources; ++i) {
            if (options.saving.interrupt && *options.saving.interrupt) throw interrupted("interrupted");
            auto const job = tasks.source(i);
            kept.add({real::box::print(alone(job, subkey(seed, i)).best), job.name, job.space.signature()});
        }
        transfer::save_archive(file, kept);
        return {kept.begin(), kept.end()};
    }

private:
    std::string sizes_of(problems::many_sources const& tasks) const {
        return real::box::print({static_cast<double>(tasks.sources), tasks.similar_share, tasks.similarity,
                                 static_cast<double>(tasks.variables), static_cast<double>(budget)});
    }
};

} // namespace detail

/// Seven targets, each after many solved sources, of which a few or none are similar.
inline plan many_sources(scale const& size, run_options const& options, problems::many_sources shape = {}) {
    if (size.quick) shape.sources = 50;
    std::uint64_t const budget = size.quick ? 500 : 5000;
    auto whole = size.empty_plan(
        "many-sources",
        number_text(shape.sources) + " source tasks of " + number_text(shape.variables) +
            " variables were each solved with " + number_text(budget) +
            " evaluations at population 50. A run succeeds when it reaches the error that the same solver "
            "without transfer has after as many, and may spend four times that. 'Other seed' is that solver "
            "again: it shows what chance alone does to the cost.",
        20);
    auto const add = [&](std::string const& solver, real::algorithm (*make)(settings const&)) {
        detail::source_bench const bench{solver, make, shape, budget, options};
        auto const row_of = [&](std::string const& name, std::optional<real_transfer> const& policy,
                                std::uint64_t offset = 0) {
            auto const trial = [=](std::size_t number, std::uint64_t seed) {
                real_trial made{make({.population = 50, .evaluations = 4 * budget, .seed = seed + offset}),
                                {bench.target(number, seed)}};
                if (policy) (made.policy = *policy).pieces().merge(bench.solved_sources(number, seed));
                return made;
            };
            add_real_row(whole, name.empty() ? row{solver} : row{solver + ", " + name, {solver}},
                         detail::source_bench::trials, trial,
                         {.archive_cost = policy ? shape.sources * budget : 0});
        };
        row_of("", {});
        row_of("other seed", {}, 1'000'000);
        row_of("nearest sources", real_transfer(real::nearest_sources()));
        row_of("adaptive archive", real_transfer(real::adaptive_archive()));
        row_of("naive", real_transfer(real::naive()));
    };
    add("CMA-ES", [](settings const& s) -> real::algorithm { return real::make_cmaes(s); });
    add("SHADE", [](settings const& s) -> real::algorithm { return real::make_shade(s); });
    return whole;
}

} // namespace graft::study
