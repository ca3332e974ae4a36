#pragma once

#include <graft/core/error.hpp>
#include <graft/core/transfer_hooks.hpp>

#include <map>

namespace graft::transfer {

/// When a child counts as a success for whatever made it.
enum class success : std::uint8_t {
    more_cases,  ///< it has more zero errors than its parent, as in He's thesis
    lower_total, ///< its total error is lower, which suits problems whose errors are seldom zero
    leads        ///< `outcome::leads`: the one test that costs nothing under down-sampling
};

inline bool succeeded(outcome const& report, success test) {
    if (test == success::leads) return report.leads;
    return test == success::more_cases ? report.passes_more_cases() : report.improved;
}

/// Picks an index in proportion to its weight.
class wheel {
public:
    void clear() { bounds_.clear(); }
    void add(double weight) { bounds_.push_back(total() + weight); }
    double total() const { return bounds_.empty() ? 0 : bounds_.back(); }
    std::size_t pick(rng& random) const {
        auto const share = random.unit();
        auto const mark = share * total();
        // Weights are mostly alike, so the search starts near where it would end if they were equal.
        auto const last = bounds_.end() - 1;
        auto low =
            bounds_.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(bounds_.size() - 1));
        auto high = low;
        for (std::ptrdiff_t step = 4; low != bounds_.begin() && *low > mark; step *= 4)
            low -= std::min(step, low - bounds_.begin());
        for (std::ptrdiff_t step = 4; high != last && *high <= mark; step *= 4)
            high += std::min(step, last - high);
        return static_cast<std::size_t>(std::upper_bound(low, high, mark) - bounds_.begin());
    }
    auto state() { return std::tie(bounds_); }

private:
    std::vector<double> bounds_;
};

/// How a bandit learns.
struct learning {
    double decay = 0.9;   ///< what a success is worth a generation later
    double explore = 0.2; ///< the least share of picks that ignore the successes
    double doubt = 3;     ///< with this many recent successes, half of the other picks follow them
    success test = success::leads;
};

/// graft's bandit, for any number of arms. An arm is picked in proportion to its recent successes, so its
/// share grows while its children succeed more often than the others', and its cost is that of the arms that
/// have succeeded.
class reinforcement {
public:
    explicit reinforcement(learning how) : how_(how) {
        require(how.decay >= 0 && how.decay <= 1 && how.explore >= 0 && how.explore <= 1 && how.doubt >= 0,
                "bandit: decay and explore must be between 0 and 1, and doubt must not be negative");
    }

    void reset() { *this = reinforcement(how_); }

    /// An arm that has succeeded; or nothing, and the caller explores.
    std::optional<std::size_t> pick(rng& random) const {
        if (random.unit() * (wheel_.total() + how_.doubt) >= (1 - how_.explore) * wheel_.total()) return {};
        return arms_[wheel_.pick(random)];
    }

    void credit(std::size_t arm, outcome const& report, double worth = 1) {
        if (succeeded(report, how_.test)) successes_[arm] += worth;
    }

    void learn() {
        std::erase_if(successes_, [](auto const& entry) { return entry.second < 0.02; });
        arms_.clear();
        wheel_.clear();
        for (auto& [arm, weight] : successes_) {
            arms_.push_back(arm);
            wheel_.add(weight);
            weight *= how_.decay;
        }
    }

    bool compares_parents() const { return how_.test != success::leads; }
    auto state() { return std::tie(successes_, arms_, wheel_); }

private:
    learning how_;
    std::map<std::size_t, double> successes_;
    std::vector<std::size_t> arms_;
    wheel wheel_;
};

} // namespace graft::transfer
