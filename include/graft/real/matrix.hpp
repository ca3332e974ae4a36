#pragma once

#include <graft/real/box.hpp>

#include <boost/align/aligned_allocator.hpp>

#include <tuple>

namespace graft::real {

/// Rows of doubles, padded with zeros to whole SIMD vectors.
class matrix {
public:
    matrix() = default;
    matrix(std::size_t rows, std::size_t columns) : stride_((columns + 7) / 8 * 8), cells_(rows * stride_) {}

    /// The length of a row with its padding.
    std::size_t stride() const { return stride_; }
    std::span<double> operator[](std::size_t row) { return {cells_.data() + row * stride_, stride_}; }
    std::span<double const> operator[](std::size_t row) const {
        return {cells_.data() + row * stride_, stride_};
    }

    /// Adds each of the first rows, times its weight, to `sum`, which is `stride()` long. Columns before
    /// `first` may be left out.
    void add_rows(std::span<double const> weights, std::span<double> sum, std::size_t first = 0) const {
        first -= first % 8;
        kernel::add_rows(sum.data() + first, stride_ - first, weights.data(), weights.size(),
                         cells_.data() + first, stride_);
    }

    auto state() { return std::tie(stride_, cells_); }

private:
    std::size_t stride_ = 0;
    std::vector<double, boost::alignment::aligned_allocator<double, 64>> cells_;
};

inline double squared_length(std::span<double const> x) {
    return std::transform_reduce(x.begin(), x.end(), x.begin(), 0.0);
}

} // namespace graft::real
