#pragma once

#include <graft/core/error.hpp>
#include <graft/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

/// The travelling salesman problem, symmetric or not.
namespace graft::tour {

/// Each city once, counted from 0. The last leads back to the first.
using route = std::vector<int>;

struct point {
    double x = 0, y = 0, z = 0;

    bool operator==(point const&) const = default;
};

/// TSPLIB's ways to a whole distance. For `geo`, x is the latitude, and both are degrees.minutes.
enum class metric : std::uint8_t { euclid, ceiling, att, geo, manhattan, maximum, xray1, xray2 };

inline double squared_distance(point const& a, point const& b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

namespace detail {

inline double on_globe(point const& a, point const& b) {
    auto const radians = [](double x) {
        return 3.141592 * (std::trunc(x) + 5 * (x - std::trunc(x)) / 3) / 180; // NOLINT(*-std-numbers)
    };
    auto const q1 = std::cos(radians(a.y) - radians(b.y));
    auto const q2 = std::cos(radians(a.x) - radians(b.x));
    auto const q3 = std::cos(radians(a.x) + radians(b.x));
    return 6378.388 * std::acos(std::clamp(((1 + q1) * q2 - (1 - q1) * q3) / 2, -1.0, 1.0)) + 1;
}

/// The distance, but for its fraction.
inline double measure(metric how, point const& a, point const& b) {
    if (how == metric::euclid) return std::sqrt(squared_distance(a, b)) + 0.5;
    if (how == metric::ceiling) return std::ceil(std::sqrt(squared_distance(a, b)));
    if (how == metric::att) return std::ceil(std::sqrt(squared_distance(a, b) / 10));
    if (how == metric::geo) return on_globe(a, b);
    auto const x = std::abs(a.x - b.x), y = std::abs(a.y - b.y), z = std::abs(a.z - b.z);
    if (how == metric::manhattan) return x + y + z + 0.5;
    if (how == metric::maximum) return std::max({x, y, z}) + 0.5;
    auto const turn = std::min(x, std::abs(x - 360));
    return 100 *
               (how == metric::xray1 ? std::max({turn, y, z}) : std::max({turn / 1.25, y / 1.5, z / 1.15})) +
           0.5;
}

} // namespace detail

struct neighbour {
    int distance = 0;
    int city = 0;
};

/// The distances of an instance, and each city's nearest.
class cities {
public:
    static constexpr std::size_t most_points = 50'000;

    explicit cities(std::vector<point> places, metric how = metric::euclid)
        : size_(places.size()), points_(std::move(places)), metric_(how) {
        require(size_ <= most_points, "exceeds the limit of 50000 cities");
        auto const reach = how >= metric::xray1 ? 1e6 : 3e8; // keeps every distance an int
        for (auto const& [x, y, z] : points_)
            require(std::abs(x) <= reach && std::abs(y) <= reach && std::abs(z) <= reach,
                    "a coordinate exceeds the limit of 3e8, or for X-ray metrics 1e6");
        if (size_ <= 3000) tabulate();
        find_neighbours();
    }

    /// Row `a` of the matrix holds the distances from city `a`. Its diagonal is ignored.
    cities(std::size_t count, std::vector<int> matrix) : size_(count), table_(std::move(matrix)) {
        require(table_.size() == count * count, "the matrix must have a distance for each pair of cities");
        for (std::size_t a = 0; a < size_; ++a) {
            table_[a * size_ + a] = 0;
            for (std::size_t b = 0; b < a; ++b) symmetric_ &= table_[a * size_ + b] == table_[b * size_ + a];
        }
        find_neighbours();
    }

    int size() const { return static_cast<int>(size_); }
    bool symmetric() const { return symmetric_; }
    /// Empty if there is only a matrix.
    std::span<point const> points() const { return points_; }

    std::int64_t operator()(int from, int to) const {
        if (!table_.empty()) return table_[from * size_ + to];
        return static_cast<std::int64_t>(detail::measure(metric_, points_[from], points_[to]));
    }

    std::int64_t length_of(std::span<int const> order) const {
        if (order.size() < 2) return 0;
        auto length = (*this)(order.back(), order.front());
        for (std::size_t i = 1; i < order.size(); ++i) length += (*this)(order[i - 1], order[i]);
        return length;
    }

    /// Up to 40 cities that are nearest to go to, or to come from; the nearest first.
    std::span<neighbour const> after(int city, std::size_t most = SIZE_MAX) const {
        return std::span(after_).subspan(city * near_, std::min(most, near_));
    }
    std::span<neighbour const> before(int city, std::size_t most = SIZE_MAX) const {
        return std::span(symmetric_ ? after_ : before_).subspan(city * near_, std::min(most, near_));
    }

    std::uint64_t fingerprint() const {
        std::uint64_t sum = size_;
        for (auto const distance : table_) sum = subkey(sum, distance);
        for (auto const& [distance, city] : after_) sum = subkey(sum + city, distance);
        return sum;
    }

private:
    void tabulate() {
        std::vector<int> table(size_ * size_);
        for (int a = 0; a < size(); ++a)
            for (int b = 0; b < a; ++b)
                table[a * size_ + b] = table[b * size_ + a] = static_cast<int>((*this)(a, b));
        table_ = std::move(table);
    }

    void find_neighbours() {
        require(size_ > 0, "there are no cities");
        near_ = std::min<std::size_t>(40, size_ - 1);
        for (int city = 0; city < size() && near_ > 0; ++city) {
            append_nearest(after_, city, [&](int other) { return (*this)(city, other); });
            if (!symmetric_) append_nearest(before_, city, [&](int other) { return (*this)(other, city); });
        }
    }

    /// Ties go to the next city in number, so that no city is everybody's neighbour.
    void append_nearest(std::vector<neighbour>& all, int city, auto const& distance_of) const {
        all.resize(all.size() + near_, {INT32_MAX, city + 1 == size() ? 0 : city + 1});
        auto const nearest = std::span(all).last(near_);
        for (int step = 1; step < size(); ++step) {
            auto const other = city + step - (city + step < size() ? 0 : size());
            auto const distance = static_cast<int>(distance_of(other));
            if (distance >= nearest.back().distance) continue;
            auto const at = std::ranges::upper_bound(nearest, distance, {}, &neighbour::distance);
            std::shift_right(at, nearest.end(), 1);
            *at = {distance, other};
        }
    }

    std::size_t size_, near_ = 0;
    std::vector<point> points_;
    metric metric_ = metric::euclid;
    std::vector<int> table_;
    bool symmetric_ = true;
    std::vector<neighbour> after_, before_;
};

} // namespace graft::tour
