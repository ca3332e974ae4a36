#include "sequence.hpp"

#include <graft/core/task_group.hpp>
#include <graft/push.hpp>

#include <iomanip>
#include <iostream>
#include <sstream>

using namespace graft;

settings cli::settings_for(synth_options const& options) {
    return options.thesis ? push::thesis::settings(options.search) : options.search;
}

push::method cli::method_for(synth_options const& options) {
    auto how = options.thesis ? push::thesis::method : push::method{};
    how.machine = options.machine;
    how.simd = options.simd;
    how.simplification_steps = options.simplify;
    return how;
}

std::string cli::transfer_name(synth_options const& options) {
    return options.transfer.value_or(options.thesis ? "adaptive" : "auto");
}

cli::any_transfer cli::transfer_for(synth_options const& options) {
    using namespace transfer;
    auto const name = transfer_name(options);
    auto const rate = options.transfer_rate;
    if (name == "auto") {
        require(!rate, "--transfer-rate: the transfer 'auto' learns its own rate");
        return any_transfer(push::automatic());
    }
    if (name == "genes") return any_transfer(push::gene_archive(rate.value_or(1)));
    if (name == "adaptive") return any_transfer(push::thesis::adaptive_archive(rate.value_or(0.1)));
    if (name == "uniform") return any_transfer(push::thesis::uniform_archive(rate.value_or(0.1)));
    if (name == "naive") return any_transfer(naive<push::genome>(rate.value_or(0.1)));
    if (name == "mfmp") return any_transfer(multi_population<push::genome>(rate.value_or(0.5)));
    if (name == "none") return any_transfer(keep_only<push::genome>());
    throw bad_input("--transfer: '" + name + "' is none of auto|genes|adaptive|uniform|naive|mfmp|none");
}

std::vector<transfer::piece> cli::read_archive(std::string const& path) {
    return transfer::load_archive(path, [](transfer::piece const& next) {
        push::parse_genome(*full_language(), next.text);
        std::istringstream words(next.signature);
        for (std::string word; words >> word;)
            if (word != "->" && !full_language()->find_stack(word))
                throw bad_input("its signature has '" + word +
                                "', which is no type; write it like 'int str -> stdout'");
    });
}

struct cli::sequence::engine {
    push::solver<any_transfer> solver;
    progress_bar bar{cli::progress_stream()};
};

cli::sequence::sequence(synth_options const& options)
    : engine_(
          new engine{{full_language(), settings_for(options), transfer_for(options), method_for(options)}}) {}

cli::sequence::~sequence() = default;

cli::sequence::task cli::sequence::prepare(push::specification const& given) {
    auto job = engine_->solver.task(given);
    engine_->solver.engine().start(job, engine_->bar, timer, log); // checks the budget, and is dropped
    return job;
}

push::solution cli::sequence::solve(task const& job) {
    auto& solver = engine_->solver.engine();
    return job.report(saved ? solver.solve(job, *saved, engine_->bar, timer, log)
                            : solver.solve(job, engine_->bar, timer, log));
}

std::vector<push::solution> cli::sequence::solve_side_by_side(std::vector<task> const& jobs) {
    auto group = side_by_side<push::plushy_space>(engine_->solver.engine());
    for (auto const& job : jobs) group.add(job, engine_->bar, timer, log);
    std::vector<push::solution> solutions;
    std::ranges::transform(jobs, saved ? group.solve(*saved) : group.solve(), std::back_inserter(solutions),
                           &task::report);
    return solutions;
}

transfer::archive& cli::sequence::pieces() { return engine_->solver.transfer().pieces(); }

std::string cli::millions(std::uint64_t count) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(2) << static_cast<double>(count) / 1e6 << 'M';
    return text.str();
}

std::string cli::summary(push::solution const& found) {
    auto text = found.solved ? "solved" : "not solved (error " + number_text(found.error) + ")";
    text += " in " + millions(found.spent.executions) + " executions";
    if (found.test_cases > 0)
        text += "; " + number_text(found.test_cases - found.test_failures) + " of " +
                number_text(found.test_cases) + " unseen cases right";
    return text;
}
