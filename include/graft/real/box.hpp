#pragma once

#include <graft/core/numbers.hpp>
#include <graft/kernel/reals.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <tuple>
#include <vector>

namespace graft::real {

using point = std::vector<double>;

/// Real vectors between finite bounds. Some variables may be integers.
class box {
public:
    using genome = point;

    /// `integers` counts variables from 0. Their bounds move inwards to whole numbers.
    box(point lower, point upper, std::vector<std::size_t> integers = {})
        : lower_(std::move(lower)), upper_(std::move(upper)), integers_(std::move(integers)) {
        require(!lower_.empty() && lower_.size() == upper_.size(),
                "bounds: need a lower and an upper for each variable");
        std::ranges::sort(integers_);
        integers_.erase(std::unique(integers_.begin(), integers_.end()), integers_.end());
        for (std::size_t i = 0; i < size(); ++i)
            require(
                std::isfinite(upper_[i] - lower_[i]) && lower_[i] <= upper_[i],
                "bounds: must be finite and under 1e308 apart, and no lower one may exceed its upper one");
        for (auto const i : integers_) {
            require(i < size(), "integers: there is no such variable");
            lower_[i] = std::ceil(lower_[i]) + 0.0;
            upper_[i] = std::floor(upper_[i]);
            require(lower_[i] <= upper_[i], "bounds: those of an integer must enclose a whole number");
        }
        signature_ = spell_bounds();
    }
    box(std::size_t variables, double lower, double upper)
        : box(point(variables, lower), point(variables, upper)) {}

    std::size_t size() const { return lower_.size(); }
    point const& lower() const { return lower_; }
    point const& upper() const { return upper_; }
    double width(std::size_t i) const { return upper_[i] - lower_[i]; }
    std::span<std::size_t const> integers() const { return integers_; }

    [[gnu::always_inline]] bool encloses(point const& x) const {
        return x.size() == size() && kernel::within(x.data(), lower_.data(), upper_.data(), size());
    }

    point create(rng& random) const {
        point x(size());
        for (std::size_t i = 0; i < size(); ++i) x[i] = std::lerp(lower_[i], upper_[i], random.unit());
        for (auto const i : integers_)
            x[i] = std::min(lower_[i] + std::floor((width(i) + 1) * random.unit()), upper_[i]);
        return x;
    }

    /// Clamps to the bounds, and rounds integers. A variable that is missing or NaN takes the middle of its
    /// range. The engine applies this last, so that no problem ever sees anything else.
    [[gnu::always_inline]] void repair(point& x) const {
        if (!encloses(x)) clamp(x);
        if (!integers_.empty()) round(x);
    }

    /// The bounds in runs, such as `50*-5:5 1*0:9:int`.
    std::string const& signature() const { return signature_; }

    /// Carries variables, from number `first` on, to the same place in their ranges here as they had in the
    /// box of that signature, and drops those that this box lacks.
    void adapt(point& x, std::string_view signature, std::size_t first = 0) const {
        x.resize(std::min(x.size(), size() - std::min(first, size())));
        if (signature == signature_) return;
        std::size_t i = 0;
        for_each_word(signature, [&](std::string_view run) {
            auto const count = number_in<std::size_t>(take_until('*', run));
            auto const low = number_in<double>(take_until(':', run));
            auto const high = number_in<double>(take_until(':', run));
            if (!count || !low || !high) return;
            for (auto const end = i + std::min(*count, size()); i < end; ++i)
                if (i >= first && i - first < x.size() && *low < *high &&
                    (*low != lower_[i] || *high != upper_[i]))
                    x[i - first] = std::lerp(lower_[i], upper_[i], (x[i - first] - *low) / (*high - *low));
        });
    }

    static std::string print(point const& x) {
        std::string text;
        for (auto const variable : x) text += (text.empty() ? "" : " ") + number_text(variable);
        return text;
    }

    static point parse(std::string_view text) {
        point x;
        for_each_word(text, [&](std::string_view word) {
            auto const number = number_in<double>(word);
            if (!number) throw bad_input("'" + std::string(word) + "' is not a number");
            x.push_back(*number);
        });
        return x;
    }

private:
    static std::string_view take_until(char end, std::string_view& text) {
        auto const taken = text.substr(0, text.find(end));
        text.remove_prefix(std::min(taken.size() + 1, text.size()));
        return taken;
    }
    static void for_each_word(std::string_view text, auto const& use) {
        constexpr auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
        for (auto const* next = text.begin();
             (next = std::find_if_not(next, text.end(), is_blank)) != text.end();) {
            auto const* const first = next;
            next = std::find_if(next, text.end(), is_blank);
            use(std::string_view(first, next));
        }
    }

    void round(point& x) const {
        for (auto const i : integers_) x[i] = std::round(x[i]) + 0.0; // no negative zero
    }

    void clamp(point& x) const {
        x.resize(size(), std::nan(""));
        for (std::size_t i = 0; i < size(); ++i)
            x[i] = std::isnan(x[i]) ? std::midpoint(lower_[i], upper_[i])
                                    : std::min(std::max(x[i], lower_[i]), upper_[i]);
    }

    std::string spell_bounds() const {
        auto const kind = [&](std::size_t i) {
            return std::tuple(lower_[i], upper_[i], std::ranges::binary_search(integers_, i));
        };
        std::string text;
        for (std::size_t first = 0, end = 0; first < size(); first = end) {
            while (end < size() && kind(end) == kind(first)) ++end;
            auto const [low, high, whole] = kind(first);
            text += (first == 0 ? "" : " ") + number_text(end - first) + '*' + number_text(low) + ':' +
                    number_text(high) + (whole ? ":int" : "");
        }
        return text;
    }

    point lower_, upper_;
    std::vector<std::size_t> integers_;
    std::string signature_;
};

} // namespace graft::real
