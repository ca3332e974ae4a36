#pragma once

#include <graft/io/simulator/ledger.hpp>
#include <graft/io/simulator/workplace.hpp>

#include <condition_variable>
#include <mutex>
#include <set>

namespace graft::io {

/// Counts since the simulator was made.
struct simulation_tally {
    std::size_t simulated = 0; ///< points, failed ones too
    std::size_t failed = 0;
    std::size_t retried = 0;       ///< attempts after a point's first
    std::size_t reused = 0;        ///< requests for a point that was known or in flight
    std::size_t failed_before = 0; ///< those of them that had failed in an earlier run
};

namespace detail {

inline std::string wrong_count(std::size_t given, std::string const& expected) {
    return "the simulator gave " + number_text(given) + (given == 1 ? " number" : " numbers") +
           " in place of " + expected;
}

/// Has each point simulated once, whichever threads ask for it.
class dispatcher {
public:
    using point = std::vector<double>;

    dispatcher(model simulate, simulator_options given)
        : options(std::move(given)), simulate_(std::move(simulate)), ledger_(options) {}

    /// Calls `action(ledger&)` while no other thread uses the ledger.
    auto with_ledger(auto const& action) {
        std::scoped_lock const lock(mutex_);
        return action(ledger_);
    }

    /// `first_failure`, if any, is that of an attempt which has been made already.
    simulation obtain(point const& x, std::string const& first_failure = {}) {
        require(std::ranges::all_of(x, is_finite), "a simulator's variables must be finite");
        std::unique_lock lock(mutex_);
        ledger_.expect_variables(x.size());
        landed_.wait(lock, [&] { return !in_flight_.contains(x); });
        if (auto const found = ledger_.known().find(x); found != ledger_.known().end()) {
            ++tally_.reused;
            if (found->second.failed()) recent_failures_.insert(x);
            if (found->second.failed() && !failures_.contains(x)) ++tally_.failed_before;
            return found->second;
        }
        auto const head = ledger_.head();
        failed_evaluation failure{x, first_failure, {}};
        std::vector<double> outputs;
        {
            flight const claim(*this, x, lock);
            outputs = make_attempts(head, failure);
        }
        simulation result{outputs, outputs.empty() ? failure.message : ""};
        ledger_.record(x, result);
        if (first_failure.empty()) ++tally_.simulated;
        if (!result.failed()) return result;
        ++tally_.failed;
        recent_failures_.insert(x);
        failures_.emplace(x, failure);
        lock.unlock();
        std::scoped_lock const alone(reporting_);
        if (options.on_failure) options.on_failure(failure);
        return result;
    }

    /// Ends a generation. If all of it has failed, forgets those failures and throws.
    void close_generation(bool all_failed, std::size_t size) {
        std::scoped_lock const lock(mutex_);
        auto const points = std::exchange(recent_failures_, {});
        if (!all_failed || points.empty()) return;
        auto cause = ledger_.known().at(*points.begin()).failure;
        for (auto const& x : points) {
            auto const found = failures_.find(x);
            if (found == failures_.end() || found->second.folder.empty()) continue;
            cause = found->second.message + " (its files are in " + found->second.folder.string() + ')';
            break;
        }
        ledger_.pardon(points);
        throw simulation_failure("all " + number_text(size) +
                                 " evaluations of a generation failed: " + cause);
    }

    simulation_tally tally() {
        std::scoped_lock const lock(mutex_);
        auto counts = tally_;
        counts.retried = retried_;
        return counts;
    }

    std::vector<failed_evaluation> failures() {
        std::scoped_lock const lock(mutex_);
        std::vector<failed_evaluation> all;
        all.reserve(failures_.size());
        for (auto const& entry : failures_) all.push_back(entry.second);
        return all;
    }

    simulator_options const options;

private:
    /// While it lives, the lock is released and other threads wait for the point.
    class flight {
    public:
        flight(dispatcher& owner, point const& x, std::unique_lock<std::mutex>& lock)
            : owner_(owner), entry_(owner.in_flight_.insert(x).first), lock_(lock) {
            lock_.unlock();
        }
        flight(flight const&) = delete;
        flight& operator=(flight const&) = delete;
        ~flight() {
            lock_.lock();
            owner_.in_flight_.erase(entry_);
            owner_.landed_.notify_all();
        }

    private:
        dispatcher& owner_;
        std::set<point>::iterator entry_;
        std::unique_lock<std::mutex>& lock_;
    };

    static bool is_finite(double value) { return std::isfinite(value); }

    static void inspect(journal_head const& head, std::vector<double> const& outputs) {
        if (head.objectives == 0 && outputs.size() <= head.outputs())
            throw simulation_failure(
                wrong_count(outputs.size(), "at least " + number_text(head.outputs() + 1)));
        if (head.objectives != 0 && outputs.size() != head.outputs())
            throw simulation_failure(wrong_count(outputs.size(), number_text(head.outputs())));
        if (auto const bad = std::ranges::find_if_not(outputs, is_finite); bad != outputs.end())
            throw simulation_failure("the simulator gave " + number_text(*bad) + " as output " +
                                     number_text(bad - outputs.begin() + 1));
    }

    /// The outputs at `failure.x`; or none, and the rest of `failure` says why.
    std::vector<double> make_attempts(journal_head const& head, failed_evaluation& failure) {
        for (std::size_t attempt = failure.message.empty() ? 0 : 1; attempt <= options.retries; ++attempt) {
            heed_interrupt(options);
            if (attempt > 0) ++retried_;
            workplace place(options);
            try {
                auto outputs = simulate_(failure.x, place);
                inspect(head, outputs);
                return outputs;
            } catch (simulation_failure const& fault) {
                heed_interrupt(options); // the signal may have reached the program too
                failure.message = last_words(fault.what(), 1000);
            }
            if (std::error_code gone; attempt == options.retries && !is_empty(place.folder(), gone) &&
                                      !gone && folders_worth_keeping_++ < options.kept_folders) {
                place.keep();
                failure.folder = place.folder();
            }
        }
        return {};
    }

    model simulate_;
    std::atomic<std::size_t> retried_ = 0, folders_worth_keeping_ = 0;
    std::mutex reporting_;
    std::mutex mutex_; ///< guards all below
    std::condition_variable landed_;
    ledger ledger_;
    std::set<point> in_flight_;
    std::set<point> recent_failures_; ///< in this generation
    std::map<point, failed_evaluation> failures_;
    simulation_tally tally_;
};

} // namespace detail
} // namespace graft::io
