#pragma once

#include <graft/hyper/leg.hpp>

namespace graft::hyper {

enum class acceptance : std::uint8_t { annealing, threshold, deluge, late, not_worse, improving, all };

/// One passage from loose to strict, within a budget. Its temperatures are those at which given shares of the
/// rises that were refused near a local optimum would pass, so they suit any scale of costs.
class cooling {
public:
    cooling() = default;

    /// `length` is in evaluations. The cooling also ends with the budget, of which `began` is used.
    cooling(std::span<double const> rises, std::pair<double, double> shares, double first_value,
            double length, double began)
        : hot_(temperature_for(rises, shares.first)), cold_(temperature_for(rises, shares.second)),
          first_value_(first_value), length_(length), began_(began) {}

    bool is_over() const { return done_ >= length_; }
    double length() const { return length_; }
    void advance(std::uint64_t evaluations) { done_ += static_cast<double>(evaluations); }

    tolerance now(acceptance how, double budget_used, double record, std::size_t memory) {
        auto const phase =
            std::clamp(std::max(done_ / length_, (budget_used - began_) / (1 - began_ + 1e-12)), 0.0, 1.0);
        auto const temperature = hot_ > 0 ? hot_ * std::pow(cold_ / hot_, phase) : 0;
        switch (how) {
        case acceptance::annealing: return {.temperature = temperature};
        case acceptance::threshold: return {.slack = 3 * temperature};
        case acceptance::deluge: return {.ceiling = std::lerp(first_value_, record, std::sqrt(phase))};
        case acceptance::late: history_.resize(memory, first_value_); return {.history = history_};
        case acceptance::not_worse: return {};
        case acceptance::improving: return {.slack = -1e-12};
        default: return {.slack = HUGE_VAL};
        }
    }

    auto state() { return std::tie(hot_, cold_, first_value_, length_, began_, done_, history_); }

private:
    /// By bisection. Rises that are only rounding errors are left out.
    static double temperature_for(std::span<double const> rises, double share) {
        auto high = 100 * std::ranges::max(rises);
        auto low = high * 1e-13;
        auto const noise = low;
        for (int step = 0; step < 14 && high > 0; ++step) {
            auto const middle = std::sqrt(low * high);
            double surplus = 0;
            for (auto const rise : rises) surplus += rise > noise ? std::exp(-rise / middle) - share : 0;
            (surplus > 0 ? high : low) = middle;
        }
        return high;
    }

    double hot_ = 0, cold_ = 0, first_value_ = 0, length_ = 0, began_ = 0, done_ = 0;
    std::vector<double> history_;
};

} // namespace graft::hyper
