#pragma once

#include <graft/cgp/implant.hpp>
#include <graft/cgp/modules.hpp>
#include <graft/transfer/presets.hpp>

namespace graft::cgp {

/// The mapping between circuits: ports keep their names, for which a piece passes through its text.
struct by_port_name : transfer::if_readable {};

/// graft's default transfer for circuits: an adaptive archive of each task's best circuit and of its modules,
/// which are implanted in a share of the children. Pieces whose children beat their parents get more turns.
inline auto automatic(double rate = 0.1) {
    using namespace transfer;
    return compose<circuit>(all_of(best_solution{}, modules{}),
                            bandit({.decay = 0.999, .explore = 0.5, .test = success::lower_total},
                                   similarity{}, remembered_usefulness{}),
                            implant{}, at_rate(rate), by_port_name{});
}

/// Seeding alone. The children of the first generations are earlier tasks' best circuits, set into random
/// nodes, so the search starts from the one that suits the task best.
inline auto seeded_start(std::uint64_t generations = 16) {
    using namespace transfer;
    return compose<circuit>(
        best_solution{}, uniform_choice{}, as_child{},
        [generations](moment now, rng&) { return now.generation <= generations; }, by_port_name{});
}

} // namespace graft::cgp
