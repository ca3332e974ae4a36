#pragma once

// The files that every command that searches reads and writes.

#include "commands.hpp"

#include <graft/core/checkpoint.hpp>
#include <graft/transfer/archive.hpp>

#include <nlohmann/json.hpp>

namespace cli {

/// A flag, and the file that it names.
using output_file = std::pair<std::string, std::string>;

/// Refuses a log, a checkpoint or one of `outputs` that would overwrite an input, the archive or each other.
void check_outputs_are_distinct(search_options const& options, std::vector<std::string> inputs,
                                std::vector<output_file> outputs = {});

/// Each task's file, or an empty name: a flag is given once for each task, or once, for the last.
std::vector<std::string> files_by_task(std::string const& flag, std::vector<std::string> files,
                                       std::size_t tasks);

std::optional<graft::checkpoint> open_checkpoint(search_options const& options);

/// Reads the archive, if there is one, and finds out now, not after the search, whether it can be written.
std::vector<graft::transfer::piece>
open_archive(search_options const& options, std::vector<graft::transfer::piece> (*read)(std::string const&));
void update_archive(search_options const& options, graft::transfer::archive const& pieces);

/// The process's CPU time is added to `timing`.
void print_json(nlohmann::ordered_json const& tasks, nlohmann::ordered_json timing = {});

} // namespace cli
