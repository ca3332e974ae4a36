#pragma once

#include <graft/push/solver.hpp>

namespace graft::push {

/// The populations of one run of PushGP, in the given generations, which count from 1.
/// The run goes on after it has solved its task. To restrict its instructions, set
/// `specification::instructions`.
inline std::vector<std::vector<genome>> record_populations(std::shared_ptr<language const> const& lang,
                                                           specification const& task, settings given,
                                                           std::vector<std::uint64_t> const& generations,
                                                           method const& how = {}) {
    require(!generations.empty() && std::ranges::min(generations) > 0, "record: generations count from 1");
    given.stop_when_solved = false;
    auto search = make_solver(lang, given, transfer::none{}, how);
    auto const job = search.task(task);
    auto running = search.engine().start(job);
    std::vector<std::vector<genome>> populations(generations.size());
    for (std::uint64_t now = 1; now <= std::ranges::max(generations); ++now) {
        running.step();
        for (std::size_t i = 0; i < generations.size(); ++i)
            if (generations[i] == now) populations[i] = running.survivors().genomes;
    }
    return populations;
}

} // namespace graft::push
