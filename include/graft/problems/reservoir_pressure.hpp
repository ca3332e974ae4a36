#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace graft::problems::detail {

/// A network of conductances between cells whose numbers differ by `reach` at most, solved for its pressures
/// by banded elimination. Some cell must be drained, or the pressures have no level.
class conductance_network {
public:
    conductance_network(std::size_t cells, std::size_t reach) : width_(reach + 1), band_(cells * width_) {}

    void clear() { std::ranges::fill(band_, 0.0); }

    /// Needs `first < second`.
    void link(std::size_t first, std::size_t second, double conductance) {
        drain(first, conductance);
        drain(second, conductance);
        row(first)[second - first] -= conductance;
    }

    /// Links a cell to a pressure of zero.
    void drain(std::size_t cell, double conductance) { row(cell)[0] += conductance; }

    /// Turns each cell's inflow into its pressure. This uses up the network.
    void solve(std::span<double> x) {
        auto const extent = [&](std::size_t cell) { return std::min(width_, x.size() - cell); };
        for (std::size_t cell = 0; cell < x.size(); ++cell) {
            double const* const pivot = row(cell);
            double const inverse = 1 / pivot[0];
            for (std::size_t down = 1, end = extent(cell); down < end; ++down) {
                double const factor = pivot[down] * inverse;
                double* const below = row(cell + down);
                for (auto i = down; i < end; ++i) below[i - down] -= factor * pivot[i];
                x[cell + down] -= factor * x[cell];
            }
        }
        for (auto cell = x.size(); cell-- > 0;) {
            double const* const pivot = row(cell);
            double rest = x[cell];
            for (auto i = extent(cell); --i > 0;) rest -= pivot[i] * x[cell + i];
            x[cell] = rest / pivot[0];
        }
    }

private:
    double* row(std::size_t cell) { return band_.data() + (cell * width_); }

    std::size_t width_;
    std::vector<double> band_; ///< each row from its diagonal rightwards
};

} // namespace graft::problems::detail
