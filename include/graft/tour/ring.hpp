#pragma once

#include <graft/tour/cities.hpp>

#include <utility>

namespace graft::tour {

/// A route that knows where each city stands, for moves that replace a few edges.
class ring : public route {
public:
    explicit ring(route order) : route(std::move(order)), place_(size()), count_(static_cast<int>(size())) {
        for (int i = 0; i < count_; ++i) place_[(*this)[i]] = i;
    }

    int next(int city) const { return ahead(city, 1); }
    int previous(int city) const { return ahead(city, count_ - 1); }
    /// `steps` is from 0 to the number of cities.
    int ahead(int city, int steps) const { return (*this)[wrapped(place_[city] + steps)]; }
    int steps(int from, int to) const { return wrapped(place_[to] - place_[from] + count_); }

    /// Replaces the edges that leave `a` and `b` by one between the two. The whole may change direction.
    void cross(int a, int b) {
        if (2 * steps(a, b) > count_) std::swap(a, b);
        reverse(place_[a] + 1, steps(a, b));
    }

    /// Cuts after three cities, given in the route's order, and joins the stretches the other way round. None
    /// changes direction.
    void exchange(int a, int b, int c) {
        while (steps(c, a) < std::max(steps(a, b), steps(b, c))) a = std::exchange(b, std::exchange(c, a));
        auto const start = place_[a] + 1, first = steps(a, b), second = steps(b, c);
        reverse(start, first + second);
        reverse(start, second);
        reverse(start + second, first);
    }

    std::int64_t change_by_exchange(cities const& map, int a, int b, int c) const {
        return map(a, next(b)) + map(c, next(a)) + map(b, next(c)) - map(a, next(a)) - map(b, next(b)) -
               map(c, next(c));
    }

private:
    int wrapped(int place) const { return place >= count_ ? place - count_ : place; }

    void reverse(int start, int count) {
        auto left = wrapped(start), right = wrapped(wrapped(start) + count - 1);
        for (; count > 1; count -= 2, left = wrapped(left + 1), right = wrapped(right + count_ - 1)) {
            std::swap((*this)[left], (*this)[right]);
            place_[(*this)[left]] = left;
            place_[(*this)[right]] = right;
        }
    }

    std::vector<int> place_;
    int count_;
};

} // namespace graft::tour
