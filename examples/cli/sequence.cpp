#include "sequence.hpp"

#include <graft/push.hpp>
#include <graft/transfer/any.hpp>

#include <unistd.h>

#include <iomanip>
#include <iostream>
#include <sstream>

using namespace graft;

namespace {

using any_transfer = transfer::any<push::plushy_space>;

any_transfer transfer_named(std::string const& name, std::optional<double> rate) {
    if (name == "genes") return any_transfer(rate ? push::gene_archive(*rate) : push::gene_archive());
    if (name == "adaptive") return any_transfer(push::thesis::adaptive_archive(rate.value_or(0.1)));
    if (name == "uniform") return any_transfer(push::thesis::uniform_archive(rate.value_or(0.1)));
    if (name == "naive") return any_transfer(transfer::naive<push::genome>(rate.value_or(0.1)));
    if (name == "none")
        return any_transfer(push::gene_archive(0)); // it uses nothing, but can fill an archive
    throw bad_input("--transfer: '" + name + "' is none of genes|adaptive|uniform|naive|none");
}

} // namespace

struct cli::sequence::engine {
    push::solver<any_transfer> solver;
};

cli::sequence::sequence(settings const& search, push::method const& how, std::string const& transfer,
                        std::optional<double> rate)
    : engine_(new engine{{full_language(), search, transfer_named(transfer, rate), how}}) {}

cli::sequence::~sequence() = default;

push::synthesis_task<> cli::sequence::prepare(push::specification const& task) {
    auto job = engine_->solver.task(task);
    engine_->solver.engine().start(job); // checks the budget, and is dropped
    return job;
}

push::solution cli::sequence::solve(push::synthesis_task<> const& task) {
    std::ostream nowhere(nullptr);
    progress_bar bar(isatty(STDERR_FILENO) != 0 ? std::cerr : nowhere);
    auto const write_log = [this](progress const& now) {
        if (log) log->on_generation(now);
    };
    return task.report(engine_->solver.engine().solve(task, bar, timer, write_log));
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
