#pragma once

#include <graft/core/executor.hpp>
#include <graft/core/run.hpp>

namespace graft {

/// A bundle of policies. It solves tasks one after another; only its transfer policy remembers the earlier
/// ones.
template <class Proposer, survival Survival, class Transfer = transfer::none, executor Executor = thread_pool>
class solver {
public:
    using proposer_type = Proposer;
    using transfer_type = Transfer;

    solver(settings const& given, Proposer proposer, Survival survival, Transfer transfer = {})
        : settings_(detail::completed(given)), proposer_(std::move(proposer)), survival_(std::move(survival)),
          transfer_(std::move(transfer)), executor_(settings_.threads) {}

    solver(settings const& given, Proposer proposer, Survival survival, Transfer transfer, Executor executor)
        : settings_(detail::completed(given)), proposer_(std::move(proposer)), survival_(std::move(survival)),
          transfer_(std::move(transfer)), executor_(std::move(executor)) {}

    /// Runs a task to its end. `watchers` are observers and stop rules.
    template <class Space, class Problem>
    result<typename Space::genome> solve(task<Space, Problem> const& job, auto&&... watchers) {
        auto running = start(job, watchers...);
        while (!running.done()) running.step();
        return running.finish();
    }

    /// Begins a task, to be stepped by the caller. The solver and the task must outlive the run.
    template <class Space, class Problem, class... Watchers>
    run<solver, task<Space, Problem>, Watchers...> start(task<Space, Problem> const& job,
                                                         Watchers&&... watchers) {
        return {*this, job, std::forward<Watchers>(watchers)...};
    }
    template <class Space, class Problem>
    void start(task<Space, Problem> const&&, auto&&...) = delete;

    Transfer& transfer() { return transfer_; }
    Transfer const& transfer() const { return transfer_; }

private:
    template <class, class, class...>
    friend class run;

    void begin_task() {
        require(!busy_, "a solver runs one task at a time: finish the other run first");
        busy_ = true;
    }
    void abandon_task() { busy_ = false; }
    void end_task() {
        busy_ = false;
        ++tasks_ended_;
    }

    bool keeps_parents() const {
        if constexpr (detail::has_keeps_parents<Survival>)
            return survival_.keeps_parents();
        else
            return true;
    }

    settings settings_;
    Proposer proposer_;
    Survival survival_;
    Transfer transfer_;
    Executor executor_;
    std::uint64_t tasks_ended_ = 0;
    bool busy_ = false;
};

} // namespace graft
