#pragma once

#include <graft/core/scores.hpp>
#include <graft/real/cmaes_rates.hpp>
#include <graft/real/covariance.hpp>

#include <boost/random/normal_distribution.hpp>

namespace graft::real {

/// The normal distribution that CMA-ES adapts. Steps are measured in widths of the box.
class search_distribution {
public:
    search_distribution() = default;
    search_distribution(point centre, double step_size)
        : mean(std::move(centre)), step(step_size), shape_(mean.size()), step_path_(shape_.stride()),
          shape_path_(shape_.stride()) {}

    point mean;
    double step = 0; ///< sigma

    /// The standard deviation of a variable, in widths of the box.
    double deviation(std::size_t i) const { return step * std::sqrt(shape_.variance(i)); }
    /// The mean of those.
    double deviation() const {
        double sum = 0;
        for (std::size_t i = 0; i < mean.size(); ++i) sum += deviation(i);
        return sum / static_cast<double>(mean.size());
    }

    /// The root mean square difference of two points, in standard deviations.
    double deviations_between(box const& space, point const& a, point const& b) const {
        double sum = 0;
        for (std::size_t i = 0; i < mean.size(); ++i)
            if (space.width(i) > 0) sum += std::pow((a[i] - b[i]) / space.width(i) / deviation(i), 2);
        return std::sqrt(sum / static_cast<double>(mean.size()));
    }

    /// Whether a short step still changes the mean.
    bool moves(box const& space) const {
        for (std::size_t i = 0; i < mean.size() && step > 1e-100; ++i)
            if (mean[i] + 0.2 * deviation(i) * space.width(i) != mean[i]) return true;
        return false;
    }

    /// Draws a point, which may lie outside the box, and gives its squared Mahalanobis distance.
    double sample(box const& space, rng& stream, point& x) const {
        thread_local point draws;
        thread_local point offset;
        draws.resize(mean.size());
        offset.resize(shape_.stride());
        auto random = stream; // a copy stays in registers
        for (auto& draw : draws) draw = boost::random::normal_distribution<>()(random);
        stream = random;
        shape_.colour(draws, offset);
        x.resize(mean.size());
        for (std::size_t i = 0; i < x.size(); ++i) x[i] = mean[i] + step * space.width(i) * offset[i];
        return squared_length(draws);
    }

    /// Learns from points in the order of `ranking`. `lengths` has what `sample` gave, or NaN for a point
    /// that was repaired or imported: the step to that is shortened, and never counts against its direction.
    /// False if the distribution has degenerated.
    bool learn(box const& space, std::span<point const> points, std::span<std::size_t const> ranking,
               std::span<double const> lengths) {
        if (rates_.weights.size() != ranking.size()) {
            rates_ = detail::cmaes_rates(mean.size(), ranking.size());
            steps_ = matrix(ranking.size() + 1, mean.size());
        }
        auto weights = rates_.weights;
        auto decay = 1 - rates_.rank_one;
        for (std::size_t k = 0; k < ranking.size(); ++k) {
            auto const length = lengths[ranking[k]];
            if (k >= rates_.parents && !(length > 0)) weights[k] = 0;
            if (weights[k] == 0) continue;
            measure_step(space, points[ranking[k]], steps_[k]);
            if (std::isnan(length)) shorten(steps_[k]);
            weights[k] *= rates_.rank_mu;
            decay -= weights[k];
            if (k >= rates_.parents) weights[k] *= static_cast<double>(mean.size()) / length;
        }
        auto const step_change = move_mean(space, decay);
        std::ranges::copy(shape_path_, steps_[ranking.size()].begin());
        weights.push_back(rates_.rank_one);
        shape_.update(decay, steps_, weights);
        step *= step_change;
        keep_moving(space);

        // The factor may lag for as long as C changes little.
        lag_ += (rates_.rank_one + rates_.rank_mu) * static_cast<double>(mean.size()) * 2;
        if (lag_ < 1) return true;
        lag_ = 0;
        return shape_.factorise();
    }

    /// Takes the correlations and proportions of another distribution, in the variables that both have.
    void adopt_shape(search_distribution const& other) {
        auto const shared = std::min(mean.size(), other.mean.size());
        double largest = 0;
        for (std::size_t i = 0; i < shared; ++i) largest = std::max(largest, other.shape_.variance(i));
        for (std::size_t i = 0; i < shared; ++i) {
            for (auto j = i; j < shared; ++j) shape_.at(i, j) = other.shape_.at(i, j) / largest;
            shape_.variance(i) += 0.01; // a narrower direction would take long to reach a distant optimum
        }
        if (!shape_.factorise()) shape_ = detail::covariance(mean.size());
    }

