#pragma once

#include <graft/core/observers.hpp>
#include <graft/push/synthesis_task.hpp>

/// Checks and times an interpreter on recorded populations; `record_populations` makes those.
namespace graft::push {

struct throughput {
    std::uint64_t executions = 0;
    std::uint64_t steps = 0; ///< summed over the cases
    double seconds = 0;      ///< of CPU time

    double executions_per_second() const { return static_cast<double>(executions) / seconds; }
    double steps_per_second() const { return static_cast<double>(steps) / seconds; }
};

/// Scores genomes on all training cases as a search does: translation and errors included, and nothing
/// cached.
template <interpreter Interpreter>
class microbench {
public:
    /// `task` must outlive it.
    explicit microbench(synthesis_task<Interpreter> const& task)
        : problem_(task.problem), worker_(problem_.make_scratch()), cases_(first_cases(problem_.cases())),
          errors_(cases_.size()) {}

    /// The steps of all cases; their errors are then in `errors`.
    std::uint64_t score(genome const& genes) {
        evaluation request{cases_, errors_, rng(0)};
        problem_.evaluate(genes, request, worker_);
        return request.work;
    }
    std::vector<double> const& errors() const { return errors_; }

    /// One pass over the genomes.
    throughput time(std::span<genome const> genomes) {
        throughput result{.executions = genomes.size() * cases_.size()};
        auto const began = cpu_seconds();
        for (auto const& genes : genomes) result.steps += score(genes);
        result.seconds = cpu_seconds() - began;
        return result;
    }

    /// The first genome for which the other's steps or errors differ, or null.
    template <interpreter Other>
    genome const* first_disagreement(microbench<Other>& other, std::span<genome const> genomes) {
        for (auto const& genes : genomes)
            if (score(genes) != other.score(genes) || errors() != other.errors()) return &genes;
        return nullptr;
    }

private:
    synthesis_problem<Interpreter> const& problem_;
    typename synthesis_problem<Interpreter>::scratch worker_;
    std::vector<case_id> cases_;
    std::vector<double> errors_;
};

} // namespace graft::push
