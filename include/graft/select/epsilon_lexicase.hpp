#pragma once

#include <graft/core/constraints.hpp>
#include <graft/select/lexicase.hpp>

#include <functional>
#include <optional>
#include <utility>

namespace graft::select {

/// Which members a case's threshold, best error plus epsilon, is taken from (La Cava et al., 2019).
enum class epsilon_rule : std::uint8_t {
    fixed,        ///< "static": both from the population, so each case is passed or failed
    semi_dynamic, ///< epsilon from the population, the best error from the pool
    dynamic       ///< both from the pool
};

/// Lexicase for real-valued errors: each case keeps the members within epsilon of the best.
/// Epsilon is the median absolute deviation of the case's finite errors, unless one is given. Infeasible
/// members count only where there are no others.
class epsilon_lexicase {
public:
    explicit epsilon_lexicase(epsilon_rule rule = epsilon_rule::semi_dynamic,
                              std::optional<double> epsilon = {})
        : rule_(rule), epsilon_(epsilon) {
        require(epsilon.value_or(0) >= 0, "epsilon lexicase: epsilon must not be negative");
    }

    void prepare(scores const& errors) {
        distinct_.assign(errors);
        everyone_.resize(distinct_.size());
        std::iota(everyone_.begin(), everyone_.end(), std::size_t{0});
        epsilons_.resize(distinct_.cases());
        for (std::size_t c = 0; c < epsilons_.size(); ++c) epsilons_[c] = epsilon_among(everyone_, c);
        if (rule_ == epsilon_rule::fixed) passes_.prepare(failures(errors));
    }

    std::size_t pick(rng& random) const {
        if (rule_ == epsilon_rule::fixed) return passes_.pick(random);
        thread_local std::vector<std::size_t> pool;
        thread_local std::vector<std::size_t> order;
        pool = everyone_;
        order.resize(distinct_.cases());
        std::iota(order.begin(), order.end(), std::size_t{0});
        for (auto left = order.size(); left > 0 && pool.size() > 1; --left) {
            auto const c = std::exchange(order[random.below(left)], order[left - 1]);
            bool const narrowed = pool.size() < everyone_.size();
            auto const epsilon =
                rule_ == epsilon_rule::dynamic && narrowed ? epsilon_among(pool, c) : epsilons_[c];
            auto const limit = threshold(pool, c, epsilon);
            std::erase_if(pool, [&](std::size_t b) { return distinct_.row(b)[c] > limit; });
        }
        return any_member(pool, random);
    }

    static std::tuple<> state() { return {}; }

private:
    static constexpr double largest = std::numeric_limits<double>::max();

    static double median(std::vector<double>& values) {
        auto const middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
        std::nth_element(values.begin(), middle, values.end());
        return values.size() % 2 == 1 ? *middle
                                      : std::midpoint(*std::max_element(values.begin(), middle), *middle);
    }

    double epsilon_among(std::span<std::size_t const> pool, std::size_t c) const {
        if (epsilon_) return *epsilon_;
        thread_local std::vector<double> values;
        values.clear();
        for (auto const b : pool)
            if (auto const error = distinct_.row(b)[c]; std::abs(error) < largest)
                values.insert(values.end(), distinct_.members(b).size(), error);
        if (std::ranges::any_of(values, is_feasible)) std::erase_if(values, std::not_fn(is_feasible));
        if (values.empty()) return 0;
        auto const centre = median(values);
        for (auto& value : values) value = std::abs(value - centre);
        return median(values);
    }

    /// No epsilon lets a failure pass beside a number.
    double threshold(std::span<std::size_t const> pool, std::size_t c, double epsilon) const {
        auto lowest = detail::behaviours::failed;
        for (auto const b : pool) lowest = std::min(lowest, distinct_.row(b)[c]);
        return std::isinf(lowest) ? lowest : std::min(lowest + epsilon, largest);
    }

    scores failures(scores table) const {
        for (std::size_t c = 0; c < distinct_.cases(); ++c) {
            auto const limit = threshold(everyone_, c, epsilons_[c]);
            for (auto const b : everyone_) {
                auto const error = distinct_.row(b)[c];
                auto const mark =
                    error == detail::behaviours::failed ? 2.0 : static_cast<double>(error > limit);
                for (auto const member : distinct_.members(b)) table.row(member)[c] = mark;
            }
        }
        for (std::size_t member = 0; member < table.size(); ++member) table.add_up(member);
        return table;
    }

    std::size_t any_member(std::span<std::size_t const> pool, rng& random) const {
        std::size_t members = 0;
        for (auto const b : pool) members += distinct_.members(b).size();
        auto chosen = random.below(members);
        auto b = pool.begin();
        for (; chosen >= distinct_.members(*b).size(); ++b) chosen -= distinct_.members(*b).size();
        return distinct_.members(*b)[chosen];
    }

    epsilon_rule rule_;
    std::optional<double> epsilon_;
    detail::behaviours distinct_;
    std::vector<std::size_t> everyone_;
    std::vector<double> epsilons_;
    lexicase passes_;
};

} // namespace graft::select
