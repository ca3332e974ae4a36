#pragma once

#include <graft/core/pareto.hpp>
#include <graft/core/settings.hpp>

namespace graft::detail {

/// Collects a run's non-dominated set. Sifting waits until the candidates have doubled, so that each costs
/// little however large the set grows.
template <class Genome>
class front_keeper {
public:
    explicit front_keeper(settings const& given) : source_(*given.front) {}

    /// `genome(row)` gives the genome that a row of `errors` belongs to.
    void consider(scores const& errors, auto const& genome) {
        if (source_ != front_of::all_evaluated) return;
        for (std::size_t row = 0; row < errors.size(); ++row) candidates_.add(genome(row), errors, row);
        if (candidates_.size() < 2 * sifted_ + 512) return;
        keep_non_dominated(candidates_);
        sifted_ = candidates_.size();
    }

    population<Genome> front(population<Genome> const& survivors) const {
        auto members = source_ == front_of::survivors ? survivors : candidates_;
        keep_non_dominated(members);
        return members;
    }

    auto state() { return std::tie(candidates_, sifted_); }

private:
    front_of source_;
    population<Genome> candidates_;
    std::size_t sifted_ = 0;
};

} // namespace graft::detail
