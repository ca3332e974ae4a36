#pragma once

#include <graft/hyper/domain.hpp>
#include <graft/tour/ring.hpp>

#include <memory>

namespace graft::problems {

/// The travelling salesman as a domain. A solution is a route; <graft/tour.hpp> finds shorter ones.
///
/// A step goes on to one of the eight nearest cities that are left. Features are in mean distances to a near
/// city: the `distance` to it, from it `home` and `onward` to the nearest city that is left; and the route's
/// `progress`.
class tsp {
public:
    static constexpr std::array features{"distance", "home", "onward", "progress"};
    static constexpr std::array<hyper::rule, 4> rules{{{"nearest", "(sub 0 distance)"},
                                                       {"nearest-two", "(sub 0 (add distance onward))"},
                                                       {"loneliest", "(sub (mul 0.5 onward) distance)"},
                                                       {"outward", "(sub (mul 0.3 home) distance)"}}};

    explicit tsp(tour::cities given) : map(std::make_shared<tour::cities const>(std::move(given))) {
        double sum = 0;
        for (int city = 0; city < map->size(); ++city)
            for (auto const& near : map->after(city, 8))
                sum += std::abs(static_cast<double>(near.distance)) / 8;
        unit_ = map->size() / (sum + 1);
    }

    std::shared_ptr<tour::cities const> map;

    hyper::score score_of(hyper::solution const& order) const {
        hyper::require_permutation(order, map->size());
        return {static_cast<double>(map->length_of(order))};
    }
    std::uint64_t fingerprint() const { return map->fingerprint(); }

    struct part : hyper::solution {
        std::vector<std::uint8_t> visited;
    };

    part begin_building() const {
        part start{{}, std::vector<std::uint8_t>(map->size())};
        take(start, 0);
        return start;
    }

    void list(part const& so_far, hyper::choices& next) const {
        auto const& between = *map;
        int listed = 0;
        for (auto const& near : between.after(so_far.back()))
            if (so_far.visited[near.city] == 0 && listed++ < 8) next.add(near.city);
        for (int city = 0; city < between.size() && listed == 0; ++city)
            if (so_far.visited[city] == 0) next.add(city);
        auto const onward = [&](int city) {
            auto const all = between.after(city);
            return unit_ * std::find_if(all.begin(), all.end() - 1, [&](auto const& near) {
                               return so_far.visited[near.city] == 0;
                           })->distance;
        };
        next.describe([&](int city) { return unit_ * static_cast<double>(between(so_far.back(), city)); },
                      [&](int city) { return unit_ * static_cast<double>(between(city, 0)); }, onward,
                      [&](int) { return static_cast<double>(so_far.size()) / between.size(); });
    }

    static void take(part& so_far, int city) {
        so_far.push_back(city);
        so_far.visited[city] = 1;
    }

    static tour::ring begin_moving(hyper::solution const& order) { return tour::ring(order); }

    /// 2-opt, where distances are symmetric.
    void reverse(tour::ring& order, hyper::attempt& move) const {
        if (!map->symmetric() || order.size() < 4) return;
        auto const& between = *map;
        auto a = any_city(move), b = near_to(a, move);
        if (move.random.chance(0.5)) std::tie(a, b) = std::pair(order.previous(a), order.previous(b));
        auto const change = between(a, b) + between(order.next(a), order.next(b)) -
                            between(a, order.next(a)) - between(b, order.next(b));
        if (move.accepts(static_cast<double>(change))) order.cross(a, b);
    }

    /// Up to three cities go behind a near one.
    void shift(tour::ring& order, hyper::attempt& move) const {
        if (order.size() < 3) return;
        auto const a = any_city(move), b = order.previous(near_to(a, move));
        exchange(order, a, b, order.ahead(b, static_cast<int>(move.random.between(1, 3))), move);
    }

    /// Two stretches of any length trade places.
    void exchange_stretches(tour::ring& order, hyper::attempt& move) const {
        if (order.size() < 3) return;
        auto const a = any_city(move), b = order.previous(near_to(a, move));
        exchange(order, a, b, order.previous(near_to(b, move)), move);
    }

    static constexpr std::array moves{hyper::move{"reverse", &tsp::reverse},
                                      hyper::move{"shift", &tsp::shift},
                                      hyper::move{"exchange", &tsp::exchange_stretches}};

private:
    int any_city(hyper::attempt& move) const { return static_cast<int>(move.random.below(map->size())); }
    int near_to(int city, hyper::attempt& move) const {
        return move.random.pick(map->after(city, move.random.chance(0.9) ? 8 : 40)).city;
    }

    void exchange(tour::ring& order, int a, int b, int c, hyper::attempt& move) const {
        if (a != b && order.steps(a, c) > order.steps(a, b) &&
            move.accepts(static_cast<double>(order.change_by_exchange(*map, a, b, c))))
            order.exchange(a, b, c);
    }

    double unit_ = 1;
};

} // namespace graft::problems
