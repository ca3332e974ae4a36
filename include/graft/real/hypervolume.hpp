#pragma once

#include <graft/real/box.hpp>

#include <functional>
#include <limits>
#include <span>

namespace graft::detail {

/// The union of rectangles that have a corner at the origin.
class staircase {
public:
    void clear() {
        steps_.clear();
        area_ = 0;
    }

    void add(double width, double height) {
        auto const wider = std::ranges::lower_bound(steps_, width, {}, &step::width);
        double floor = wider == steps_.end() ? 0 : wider->height;
        if (floor >= height) return;
        auto first = wider;
        double edge = width;
        for (; first != steps_.begin() && first[-1].height <= height; --first) {
            area_ += (edge - first[-1].width) * (height - floor);
            edge = first[-1].width;
            floor = first[-1].height;
        }
        area_ += (edge - (first == steps_.begin() ? 0 : first[-1].width)) * (height - floor);
        if (first == wider) {
            steps_.insert(first, {width, height});
        } else {
            *first = {width, height};
            steps_.erase(first + 1, wider);
        }
    }

    double area() const { return area_; }

private:
    struct step {
        double width, height;
    };
    std::vector<step> steps_; ///< ever wider and lower
    double area_ = 0;
};

/// Measures unions of boxes that have a corner at the origin, by the method of While, Bradstreet and Barone.
/// A list of boxes holds their sides end to end, and is ordered by the last side, longest first.
class box_union {
public:
    explicit box_union(std::size_t sides) : levels_(sides + 1) {}

    /// Sweeps down the last side: a box adds what its base adds to the earlier bases, times its height.
    double volume(std::span<double const> boxes, std::size_t sides) {
        if (sides == 1) return boxes.empty() ? 0 : boxes.front();
        if (sides == 2) return area(boxes);
        if (sides == 3) return volume_within(boxes, std::array{endless, endless, endless}.data());
        bool const is_whole = sides + 1 == levels_.size(); // of the parts, none is inside another
        auto const base = sides - 1;
        auto& bases = levels_[base].bases;
        bases.clear();
        double sum = 0;
        for (std::size_t at = 0; at < boxes.size(); at += sides) {
            auto const* const box = &boxes[at];
            if (is_whole && is_inside_any(box, bases, base)) continue;
            sum += box[base] * (volume_of(box, base) - shared_volume(bases, box, base));
            add(bases, box, base);
        }
        return sum;
    }

private:
    static constexpr double endless = std::numeric_limits<double>::infinity();

    static double area(std::span<double const> boxes) {
        double sum = 0;
        double width = 0;
        for (std::size_t at = 0; at < boxes.size(); at += 2) {
            sum += std::max(boxes[at] - width, 0.0) * boxes[at + 1];
            width = std::max(width, boxes[at]);
        }
        return sum;
    }

    /// For three sides.
    double volume_within(std::span<double const> boxes, double const* limit) {
        stairs_.clear();
        double sum = 0;
        double level = 0;
        for (std::size_t at = 0; at < boxes.size(); at += 3) {
            double const next = std::min(boxes[at + 2], limit[2]);
            sum += stairs_.area() * (level - next);
            level = next;
            stairs_.add(std::min(boxes[at], limit[0]), std::min(boxes[at + 1], limit[1]));
            if (is_inside(limit, &boxes[at], 2)) break; // the floor is full
        }
        return sum + stairs_.area() * level;
    }

    /// The volume of the part of `boxes` that lies in `limit`.
    double shared_volume(std::span<double const> boxes, double const* limit, std::size_t sides) {
        if (boxes.empty()) return 0;
        if (sides == 3) return volume_within(boxes, limit);
        auto& parts = levels_[sides].parts;
        parts.clear();
        part_.resize(sides);
        for (std::size_t at = 0; at < boxes.size(); at += sides) {
            for (std::size_t i = 0; i < sides; ++i) part_[i] = std::min(boxes[at + i], limit[i]);
            if (is_inside_any(part_.data(), parts, sides)) continue;
            add(parts, part_.data(), sides);
            if (is_inside(limit, part_.data(), sides - 1)) break;
        }
        return parts.size() == sides ? volume_of(parts.data(), sides) : volume(parts, sides);
    }

