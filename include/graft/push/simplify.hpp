#pragma once

#include <graft/core/random.hpp>

#include <algorithm>

namespace graft::push {

/// Tries `steps` times to delete one to three random genes, never all. `accepts(shorter)` decides which
/// stand.
template <class Genome>
void simplify(Genome& genes, std::size_t steps, rng& random, auto&& accepts) {
    Genome shorter;
    for (; steps > 0 && genes.size() > 1; --steps) {
        shorter = genes;
        for (auto count = std::min(1 + random.below(3), genes.size() - 1); count > 0; --count)
            shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(random.below(shorter.size())));
        if (accepts(shorter)) genes.swap(shorter);
    }
}

} // namespace graft::push
