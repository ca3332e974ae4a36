#pragma once

#include <graft/core/error.hpp>
#include <graft/core/scores.hpp>

namespace graft::survive {

/// The children replace the parents. The `elites` best parents stay, in place of the last children.
struct generational {
    std::size_t elites = 0;

    bool keeps_parents() const { return elites > 0; }

    void operator()(scores const& parents, scores const& children, std::vector<std::size_t>& keep) const {
        require(elites < children.size(), "generational survival: there must be more children than elites");
        if (elites > 0) keep = parents.leaders(elites);
        for (std::size_t i = 0; keep.size() < children.size(); ++i) keep.push_back(parents.size() + i);
    }
};

/// Each child competes with the parent in its own slot, and wins ties.
struct one_to_one {
    void operator()(scores const& parents, scores const& children, std::vector<std::size_t>& keep) const {
        require(parents.size() == children.size(), "one-to-one survival: needs one child for each parent");
        keep.resize(parents.size());
        for (std::size_t i = 0; i < keep.size(); ++i) { // without a branch, which could not be predicted
            auto const wins = static_cast<std::size_t>(children.total(i) <= parents.total(i)) |
                              static_cast<std::size_t>(std::isnan(parents.total(i)));
            keep[i] = i + wins * keep.size();
        }
    }
};

/// (mu + lambda): the best of parents and children together. Children win ties, which allows neutral drift.
struct plus {
    void operator()(scores const& parents, scores const& children, std::vector<std::size_t>& keep) const {
        auto const mu = parents.size();
        auto const total = [&](std::size_t i) { return i < mu ? parents.total(i) : children.total(i - mu); };
        auto const ahead = [&](std::size_t a, std::size_t b) {
            return better(total(a), total(b)) || (!better(total(b), total(a)) && a > b);
        };
        if (mu == 1) return keep.push_back(last_best(parents.total(0), children.totals()));
        keep.resize(mu + children.size());
        std::iota(keep.begin(), keep.end(), std::size_t{0});
        std::partial_sort(keep.begin(), keep.begin() + static_cast<std::ptrdiff_t>(mu), keep.end(), ahead);
        keep.resize(mu);
    }

private:
    /// Without a branch, which could not be predicted.
    static std::size_t last_best(double parent, std::span<double const> children) {
        std::size_t best = std::isnan(parent) ? children.size() : 0;
        auto lowest = std::isnan(parent) ? HUGE_VAL : parent;
        for (std::size_t i = 0; i < children.size(); ++i) {
            best += (i + 1 - best) * static_cast<std::size_t>(children[i] <= lowest);
            lowest = std::min(lowest, children[i]);
        }
        return best;
    }
};

} // namespace graft::survive
