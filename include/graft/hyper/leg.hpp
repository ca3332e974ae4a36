#pragma once

#include <graft/core/proposer.hpp>
#include <graft/hyper/domain.hpp>

namespace graft::hyper {

/// A string of heuristics, each by its place among the domain's rules or moves.
using letters = std::vector<std::uint8_t>;

struct scored {
    solution values;
    score worth;

    auto state() { return std::tie(values, worth); }
};

/// Which moves a leg accepts. Its value is the cost or, while the solution is infeasible, the violations.
struct tolerance {
    double slack = 0;            ///< any change up to this
    double ceiling = -HUGE_VAL;  ///< any change to a value up to this
    double temperature = 0;      ///< a rise of x beyond those, with probability exp(-x / temperature)
    std::span<double> history{}; ///< if there is one, the ceiling is the value so many tries ago
};

/// A stretch of a search: the moves of a plan are tried in turn, again and again.
class leg {
public:
    struct tally {
        std::uint64_t improvements = 0, evaluations = 0;
    };

    std::vector<tally> tallies; ///< by move
    std::vector<double> rises;  ///< the last ones that were refused, as many as there is room for
    solution best;              ///< empty unless the leg has beaten the record

    /// Ends after `length` evaluations, with the budget, or as soon as the solution becomes feasible.
    leg(std::span<std::uint8_t const> plan, std::uint64_t length, tolerance const& accepted, trials& budget,
        rng& random)
        : plan_(plan), accepted_(accepted), budget_(budget),
          end_(budget.used + std::min(length, budget.allowed - budget.used)) {
        try_.random = rng(random());
        try_.temperature_ = accepted.temperature;
    }

    static double value_of(score const& worth) { return worth.feasible() ? worth.cost : worth.violations; }

    /// Takes `from` to where the leg ends. Throws if the moves' changes do not add up to its score.
    template <domain Domain>
    void run(Domain const& rules, scored& from, score const& record) {
        value_ = value_of(from.worth);
        record_ = value_of(record);
        try_.repairs_ = !from.worth.feasible();
        tallies.resize(std::size(Domain::moves));
        auto state = detail::begin_moving(rules, from.values);
        for (std::size_t turn = 0; budget_.used < end_; turn = turn + 1 == plan_.size() ? 0 : turn + 1) {
            begin_try();
            (rules.*Domain::moves[plan_[turn]].apply)(state, try_);
            end_try(tallies[plan_[turn]], state);
        }
        auto const before = std::exchange(from, {state, checked(rules.score_of(state))}).worth;
        auto const found = try_.repairs_ ? from.worth.violations : from.worth.cost;
        require(std::abs(found - value_) <= 1e-7 * (std::abs(found) + std::abs(value_of(before)) + 1) &&
                    (try_.repairs_ || from.worth.feasible()),
                "domain: the changes that its moves report do not agree with score_of");
    }

private:
    void begin_try() {
        if (!accepted_.history.empty()) {
            accepted_.history[lag_] = std::min(accepted_.history[lag_], value_);
            lag_ = lag_ + 1 == accepted_.history.size() ? 0 : lag_ + 1;
            accepted_.ceiling = accepted_.history[lag_];
        }
        try_.slack_ = std::max(accepted_.slack, accepted_.ceiling - value_);
        try_.change_ = 0;
        try_.accepted_ = false;
        try_.evaluations_ = 1;
        try_.affordable_ = budget_.allowed - budget_.used;
    }

    void end_try(tally& own, solution const& now) {
        budget_.spend(try_.evaluations_);
        own.evaluations += try_.evaluations_;
        if (!try_.accepted_) {
            if (!rises.empty() && try_.change_ > 0) rises[refused_++ % rises.size()] = try_.change_;
            return;
        }
        value_ += try_.change_;
        if (try_.change_ >= 0) return;
        ++own.improvements;
        if (try_.repairs_ && value_ < 1e-9) end_ = 0;
        if (value_ >= record_) return;
        record_ = value_;
        best = now;
    }

    std::span<std::uint8_t const> plan_;
    tolerance accepted_;
    trials& budget_;
    std::uint64_t end_;
    attempt try_;
    double value_ = 0, record_ = 0;
    std::size_t lag_ = 0, refused_ = 0;
};

} // namespace graft::hyper
