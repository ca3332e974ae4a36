#pragma once

#include "../commands.hpp"

#include <graft/push/specification.hpp>

namespace cli {

struct loaded_task {
    std::function<graft::push::specification(std::uint64_t seed)> make;
    std::string note; ///< what the user should know of how the file was read
};

/// The tasks that the command line names, read or generated, with its overrides applied.
std::vector<loaded_task> load_tasks(task_options const& options);
/// Gives each task its share of `--test`, `--types` and `--escapes`.
std::vector<task_source> sources_of(task_options const& options);
bool is_builtin(std::string const& name);

} // namespace cli
