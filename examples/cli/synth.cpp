#include "sequence.hpp"
#include "tasks.hpp"

#include <graft/io/push_json.hpp>
#include <graft/push/presets.hpp>
#include <graft/transfer/archive_file.hpp>

#include <fstream>
#include <iostream>

using namespace graft;

namespace {

bool same_file(std::string const& a, std::string const& b) {
    std::error_code ignored;
    return !a.empty() && !b.empty() &&
           (std::filesystem::equivalent(a, b, ignored) ||
            std::filesystem::weakly_canonical(a, ignored) == std::filesystem::weakly_canonical(b, ignored));
}

void check_log_is_no_input(cli::synth_options const& options) {
    auto const is_log = [&](std::string const& file) { return same_file(file, options.log); };
    require(!is_log(options.archive) && std::ranges::none_of(options.tasks.names, is_log) &&
                std::ranges::none_of(options.tasks.tests, is_log),
            "--log: that file is also an input, and would be overwritten");
}

/// Reads the archive, and finds out now, not after the search, whether it can be written.
transfer::archive open_archive(cli::synth_options const& options) {
    transfer::archive pieces;
    auto const check = [](transfer::piece const& next) {
        push::parse_genome(*cli::full_language(), next.text);
    };
    if (std::error_code ignored;
        options.read_only_archive || std::filesystem::exists(options.archive, ignored))
        pieces = transfer::load_archive(options.archive, check);
    if (!options.read_only_archive) transfer::add_to_archive(options.archive, {});
    return pieces;
}

/// Running a command again must not fill the archive with copies.
void drop_repeats(transfer::archive& pieces, std::size_t known) {
    auto const fresh = pieces.begin() + static_cast<std::ptrdiff_t>(known);
    auto const is_known = [&](transfer::piece const& next) {
        return std::find(pieces.begin(), fresh, next) != fresh;
    };
    pieces.erase(std::remove_if(fresh, pieces.end(), is_known), pieces.end());
}

} // namespace

void cli::synth(synth_options const& options) {
    auto how = options.thesis ? push::thesis::method : push::method{};
    how.machine = options.machine;
    how.simd = options.simd;
    how.simplification_steps = options.simplify;
    sequence solver(options.thesis ? push::thesis::settings(options.search) : options.search, how,
                    options.transfer.value_or(options.thesis ? "adaptive" : "genes"), options.transfer_rate);

    std::vector<push::synthesis_task<>> tasks;
    std::string notes;
    for (auto const& [task, note] : load_tasks(options.tasks, options.search.seed)) {
        tasks.push_back(solver.prepare(task));
        if (!note.empty()) notes += note + '\n';
    }
    check_log_is_no_input(options);
    if (!options.archive.empty()) solver.pieces() = open_archive(options);
    std::ofstream log;
    auto const check_log = [&] {
        if (!options.log.empty() && !log.flush()) throw bad_input(options.log + ": cannot be written");
    };
    if (!options.log.empty()) {
        log.open(options.log);
        solver.log.emplace(log);
    }
    check_log();
    std::cerr << notes;

    auto reports = io::json::array();
    for (auto const& task : tasks) {
        auto const known = solver.pieces().size();
        auto const found = solver.solve(task);
        drop_repeats(solver.pieces(), known);
        reports.push_back(io::to_json(found));
        (options.json ? std::cerr : std::cout)
            << found.task << ": " << summary(found) << "\n  " << found.best << '\n'
            << std::flush;
        if (!options.archive.empty() && !options.read_only_archive)
            transfer::add_to_archive(options.archive, std::span(solver.pieces()).subspan(known));
        check_log();
    }
    io::json const timing{{"cpu_seconds", cpu_seconds()}, {"evaluation_cpu_seconds", solver.timer.seconds()}};
    if (options.json)
        std::cout << io::json{{"tasks", reports}, {"timing", timing}}.dump(-1, ' ', false,
                                                                           io::json::error_handler_t::replace)
                  << '\n';
}
