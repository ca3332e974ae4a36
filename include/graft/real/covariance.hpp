#pragma once

#include <graft/real/matrix.hpp>

namespace graft::real::detail {

/// A covariance matrix C, and its Cholesky factor U, with C = U'U. Any factor samples the same distribution,
/// and this one takes a tenth of the work of an eigendecomposition. Only the upper triangles are kept.
class covariance {
public:
    explicit covariance(std::size_t size = 0) : size_(size), entries_(size, size) {
        for (std::size_t i = 0; i < size; ++i) entries_[i][i] = 1;
        factor_ = entries_;
    }

    std::size_t size() const { return size_; }
    /// The length that vectors need, with their padding.
    std::size_t stride() const { return entries_.stride(); }
    double& variance(std::size_t i) { return entries_[i][i]; }
    double variance(std::size_t i) const { return entries_[i][i]; }
    double& at(std::size_t row, std::size_t later_column) { return entries_[row][later_column]; }
    double at(std::size_t row, std::size_t later_column) const { return entries_[row][later_column]; }

    /// Reverses the direction of a variable.
    void mirror(std::size_t i) {
        for (auto* const part : {&entries_, &factor_})
            for (std::size_t j = 0; j < size_; ++j)
                if (j != i) (*part)[std::min(i, j)][std::max(i, j)] *= -1;
    }

    /// Turns standard normal draws into a step with this covariance.
    void colour(std::span<double const> draws, std::span<double> step) const {
        std::ranges::fill(step, 0);
        factor_.add_rows(draws, step);
    }

    /// The inverse of `colour`, in place.
    void whiten(std::span<double> step) const {
        for (std::size_t i = 0; i < size_; ++i) {
            auto const row = factor_[i];
            auto const draw = step[i] / row[i];
            auto const weight = -draw;
            auto const first = i - i % 8;
            kernel::add_rows(step.data() + first, stride() - first, &weight, 1, row.data() + first, 0);
            step[i] = draw;
        }
    }

    /// C becomes `decay` C, plus each step's outer product times its weight.
    void update(double decay, matrix const& steps, std::span<double const> weights) {
        point scaled(weights.size());
        for (std::size_t i = 0; i < size_; ++i) {
            for (std::size_t k = 0; k < weights.size(); ++k) scaled[k] = weights[k] * steps[k][i];
            for (auto& entry : entries_[i].subspan(i - i % 8)) entry *= decay;
            steps.add_rows(scaled, entries_[i], i);
        }
    }

    /// Brings the factor up to date. False if rounding has left C without one.
    bool factorise() {
        point above;
        for (std::size_t i = 0; i < size_; ++i) {
            above.resize(i);
            for (std::size_t k = 0; k < i; ++k) above[k] = -factor_[k][i];
            auto const row = factor_[i];
            std::ranges::copy(entries_[i], row.begin());
            factor_.add_rows(above, row, i);
            if (!(row[i] > 1e-15 * variance(i)) || !std::isnormal(row[i])) return false;
            auto const scale = 1 / std::sqrt(row[i]);
            std::fill_n(row.begin(), i, 0);
            for (auto& entry : row.subspan(i)) entry *= scale;
        }
        return true;
    }

    auto state() { return std::tie(size_, entries_, factor_); }

private:
    std::size_t size_;
    matrix entries_, factor_;
};

} // namespace graft::real::detail
