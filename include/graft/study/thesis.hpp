#pragma once

#include <graft/study/push_rows.hpp>

/// The sequence experiment of Yifan He's thesis (2023), with the successes that it reports.
namespace graft::study {

/// The six tasks, from simple to composite: order 1.
inline task_list thesis_order() {
    namespace tasks = problems::synthesis;
    return {tasks::median,
            tasks::compare_string_lengths,
            tasks::small_or_large,
            tasks::median_string_length,
            tasks::small_or_large_median,
            tasks::small_or_large_string};
}

namespace detail {

/// `successes` are of 25 runs, in order 1.
inline method_options published_on_six(std::array<std::uint64_t, 6> const& successes, pooling pool) {
    method_options options{.pool = pool, .published_runs = 25};
    auto const tasks = thesis_order();
    for (std::size_t i = 0; i < successes.size(); ++i) options.published[tasks[i](1).name] = successes.at(i);
    return options;
}

} // namespace detail

/// Adds plain PushGP under the preset `thesis` to the plan. Rows added to the result are tested against it.
inline push_contest thesis_table(plan& whole, push_scale const& size) {
    return compare_on(whole, thesis_order(), size.solvers(push::thesis::settings(), push::thesis::method),
                      "PushGP", detail::published_on_six({18, 8, 7, 4, 0, 1}, pooling::none));
}

/// Adds the thesis's method in both orders, on independent sequences.
inline void add_fair_thesis_rows(plan& whole, push_scale const& size) {
    any_push_transfer const adaptive(push::thesis::adaptive_archive());
    thesis_table(whole, size)
        .add("EP+ARM, order 1", adaptive)
        .on(reversed(thesis_order()))
        .add("EP+ARM, order 2", adaptive);
}

inline plan thesis_sequence(push_scale const& size) {
    auto whole =
        size.empty_plan("thesis-sequence",
                        "The thesis's adaptive archive on six tasks in two orders. Under the author's "
                        "protocol every run of a task inherits from the best run of the task before, "
                        "chosen with its test cases; the other rows are independent sequences.",
                        25);
    any_push_transfer const adaptive(push::thesis::adaptive_archive());
    thesis_table(whole, size)
        .add("EP+ARM, order 1, author's protocol", adaptive,
             detail::published_on_six({19, 6, 4, 9, 1, 5}, pooling::test))
        .on(reversed(thesis_order()))
        .add("EP+ARM, order 2, author's protocol", adaptive,
             detail::published_on_six({17, 16, 12, 6, 3, 2}, pooling::test));
    add_fair_thesis_rows(whole, size);
    return whole;
}

} // namespace graft::study
