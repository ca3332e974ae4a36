#include "sequence.hpp"
#include "tasks.hpp"

#include <graft/io/push_json.hpp>

#include <graft/transfer/archive_file.hpp>

#include <iostream>

using namespace graft;

namespace {

bool same_file(std::string const& a, std::string const& b) {
    if (a.empty() || b.empty()) return false;
    std::error_code ignored;
    auto const resolved = [&](std::string const& file) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(file), ignored);
    };
    return std::filesystem::equivalent(a, b, ignored) || resolved(a) == resolved(b);
}

void check_outputs_are_distinct(cli::synth_options const& options) {
    auto files = options.tasks.names;
    std::erase_if(files, cli::is_builtin);
    files.insert(files.end(), options.tasks.tests.begin(), options.tasks.tests.end());
    files.push_back(options.archive);
    for (auto const& [flag, output] :
         {std::pair("--checkpoint", options.checkpoint), {"--log", options.log}}) {
        for (auto const& file : files)
            if (same_file(file, output))
                throw bad_input(std::string(flag) + ": that file is also an input, and would be overwritten");
        files.push_back(output);
    }
}

/// Reads the archive, and finds out now, not after the search, whether it can be written.
std::vector<transfer::piece> open_archive(cli::synth_options const& options) {
    if (options.read_only_archive) return cli::read_archive(options.archive);
    file_lock const lock(options.archive);
    auto pieces = cli::read_archive(options.archive);
    write_atomically(options.archive, read_file(options.archive)); // its folder must be writable too
    return pieces;
}

} // namespace

void cli::synth(synth_options const& options) {
    sequence solver(options);
    std::vector<sequence::task> tasks;
    std::string notes;
    for (auto const& [make, note] : load_tasks(options.tasks)) {
        tasks.push_back(solver.prepare(make(options.search.seed)));
        if (!note.empty()) notes += note + '\n';
    }
    check_outputs_are_distinct(options);
    if (!options.checkpoint.empty())
        solver.saved.emplace(options.checkpoint,
                             checkpoint_options{.every = options.checkpoint_every,
                                                .label = options.solver_flags + options.transfer_flags,
                                                .interrupt = interrupt_flag()});
    if (!options.archive.empty()) solver.pieces().merge(open_archive(options));
    solver.log = log_file(options.log);
    std::cerr << notes;

    auto reports = io::json::array();
    auto const publish = [&](std::vector<push::solution> const& solutions) {
        for (auto const& found : solutions) {
            reports.push_back(io::to_json(found));
            (options.json ? std::cerr : std::cout)
                << found.task << ": " << summary(found) << "\n  " << found.best << '\n'
                << std::flush;
        }
        if (!options.archive.empty() && !options.read_only_archive)
            transfer::add_to_archive(options.archive, solver.pieces());
    };
    if (options.side_by_side)
        publish(solver.solve_side_by_side(tasks));
    else
        for (auto const& task : tasks) publish({solver.solve(task)});

    io::json const timing{{"cpu_seconds", cpu_seconds()}, {"evaluation_cpu_seconds", solver.timer.seconds()}};
    if (options.json)
        std::cout << io::json{{"tasks", reports}, {"timing", timing}}.dump(-1, ' ', false,
                                                                           io::json::error_handler_t::replace)
                  << '\n';
}
