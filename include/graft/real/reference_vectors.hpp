#pragma once

#include <graft/core/constraints.hpp>
#include <graft/real/directions.hpp>
#include <graft/real/matrix.hpp>
#include <graft/survive/by_front.hpp>

namespace graft::real {

struct guidance {
    double alpha = 2;       ///< the penalty for the angle grows as the budget's share to this power
    double frequency = 0.1; ///< the share of the budget between adaptations of the vectors
    /// Of the Das-Dennis lattice. By default, the most that give no more vectors than the population has.
    std::optional<std::size_t> divisions{};
};

/// RVEA's survival (Cheng et al., 2016): of the members nearest in angle to each reference vector, the one
/// with the least angle-penalised distance. Places that no feasible member takes go to the least infeasible.
class by_reference_vectors {
public:
    explicit by_reference_vectors(guidance const& how = {}) : how_(how) {
        require(how.alpha >= 0 && how.frequency > 0,
                "guidance: alpha must not be negative, nor the frequency 0");
    }

    void operator()(scores const& parents, scores const& children, std::vector<std::size_t>& keep,
                    double progress) {
        auto const all = survive::joined(parents, children);
        if (lattice_.empty()) begin(parents);
        std::vector<std::size_t> feasible;
        for (std::size_t row = 0; row < all.size(); ++row)
            if (is_feasible(all.total(row)) && std::isfinite(all.total(row))) feasible.push_back(row);
        for (auto const row : feasible)
            std::ranges::transform(ideal_, all.row(row), ideal_.begin(), std::ranges::min);

        auto const weight = ideal_.size() == 2 ? 1 : static_cast<double>(ideal_.size()); // as pymoo has it
        keep_nearest(all, feasible, weight * std::pow(progress, how_.alpha), keep);
        if (progress >= adapted_at_ + how_.frequency && !keep.empty()) {
            adapted_at_ = std::floor(progress / how_.frequency) * how_.frequency;
            stretch_to(all, keep);
        }
        if (feasible.size() == all.size()) return;
        for (auto const row : all.leaders(all.size()))
            if (keep.size() < lattice_.size() && !std::ranges::binary_search(feasible, row) &&
                (keep.empty() || !std::isnan(all.total(row))))
                keep.push_back(row);
    }

    auto state() { return std::tie(lattice_, vectors_, gaps_, ideal_, adapted_at_); }

private:
    static double angle_of(double cosine) { return std::acos(std::clamp(cosine, -1.0, 1.0)); }

    static std::size_t place_of_largest(point const& values) {
        auto const larger = [](double a, double b) { return std::max(a, b); };
        auto const largest = std::reduce(values.begin(), values.end(), values[0], larger); // four at a time
        return std::min(static_cast<std::size_t>(std::ranges::find(values, largest) - values.begin()),
                        values.size() - 1);
    }

    void begin(scores const& first) {
        auto const objectives = first.cases().size();
        require(objectives >= 2, "RVEA needs at least two objectives");
        lattice_ = reference_directions(objectives, how_.divisions ? *how_.divisions
                                                                   : divisions_for(objectives, first.size()));
        ideal_.assign(objectives, HUGE_VAL);
        stretch(point(objectives, 1));
    }

    /// The products of `direction` with all vectors.
    void project(point const& direction, point& products) const {
        products.assign(vectors_.stride(), 0);
        vectors_.add_rows(direction, products);
        products.resize(lattice_.size());
    }

    void keep_nearest(scores const& all, std::span<std::size_t const> feasible, double penalty,
                      std::vector<std::size_t>& keep) const {
        std::vector<std::pair<double, std::size_t>> winners(lattice_.size(), {HUGE_VAL, all.size()});
        point shifted(ideal_.size());
        point products;
        for (auto const row : feasible) {
            std::ranges::transform(all.row(row), ideal_, shifted.begin(), std::minus());
            project(shifted, products);
            auto const nearest = place_of_largest(products);
            auto const length = std::sqrt(squared_length(shifted));
            auto const angle = length == 0 ? 0 : angle_of(products[nearest] / length);
            auto const distance = length * (1 + penalty * angle / gaps_[nearest]);
            if (distance <= winners[nearest].first) winners[nearest] = {distance, row};
        }
        for (auto const& [distance, row] : winners)
            if (row < all.size()) keep.push_back(row);
    }

    /// Fits the vectors to the survivors' ranges, unless one of those is empty.
    void stretch_to(scores const& all, std::span<std::size_t const> survivors) {
        point ranges(ideal_.size());
        for (auto const row : survivors)
            for (std::size_t k = 0; k < ranges.size(); ++k)
                ranges[k] = std::max(ranges[k], all.row(row)[k] - ideal_[k]);
        if (std::ranges::min(ranges) > 1e-150) stretch(ranges);
    }

    void stretch(point const& ranges) {
        auto directions = lattice_;
        vectors_ = matrix(ranges.size(), lattice_.size());
        for (std::size_t v = 0; v < directions.size(); ++v) {
            std::ranges::transform(directions[v], ranges, directions[v].begin(), std::multiplies());
            auto const length = std::sqrt(squared_length(directions[v]));
            for (std::size_t k = 0; k < ranges.size(); ++k) vectors_[k][v] = directions[v][k] /= length;
        }
        gaps_.resize(directions.size());
        point cosines;
        for (std::size_t v = 0; v < directions.size(); ++v) {
            project(directions[v], cosines);
            cosines[v] = 0;
            gaps_[v] = std::max(angle_of(std::ranges::max(cosines)), 1e-8);
        }
    }

    guidance how_;
    std::vector<point> lattice_;
    matrix vectors_; ///< one in each column
    point gaps_;     ///< the angle from each vector to its nearest
    point ideal_;
    double adapted_at_ = 0;
};

} // namespace graft::real
