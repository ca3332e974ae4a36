#pragma once

#include <graft/hyper/domain.hpp>
#include <graft/kernel/reals.hpp>

namespace graft::problems {
namespace detail {

/// The sum of (a - b) * (c - d), over rows of a multiple of eight whole numbers. It is exact on every tier.
struct product_of_differences {
    template <std::size_t Width>
    [[gnu::always_inline]] static double run(double const* a, double const* b, double const* c,
                                             double const* d, std::size_t size) {
        using kernel::detail::lanes;
        kernel::detail::doubles<Width> sums{};
        for (std::size_t i = 0; i < size; i += Width)
            sums +=
                (*lanes<Width>(a + i) - *lanes<Width>(b + i)) * (*lanes<Width>(c + i) - *lanes<Width>(d + i));
        double sum = 0;
#pragma GCC unroll 4
        for (std::size_t i = 0; i < Width; ++i) sum += sums[i];
        return sum;
    }
};

} // namespace detail

/// Quadratic assignment. A solution has each facility's location, and costs the sum of flow(i, j) times the
/// distance from i's location to j's.
///
/// A step places any facility at any free location. Features are about 1 on average: the cost `added`, the
/// facility's `flow` and the location's `distance` in all, and their parts `flow-done` and `distance-done` to
/// what is placed; and `progress`.
class qap {
public:
    static constexpr std::array features{"added",     "flow",          "distance",
                                         "flow-done", "distance-done", "progress"};
    static constexpr std::array<hyper::rule, 4> rules{
        {{"closest", "(sub (div flow-done distance) (div added (add flow-done 0.01)))"},
         {"cheapest", "(sub 0 added)"},
         {"busiest-central", "(sub flow distance)"},
         {"idlest-remote", "(sub distance flow)"}}};

    /// Both matrices are by rows.
    qap(std::size_t size, std::span<std::int64_t const> flows, std::span<std::int64_t const> distances)
        : size_(static_cast<int>(size)) {
        require(size >= 1 && size <= 1000, "there must be from 1 to 1000 facilities");
        require(flows.size() == size * size && distances.size() == flows.size(),
                "the matrices must be square, and of one size");
        auto const is_symmetric = [&](auto const& entries) {
            for (std::size_t i = 0; i < entries.size(); ++i)
                if (entries[i] != entries[i % size * size + i / size]) return false;
            return true;
        };
        symmetric_ = is_symmetric(flows) && is_symmetric(distances);
        width_ = ((symmetric_ ? size : 2 * size) + 7) / 8 * 8;
        flows_ = laid_out([&](int i, int j) { return static_cast<double>(flows[i * size + j]); });
        distances_ = laid_out([&](int i, int j) { return static_cast<double>(distances[i * size + j]); });
        flow_ = sums_of(flows_);
        distance_ = sums_of(distances_);
        require(flow_.all * distance_.largest < 0x1p50, "costs could exceed the limit of 1e15");
    }

    hyper::score score_of(hyper::solution const& places) const {
        hyper::require_permutation(places, size_);
        double cost = 0;
        for (int i = 0; i < size_; ++i)
            for (int j = 0; j < size_; ++j) cost += at(flows_, i, j) * at(distances_, places[i], places[j]);
        return {cost};
    }

    std::uint64_t fingerprint() const { return hyper::hash_of(flows_, distances_); }

    struct part : hyper::solution {
        std::vector<int> facilities{}, locations{}; ///< that are left
        std::vector<float> added{};                 ///< by choice
        std::vector<float> flow_done{}, distance_done{};
    };

    part begin_building() const {
        part empty{hyper::solution(size_)};
        empty.added.resize(choice(size_, 0));
        for (int i = 0; i < size_; ++i) {
            empty.facilities.push_back(i);
            for (int j = 0; j < size_; ++j)
                empty.added[choice(i, j)] = static_cast<float>(at(flows_, i, i) * at(distances_, j, j) *
                                                               flow_.unit * distance_.unit * size_);
        }
        empty.locations = empty.facilities;
        empty.flow_done = empty.distance_done = std::vector<float>(size_);
        return empty;
    }

    void list(part const& so_far, hyper::choices& next) const {
        for (auto const facility : so_far.facilities)
            for (auto const location : so_far.locations) next.add(choice(facility, location));
        next.describe(
            [&](int id) { return so_far.added[id]; }, [&](int id) { return flow_.by_row[facility_of(id)]; },
            [&](int id) { return distance_.by_row[location_of(id)]; },
            [&](int id) { return so_far.flow_done[facility_of(id)]; },
            [&](int id) { return so_far.distance_done[location_of(id)]; },
            [done = 1 - static_cast<double>(so_far.facilities.size()) / size_](int) { return done; });
    }

