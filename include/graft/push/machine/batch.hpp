#pragma once

#include <graft/push/machine/function.hpp>

namespace graft::push {

/// The inputs of up to 256 cases, as columns of cells. The strings and vectors behind the cells live
/// elsewhere.
class batch {
public:
    static constexpr std::size_t capacity = 256;

    batch(std::vector<type> input_types, std::size_t cases)
        : types_(std::move(input_types)), size_(cases), cells_(types_.size() * width()) {
        require(cases >= 1 && cases <= capacity, "a batch holds from 1 to 256 cases");
    }

    std::size_t size() const { return size_; }
    /// The size, padded for SIMD.
    std::size_t width() const { return (size_ + simd_block - 1) / simd_block * simd_block; }
    std::span<type const> types() const { return types_; }

    cell const* values(std::size_t input) const { return cells_.data() + input * width(); }
    void set(std::size_t input, std::size_t i, cell c) { cells_[input * width() + i] = c; }

    template <class T>
    T get(std::size_t input, std::size_t i) const {
        return decode<T>(values(input)[i]);
    }

private:
    std::vector<type> types_;
    std::size_t size_;
    std::vector<cell> cells_;
};

} // namespace graft::push
