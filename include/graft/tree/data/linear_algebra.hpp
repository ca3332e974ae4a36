#pragma once

#include <graft/tree/data/sample.hpp>

namespace graft::tree::detail {

/// The Cholesky factor L of a symmetric matrix, which is given one row at a time.
class cholesky {
public:
    std::size_t size() const { return size_; }
    void clear() {
        size_ = 0;
        entries_.clear();
    }

    /// `row` runs up to the diagonal. A pivot is raised to `least`, which rounding may have undercut.
    void add_row(std::span<double> row, double least) {
        auto const before = row.first(size_);
        forward(before);
        entries_.insert(entries_.end(), before.begin(), before.end());
        entries_.push_back(std::sqrt(std::max(row[size_] - squared_length(before), least)));
        ++size_;
    }

    double at(std::size_t row, std::size_t column) const { return entries_[row * (row + 1) / 2 + column]; }

    /// Solves L x = b in place.
    void forward(std::span<double> b) const {
        for (std::size_t i = 0; i < b.size(); ++i) {
            for (std::size_t k = 0; k < i; ++k) b[i] -= at(i, k) * b[k];
            b[i] /= at(i, i);
        }
    }
    /// Solves L L' x = b in place.
    void solve(std::span<double> b) const {
        forward(b);
        for (auto i = b.size(); i-- > 0;) {
            b[i] /= at(i, i);
            for (std::size_t k = 0; k < i; ++k) b[k] -= at(i, k) * b[i];
        }
    }

    double log_determinant() const {
        double sum = 0;
        for (std::size_t i = 0; i < size_; ++i) sum += 2 * std::log(at(i, i));
        return sum;
    }

    static double squared_length(std::span<double const> v) {
        return std::inner_product(v.begin(), v.end(), v.begin(), 0.0);
    }

private:
    std::size_t size_ = 0;
    std::vector<double> entries_;
};

struct moments {
    double mean = 0, deviation = 0;

    /// False also where the column is not finite, or varies only by rounding.
    bool varies() const {
        return std::isfinite(deviation) && deviation > 3e-7 * std::abs(mean) && deviation > 1e-18;
    }
};

/// Centres a column, and multiplies each row by the root of its weight.
inline moments centre_and_weigh(kernel::column& values, sample const& rows, kernel::column_program& steps) {
    using enum kernel::column_op;
    auto const mean = static_cast<float>(kernel::dot(values, rows.weights, steps.simd()) / rows.mass);
    auto const centred = steps.apply(sub, steps.input(values), steps.constant(mean));
    steps.output(steps.apply(mul, centred, steps.input(rows.roots)), values);
    steps.run(rows.rows());
    auto const offset = kernel::dot(values, rows.roots, steps.simd()) / rows.mass; // of the mean, by rounding
    return {mean, std::sqrt(kernel::dot(values, values, steps.simd()) / rows.mass - offset * offset)};
}

/// Writes the sum of `columns[i]` times `weights[i]`. `out` may be the first of them.
inline void combine(std::span<kernel::column const* const> columns, std::span<double const> weights,
                    std::size_t rows, kernel::column& out, kernel::column_program& steps) {
    using enum kernel::column_op;
    auto sum = steps.constant(0);
    for (std::size_t i = 0; i < columns.size(); ++i)
        sum = steps.apply(
            add, sum,
            steps.apply(mul, steps.input(*columns[i]), steps.constant(static_cast<float>(weights[i]))));
    steps.output(sum, out);
    steps.run(rows);
}

} // namespace graft::tree::detail
