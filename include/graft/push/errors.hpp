#pragma once

#include <graft/kernel/edit_distance.hpp>
#include <graft/push/case_table.hpp>
#include <graft/push/method.hpp>
#include <graft/push/specification.hpp>

namespace graft::push::detail {

/// How far answers are from the wanted ones, for every type. It is read-only, and shared between threads.
class error_measure {
public:
    error_measure(std::shared_ptr<language const> lang, specification const& task, method const& how)
        : language_(std::move(lang)), own_(task.error), penalty_(task.penalty), tolerance_(*task.tolerance),
          count_swaps_(how.count_swaps) {}

    /// Writes the error of each case in `lanes`. `targets` is the wanted text, prepared, for strings only.
    void operator()(type stack, std::span<lane const> lanes, column answers, cell const* wanted,
                    kernel::edit_target const* const* targets, double* errors) const {
        auto const each = [&](auto const& error) {
            for (auto const i : lanes) errors[i] = answers[i] == missing ? penalty_ : error(answers[i], i);
        };
        if (own_)
            each([&](cell c, lane i) {
                return own_(language_->load(stack, c), language_->load(stack, wanted[i]));
            });
        else if (stack == type::integer)
            each([&](cell c, lane i) { return integer_error(c, wanted[i]); });
        else if (stack == type::boolean)
            each([&](cell c, lane i) { return static_cast<double>(c != wanted[i]); });
        else if (stack == type::string)
            each([&](cell c, lane i) { return text_error(c, *targets[i]); });
        else
            each([&](cell c, lane i) { return value_error(stack, c, wanted[i]); });
    }

    double penalty() const { return penalty_; }

private:
    static constexpr double per_missing_element = 1000;

    static double integer_error(cell a, cell b) {
        auto const [low, high] = std::minmax({decode<std::int64_t>(a), decode<std::int64_t>(b)});
        return static_cast<double>(static_cast<cell>(high) - static_cast<cell>(low));
    }

    double text_error(cell answer, kernel::edit_target const& target) const {
        auto const given = decode<text>(answer);
        return static_cast<double>(count_swaps_ ? target.damerau_levenshtein(given)
                                                : target.levenshtein(given));
    }

    double value_error(type stack, cell answer, cell wanted) const {
        if (is_vector(stack))
            return vector_error(element_of(stack), decode<cells>(answer), decode<cells>(wanted));
        if (stack == type::integer) return integer_error(answer, wanted);
        if (stack == type::real) {
            auto const gap = std::abs(decode<double>(answer) - decode<double>(wanted));
            return gap <= tolerance_ ? 0 : gap;
        }
        if (language_->same(stack, answer, wanted)) return 0;
        return stack == type::string ? text_error(answer, kernel::edit_target(decode<text>(wanted))) : 1;
    }

    double vector_error(type element, cells answer, cells wanted) const {
        auto const [shared, longer] = std::minmax({answer.size(), wanted.size()});
        auto error = per_missing_element * static_cast<double>(longer - shared);
        for (std::size_t i = 0; i < shared; ++i) error += value_error(element, answer[i], wanted[i]);
        return error;
    }

    std::shared_ptr<language const> language_;
    decltype(specification::error) own_;
    double penalty_;
    double tolerance_;
    bool count_swaps_;
};

} // namespace graft::push::detail
