#pragma once

#include <graft/core/scores.hpp>

#include <bit>

/// One row of errors dominates another if it is nowhere higher, and differs.
namespace graft {
namespace detail {

/// Takes distinct rows in lexicographic order, so that only earlier ones can dominate a row, and only the
/// later columns need comparing. A k-d tree over those holds, for each node, the lowest values and the
/// deepest front of the rows taken so far; a search skips the nodes that cannot change its answer.
class dominance_tree {
public:
    dominance_tree(scores const& errors, std::span<std::size_t const> rows)
        : width_(errors.cases().size() - 1), leaves_(std::bit_ceil(rows.size() / leaf_size + 1)),
          places_(errors.size()), values_(leaves_ * leaf_size * width_), depths_(leaves_ * leaf_size),
          corners_(2 * leaves_ * width_, HUGE_VAL), deepest_(2 * leaves_) {
        std::vector<entry> entries(rows.size());
        for (std::size_t i = 0; i < rows.size(); ++i) entries[i].row = rows[i];
        split(errors, entries, 1, 0);
    }

    /// The row's front, from 0. One that is at least `fronts` deep is not kept, and counts as that deep.
    std::size_t take(std::size_t row, std::size_t fronts) {
        auto const place = places_[row];
        auto const* const values = values_.data() + place * width_;
        std::size_t front = 0;
        search(1, values, front);
        if (front >= fronts) return fronts;
        depths_[place] = front + 1;
        for (auto node = leaves_ + place / leaf_size; node > 0; node /= 2) {
            deepest_[node] = std::max(deepest_[node], front + 1);
            for (std::size_t k = 0; k < width_; ++k)
                corners_[node * width_ + k] = std::min(corners_[node * width_ + k], values[k]);
        }
        return front;
    }

private:
    static constexpr std::size_t leaf_size = 16;

    struct entry {
        double key;
        std::size_t row;
    };

    void split(scores const& errors, std::span<entry> entries, std::size_t node, std::size_t level) {
        if (node >= leaves_) {
            for (auto place = (node - leaves_) * leaf_size; auto const& next : entries) {
                std::ranges::copy(errors.row(next.row).subspan(1), values_.data() + place * width_);
                places_[next.row] = place++;
            }
            return;
        }
        for (auto& next : entries) next.key = errors.row(next.row)[width_ == 0 ? 0 : 1 + level % width_];
        auto const half = entries.size() / 2;
        std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 &entry::key);
        split(errors, entries.first(half), 2 * node, level + 1);
        split(errors, entries.subspan(half), 2 * node + 1, level + 1);
    }

    bool nowhere_above(double const* a, double const* b) const {
        bool all = true;
        for (std::size_t k = 0; k < width_; ++k) all &= a[k] <= b[k];
        return all;
    }

    void search(std::size_t node, double const* values, std::size_t& front) const {
        if (deepest_[node] <= front || !nowhere_above(corners_.data() + node * width_, values)) return;
        if (node < leaves_) {
            search(2 * node + 1, values, front);
            return search(2 * node, values, front);
        }
        for (auto place = (node - leaves_) * leaf_size, end = place + leaf_size; place < end; ++place)
            front = std::max(front, depths_[place] * nowhere_above(values_.data() + place * width_, values));
    }

    std::size_t width_, leaves_;
    std::vector<std::size_t> places_; ///< by row
    std::vector<double> values_;      ///< by place
    std::vector<std::size_t> depths_; ///< by place: 1 + the front, or 0 until it is taken
    std::vector<double> corners_;     ///< by node, from 1
    std::vector<std::size_t> deepest_;
};

/// The rows without NaN, in lexicographic order, and equal ones by position.
inline std::vector<std::size_t> in_lexicographic_order(scores const& errors) {
    std::vector<std::pair<double, std::size_t>> keyed;
    keyed.reserve(errors.size());
    for (std::size_t i = 0; i < errors.size(); ++i)
        if (std::ranges::none_of(errors.row(i), [](double error) { return std::isnan(error); }))
            keyed.emplace_back(errors.row(i)[0], i);
    std::ranges::sort(keyed, [&](auto const& a, auto const& b) {
        if (a.first != b.first) return a.first < b.first;
        auto const [left, right] = std::ranges::mismatch(errors.row(a.second), errors.row(b.second));
        return left == errors.row(a.second).end() ? a.second < b.second : *left < *right;
    });
    std::vector<std::size_t> rows(keyed.size());
    std::ranges::transform(keyed, rows.begin(), [](auto const& next) { return next.second; });
    return rows;
}

/// Calls `use(row, front, repeats)` in lexicographic order; `repeats` if the row equals the one before.
void for_each_ranked(scores const& errors, std::size_t fronts, auto const& use) {
    if (errors.cases().empty()) return;
    auto const rows = in_lexicographic_order(errors);
    dominance_tree tree(errors, rows);
    for (std::size_t i = 0, front = 0; i < rows.size(); ++i) {
        bool const repeats = i > 0 && std::ranges::equal(errors.row(rows[i]), errors.row(rows[i - 1]));
        if (!repeats) front = tree.take(rows[i], fronts);
        use(rows[i], front, repeats);
    }
}

} // namespace detail

/// Each row's front: 0 if no row dominates it, 1 if only those do, and so on. A row with a NaN comes after
/// all fronts.
inline std::vector<std::size_t> pareto_ranks(scores const& errors) {
    std::vector<std::size_t> ranks(errors.size(), errors.size());
    detail::for_each_ranked(errors, errors.size(),
                            [&](std::size_t row, std::size_t front, bool) { ranks[row] = front; });
    return ranks;
}

/// The rows that none dominates, in lexicographic order: the first of equal ones, and none with a NaN.
inline std::vector<std::size_t> non_dominated(scores const& errors) {
    std::vector<std::size_t> rows;
    detail::for_each_ranked(errors, 1, [&](std::size_t row, std::size_t front, bool repeats) {
        if (front == 0 && !repeats) rows.push_back(row);
    });
    return rows;
}

/// Drops the members that are not `non_dominated`.
template <class Genome>
void keep_non_dominated(population<Genome>& members) {
    population<Genome> front;
    for (auto const row : non_dominated(members.errors))
        front.add(std::move(members.genomes[row]), members.errors, row);
    members = std::move(front);
}

} // namespace graft
