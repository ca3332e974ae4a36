#pragma once

#include <graft/core/transfer_hooks.hpp>

namespace graft::transfer {

/// Begins every task with these genomes, as many as fit into the given share of the first population.
template <class Genome>
struct starting_from {
    std::vector<Genome> genomes;
    double share = 0.5;

    template <space Space>
    void seed(seeding<Space>& job) const {
        require(share >= 0 && share <= 1, "share: must be between 0 and 1");
        auto const room =
            static_cast<std::size_t>(std::ceil(share * static_cast<double>(job.genomes.size())));
        std::copy_n(genomes.begin(), std::min(room, genomes.size()), job.genomes.begin());
    }

    static std::tuple<> state() { return {}; }
};

} // namespace graft::transfer
