#pragma once

#include <graft/real/hypervolume.hpp>
#include <graft/real/point_tree.hpp>

namespace graft::detail {

inline void require_one_size(std::vector<real::point> const& a, std::vector<real::point> const& b = {}) {
    if (a.empty() && b.empty()) return;
    auto const differs = [size = (a.empty() ? b : a).front().size()](auto const& x) {
        return x.size() != size;
    };
    require(std::ranges::none_of(a, differs) && std::ranges::none_of(b, differs),
            "indicators: the points differ in size");
}

inline std::vector<real::point> without_nan(std::vector<real::point> points) {
    std::erase_if(points, [](auto const& x) {
        return std::ranges::any_of(x, [](double value) { return std::isnan(value); });
    });
    return points;
}

/// NaN if there are no points.
double mean_over(std::vector<real::point> const& points, auto const& figure) {
    if (points.empty()) return std::numeric_limits<double>::quiet_NaN();
    double sum = 0;
    for (auto const& x : points) sum += figure(x);
    return sum / static_cast<double>(points.size());
}

} // namespace graft::detail

/// How good a set of points is, where every objective is minimised. Points of different sizes are refused,
/// and one that is listed twice counts twice in a mean or a share.
namespace graft::real {

/// Inverted generational distance: the mean distance from a point of the true front to the nearest of
/// `points`. Points with a NaN are left out; it is infinite if none remain, and NaN without a true front.
inline double igd(std::vector<point> const& points, std::vector<point> const& true_front) {
    graft::detail::require_one_size(points, true_front);
    graft::detail::point_tree const found(graft::detail::without_nan(points));
    return graft::detail::mean_over(graft::detail::without_nan(true_front),
                                    [&](point const& x) { return found.distance_to_nearest(x); });
}

/// The share of `b` that some member of `a` dominates; NaN if `b` is empty. A point does not dominate its
/// equal, and a NaN counts as infinite.
inline double coverage(std::vector<point> a, std::vector<point> b) {
    graft::detail::require_one_size(a, b);
    for (auto* const points : {&a, &b})
        for (auto& x : *points)
            std::ranges::replace_if(
                x, [](double value) { return std::isnan(value); }, std::numeric_limits<double>::infinity());
    graft::detail::point_tree const rivals(std::move(a));
    return graft::detail::mean_over(b, [&](point const& x) { return rivals.dominates(x) ? 1.0 : 0.0; });
}

/// The mean Euclidean distance to `truth`. Points with a NaN are left out; it is NaN if none remain.
inline double distance_to(std::vector<point> const& points, point const& truth) {
    graft::detail::require_one_size(points, {truth});
    return graft::detail::mean_over(graft::detail::without_nan(points), [&](point const& x) {
        double sum = 0;
        for (std::size_t i = 0; i < x.size(); ++i) sum += (x[i] - truth[i]) * (x[i] - truth[i]);
        return std::sqrt(sum);
    });
}

/// The `distance_to` the points' own centroid.
inline double spread(std::vector<point> const& points) {
    graft::detail::require_one_size(points);
    auto const kept = graft::detail::without_nan(points);
    point centroid(kept.empty() ? 0 : kept.front().size());
    for (std::size_t i = 0; i < centroid.size(); ++i)
        centroid[i] = graft::detail::mean_over(kept, [i](point const& x) { return x[i]; });
    return distance_to(kept, centroid);
}

/// Maps each `lower` to 0 and each `upper` to 1, and clamps nothing. Where the two are equal it only shifts.
inline std::vector<point> scaled(std::vector<point> points, point const& lower, point const& upper) {
    graft::detail::require_one_size(points, {lower, upper});
    for (std::size_t i = 0; i < lower.size(); ++i) {
        require(std::isfinite(lower[i]) && std::isfinite(upper[i]) && lower[i] <= upper[i],
                "scaling: the bounds must be finite, and no lower one may exceed its upper one");
        double const shrink = std::isfinite(upper[i] - lower[i]) ? 1 : 0.5; // keeps the range finite
        double const range = lower[i] == upper[i] ? 1 : shrink * upper[i] - shrink * lower[i];
        for (auto& x : points) x[i] = (shrink * x[i] - shrink * lower[i]) / range;
    }
    return points;
}

} // namespace graft::real
