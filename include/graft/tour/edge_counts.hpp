#pragma once

#include <graft/tour/cycles.hpp>

namespace graft::tour::detail {

/// How many routes of a population have each edge. An update takes time for the routes that have changed.
class edge_counts {
public:
    void update(std::span<route const> routes, bool symmetric) {
        if (routes.size() != routes_.size()) reset(routes.size(), routes.front().size(), symmetric);
        for (std::size_t i = 0; i < routes.size(); ++i) {
            if (routes[i] == routes_[i]) continue;
            link(routes_[i] = routes[i], fresh_);
            auto& old = links_[i];
            for (int end = 0; end < std::ssize(fresh_); ++end) {
                if (!old.empty() && city_of(old[end]) == city_of(fresh_[end])) continue;
                if (!old.empty()) add(end, old[end], -1);
                add(end, fresh_[end], 1);
            }
            old.swap(fresh_);
        }
    }

    links const& links_of(std::size_t member) const { return links_[member]; }

    /// By how much the entropy of the edges falls if, at these ends, `child` replaces `parent`.
    double entropy_lost(std::span<int const> changed, links const& parent, links const& child) const {
        double lost = 0;
        for (auto const end : changed) {
            if (!symmetric_ && !leaves(end)) continue;
            auto const before = count(end, parent[end]), after = count(end, child[end]);
            if (end < parent[end] || !symmetric_) lost += entropy_[before] - entropy_[before - 1];
            if (end < child[end] || !symmetric_) lost += entropy_[after] - entropy_[after + 1];
        }
        return lost;
    }

private:
    struct edge {
        int to, count;
    };

    void reset(std::size_t members, std::size_t count, bool symmetric) {
        symmetric_ = symmetric;
        routes_.assign(members, {});
        links_.assign(members, {});
        edges_.assign(count, {});
        entropy_.assign(1, 0);
        while (entropy_.size() < members + 2) {
            auto const share = static_cast<double>(entropy_.size()) / static_cast<double>(members);
            entropy_.push_back(-share * std::log(share));
        }
    }

    void add(int end, int other, int change) {
        if (!symmetric_ && !leaves(end)) return;
        auto& known = edges_[city_of(end)];
        auto const found = std::ranges::find(known, city_of(other), &edge::to);
        if (found == known.end()) return known.push_back({city_of(other), change});
        found->count += change;
        if (found->count == 0) known.erase(found);
    }

    int count(int end, int other) const {
        auto const& known = edges_[city_of(end)];
        auto const found = std::ranges::find(known, city_of(other), &edge::to);
        return found == known.end() ? 0 : found->count;
    }

    bool symmetric_ = true;
    std::vector<route> routes_;
    std::vector<links> links_;
    links fresh_;
    std::vector<std::vector<edge>> edges_; ///< by city
    std::vector<double> entropy_;          ///< by count
};

} // namespace graft::tour::detail
