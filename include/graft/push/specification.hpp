#pragma once

#include <graft/core/random.hpp>
#include <graft/push/limits.hpp>
#include <graft/push/value.hpp>

#include <boost/random/uniform_int_distribution.hpp>

#include <cmath>
#include <functional>
#include <optional>

namespace graft::push {

/// An ephemeral random constant: each new gene of this kind gets a value of its own.
using random_constant = std::function<value(rng&)>;

inline random_constant random_int(std::int64_t low, std::int64_t high) {
    require(low <= high, "random constant: its range is empty");
    return [draw = boost::random::uniform_int_distribution(low, high)](rng& random) {
        return value(draw(random));
    };
}
inline random_constant random_float(double low, double high) {
    require(low <= high && std::isfinite(high - low), "random constant: its range is empty or infinite");
    return [=](rng& random) { return value(std::lerp(low, high, random.unit())); };
}
inline random_constant random_bool() {
    return [](rng& random) { return value(random.chance(0.5)); };
}
inline random_constant random_char(std::u32string alphabet) {
    require(!alphabet.empty(), "random constant: its alphabet is empty");
    return [alphabet = std::move(alphabet)](rng& random) { return value(random.pick(alphabet)); };
}

/// A program synthesis task. Only `train` is required: whatever is unset is inferred from it (see `infer`).
struct specification {
    std::string name = "task";
    std::vector<example> train{};
    std::vector<example> test{}; ///< scored once, after the search

    std::optional<std::vector<type>> answer_from{}; ///< per output, its own stack or `type::printed`
    std::optional<std::vector<type>> stacks{};      ///< new genes use the instructions of these stacks,
    std::optional<std::vector<std::string>> instructions{}; ///< or exactly these,
    std::vector<std::string> without{}; ///< but never these; transfer obeys the last two as well
    std::optional<std::vector<value>> constants{};
    std::optional<std::vector<random_constant>> random_constants{};

    std::optional<std::uint32_t> step_limit{};
    std::optional<std::size_t> length_limit{};
    std::size_t shortest_initial = 21; ///< genes in a genome of the first generation
    std::size_t longest_initial = 100;
    std::size_t longest_genome = 500;

    std::optional<double> penalty{};   ///< the error of a missing answer
    std::optional<double> tolerance{}; ///< floats this near are equal
    /// Replaces the built-in errors for answers that are not missing. It runs on several threads.
    std::function<double(value const& answer, value const& wanted)> error{};
};

} // namespace graft::push