    static double volume_of(double const* box, std::size_t sides) {
        return std::accumulate(box, box + sides, 1.0, std::multiplies{});
    }

    static bool is_inside(double const* inner, double const* outer, std::size_t sides) {
        bool inside = true;
        for (std::size_t i = 0; i < sides; ++i) inside &= inner[i] <= outer[i];
        return inside;
    }

    static bool is_inside_any(double const* box, std::span<double const> boxes, std::size_t sides) {
        for (auto end = boxes.size(); end > 0; end -= sides)
            if (is_inside(box, &boxes[end - sides], sides)) return true;
        return false;
    }

    /// Puts `box` in its place, and drops the boxes inside it.
    static void add(std::vector<double>& boxes, double const* box, std::size_t sides) {
        auto place = boxes.size();
        while (place > 0 && boxes[place - 1] <= box[sides - 1]) place -= sides;
        auto kept = place;
        for (auto at = place; at < boxes.size(); at += sides) {
            if (is_inside(&boxes[at], box, sides)) continue;
            if (kept != at) std::copy_n(&boxes[at], sides, &boxes[kept]);
            kept += sides;
        }
        boxes.resize(kept);
        boxes.insert(boxes.begin() + static_cast<std::ptrdiff_t>(place), box, box + sides);
    }

    struct workspace {
        std::vector<double> bases, parts;
    };
    std::vector<workspace> levels_; ///< by the number of sides
    std::vector<double> part_;
    staircase stairs_;
};

/// Sorts by the first of each pair, which is no NaN. Dealing them out by value first spares most comparisons.
inline void sort_by_key(std::vector<std::pair<double, double const*>>& entries) {
    auto const key = [](auto const& entry) { return entry.first; };
    if (entries.size() < 64) return void(std::ranges::sort(entries, {}, key));
    auto const [lowest, highest] = std::ranges::minmax(entries, {}, key);
    double const scale = static_cast<double>(entries.size() - 1) / (highest.first - lowest.first);
    if (!std::isnormal(scale)) return void(std::ranges::sort(entries, {}, key));
    auto const pile_of = [scale, low = lowest.first](auto const& entry) {
        return static_cast<std::size_t>((entry.first - low) * scale);
    };
    std::vector<std::size_t> starts(entries.size() + 1);
    for (auto const& entry : entries) ++starts[pile_of(entry)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (auto const& entry : std::vector(entries)) entries[--starts[pile_of(entry)]] = entry;
    for (std::size_t pile = 0; pile < entries.size(); ++pile)
        if (starts[pile + 1] - starts[pile] > 1)
            std::ranges::sort(entries.data() + starts[pile], entries.data() + starts[pile + 1], {}, key);
}

} // namespace graft::detail

namespace graft::real {

/// The exact volume of all that some point dominates, up to `reference`. A point with a NaN, or one that is
/// not below the reference in every objective, adds nothing.
inline double hypervolume(std::vector<point> const& points, point const& reference) {
    auto const objectives = reference.size();
    require(objectives > 0 && std::ranges::all_of(reference, [](double x) { return std::isfinite(x); }),
            "hypervolume: the reference needs a finite value for each objective");
    std::vector<std::pair<double, double const*>> by_last;
    by_last.reserve(points.size());
    for (auto const& one : points) {
        require(one.size() == objectives, "hypervolume: a point and the reference differ in size");
        if (std::ranges::equal(one, reference, std::less{})) by_last.emplace_back(one.back(), one.data());
    }
    graft::detail::sort_by_key(by_last);
    std::vector<double> boxes;
    boxes.reserve(by_last.size() * objectives);
    for (auto const& [last, one] : by_last)
        for (std::size_t i = 0; i < objectives; ++i) boxes.push_back(reference[i] - one[i]);
    double const volume = graft::detail::box_union(objectives).volume(boxes, objectives);
    return std::isnan(volume) ? std::numeric_limits<double>::infinity() : volume; // a box was infinite
}

} // namespace graft::real
