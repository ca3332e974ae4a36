#pragma once

#include <graft/core/pareto.hpp>
#include <graft/core/random.hpp>

namespace graft::select {

/// NSGA-II's order (Deb et al., 2002): by front, and within one, the farther from its neighbours the better.
class crowded_order {
public:
    /// Only the fronts that the best `wanted` rows reach into are measured.
    void assign(scores const& errors, std::size_t wanted) {
        auto const ranks = pareto_ranks(errors);
        standings_.resize(ranks.size());
        std::vector<std::pair<std::size_t, std::size_t>> by_front(ranks.size());
        for (std::size_t row = 0; row < ranks.size(); ++row) {
            standings_[row] = {ranks[row], 0};
            by_front[row] = {ranks[row], row};
        }
        std::ranges::sort(by_front);
        for (std::size_t first = 0; first < wanted && by_front[first].first < ranks.size();) {
            front_.clear();
            for (auto const rank = by_front[first].first;
                 first < ranks.size() && by_front[first].first == rank; ++first)
                front_.emplace_back(0, by_front[first].second);
            for (std::size_t objective = 0; objective < errors.cases().size(); ++objective)
                measure(errors, objective);
        }
    }

    bool operator()(std::size_t a, std::size_t b) const { return standings_[a] < standings_[b]; }
    std::size_t size() const { return standings_.size(); }

private:
    void measure(scores const& errors, std::size_t objective) {
        for (auto& [value, row] : front_) value = errors.row(row)[objective];
        std::ranges::sort(front_);
        auto const range = front_.back().first - front_.front().first;
        if (range == 0) return;
        standings_[front_.front().second].second = standings_[front_.back().second].second = -HUGE_VAL;
        for (std::size_t i = 1; i + 1 < front_.size() && std::isfinite(range); ++i)
            standings_[front_[i].second].second -= (front_[i + 1].first - front_[i - 1].first) / range;
    }

    std::vector<std::pair<std::size_t, double>> standings_; ///< by row: the front, and minus the distance
    std::vector<std::pair<double, std::size_t>> front_;
};

/// The first of two members in `crowded_order`.
class crowded_tournament {
public:
    void prepare(scores const& errors) { ahead_.assign(errors, errors.size()); }

    std::size_t pick(rng& random) const {
        auto const first = random.below(ahead_.size());
        auto const second = random.below(ahead_.size());
        return ahead_(second, first) ? second : first;
    }

    static std::tuple<> state() { return {}; }

private:
    crowded_order ahead_;
};

} // namespace graft::select
