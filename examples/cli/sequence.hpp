#pragma once

#include "commands.hpp"

#include <graft/core/observers.hpp>
#include <graft/push/synthesis_task.hpp>
#include <graft/transfer/archive.hpp>

namespace cli {

/// A PushGP solver whose transfer policy is chosen by name, with the program's observers attached.
class sequence {
public:
    sequence(graft::settings const& search, graft::push::method const& how, std::string const& transfer,
             std::optional<double> rate = {});
    sequence(sequence const&) = delete;
    sequence& operator=(sequence const&) = delete;
    ~sequence();

    /// Refuses a task that is impossible, or too big for the budget.
    graft::push::synthesis_task<> prepare(graft::push::specification const& task);
    graft::push::solution solve(graft::push::synthesis_task<> const& task);
    graft::transfer::archive& pieces();

    std::optional<graft::csv_log> log;
    graft::evaluation_timer timer;

private:
    struct engine;
    std::unique_ptr<engine> engine_;
};

/// Such as "solved; 998 of 1000 unseen cases right; 1.25M executions".
std::string summary(graft::push::solution const& found);
std::string millions(std::uint64_t count);

} // namespace cli
