#pragma once

#include <graft/kernel/edit_distance_lanes.hpp>
#include <graft/push/case_table.hpp>
#include <graft/push/method.hpp>
#include <graft/push/specification.hpp>

namespace graft::push::detail {

/// What one output should be in the cases of a batch. It is one worker's.
struct wanted_answers {
    type stack;
    std::vector<cell> values;
    std::vector<kernel::edit_target const*> texts{}; ///< for strings only
    std::optional<kernel::edit_lanes> all_texts{};   ///< likewise
};

/// How far answers are from the wanted ones, for every type. It is read-only, and shared between threads.
class error_measure {
public:
    error_measure(std::shared_ptr<language const> lang, specification const& task, method const& how)
        : language_(std::move(lang)), own_(task.error), penalty_(*task.penalty), tolerance_(*task.tolerance),
          count_swaps_(how.count_swaps), simd_(how.simd_tier()) {}

    using text_cache = std::map<cell, kernel::edit_target>;

    wanted_answers prepare(batch const& outputs, std::size_t output, text_cache& cache) const {
        wanted_answers wanted{outputs.types()[output],
                              {outputs.values(output), outputs.values(output) + outputs.size()}};
        if (wanted.stack != type::string) return wanted;
        std::vector<text> texts;
        for (auto const c : wanted.values) {
            texts.push_back(decode<text>(c));
            wanted.texts.push_back(&cache.try_emplace(c, texts.back()).first->second);
        }
        if (!count_swaps_) wanted.all_texts.emplace(texts, simd_);
        return wanted;
    }

    /// Writes the error of each case in `lanes`.
    void operator()(std::span<lane const> lanes, column answers, wanted_answers& wanted,
                    double* errors) const {
        auto const each = [&, penalty = penalty_, values = wanted.values.data()](auto const& error) {
            for (auto const i : lanes)
                errors[i] = answers[i] == missing ? penalty : error(answers[i], values[i], i);
        };
        auto const stack = wanted.stack;
        if (own_) {
            each([&](cell a, cell b, lane) {
                return own_(language_->load(stack, a), language_->load(stack, b));
            });
        } else if (stack == type::integer) {
            each([](cell a, cell b, lane) { return integer_error(a, b); });
        } else if (stack == type::boolean) {
            each([](cell a, cell b, lane) { return static_cast<double>(static_cast<int>(a ^ b)); });
        } else if (auto& all = wanted.all_texts; all && all->pays_for(lanes.size())) {
            auto const text_of = [answers](lane i) {
                return decode<text>(answers[i] == missing ? 0 : answers[i]);
            };
            if (answers.is_constant())
                all->measure_all(text_of(0));
            else
                all->measure(lanes, text_of);
            each([&](cell, cell, lane i) { return static_cast<double>(all->distance(i)); });
        } else if (stack == type::string) {
            each([&](cell a, cell, lane i) { return text_error(a, *wanted.texts[i]); });
        } else {
            each([&](cell a, cell b, lane) { return value_error(stack, a, b); });
        }
    }

    double penalty() const { return penalty_; }
    std::uint64_t fingerprint() const {
        return subkey(
            subkey(std::bit_cast<std::uint64_t>(penalty_), std::bit_cast<std::uint64_t>(tolerance_)),
            count_swaps_ ? 1 : 0);
    }

private:
    static constexpr double per_missing_element = 1000;

    static double integer_error(cell a, cell b) {
        return std::abs(static_cast<double>(decode<std::int64_t>(a)) -
                        static_cast<double>(decode<std::int64_t>(b)));
    }

    double text_error(cell answer, kernel::edit_target const& target) const {
        auto const given = decode<text>(answer);
        return static_cast<double>(count_swaps_ ? target.damerau_levenshtein(given)
                                                : target.levenshtein(given));
    }

    double value_error(type stack, cell answer, cell wanted) const {
        if (is_vector(stack))
            return vector_error(element_of(stack), decode<cells>(answer), decode<cells>(wanted));
        if (stack == type::integer)
            return answer == wanted ? 0 : std::max(integer_error(answer, wanted), 1.0);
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
    kernel::tier simd_;
};

} // namespace graft::push::detail
