#pragma once

#include <graft/core/error.hpp>
#include <graft/core/numbers.hpp>
#include <graft/core/random.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace graft::real {

using point = std::vector<double>;

/// Real vectors between finite bounds.
class box {
public:
    using genome = point;

    box(point lower, point upper) : lower_(std::move(lower)), upper_(std::move(upper)) {
        require(!lower_.empty() && lower_.size() == upper_.size(),
                "bounds: need a lower and an upper for each variable");
        for (std::size_t i = 0; i < lower_.size(); ++i)
            require(std::isfinite(upper_[i] - lower_[i]) && lower_[i] <= upper_[i],
                    "bounds: must be finite, and no lower one may exceed its upper one");
    }
    box(std::size_t variables, double lower, double upper)
        : box(point(variables, lower), point(variables, upper)) {}

    point create(rng& random) const {
        point x(lower_.size());
        for (std::size_t i = 0; i < x.size(); ++i) x[i] = std::lerp(lower_[i], upper_[i], random.unit());
        return x;
    }

    /// Clamps to the bounds. A variable that is missing or NaN takes the middle of its range.
    void repair(point& x) const {
        x.resize(lower_.size(), std::nan(""));
        for (std::size_t i = 0; i < x.size(); ++i)
            x[i] = std::isnan(x[i]) ? std::midpoint(lower_[i], upper_[i])
                                    : std::min(std::max(x[i], lower_[i]), upper_[i]);
    }

    static std::string print(point const& x) {
        std::string text;
        for (auto const variable : x) text += (text.empty() ? "" : " ") + number_text(variable);
        return text;
    }

    static point parse(std::string_view text) {
        point x;
        for (std::size_t first = 0;
             (first = text.find_first_not_of(" \t", first)) != std::string_view::npos;) {
            auto const word = text.substr(first, text.find_first_of(" \t", first) - first);
            auto const number = number_in<double>(word);
            if (!number) throw bad_input("'" + std::string(word) + "' is not a number");
            x.push_back(*number);
            first += word.size();
        }
        return x;
    }

private:
    point lower_, upper_;
};

} // namespace graft::real
