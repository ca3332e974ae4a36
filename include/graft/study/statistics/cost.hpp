#pragma once

#include <graft/core/random.hpp>
#include <graft/study/statistics/ranks.hpp>

#include <map>

namespace graft::study {

/// What one run cost, and whether it succeeded.
struct run_cost {
    std::uint64_t seed = 0;
    std::uint64_t cost = 0;
    bool success = false;
};

/// The cost and successes of some runs, and of bootstrap resamples of their seeds.
///
/// The draws depend on the set of seeds alone. So two objects with the same seeds are resampled in pairs,
/// and two with different seeds independently, whether they are then added or divided.
class resampled_cost {
public:
    static constexpr std::size_t resamples = 2000;

    resampled_cost() = default;

    explicit resampled_cost(std::vector<run_cost> const& costs) {
        std::map<std::uint64_t, tally> by_seed;
        for (auto const& run : costs)
            by_seed[run.seed] += {static_cast<double>(run.cost), run.success ? 1.0 : 0.0};
        std::vector<tally> units;
        std::uint64_t key = 0;
        for (auto const& [seed, unit] : by_seed) {
            key = subkey(key, seed);
            units.push_back(unit);
            observed_ += unit;
        }
        has_spread_ = units.size() > 1;
        rng random(key);
        for (auto& resample : resampled_) {
            tally sum;
            for (auto left = units.size(); left > 0; --left) sum += random.pick(units);
            resample = sum;
        }
    }

    /// Adds the runs of another task.
    resampled_cost& operator+=(resampled_cost const& other) {
        observed_ += other.observed_;
        has_spread_ = has_spread_ || other.has_spread_;
        for (std::size_t i = 0; i < resamples; ++i) resampled_[i] += other.resampled_[i];
        return *this;
    }

    /// The cost of all runs, failed ones included, over the number of successes.
    estimate per_success() const {
        if (!has_interval()) return {observed_.per_success()};
        return with_interval(observed_.per_success(), [&](auto i) { return resampled_[i].per_success(); });
    }

    /// This cost per success over that of `control`.
    estimate ratio_to(resampled_cost const& control) const {
        double const ratio = observed_.per_success() / control.observed_.per_success();
        if (!has_interval() || !control.has_interval()) return {ratio};
        return with_interval(
            ratio, [&](auto i) { return resampled_[i].per_success() / control.resampled_[i].per_success(); });
    }

private:
    struct tally {
        double cost = 0;
        double successes = 0;

        tally& operator+=(tally other) {
            cost += other.cost;
            successes += other.successes;
            return *this;
        }
        double per_success() const { return cost / successes; }
    };

    /// With one seed or no success, all resamples would agree and so claim certainty.
    bool has_interval() const { return has_spread_ && observed_.successes > 0; }

    /// A resample without a figure, as when neither side has a success, widens both ends.
    static estimate with_interval(double value, auto const& figure_of_resample) {
        std::vector<double> lows;
        std::vector<double> highs;
        for (std::size_t i = 0; i < resamples; ++i) {
            double const figure = figure_of_resample(i);
            lows.push_back(std::isnan(figure) ? 0 : figure);
            highs.push_back(std::isnan(figure) ? unbounded : figure);
        }
        return {value, quantile(std::move(lows), 0.025), quantile(std::move(highs), 0.975)};
    }

    tally observed_;
    std::vector<tally> resampled_ = std::vector<tally>(resamples);
    bool has_spread_ = false;
};

inline estimate cost_per_success(std::vector<run_cost> const& costs) {
    return resampled_cost(costs).per_success();
}

/// The ratio of cost per success. Below 1, `method` is the cheaper.
inline estimate cost_ratio(std::vector<run_cost> const& method, std::vector<run_cost> const& control) {
    return resampled_cost(method).ratio_to(resampled_cost(control));
}

} // namespace graft::study