    /// Replaces the distribution by its mirror image about `value`, in one variable.
    void mirror(std::size_t i, double value) {
        mean[i] = value - (mean[i] - value);
        step_path_[i] *= -1;
        shape_path_[i] *= -1;
        shape_.mirror(i);
    }

    /// Moves the mean at once, and forgets the way that it was going.
    void jump_to(point const& centre, double step_size) {
        mean = centre;
        step = step_size;
        std::ranges::fill(step_path_, 0);
        std::ranges::fill(shape_path_, 0);
        path_variance_ = 0;
    }

    auto state() { return std::tie(mean, step, shape_, step_path_, shape_path_, path_variance_, lag_); }

private:
    void measure_step(box const& space, point const& x, std::span<double> offset) const {
        for (std::size_t i = 0; i < x.size(); ++i)
            offset[i] = space.width(i) == 0 ? 0 : (x[i] - mean[i]) / (step * space.width(i));
    }

    void shorten(std::span<double> offset) const {
        point draws(offset.begin(), offset.end());
        shape_.whiten(draws);
        auto const share = std::min(1.0, rates_.longest / std::sqrt(squared_length(draws)));
        for (auto& part : offset) part *= share;
    }

    static void cumulate(point& path, double rate, double gain, point const& shift) {
        gain *= std::sqrt(rate * (2 - rate));
        for (std::size_t i = 0; i < path.size(); ++i) path[i] = (1 - rate) * path[i] + gain * shift[i];
    }

    /// Moves the mean and the two paths, and gives the factor by which the step size should change.
    double move_mean(box const& space, double& decay) {
        point shift(shape_.stride());
        steps_.add_rows(std::span(rates_.weights).first(rates_.parents), shift);
        for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += step * space.width(i) * shift[i];
        auto white = shift;
        shape_.whiten(white);
        cumulate(step_path_, rates_.step_path, std::sqrt(rates_.mass), white);
        path_variance_ = std::lerp(1.0, path_variance_, (1 - rates_.step_path) * (1 - rates_.step_path));

        auto const n = static_cast<double>(mean.size());
        double moving = 0; // a fixed variable adds nothing to the path
        for (std::size_t i = 0; i < mean.size(); ++i) moving += space.width(i) > 0 ? 1 : 0;
        auto const length =
            std::sqrt(squared_length(step_path_) * n / std::max(moving, 1.0)) / rates_.usual_length;
        bool const rushes = length > (1.4 + 2 / (n + 1)) * std::sqrt(path_variance_);
        cumulate(shape_path_, rates_.shape_path, rushes ? 0 : std::sqrt(rates_.mass), shift);
        if (rushes) decay += rates_.rank_one * rates_.shape_path * (2 - rates_.shape_path);
        // Where ruggedness makes selection all but random, the step size would wander for long without this.
        auto const bias = 0.05 * std::min(1.0, rates_.mass / n);
        return std::exp(std::min(1.0, rates_.step_path / rates_.damping * (length - 1 - bias)));
    }

    /// Bounds the variances. A variable that is fixed keeps one, and an integer keeps a chance to change.
    void keep_moving(box const& space) {
        double largest = 0;
        for (std::size_t i = 0; i < mean.size(); ++i) largest = std::max(largest, shape_.variance(i));
        for (std::size_t i = 0; i < mean.size(); ++i)
            shape_.variance(i) = std::max(shape_.variance(i), 1e-24 * largest);
        step = std::min(step, 1 / (3 * std::sqrt(largest))); // a wider one would only see mirror images
        auto const least =
            std::min(0.2, 0.5 / static_cast<double>(std::max<std::size_t>(space.integers().size(), 1)));
        for (auto const i : space.integers())
            if (auto const floor = least / (step * space.width(i)); space.width(i) > 0)
                shape_.variance(i) = std::max(shape_.variance(i), floor * floor);
    }

    detail::covariance shape_;
    point step_path_, shape_path_;
    double path_variance_ = 0; ///< that the step path would have under random selection
    double lag_ = 0;
    detail::cmaes_rates rates_;
    matrix steps_;
};

} // namespace graft::real
