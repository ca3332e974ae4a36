#pragma once

#include <graft/tree/vocabulary.hpp>

#include <boost/random/normal_distribution.hpp>

namespace graft::tree {

/// The payload of a finite float, which a nudge changes by a thousandth of its size or more.
inline payload_rules real_constant(std::function<float(rng&)> draw) {
    auto rules = payload_of<float>(std::move(draw));
    rules.nudge = [](std::uint64_t bits, rng& random) {
        auto const change = boost::random::normal_distribution<>(0, std::pow(10, -3 * random.unit()))(random);
        return to_payload(
            static_cast<float>(std::clamp(from_payload<float>(bits) * (1 + change), -1e30, 1e30)));
    };
    rules.parse = [](std::string_view word) -> std::optional<std::uint64_t> {
        if (auto const number = number_in<float>(word); number && std::isfinite(*number))
            return to_payload(*number);
        return {};
    };
    return rules;
}

} // namespace graft::tree
