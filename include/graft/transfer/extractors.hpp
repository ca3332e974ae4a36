#pragma once

#include <graft/core/error.hpp>
#include <graft/core/transfer_hooks.hpp>

/// What to keep of a task. An extractor calls `keep(genome, position)` for each piece.
namespace graft::transfer {

struct best_solution {
    void operator()(auto const& task, auto const& keep) const { keep(task.best, 0); }
};

struct last_population {
    void operator()(auto const& task, auto const& keep) const {
        for (auto const& genome : task.survivors.genomes) keep(genome, 0);
    }
};

/// Where even partitioning puts the genes that are left over.
enum class remainder : std::uint8_t {
    spread, ///< as in the text of He's thesis: 13 genes in 5 parts are 3, 3, 3, 2, 2
    last    ///< as in its code: 2, 2, 2, 2, 5
};

/// Even partitioning: cuts the best genome, a sequence, into parts. A shorter one gives a part per gene.
struct even_parts {
    std::size_t parts = 5;
    remainder rest = remainder::spread;

    template <class Space>
    void operator()(harvesting<Space> const& task, auto const& keep) const {
        require(parts > 0, "even partitioning: needs at least one part");
        auto const length = task.best.size();
        auto const count = std::min(parts, length);
        for (std::size_t i = 0, first = 0; i < count; ++i) {
            auto size = length / count + (rest == remainder::spread && i < length % count ? 1 : 0);
            if (i + 1 == count) size = length - first;
            auto const begin = task.best.begin() + static_cast<std::ptrdiff_t>(first);
            keep(typename Space::genome(begin, begin + static_cast<std::ptrdiff_t>(size)), first);
            first += size;
        }
    }
};

/// Applies an extractor to solved tasks only.
template <class Extractor>
struct if_solved {
    Extractor extract;

    void operator()(auto const& task, auto const& keep) const {
        if (task.solved) extract(task, keep);
    }
};

template <class Extractor>
if_solved(Extractor) -> if_solved<Extractor>;

} // namespace graft::transfer
