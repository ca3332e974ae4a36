#pragma once

#include <graft/core/error.hpp>
#include <graft/core/numbers.hpp>
#include <graft/core/random.hpp>
#include <graft/tree/program.hpp>

#include <functional>
#include <map>

namespace graft::tree {

using type_id = std::uint8_t;

/// How the payloads of a symbol's nodes are drawn, changed a little, and written.
struct payload_rules {
    std::function<std::uint64_t(rng&)> draw{};
    std::function<std::uint64_t(std::uint64_t, rng&)> nudge{}; ///< optional
    std::function<std::string(std::uint64_t)> print{};
    std::function<std::optional<std::uint64_t>(std::string_view)> parse{};
};

/// A payload that is written as the number that it is, or else as its bits.
template <payload_type T>
payload_rules payload_of(std::function<T(rng&)> draw) {
    using written = std::conditional_t<std::is_arithmetic_v<T> && !std::same_as<T, bool>, T, std::uint64_t>;
    return {.draw = [draw = std::move(draw)](rng& random) { return to_payload(draw(random)); },
            .print = [](std::uint64_t bits) { return number_text(from_payload<written>(bits)); },
            .parse = [](std::string_view text) -> std::optional<std::uint64_t> {
                auto const number = number_in<written>(text);
                if (!number || (std::same_as<T, bool> && *number > 1)) return {};
                return to_payload(*number);
            }};
}

/// What the search knows of a primitive. What it does is up to an interpreter.
struct symbol {
    std::string name; ///< if it is empty, a node is written as its payload alone
    type_id result = 0;
    std::vector<type_id> arguments{};
    double weight = 1;                          ///< in random trees
    bool is_function = !arguments.empty();      ///< or else a terminal; Koza's `mow` is a function
    bool is_counted = true;                     ///< in the limits on size and depth
    std::uint64_t branches = ~std::uint64_t{0}; ///< a bit for each that may use it; the last is for all later
    payload_rules payload{};

    bool suits(std::size_t branch) const { return (branches >> std::min<std::size_t>(branch, 63) & 1U) != 0; }
};

class vocabulary {
public:
    std::uint16_t add(symbol next) {
        require(symbols_.size() < 65'535, "a vocabulary has at most 65535 symbols");
        require(next.weight >= 0 && next.weight < 1e100, "weight: must not be negative");
        require(!next.name.empty() || next.payload.parse, "a primitive needs a name");
        require(next.name.find_first_of("\n\r") == std::string::npos, "a primitive's name must be one line");
        auto const number = static_cast<std::uint16_t>(symbols_.size());
        if (!by_name_.emplace(next.name, number).second)
            throw bad_input("there are two primitives named '" + next.name + "'");
        symbols_.push_back(std::move(next));
        return number;
    }

    std::size_t size() const { return symbols_.size(); }
    symbol const& operator[](std::size_t number) const { return symbols_[number]; }
    symbol const& operator[](node const& one) const { return symbols_[one.symbol]; }

    std::optional<std::uint16_t> find(std::string_view name) const {
        auto const found = by_name_.find(name);
        return found == by_name_.end() ? std::nullopt : std::optional(found->second);
    }

    node drawn(std::uint16_t number, rng& random) const {
        auto const& draw = symbols_[number].payload.draw;
        return {.symbol = number, .payload = draw ? draw(random) : 0};
    }

    /// The name, and after a colon any payload.
    std::string word_of(node const& one) const {
        auto const& [name, print] = std::tie((*this)[one].name, (*this)[one].payload.print);
        return print ? name + (name.empty() ? "" : ":") + print(one.payload) : name;
    }

    node node_of(std::string_view word) const {
        if (auto const number = find(word); number && !symbols_[*number].payload.parse) return {*number};
        auto const colon = word.rfind(':');
        for (auto const& [name, rest] :
             {std::pair(word.substr(0, colon), word.substr(colon + 1)), {"", word}})
            if (auto const number = find(name); number && symbols_[*number].payload.parse)
                if (auto const payload = symbols_[*number].payload.parse(rest))
                    return {.symbol = *number, .payload = *payload};
        throw bad_input("'" + std::string(word) + "' is no primitive");
    }

private:
    std::vector<symbol> symbols_;
    std::map<std::string, std::uint16_t, std::less<>> by_name_;
};

} // namespace graft::tree
