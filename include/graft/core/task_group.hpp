#pragma once

#include <graft/core/solver.hpp>

#include <memory>
#include <set>

namespace graft {

/// Tasks side by side, each with a population and a copy of the solver's transfer policy. After every
/// generation each copy harvests the other tasks, so it breeds from their previous generation. The solver's
/// own policy harvests each task as it ends.
template <class Solver, space Space>
class task_group {
    using Genome = typename Space::genome;
    using Transfer = typename Solver::transfer_type;

public:
    explicit task_group(Solver& solver) : solver_(solver) { solver_.begin_task(); }
    task_group(task_group const&) = delete;
    task_group& operator=(task_group const&) = delete;
    ~task_group() {
        if (!closed_) solver_.abandon_task();
    }

    /// The task, and any watcher that is not a temporary, must outlive the group.
    template <class Problem, class... Watchers>
    void add(task<Space, Problem> const& job, Watchers&&... watchers) {
        if (!names_.insert(job.name).second)
            throw bad_input(job.name + ": tasks side by side need different names");
        lanes_.push_back(std::make_unique<lane_for<task<Space, Problem>, Watchers...>>(
            solver_.twin(lanes_.size()), job, std::forward<Watchers>(watchers)...));
    }
    template <class Problem>
    void add(task<Space, Problem> const&&, auto&&...) = delete;

    /// The results, in the order of the tasks.
    std::vector<result<Genome>> solve() {
        while (!done()) step();
        return finish();
    }
    std::vector<result<Genome>> solve(checkpoint& saved) { return saved.complete(*this); }

    bool done() const {
        return std::ranges::all_of(lanes_, [](auto const& next) { return next->done(); });
    }

    /// One generation of every task that goes on.
    void step() {
        retire_those_done();
        for (auto const& next : lanes_)
            if (!next->found && !next->stepped) {
                next->step();
                next->stepped = true;
            }
        for (auto const& next : lanes_)
            if (std::exchange(next->stepped, false)) teach_others(*next);
    }

    std::vector<result<Genome>> finish() {
        for (auto const& next : lanes_)
            if (!next->found) retire(*next);
        return close();
    }

    // As on a `run`, but a group that has refused a state is of no further use.

    std::string save() {
        return detail::sealed([&](auto& stream) { transcribe(stream); });
    }
    void load(std::string_view saved) {
        detail::unseal(saved, [&](auto& stream) { transcribe(stream); });
    }
    std::string summary() { return save(); }
    std::vector<result<Genome>> recall(std::string_view saved) {
        load(saved);
        return finish();
    }

private:
    struct lane {
        virtual ~lane() = default;
        virtual bool done() const = 0;
        virtual void step() = 0;
        virtual void finish() = 0;
        virtual void teach(Transfer& policy, bool own) = 0;
        virtual std::string save() = 0;
        virtual void load(std::string_view saved, bool ended) = 0;
        virtual Transfer& transfer() = 0;
        virtual Space const& space() const = 0;

        std::optional<result<Genome>> found;
        bool stepped = false; ///< so that a step in which a problem threw can be tried again
    };

    template <class Task, class... Watchers>
    struct lane_for final : lane {
        using Twin = decltype(std::declval<Solver&>().twin(0));

        lane_for(Twin twin, Task const& given, Watchers&&... watchers)
            : solver(std::move(twin)), job(given), running(solver, job, std::forward<Watchers>(watchers)...) {
        }

        bool done() const override { return running.done(); }
        void step() override { running.step(); }
        void finish() override { this->found = running.finish(); }
        void teach(Transfer& policy, bool own) override { running.teach(policy, own); }
        std::string save() override { return this->found ? running.summary() : running.save(); }
        void load(std::string_view saved, bool ended) override {
            if (ended)
                this->found = running.recall(saved);
            else
                running.load(saved);
        }
        Transfer& transfer() override { return solver.transfer(); }
        Space const& space() const override { return job.space; }

        Twin solver;
        Task const& job;
        run<Twin, Task, Watchers...> running;
    };

    void retire_those_done() {
        for (auto const& next : lanes_)
            if (!next->found && !next->stepped && next->done()) retire(*next);
    }

    void retire(lane& ended) {
        ended.finish();
        ended.teach(solver_.transfer(), true);
        teach_others(ended);
    }

    void teach_others(lane& teacher) {
        for (auto const& other : lanes_)
            if (other.get() != &teacher && !other->found) teacher.teach(other->transfer(), false);
    }

    std::vector<result<Genome>> close() {
        require(!std::exchange(closed_, true), "finish: the tasks have ended");
        solver_.end_task(lanes_.size());
        std::vector<result<Genome>> results;
        results.reserve(lanes_.size());
        for (auto const& next : lanes_) results.push_back(next->found.value());
        return results;
    }

    template <class Stream>
    void transcribe(Stream& stream) {
        detail::transcribe_fixed(stream, detail::no_space{}, std::pair(std::string("tasks"), lanes_.size()),
                                 "saved state: made for other tasks");
        for (auto const& next : lanes_) {
            std::pair entry(Stream::reading ? "" : next->save(), next->found.has_value());
            detail::transcribe(stream, detail::no_space{}, entry);
            if constexpr (Stream::reading) next->load(entry.first, entry.second);
        }
        if (!lanes_.empty()) detail::transcribe(stream, lanes_.front()->space(), solver_.transfer());
    }

    Solver& solver_;
    std::vector<std::unique_ptr<lane>> lanes_;
    std::set<std::string> names_; ///< by which policies tell the tasks apart
    bool closed_ = false;
};

/// Begins a group of tasks whose spaces are of one type. The solver must outlive it.
template <space Space, class Solver>
task_group<Solver, Space> side_by_side(Solver& solver) {
    return task_group<Solver, Space>(solver);
}

} // namespace graft
