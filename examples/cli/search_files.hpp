#pragma once

// The files that every command that searches reads and writes.

#include "commands.hpp"

#include <graft/core/checkpoint.hpp>
#include <graft/core/log_file.hpp>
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

/// The terminal, if stderr is one; else a stream that drops everything.
std::ostream& progress_stream();

/// The checkpoint, the log and the progress bar of a sequence of tasks. Ctrl-C ends a search, or saves it.
class sequence_runner {
public:
    explicit sequence_runner(search_options const& options)
        : saved_(open_checkpoint(options)), log_(options.log) {}

    auto solve(auto& engine, auto const& task) {
        return saved_ ? engine.solve(task, *saved_, bar_, log_, stop_)
                      : engine.solve(task, bar_, log_, stop_);
    }
    /// Refuses a budget that is too small for a task.
    static void check(auto& engine, auto const& task) {
        sequence_runner idle({});
        engine.start(task, idle.bar_, idle.log_, idle.stop_);
    }

    bool is_interrupted() const { return stop_({}); }

private:
    struct stop_rule {
        std::atomic<bool> const* flag; ///< null with a checkpoint, which stops by itself

        bool operator()(graft::progress const& /*now*/) const { return flag != nullptr && *flag; }
    };

    std::optional<graft::checkpoint> saved_;
    graft::progress_bar bar_{progress_stream()};
    graft::log_file log_;
    stop_rule stop_{saved_ ? nullptr : graft::interrupt_flag()};
};

/// Reads the archive, if there is one, and finds out now, not after the search, whether it can be written.
std::vector<graft::transfer::piece>
open_archive(search_options const& options, std::vector<graft::transfer::piece> (*read)(std::string const&));
void update_archive(search_options const& options, graft::transfer::archive const& pieces);

/// The process's CPU time is added to `timing`.
void print_json(nlohmann::ordered_json const& tasks, nlohmann::ordered_json timing = {});

} // namespace cli