    void take(part& so_far, int id) const {
        auto const facility = facility_of(id), location = location_of(id);
        so_far[facility] = location;
        std::erase(so_far.facilities, facility);
        std::erase(so_far.locations, location);
        auto const unit = flow_.unit * distance_.unit * size_ * 2;
        for (auto const j : so_far.locations)
            so_far.distance_done[j] +=
                static_cast<float>(both_ways(distances_, location, j) * distance_.unit);
        for (auto const i : so_far.facilities) {
            so_far.flow_done[i] += static_cast<float>(both_ways(flows_, facility, i) * flow_.unit);
            auto const out = at(flows_, facility, i) * unit, in = back(flows_, facility, i) * unit;
            if (out == 0 && in == 0) continue;
            for (auto const j : so_far.locations)
                so_far.added[choice(i, j)] += static_cast<float>(out * at(distances_, location, j) +
                                                                 in * back(distances_, location, j));
        }
    }

    struct layout : hyper::solution {
        std::vector<double> apart; ///< the distances between facilities
    };

    layout begin_moving(hyper::solution const& places) const {
        return {places, laid_out([&](int i, int j) { return at(distances_, places[i], places[j]); })};
    }

    void swap_any(layout& now, hyper::attempt& move) const {
        auto const r = any(move), s = any(move);
        if (r != s && move.accepts(change_by_swap(now, r, s))) swap(now, r, s);
    }

    /// The best of four partners.
    void swap_best(layout& now, hyper::attempt& move) const {
        auto const r = any(move);
        std::pair best(HUGE_VAL, r);
        for (int i = 0; i < 4; ++i)
            if (auto const s = any(move); s != r) best = std::min(best, {change_by_swap(now, r, s), s});
        move.count(3);
        if (best.second != r && move.accepts(best.first)) swap(now, r, best.second);
    }

    static constexpr std::array moves{hyper::move{"swap", &qap::swap_any},
                                      hyper::move{"best-swap", &qap::swap_best}};

private:
    /// A row is followed by the column of its number, unless the instance is symmetric, and padded with
    /// zeros.
    using matrix = std::vector<double>;

    struct sums {
        std::vector<float> by_row{}; ///< with its column, in `unit`s
        double all = 0, largest = 0, unit = 1;
    };

    static int choice(int facility, int location) { return facility * 1024 + location; }
    static int facility_of(unsigned id) { return static_cast<int>(id / 1024); }
    static int location_of(unsigned id) { return static_cast<int>(id % 1024); }

    int any(hyper::attempt& move) const { return static_cast<int>(move.random.below(size_)); }
    double at(matrix const& m, int i, int j) const { return m[i * width_ + j]; }
    double back(matrix const& m, int i, int j) const { return at(m, i, symmetric_ ? j : size_ + j); }
    double both_ways(matrix const& m, int i, int j) const { return at(m, i, j) + back(m, i, j); }

    matrix laid_out(auto const& entry) const {
        matrix m(size_ * width_);
        for (int i = 0; i < size_; ++i)
            for (int j = 0; j < size_; ++j) {
                m[i * width_ + j] = entry(i, j);
                if (!symmetric_) m[i * width_ + size_ + j] = entry(j, i);
            }
        return m;
    }

    sums sums_of(matrix const& m) const {
        sums found;
        for (int i = 0; i < size_; ++i)
            for (int j = 0; j < size_; ++j) {
                found.all += std::abs(at(m, i, j));
                found.largest = std::max(found.largest, std::abs(at(m, i, j)));
            }
        found.unit = size_ / (2 * found.all + 1);
        for (int i = 0; i < size_; ++i) {
            auto& sum = found.by_row.emplace_back();
            for (int j = 0; j < size_; ++j) sum += static_cast<float>(both_ways(m, i, j) * found.unit);
        }
        return found;
    }

    double change_by_swap(layout const& now, int r, int s) const {
        auto const rows = kernel::detail::at_width<detail::product_of_differences>::up_to_four(
            kernel::widest, &flows_[r * width_], &flows_[s * width_], &now.apart[s * width_],
            &now.apart[r * width_], width_);
        // The rows count the four entries of r and s themselves wrongly, by this product.
        auto const corner = [&](matrix const& m) {
            return at(m, r, r) + at(m, s, s) - at(m, r, s) - at(m, s, r);
        };
        return (symmetric_ ? 2 * rows : rows) + corner(flows_) * corner(now.apart);
    }

    void swap(layout& now, int r, int s) const {
        std::swap(now[r], now[s]);
        std::swap_ranges(&now.apart[r * width_], &now.apart[r * width_] + width_, &now.apart[s * width_]);
        for (std::size_t row = 0; row < now.apart.size(); row += width_) {
            std::swap(now.apart[row + r], now.apart[row + s]);
            if (!symmetric_) std::swap(now.apart[row + size_ + r], now.apart[row + size_ + s]);
        }
    }

    int size_;
    std::size_t width_ = 0;
    bool symmetric_ = true;
    matrix flows_, distances_;
    sums flow_, distance_;
};

} // namespace graft::problems
