#pragma once

#include <graft/real/box.hpp>

#include <functional>
#include <limits>

namespace graft::detail {

/// A k-d tree, which spares the indicators a look at every pair. The points have one size and no NaN.
class point_tree {
public:
    using point = real::point;

    explicit point_tree(std::vector<point> points) : points_(std::move(points)) {
        if (!points_.empty()) grow(0, points_.size(), 0);
    }

    /// Infinite if there are no points.
    double distance_to_nearest(point const& x) const {
        double least = std::numeric_limits<double>::infinity();
        if (!nodes_.empty()) approach(0, x, least);
        return std::sqrt(least);
    }

    bool dominates(point const& x) const { return !nodes_.empty() && dominates(0, x); }

private:
    struct node {
        std::size_t first, end;
        point lower, upper;
        std::size_t second_half = 0; ///< 0 in a leaf; the first half is the next node
    };

    void grow(std::size_t first, std::size_t end, std::size_t depth) {
        auto const self = nodes_.size();
        auto& made = nodes_.emplace_back(node{first, end, points_[first], points_[first]});
        for (auto at = first; at < end; ++at)
            for (std::size_t i = 0; i < made.lower.size(); ++i) {
                made.lower[i] = std::min(made.lower[i], points_[at][i]);
                made.upper[i] = std::max(made.upper[i], points_[at][i]);
            }
        if (end - first <= 8 || made.lower == made.upper) return;
        auto const middle = std::midpoint(first, end);
        auto* const all = points_.data();
        std::ranges::nth_element(all + first, all + middle, all + end, {},
                                 [axis = depth % made.lower.size()](point const& x) { return x[axis]; });
        grow(first, middle, depth + 1);
        nodes_[self].second_half = nodes_.size();
        grow(middle, end, depth + 1);
    }

    /// The squared distance from `x` to a box.
    static double gap(point const& x, point const& lower, point const& upper) {
        double sum = 0;
        for (std::size_t i = 0; i < x.size(); ++i) {
            double const outside = std::max({0.0, lower[i] - x[i], x[i] - upper[i]});
            sum += outside * outside;
        }
        return sum;
    }

    void approach(std::size_t at, point const& x, double& least) const {
        auto const& here = nodes_[at];
        if (here.second_half == 0) {
            for (auto i = here.first; i < here.end; ++i)
                least = std::min(least, gap(x, points_[i], points_[i]));
            return;
        }
        auto const half = [&](std::size_t i) {
            return std::pair(gap(x, nodes_[i].lower, nodes_[i].upper), i);
        };
        auto const [nearer, further] = std::minmax({half(at + 1), half(here.second_half)});
        if (nearer.first < least) approach(nearer.second, x, least);
        if (further.first < least) approach(further.second, x, least);
    }

    bool dominates(std::size_t at, point const& x) const {
        auto const beats_x = [&](point const& y) {
            return std::ranges::equal(y, x, std::less_equal{}) && y != x;
        };
        auto const& here = nodes_[at];
        if (!beats_x(here.lower)) return false;
        if (here.second_half != 0) return dominates(at + 1, x) || dominates(here.second_half, x);
        return std::any_of(points_.data() + here.first, points_.data() + here.end, beats_x);
    }

    std::vector<point> points_;
    std::vector<node> nodes_;
};

} // namespace graft::detail
