#pragma once

#include <graft/study/push_rows.hpp>

/// The experiments of Yifan He's thesis (2023), with the successes that it reports.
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

/// The twenty subprograms that the author cut from four solutions, less those that name any of `lacking`.
inline std::vector<transfer::piece> pilot_archive(std::vector<std::string_view> const& lacking) {
    std::vector<transfer::piece> pieces;
    auto const add = [&](char const* source, std::array<std::string, 5> const& texts) {
        for (auto const& text : texts)
            if (std::ranges::none_of(lacking,
                                     [&](auto word) { return text.find(word) != std::string::npos; }))
                pieces.push_back({text, source});
    };
    add("small-or-large", {"exec_if", "input_0 2000 int_gte", "input_0 1000 int_lt", R"("small" print_str)",
                           R"("large" print_str)"});
    add("compare-string-lengths",
        {"input_0 str_length", "input_1 str_length", "input_2 str_length", "int_lt", "bool_and"});
    add("count-odds", {"input_0 vector_int_iterate", "2 int_mod", "exec_if", "1 int_eq", "int_inc"});
    add("median", {"int_min int_max", "int_max int_min", "input_0 input_1", "input_2", "print_int"});
    return pieces;
}

} // namespace detail

/// Adds plain PushGP under the preset `thesis` to the plan. Rows added to the result are tested against it.
inline push_contest thesis_table(plan& whole, scale const& size) {
    return compare_on(whole, thesis_order(), size.solvers(push::thesis::settings(), push::thesis::method),
                      "PushGP", detail::published_on_six({18, 8, 7, 4, 0, 1}, pooling::none));
}

/// Adds the thesis's method in both orders, on independent sequences.
inline void add_fair_thesis_rows(plan& whole, scale const& size) {
    any_push_transfer const adaptive(push::thesis::adaptive_archive());
    thesis_table(whole, size)
        .add("EP+ARM, order 1", adaptive)
        .on(reversed(thesis_order()))
        .add("EP+ARM, order 2", adaptive);
}

inline plan thesis_sequence(scale const& size) {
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

inline plan thesis_pilot(scale const& size) {
    auto whole =
        size.empty_plan("thesis-pilot",
                        "Adaptive against uniform choice among the author's hand-made subprograms, on "
                        "the composite tasks C1 and C2.",
                        21);
    auto how = push::thesis::method;
    how.simplification_steps = 500;
    auto const add = [&](std::string const& label, auto task, std::vector<transfer::piece> const& pieces,
                         std::array<std::uint64_t, 3> successes) {
        auto const published = [&](std::size_t i, std::vector<std::string> rivals = {}) {
            return method_options{.rivals = std::move(rivals),
                                  .published = {{task(1).name, successes.at(i)}},
                                  .published_runs = 21};
        };
        compare_on(whole, {task}, size.solvers(push::thesis::settings({.population = 200}), how),
                   label + " PushGP", published(0))
            .add(label + " uniform", stocked(push::thesis::uniform_archive(0.5), pieces), published(1))
            .add(label + " adaptive", stocked(push::thesis::adaptive_archive(0.5), pieces),
                 published(2, {label + " uniform"}));
    };
    add("C1", problems::synthesis::small_or_large_long_string, detail::pilot_archive({"vector_"}), {0, 0, 8});
    add("C2", problems::synthesis::median_is_even, detail::pilot_archive({"str", "print_"}), {1, 1, 8});
    return whole;
}

} // namespace graft::study
