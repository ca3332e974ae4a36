#pragma once

#include <graft/core/constraints.hpp>
#include <graft/core/state.hpp>
#include <graft/core/transfer_hooks.hpp>

#include <boost/hana/define_struct.hpp>

#include <tuple>

namespace graft {

/// What a search has cost. This one field list drives logs, JSON output and saved state.
struct effort {
    BOOST_HANA_DEFINE_STRUCT(effort, (std::uint64_t, generations), (std::uint64_t, evaluations),
                             (std::uint64_t, executions), (std::uint64_t, work), (std::uint64_t, transfers));
    bool operator==(effort const&) const = default;
};

/// Where a run stands.
struct progress {
    std::string_view task;
    effort spent{};
    double error = std::numeric_limits<double>::quiet_NaN(); ///< the best total so far, over all cases
    bool solved = false;
    std::uint64_t improved_at = 0; ///< the generation that found the best
    double budget_used = 0;        ///< from 0 to 1
};

template <class Genome>
struct result {
    std::string task;
    Genome best{};              ///< default-constructed if the budget allowed no generation
    std::vector<double> errors; ///< of `best`, on all cases
    double error = std::numeric_limits<double>::quiet_NaN();
    bool solved = false;
    effort spent{};
    std::optional<effort> solved_after{};    ///< what was spent until the first solution
    std::uint64_t found_at = 0;              ///< the generation
    std::uint64_t refinement_executions = 0; ///< spent after the search; for Push, on simplification

    population<Genome> front{}; ///< the non-dominated set, if the settings ask for one

    /// Whether `best` has errors, and meets the constraints.
    bool feasible() const { return is_feasible(error); }

    auto state() {
        return std::tie(best, errors, error, solved, spent, solved_after, found_at, refinement_executions,
                        front);
    }
};

namespace detail {

template <class W>
concept has_hook = has_on_start<W> || has_on_evaluating<W> || has_on_evaluated<W> || has_on_transfer<W> ||
                   has_on_population<W> || has_on_generation<W> || has_on_finish<W>;

template <class W>
concept is_stop_rule = std::is_invocable_r_v<bool, W&, progress const&>;

/// A run's observers and stop rules. An observer has `on_...` members, or is a callable that takes a
/// `progress` and returns nothing. A stop rule is such a callable that returns true to stop.
template <class... Watchers>
class audience {
public:
    explicit audience(Watchers&&... watchers) : watchers_(std::forward<Watchers>(watchers)...) {}

// A hook's result would be ignored, so a hook that has one is refused: it was probably meant to stop the run.
#define GRAFT_EVENT(hook, Event)                                                                             \
    void hook(Event const& event) {                                                                          \
        each([&]<class W>(W& watcher) {                                                                      \
            if constexpr (has_##hook<W>) {                                                                   \
                static_assert(                                                                               \
                    requires {                                                                               \
                        { watcher.hook(event) } -> std::same_as<void>;                                       \
                    }, "graft: the hook must be void " #hook "(" #Event " const&)");                         \
                watcher.hook(event);                                                                         \
            }                                                                                                \
        });                                                                                                  \
    }
    GRAFT_EVENT(on_start, progress)
    GRAFT_EVENT(on_evaluating, progress)
    GRAFT_EVENT(on_evaluated, progress)
    GRAFT_EVENT(on_transfer, outcome)
    template <class Genome>
    GRAFT_EVENT(on_population, population<Genome>)
    GRAFT_EVENT(on_generation, progress) GRAFT_EVENT(on_finish, progress)
#undef GRAFT_EVENT

        /// Calls the callables that are observers.
        void notify(progress const& now) {
        each([&]<class W>(W& watcher) {
            static_assert(has_hook<W> || std::invocable<W&, progress const&>,
                          "graft: an observer needs an on_... hook, or must take progress const&");
            if constexpr (std::invocable<W&, progress const&> && !is_stop_rule<W>) watcher(now);
        });
    }

    bool wants_stop(progress const& now) {
        bool stop = false;
        each([&]<class W>(W& watcher) {
            if constexpr (is_stop_rule<W>) stop = watcher(now) || stop;
        });
        return stop;
    }

    /// Saves or restores the watchers that have a `state()`.
    void transcribe(auto& stream, auto const& space) {
        each([&]<class W>(W& watcher) {
            if constexpr (has_state<W>) detail::transcribe(stream, space, watcher);
        });
    }

private:
    void each(auto const& action) {
        std::apply([&](auto&... watcher) { (action(watcher), ...); }, watchers_);
    }

    std::tuple<Watchers...> watchers_;
};

} // namespace detail

namespace stop {

/// Stops once the best total error is at or below `error`.
inline auto at_error(double error) {
    return [error](progress const& now) { return now.error <= error; };
}

/// Stops when the best error has not improved for `generations`.
inline auto on_stagnation(std::uint64_t generations) {
    return
        [generations](progress const& now) { return now.spent.generations - now.improved_at >= generations; };
}

} // namespace stop
} // namespace graft
