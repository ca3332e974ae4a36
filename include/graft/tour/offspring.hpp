#pragma once

#include <graft/core/proposer.hpp>
#include <graft/tour/cycles.hpp>

namespace graft::tour::detail {

/// A child of edge assembly, as changes to its first parent. They take time for the edges that change, and
/// for the smaller subtours.
class offspring {
public:
    void inherit(cities const& map, route const& order, links const& parent) {
        map_ = &map;
        order_ = order;
        parent_ = parent;
        ends_ = parent;
        place_.resize(order.size());
        stretch_at_.resize(order.size());
        inside_.resize(order.size());
        for (int i = 0; auto const city : order) place_[city] = i++;
        changed_.clear();
        revert();
    }

    void revert() {
        for (auto const end : changed_) ends_[end] = parent_[end];
        changed_.clear();
        cuts_.clear();
        growth_ = 0;
    }

    /// Trades the parent's edges of an alternating cycle for the others, which may leave subtours.
    void apply(std::span<int const> cycle) {
        for (auto last = cycle.back(); auto const end : cycle) {
            cuts_.push_back(place_[city_of(leaves(end) ? end : parent_[end])]);
            growth_ -= length_between(*map_, end, parent_[end]);
            join(parent_[std::exchange(last, end)], end);
        }
    }

    /// Joins the smallest subtour to another at least cost, until one is left. Gives up once the child is no
    /// shorter than its parent, as a join seldom shortens it. Each join that is scored is an evaluation.
    bool join_subtours(trials& budget) {
        if (growth_ >= 0) return false;
        find_subtours();
        for (auto left = sizes_.size(); left > 1 && growth_ < 0; --left) {
            auto const smallest = static_cast<int>(std::ranges::min_element(sizes_) - sizes_.begin());
            auto const [end, other] = cheapest_join(smallest);
            if (!budget.spend(std::exchange(joins_scored_, 0)) || end < 0) return false;
            auto const host = stretches_[stretch_of(city_of(other))].subtour;
            for (auto& part : stretches_) part.subtour = part.subtour == smallest ? host : part.subtour;
            sizes_[host] += std::exchange(sizes_[smallest], INT32_MAX);
            auto const partner = ends_[end], other_partner = ends_[other];
            growth_ -= length_between(*map_, end, partner) + length_between(*map_, other, other_partner);
            join(end, other);
            join(partner, other_partner);
        }
        return growth_ < 0;
    }

    /// Over the parent's length.
    std::int64_t growth() const { return growth_; }
    std::span<int const> changed() const { return changed_; }
    links const& ends() const { return ends_; }

private:
    /// Of the parent, between two cuts.
    struct stretch {
        int first, last; ///< places; the first stretch may run over the route's end
        int subtour = -1;
    };

    void join(int end, int other) {
        for (auto const one : {end, other})
            if (ends_[one] == parent_[one]) changed_.push_back(one);
        ends_[end] = other;
        ends_[other] = end;
        growth_ += length_between(*map_, end, other);
    }

    void find_subtours() {
        auto const count = map_->size();
        std::ranges::sort(cuts_);
        stretches_.clear();
        for (auto first = cuts_.back() + 1 == count ? 0 : cuts_.back() + 1; auto const cut : cuts_) {
            stretch_at_[order_[first]] = stretch_at_[order_[cut]] = static_cast<int>(stretches_.size());
            stretches_.push_back({std::exchange(first, cut + 1), cut});
        }
        sizes_.clear();
        for (auto const& start : stretches_) {
            if (start.subtour >= 0) continue;
            auto& size = sizes_.emplace_back();
            for (auto entry = 2 * order_[start.first];;) {
                auto& part = stretches_[stretch_at_[city_of(entry)]];
                if (part.subtour >= 0) break;
                part.subtour = static_cast<int>(sizes_.size()) - 1;
                size += part.last - part.first + 1 + (part.last < part.first ? count : 0);
                entry = ends_[leaves(entry) ? 2 * order_[part.first] : 2 * order_[part.last] + 1];
            }
        }
    }

    std::size_t stretch_of(int city) const {
        return static_cast<std::size_t>(std::ranges::lower_bound(cuts_, place_[city]) - cuts_.begin()) %
               cuts_.size();
    }

    /// An end in the subtour and one outside, whose edges are to be crossed; or -1 if no join leaves a gain.
    std::pair<int, int> cheapest_join(int subtour) {
        members_.clear();
        for (auto const& [first, last, whose] : stretches_) {
            if (whose != subtour) continue;
            if (last < first) members_.insert(members_.end(), order_.begin() + first, order_.end());
            members_.insert(members_.end(), order_.begin() + (last < first ? 0 : first),
                            order_.begin() + last + 1);
        }
        for (auto const city : members_) inside_[city] = 1;
        auto const found =
            map_->symmetric() ? cheapest_join_of_members<true>() : cheapest_join_of_members<false>();
        for (auto const city : members_) inside_[city] = 0;
        return found;
    }

    template <bool Symmetric>
    std::pair<int, int> cheapest_join_of_members() {
        auto const& map = *map_;
        std::pair best(-1, -1);
        auto least = -growth_;
        std::uint64_t scored = 0;
        auto const consider = [&](int end, int other, int distance) {
            auto const cost = distance + length_between(map, ends_[end], ends_[other]) -
                              length_between(map, end, ends_[end]) - length_between(map, other, ends_[other]);
            ++scored;
            if (cost < least) std::tie(least, best) = std::pair(cost, std::pair(end, other));
        };
        for (auto const city : members_) {
            auto const arriving = 2 * city, leaving = arriving + 1;
            for (auto const& [distance, other] : map.after(city, 8)) {
                if (inside_[other] != 0) continue;
                consider(leaving, 2 * other, distance);
                if constexpr (Symmetric) {
                    consider(leaving, 2 * other + 1, distance);
                    consider(arriving, 2 * other, distance);
                    consider(arriving, 2 * other + 1, distance);
                }
            }
            if constexpr (!Symmetric)
                for (auto const& [distance, other] : map.before(city, 8))
                    if (inside_[other] == 0) consider(arriving, 2 * other + 1, distance);
        }
        joins_scored_ = scored;
        return best;
    }

    cities const* map_ = nullptr;
    std::span<int const> order_, parent_;
    links ends_;
    std::int64_t growth_ = 0;
    std::uint64_t joins_scored_ = 0;
    std::vector<int> place_, changed_, cuts_, stretch_at_, sizes_, members_;
    std::vector<stretch> stretches_;
    std::vector<std::uint8_t> inside_;
};

} // namespace graft::tour::detail
