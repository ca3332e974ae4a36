#pragma once

#include <graft/problems/synthesis_inputs.hpp>

/// The nine tasks of Yifan He's thesis (2023). Four come from the first General Program Synthesis Benchmark
/// Suite (Helmuth and Spector, 2015), and five combine two of those. A seed fixes the cases;
/// docs/synthesis.md lists them.
namespace graft::problems::synthesis {
namespace detail {

using push::type;

/// What the thesis's tasks share. Its instruction sets have the print instructions, and lack `exec_do_times`.
inline push::specification thesis_task(std::string name, std::vector<type> stacks, type answer,
                                       std::uint32_t steps) {
    stacks.push_back(type::printed);
    return {.name = std::move(name),
            .answer_from = std::vector{answer},
            .stacks = std::move(stacks),
            .without = {"exec_do_times"},
            .constants = std::vector<value>(),
            .step_limit = steps,
            .length_limit = 1000,
            .longest_genome = 800,
            .penalty = 1e6};
}

inline push::specification small_or_large_task(std::string name,
                                               std::vector<push::random_constant> random_constants) {
    auto task = thesis_task(std::move(name), {type::string}, type::printed, 300);
    task.constants.emplace(row{U"small"s, U"large"s});
    task.random_constants = std::move(random_constants);
    return task;
}

inline push::specification vector_task(std::string name, type answer) {
    auto task = thesis_task(std::move(name), {type::vector_integer}, answer, 1500);
    task.constants.emplace(row{integer{0}, integer{1}, integer{2}});
    task.random_constants = {push::random_int(-1000, 1000)};
    task.shortest_initial = 51;
    task.longest_initial = 250;
    task.longest_genome = 2000;
    return task;
}

inline integer int_in(row const& inputs, std::size_t i) { return std::get<integer>(inputs[i]); }
inline integer length_in(row const& inputs, std::size_t i) {
    return std::ssize(std::get<std::u32string>(inputs[i]));
}
inline value digits(integer number) { return from_utf8(std::to_string(number)); }
inline value size_word(integer n, integer small_below, integer large_from) {
    return n < small_below ? U"small"s : n >= large_from ? U"large"s : U""s;
}

/// One string, of up to three times `bound` characters: "small" below the bound, and "large" from twice it.
inline push::specification string_size_task(std::string name, integer bound, integer most_constant,
                                            std::vector<integer> const& edge_lengths, std::uint64_t seed) {
    auto task = small_or_large_task(std::move(name), {push::random_int(0, most_constant)});
    case_maker make(task, seed, [=](row const& in) { return size_word(length_in(in, 0), bound, 2 * bound); });
    for (auto const length : edge_lengths) make.train({random_text(make.random, length)});
    make.draw(100 - edge_lengths.size(), 1000,
              [=](rng& r) { return row{random_text(r, r.between(0, 3 * bound))}; });
    return task;
}

} // namespace detail

/// MD: prints the median of three ints.
inline push::specification median(std::uint64_t seed = 1) {
    using namespace detail;
    auto task = thesis_task("median", {}, type::printed, 200);
    task.random_constants = {push::random_int(-100, 100)};
    case_maker make(task, seed, [](row const& in) {
        return digits(median_of(int_in(in, 0), int_in(in, 1), int_in(in, 2)));
    });
    make.draw(100, 1000, three_ints);
    return task;
}

/// CSL: whether three strings get strictly longer.
inline push::specification compare_string_lengths(std::uint64_t seed = 1) {
    using namespace detail;
    auto task = thesis_task("compare-string-lengths", {type::string}, type::boolean, 600);
    task.random_constants = {push::random_bool()};
    task.shortest_initial = 41;
    task.longest_initial = 200;
    task.longest_genome = 1600;
    task.penalty = 1;
    case_maker make(task, seed, [](row const& in) {
        return length_in(in, 0) < length_in(in, 1) && length_in(in, 1) < length_in(in, 2);
    });
    for (auto const& inputs : edge_string_triples(make.random)) make.train(inputs);
    make.draw(78, 1000, three_strings);
    return task;
}

/// SL: prints "small" below 1000 and "large" from 2000.
inline push::specification small_or_large(std::uint64_t seed = 1) {
    using namespace detail;
    auto task = small_or_large_task("small-or-large", {push::random_int(-10000, 10000)});
    case_maker make(task, seed, [](row const& in) { return size_word(int_in(in, 0), 1000, 2000); });
    for (auto const n : with_runs({-10000, 0, 980, 1020, 1980, 2020, 10000}, {995, 1995}, 10))
        make.train({n});
    make.draw(73, 1000, [](rng& r) { return row{r.between(-10000, 10000)}; });
    return task;
}

/// CO: how many elements of a vector are odd.
inline push::specification count_odds(std::uint64_t seed = 1) {
    using namespace detail;
    auto task = vector_task("count-odds", type::integer);
    case_maker make(task, seed, [](row const& in) {
        return integer{
            std::ranges::count_if(std::get<integers>(in[0]), [](integer n) { return n % 2 != 0; })};
    });
    for (auto const n : with_runs({-947, -450, 303, 886}, {-10}, 21)) make.train({integers{n}});
    for (auto const& edge : {integers{}, {0, 0}, {0, 1}, {7, 1}, {-9, -1}, {-11, 40}, {944, 77}})
        make.train({edge});
    make.draw(168, 2000, odds_and_evens);
    return task;
}

/// MSL: prints the median of the lengths of three strings.
inline push::specification median_string_length(std::uint64_t seed = 1) {
    using namespace detail;
    auto task = thesis_task("median-string-length", {type::string}, type::printed, 200);
    task.random_constants = {push::random_int(0, 100), push::random_bool()};
    case_maker make(task, seed, [](row const& in) {
        return digits(median_of(length_in(in, 0), length_in(in, 1), length_in(in, 2)));
    });
    make.draw(100, 1000, three_strings);
    return task;
}

/// SLM: prints "small" if the median of three ints is below a fourth, and "large" if it is above.
inline push::specification small_or_large_median(std::uint64_t seed = 1) {
    using namespace detail;
    auto task = small_or_large_task("small-or-large-median",
                                    {push::random_int(0, 1000), push::random_int(-100, 100)});
    case_maker make(task, seed, [](row const& in) {
        return size_word(median_of(int_in(in, 0), int_in(in, 1), int_in(in, 2)), int_in(in, 3),
                         int_in(in, 3) + 1);
    });
    make.draw(100, 1000, [](rng& r) {
        auto inputs = three_ints(r);
        inputs.emplace_back(r.between(-100, 100));
        return inputs;
    });
    return task;
}

/// SLS: prints "small" for a string of under 100 characters, and "large" from 200.
inline push::specification small_or_large_string(std::uint64_t seed = 1) {
    auto const edges = detail::with_runs({0, 80, 120, 180, 220, 300}, {95, 195}, 10);
    return detail::string_size_task("small-or-large-string", 100, 1000, edges, seed);
}

/// C1: the same with the bounds 1000 and 2000.
inline push::specification small_or_large_long_string(std::uint64_t seed = 1) {
    auto const edges = detail::with_runs({0, 3000}, {995, 1995}, 11);
    auto task = detail::string_size_task("small-or-large-long-string", 1000, 3000, edges, seed);
    task.length_limit = 10'000;
    return task;
}

/// C2: whether the median of a vector of three ints is even.
inline push::specification median_is_even(std::uint64_t seed = 1) {
    using namespace detail;
    auto task = vector_task("median-is-even", type::boolean);
    case_maker make(task, seed, [](row const& in) {
        auto const& v = std::get<integers>(in[0]);
        return median_of(v[0], v[1], v[2]) % 2 == 0;
    });
    make.draw(100, 1000, [](rng& r) {
        return row{integers{r.between(-1000, 1000), r.between(-1000, 1000), r.between(-1000, 1000)}};
    });
    return task;
}

struct builtin_task {
    std::string_view name;
    std::string_view abbreviation;
    push::specification (*make)(std::uint64_t seed);
};

inline constexpr std::array<builtin_task, 9> builtin_tasks{{
    {"median", "MD", median},
    {"compare-string-lengths", "CSL", compare_string_lengths},
    {"small-or-large", "SL", small_or_large},
    {"count-odds", "CO", count_odds},
    {"median-string-length", "MSL", median_string_length},
    {"small-or-large-median", "SLM", small_or_large_median},
    {"small-or-large-string", "SLS", small_or_large_string},
    {"small-or-large-long-string", "C1", small_or_large_long_string},
    {"median-is-even", "C2", median_is_even},
}};

} // namespace graft::problems::synthesis
