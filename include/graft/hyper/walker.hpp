#pragma once

#include <graft/hyper/acceptance.hpp>
#include <graft/hyper/instance.hpp>

#include <sstream>

namespace graft::hyper {

/// A single-point search, with all that it has learned.
struct walker {
    std::vector<double> weights; ///< by move; they add up to 1
    std::vector<double> usual{}; ///< their means over the search
    scored current{}, best{};
    cooling schedule{};
    std::uint64_t legs = 0;

    auto state() { return std::tie(weights, usual, current, best, schedule, legs); }
};

/// A walker is printed as its usual weights, `swap=0.25 kempe=0.75`, which fit any domain with some of those
/// moves.
struct walker_space {
    using genome = walker;

    instance job;

    walker create(rng& /*random*/) const { return starting_with(std::vector<double>(job.moves().size(), 1)); }

    std::string print(walker const& one) const {
        std::string text;
        for (std::size_t i = 0; auto const& name : job.moves())
            text +=
                (text.empty() ? "" : " ") + name + '=' + number_text(std::round(one.usual[i++] * 1e4) / 1e4);
        return text;
    }

    /// A move that the text lacks gets an even share.
    walker parse(std::string_view text) const {
        auto const names = job.moves();
        std::vector<double> weights(names.size(), 1 / static_cast<double>(names.size()));
        bool knows_any = false;
        std::istringstream words{std::string(text)};
        for (std::string word; words >> word;) {
            auto const sign = word.find('=');
            auto const weight = number_in<double>(word.substr(sign + 1)).value_or(-1);
            require(sign != std::string::npos && weight >= 0 && weight <= 1,
                    "a weight is written as move=0.5");
            auto const found = std::ranges::find(names, word.substr(0, sign));
            if (found != names.end()) weights[found - names.begin()] = std::max(weight, 1e-4);
            knows_any |= found != names.end();
        }
        require(knows_any, "the weights are for none of the domain's moves");
        return starting_with(std::move(weights));
    }

private:
    walker starting_with(std::vector<double> weights) const {
        auto const sum = std::reduce(weights.begin(), weights.end());
        for (auto& weight : weights) weight /= sum;
        return {weights, weights, job.start(), job.start()};
    }
};

} // namespace graft::hyper
