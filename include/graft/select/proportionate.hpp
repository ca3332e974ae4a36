#pragma once

#include <graft/core/random.hpp>
#include <graft/core/scores.hpp>

namespace graft::select {

/// Picks in proportion to Koza's adjusted fitness, 1 / (1 + total error).
/// If some totals are negative, all are first shifted so that the best is 0.
class proportionate {
public:
    void prepare(scores const& errors) {
        auto const best = errors.total(errors.best());
        auto const weight = [best](double total) {
            if (!std::isfinite(best)) return better(best, total) ? 0.0 : 1.0;
            return std::isnan(total) ? 0.0 : 1 / (1 + (total - std::min(best, 0.0)));
        };
        running_sums_.clear();
        double sum = 0;
        for (auto const total : errors.totals()) running_sums_.push_back(sum += weight(total));
    }

    std::size_t pick(rng& random) const {
        auto const point = (1 - random.unit()) * running_sums_.back();
        return static_cast<std::size_t>(std::ranges::lower_bound(running_sums_, point) -
                                        running_sums_.begin());
    }

    static std::tuple<> state() { return {}; }

private:
    std::vector<double> running_sums_;
};

} // namespace graft::select
