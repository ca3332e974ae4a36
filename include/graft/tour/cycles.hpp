#pragma once

#include <graft/tour/cities.hpp>

#include <array>
#include <utility>

namespace graft::tour::detail {

/// A route as a matching of ends. City c has the end 2c, by which the route arrives, and 2c + 1, by which it
/// leaves. Each element is the end at the other side of an edge.
using links = std::vector<int>;

constexpr int city_of(int end) { return end / 2; }
constexpr bool leaves(int end) { return end % 2 != 0; }

inline void link(route const& order, links& ends) {
    ends.resize(2 * order.size());
    for (auto from = order.back(); auto const to : order) {
        auto const leaving = 2 * std::exchange(from, to) + 1, arriving = 2 * to;
        ends[leaving] = arriving;
        ends[arriving] = leaving;
    }
}

/// The length of the edge between two ends. If distances are asymmetric, just one of them must leave.
inline std::int64_t length_between(cities const& map, int end, int other) {
    return leaves(end) ? map(city_of(end), city_of(other)) : map(city_of(other), city_of(end));
}

/// Splits the edges in which two routes differ into cycles that take one of A's and one of B's in turn.
class alternating_cycles {
public:
    /// Stops after `most` cycles.
    void find(links const& a, links const& b, bool symmetric, std::size_t most, rng& random) {
        mark_differences(a, b, symmetric);
        ends_.clear();
        bounds_.assign(1, 0);
        while (size() < most && !starts_.empty()) {
            std::swap(starts_[random.below(starts_.size())], starts_.back());
            if (auto const city = starts_.back(); unused_[city][0] != 0)
                trace(city, {&a, &b}, most, random);
            else
                starts_.pop_back();
        }
    }

    std::size_t size() const { return bounds_.size() - 1; }
    /// For each of A's edges in a cycle, the end at which it is entered. B has an edge from the other end's
    /// city to that of the next.
    std::span<int const> operator[](std::size_t i) const {
        return std::span(ends_).subspan(bounds_[i], bounds_[i + 1] - bounds_[i]);
    }

private:
    void mark_differences(links const& a, links const& b, bool symmetric) {
        auto const count = static_cast<int>(a.size() / 2);
        unused_.resize(count);
        met_at_.resize(count, {-1, -1});
        starts_.resize(count);
        std::size_t differing = 0;
        for (int city = 0, end = 0; city < count; ++city, end += 2) {
            auto const a0 = city_of(a[end]), a1 = city_of(a[end + 1]), b0 = city_of(b[end]),
                       b1 = city_of(b[end + 1]);
            auto const differs = [](int x, int y) { return static_cast<unsigned>(x != y); };
            auto const d00 = differs(a0, b0), d01 = differs(a0, b1), d10 = differs(a1, b0),
                       d11 = differs(a1, b1);
            unused_[city] = {static_cast<std::uint8_t>(symmetric ? (d00 & d01) + 2 * (d10 & d11) : 2 * d11),
                             static_cast<std::uint8_t>(symmetric ? (d00 & d10) + 2 * (d01 & d11) : d00)};
            starts_[differing] = city;
            differing += unused_[city][0] != 0 ? 1 : 0;
        }
        starts_.resize(differing);
    }

    /// Walks at random, and cuts a cycle off as soon as one closes.
    void trace(int city, std::array<links const*, 2> const& parents, std::size_t most, rng& random) {
        do {
            auto const turn = path_.size() % 2;
            met_at_[city][turn] = static_cast<int>(path_.size());
            auto const open = unused_[city][turn];
            auto const end = 2 * city + (open == 3 ? static_cast<int>(random.below(2)) : open - 1);
            auto const other = (*parents[turn])[end];
            for (auto const used : {end, other})
                unused_[city_of(used)][turn] &= leaves(used) ? std::uint8_t{1} : std::uint8_t{2};
            path_.push_back(end);
            city = city_of(other);
            if (auto const first = met_at_[city][1 - turn]; first >= 0) {
                for (std::size_t i = first + first % 2; i < path_.size(); i += 2) ends_.push_back(path_[i]);
                bounds_.push_back(ends_.size());
                shorten(size() < most ? first : 0);
            }
        } while (!path_.empty());
    }

    void shorten(std::size_t length) {
        for (; path_.size() > length; path_.pop_back())
            met_at_[city_of(path_.back())][(path_.size() - 1) % 2] = -1;
    }

    std::vector<std::array<std::uint8_t, 2>> unused_; ///< by city and parent, a bit for each end
    std::vector<std::array<int, 2>> met_at_;          ///< where the path left a city by that parent's edge
    std::vector<int> starts_, path_, ends_;
    std::vector<std::size_t> bounds_;
};

} // namespace graft::tour::detail
