#pragma once

#include <graft/real/box.hpp>

/// A smooth map from all space onto a box, after Hansen's pycma. It changes nothing in the middle nine tenths
/// of a range, bends towards each bound as a parabola, and mirrors beyond. An optimum on a bound thus looks
/// like any other.
namespace graft::real::detail {

inline constexpr double fold_margin = 0.05;

/// Replaces each variable near or past a bound by `bend(its distance inside the nearer bound, in widths)`.
void near_bounds(point& x, box const& space, auto const& bend) {
    for (std::size_t i = 0; i < x.size(); ++i) {
        auto const low = space.lower()[i];
        auto const high = space.upper()[i];
        auto const width = high - low;
        if (std::min(x[i] - low, high - x[i]) >= fold_margin * width || width == 0) continue;
        x[i] = x[i] - low < high - x[i] ? low + width * bend((x[i] - low) / width)
                                        : high - width * bend((high - x[i]) / width);
    }
}

inline void fold(point& x, box const& space) {
    near_bounds(x, space, [](double inside) {
        constexpr double a = fold_margin;
        auto const from_apex = std::abs(std::remainder(inside + a, 2 + 4 * a));
        auto const to_other = 1 + 2 * a - from_apex;
        return from_apex < 2 * a  ? from_apex * from_apex / (4 * a)
               : to_other < 2 * a ? 1 - to_other * to_other / (4 * a)
                                  : from_apex - a;
    });
}

/// The nearest point that folds to `x`, which is in the box.
inline void unfold(point& x, box const& space) {
    near_bounds(x, space, [](double inside) { return 2 * std::sqrt(fold_margin * inside) - fold_margin; });
}

} // namespace graft::real::detail
