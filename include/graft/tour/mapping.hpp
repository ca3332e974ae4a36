#pragma once

#include <graft/tour/cities.hpp>

#include <array>
#include <tuple>
#include <utility>

/// From a route through one instance's cities to a route through another's.
namespace graft::tour {
namespace detail {

/// Stretches `places` along each axis to the extent of `wanted`.
inline void rescale(std::span<point> places, std::span<point const> wanted) {
    for (auto const axis : {&point::x, &point::y, &point::z}) {
        auto const [low, high] = std::ranges::minmax(places, {}, axis);
        auto const [least, most] = std::ranges::minmax(wanted, {}, axis);
        auto const extent = high.*axis - low.*axis;
        for (auto& place : places)
            place.*axis =
                std::lerp(least.*axis, most.*axis, extent > 0 ? (place.*axis - low.*axis) / extent : 0.5);
    }
}

} // namespace detail

/// The cities at these places, in their order, if the instance shares half of its own or of those. Otherwise
/// the places are rescaled to it, and each gives its nearest city.
inline route nearest_cities(cities const& map, std::vector<point> places) {
    auto const own = map.points();
    std::vector<std::pair<std::array<double, 3>, int>> sorted;
    sorted.reserve(own.size());
    for (auto const& [x, y, z] : own) sorted.push_back({{x, y, z}, static_cast<int>(sorted.size())});
    std::ranges::sort(sorted);
    auto const first_from = [&](point const& place) {
        return std::ranges::lower_bound(sorted, std::pair(std::array{place.x, place.y, place.z}, 0));
    };

    route order;
    for (auto const& place : places)
        if (auto const same = first_from(place); same != sorted.end() && own[same->second] == place)
            order.push_back(same->second);
    if (2 * order.size() >= std::min(own.size(), places.size())) return order;

    order.clear();
    detail::rescale(places, own);
    for (auto const& place : places) {
        auto least = HUGE_VAL;
        auto& nearest = order.emplace_back();
        auto const scan = [&](auto from, auto const& to) {
            for (; from != to && std::pow(from->first[0] - place.x, 2) < least; ++from)
                if (auto const distance = squared_distance(own[from->second], place); distance < least)
                    std::tie(least, nearest) = std::pair(distance, from->second);
        };
        scan(first_from(place), sorted.end());
        scan(std::reverse_iterator(first_from(place)), sorted.rend());
    }
    return order;
}

/// Drops what is no city or comes twice, turns the route the shorter way round, and inserts each missing city
/// where it costs least.
inline route completed(cities const& map, route order) {
    std::vector<int> next(map.size(), -1), previous(map.size());
    std::erase_if(
        order, [&](int city) { return city < 0 || city >= map.size() || std::exchange(next[city], 0) == 0; });
    if (order.empty()) order.push_back(0);
    if (route turned(order.rbegin(), order.rend()); map.length_of(turned) < map.length_of(order))
        order.swap(turned);
    auto const join = [&](int from, int to) { previous[next[from] = to] = from; };
    for (auto from = order.back(); auto const to : order) join(std::exchange(from, to), to);

    for (int city = 0; city < map.size(); ++city) {
        if (next[city] >= 0) continue;
        std::pair best(INT64_MAX, -1);
        auto const consider = [&](int from) {
            best = std::min(best, {map(from, city) + map(city, next[from]) - map(from, next[from]), from});
        };
        for (auto const& near : map.before(city))
            if (next[near.city] >= 0) consider(near.city);
        for (auto const& near : map.after(city))
            if (next[near.city] >= 0) consider(previous[near.city]);
        if (best.second < 0) std::ranges::for_each(order, consider);
        join(city, next[best.second]);
        join(best.second, city);
        order.push_back(city);
    }
    for (std::size_t i = 1; i < order.size(); ++i) order[i] = next[order[i - 1]];
    return order;
}

} // namespace graft::tour
