#pragma once

#include <graft/core/events.hpp>

#include <bit>
#include <map>

/// What a study measured. Reports are made from this alone.
namespace graft::study {

/// The best total error so far, after the search has cost so much.
struct curve_point {
    std::uint64_t cost = 0;
    double error = 0;

    auto state() { return std::tie(cost, error); }
};

/// Use over time is counted in periods that double: generation 2, then 3 to 4, 5 to 8, and so on.
inline std::size_t period_of(std::uint64_t generation) {
    return generation < 2 ? 0 : static_cast<std::size_t>(std::bit_width(generation - 1)) - 1;
}

/// How many children one piece of the archive went into.
struct piece_use {
    std::string text;
    std::string source;
    std::vector<std::uint64_t> by_period; ///< ends with the last period in which it was used

    auto state() { return std::tie(text, source, by_period); }
};

/// What the pieces of one source task did for a run.
struct source_use {
    std::uint64_t children = 0;
    std::uint64_t leaders = 0; ///< those of them that led their generation

    auto state() { return std::tie(children, leaders); }
};

/// One method on one task with one seed.
struct record {
    std::string method;
    std::string task;
    std::uint64_t stage = 0; ///< the task's place in the method's sequence, from 0
    std::uint64_t seed = 0;

    bool solved = false;                        ///< on the training cases
    std::optional<std::uint64_t> test_failures; ///< if the task has test cases
    double error = 0;                           ///< of the best genome, on the training cases
    std::string best;                           ///< that genome, as text
    effort spent{};                             ///< by the search
    std::uint64_t found_at = 0;                 ///< the generation of the best
    std::uint64_t refinement_executions = 0;
    /// If the problem names one, cost is its work in this unit; otherwise, executions.
    std::string work_unit;
    /// The cost of the earlier stages that this run could learn from: its own sequence's, or under pooling
    /// that of all runs. It is 0 for a method without transfer.
    std::uint64_t source_cost = 0;
    double cpu_seconds = 0; ///< the one figure that differs between repeats

    std::vector<curve_point> curve;                ///< the first generation, and each that improved
    std::vector<std::uint64_t> children_by_period; ///< all children, with transfer or without
    std::vector<piece_use> pieces;                 ///< past the 40 most used, one entry for each source
    std::map<std::string, source_use> sources;     ///< by the name of the source task

    std::vector<std::vector<double>> front;               ///< the objectives of each non-dominated genome
    std::vector<std::string> front_genomes;               ///< those genomes, as text
    std::vector<std::string> objective_names;             ///< if the problem has them
    std::vector<std::pair<std::string, double>> measures; ///< the problem's own; lower is better

    /// Right on every training case and every test case.
    bool success() const { return solved && test_failures.value_or(0) == 0; }
    /// What the run cost, refinement included.
    std::uint64_t cost() const { return cost_of(spent) + (work_unit.empty() ? refinement_executions : 0); }
    std::uint64_t cost_of(effort const& search) const {
        return work_unit.empty() ? search.executions : search.work;
    }
    std::string unit() const { return work_unit.empty() ? "executions" : work_unit; }

    auto state() {
        return std::tie(method, task, stage, seed, solved, test_failures, error, best, spent, found_at,
                        refinement_executions, work_unit, source_cost, cpu_seconds, curve, children_by_period,
                        pieces, sources, front, front_genomes, objective_names, measures);
    }
};

/// What each run of a stage inherits.
enum class pooling : std::uint8_t {
    none,     ///< what its own seed's earlier runs learned, so that sequences are independent
    training, ///< what the best run of the stage before learned: the lowest error, then the shortest genome
    test      ///< the same, but success on the test cases comes first, as in He's thesis
};

/// A row of the study's tables.
struct row {
    std::string method;
    std::vector<std::string> controls{}; ///< the methods that it is tested against, task by task
    bool pooled = false; ///< its runs of a stage shared what they inherited, so they are not independent
    /// Successes that a paper reports for this method, by task, out of `published_runs`.
    std::map<std::string, std::uint64_t> published{};
    std::uint64_t published_runs = 0;
    std::map<std::string, double> best_known{}; ///< errors by task, for SDD
};

struct results {
    std::string name;
    std::string description; ///< a sentence or two for the report
    std::vector<row> rows;
    std::vector<record> runs; ///< by row, then stage, then seed. Rows may have different tasks and orders
};

} // namespace graft::study
