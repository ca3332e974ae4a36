#pragma once

#include <graft/study/report/figures.hpp>

#include <algorithm>
#include <vector>

namespace graft::study::detail {

/// Places values along one side of a chart, from 0 to 1, and picks round ones to label.
class axis {
public:
    struct tick {
        double place = 0;
        std::string label;
    };
    using labeller = std::string (*)(double);

    /// Widened to round numbers at both ends.
    static axis linear(double low, double high, labeller label) {
        low = tamed(low);
        high = clear_of(low, high);
        double const step = round_step((high - low) / 5);
        double const first = std::floor(low / step);
        double const last = std::ceil(high / step - 1e-9);
        axis made(first * step, last * step, false);
        for (int i = 0; first + i <= last; ++i) made.add_tick((first + i) * step, label);
        return made;
    }

    /// Linear, and barely wider than from `low` to `high`.
    static axis snug(double low, double high, labeller label) {
        low = tamed(low);
        high = clear_of(low, high);
        double const step = round_step((high - low) / 6);
        double const first = std::ceil(low / step - 0.25);
        double const last = std::floor(high / step + 0.25);
        axis made(std::min(low, first * step), std::max(high, last * step), false);
        for (int i = 0; first + i <= last; ++i) made.add_tick((first + i) * step, label);
        return made;
    }

    /// From `low` to `high`, which are positive. `with_zero` adds a place for 0 a little below `low`.
    static axis logarithmic(double low, double high, labeller label, bool with_zero = false) {
        double const bottom = std::log10(std::max(tamed(low), 1e-300));
        double const top = std::max(std::log10(tamed(high)), bottom + 0.3);
        axis made(bottom - (with_zero ? (top - bottom) / 8 : 0), top, true);
        if (with_zero) made.add_tick(0, label);
        int const stride = static_cast<int>((top - bottom) / 7) + 1;
        auto const multiples = top - bottom < 2.2 ? std::vector{1, 2, 5} : std::vector{1};
        for (auto decade = static_cast<int>(std::floor(bottom)); decade <= top; ++decade)
            for (int const multiple : multiples) {
                double const power = decade + std::log10(multiple);
                if (decade % stride == 0 && power > bottom - 1e-9 && power < top + 1e-9)
                    made.add_tick(multiple * std::pow(10.0, decade), label);
            }
        return made;
    }

    /// `count` slots of equal width, with slot i from i to i + 1. At most six are labelled.
    static axis slots(std::size_t count, std::string (*label)(std::size_t)) {
        axis made(0, static_cast<double>(count), false);
        for (std::size_t i = 0; i < count; i += (count + 5) / 6)
            made.ticks_.push_back({made.place(static_cast<double>(i) + 0.5), label(i)});
        return made;
    }

    /// Values beyond an end are put at that end, and NaN at the top.
    double place(double value) const {
        if (std::isnan(value)) return 1;
        if (logarithmic_ && value <= 0) return 0;
        return std::clamp(((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_), 0.0, 1.0);
    }

    /// The name of what it shows, and "(log)" where that applies.
    std::string title(std::string const& name) const { return logarithmic_ ? name + " (log)" : name; }

    std::vector<tick> const& ticks() const { return ticks_; }

private:
    axis(double low, double high, bool logarithmic) : low_(low), high_(high), logarithmic_(logarithmic) {}

    /// Keeps differences finite.
    static double tamed(double value) { return std::clamp(value, -1e300, 1e300); }

    /// Raises `high` if labels could not tell it from `low`.
    static double clear_of(double low, double high) {
        return std::max(tamed(high), low + std::max(std::abs(low) * 1e-6, 1e-300));
    }

    /// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
    static double round_step(double rough) {
        double const power = std::pow(10.0, std::floor(std::log10(rough)));
        return power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    }

    void add_tick(double value, labeller label) { ticks_.push_back({place(value), label(value)}); }

    double low_;
    double high_;
    bool logarithmic_;
    std::vector<tick> ticks_;
};

} // namespace graft::study::detail
