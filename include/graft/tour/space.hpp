#pragma once

#include <graft/core/numbers.hpp>
#include <graft/core/sampling.hpp>
#include <graft/core/task.hpp>
#include <graft/tour/mapping.hpp>

#include <memory>
#include <sstream>

namespace graft::tour {

/// The routes through some cities. One is printed with the places of its cities, so that other instances can
/// read it.
class route_space {
public:
    using genome = route;

    explicit route_space(std::shared_ptr<cities const> map) : map_(std::move(map)) {}

    cities const& map() const { return *map_; }

    route create(rng& random) const {
        route order(map_->size());
        std::iota(order.begin(), order.end(), 0);
        shuffle(order, random);
        return order;
    }

    /// `1 3 2`, or with coordinates `1@0,0 3@4,1 2@2,5`.
    std::string print(route const& order) const {
        std::string text;
        for (auto const city : order) {
            text += (text.empty() ? "" : " ") + number_text(city + 1);
            if (map_->points().empty()) continue;
            auto const [x, y, z] = map_->points()[city];
            text += '@' + number_text(x) + ',' + number_text(y) + (z == 0 ? "" : ',' + number_text(z));
        }
        return text;
    }

    /// Reads a route through any cities, and maps it to these.
    route parse(std::string_view text) const {
        route order;
        std::vector<point> places;
        std::istringstream words{std::string(text)};
        for (std::string word; words >> word;) {
            auto const at = std::min(word.find('@'), word.size());
            auto const city = number_in<int>(std::string_view(word).substr(0, at));
            require(city.value_or(0) > 0, "a route is a list of cities, counted from 1");
            order.push_back(city.value_or(0) - 1);
            if (at < word.size()) places.push_back(point_in(word.substr(at + 1)));
        }
        require(!order.empty(), "a route has at least one city");
        bool const by_place = !map_->points().empty() && places.size() == order.size();
        return completed(*map_, by_place ? nearest_cities(*map_, std::move(places)) : order);
    }

private:
    static point point_in(std::string const& text) {
        std::array<double, 3> values{};
        std::istringstream parts(text);
        std::size_t count = 0;
        for (std::string part; std::getline(parts, part, ','); ++count) {
            auto const value = number_in<double>(part).value_or(HUGE_VAL);
            require(count < values.size() && std::abs(value) < 1e100,
                    "a city's place is two or three numbers");
            values[count] = value;
        }
        return {values[0], values[1], values[2]};
    }

    std::shared_ptr<cities const> map_;
};

struct route_length {
    std::shared_ptr<cities const> map;
    double target = -HUGE_VAL; ///< solved at or below it

    static std::size_t cases() { return 1; }
    void evaluate(route const& order, evaluation& request) const {
        request.errors[0] = static_cast<double>(map->length_of(order));
    }
    bool solved(std::span<double const> errors) const { return errors[0] <= target; }
    std::uint64_t fingerprint() const { return map->fingerprint(); }
    /// The GA ends by itself.
    static std::uint64_t usual_evaluations() { return 100'000'000'000; }
};

using route_task = task<route_space, route_length>;

inline route_task make_task(std::string name, cities map, double target = -HUGE_VAL) {
    auto const shared = std::make_shared<cities const>(std::move(map));
    return {std::move(name), route_space(shared), {shared, target}};
}

} // namespace graft::tour
