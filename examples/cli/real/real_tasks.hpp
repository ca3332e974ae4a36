#pragma once

// The tasks of `graft optimise`.

#include "../commands.hpp"

#include <graft/io/history/match.hpp>
#include <graft/real/problem.hpp>

namespace cli {

struct real_task {
    graft::real::any_task job;
    std::optional<graft::io::simulator> outside{};
    std::optional<graft::io::history_match> match{};
    std::vector<graft::io::known_evaluation> imported{}; ///< those in the box, best first
};

/// The task of `--command` has no objectives until the simulator has counted them.
std::vector<real_task> load_real_tasks(optimise_options const& options);

/// Gives a problem whose objectives are counted its `--target` and `--weights`.
void apply_goal(optimise_options const& options, graft::real::any_problem& problem);

/// Those that lie in the box, best first.
std::vector<graft::io::known_evaluation> best_first_within(graft::real::box const& space,
                                                           std::vector<graft::io::known_evaluation> all);

/// The twin experiment on SPE1's deck, a user's case, or without a file the built-in model.
graft::io::history_match load_history_match(std::filesystem::path const& file);

} // namespace cli
