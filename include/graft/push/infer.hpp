#pragma once

#include <graft/core/numbers.hpp>
#include <graft/push/language.hpp>
#include <graft/push/specification.hpp>

#include <set>

/// What a task leaves unset, from its training cases alone.
namespace graft::push {
namespace detail {

/// The scalars and strings of one side of the cases, those inside vectors included.
struct census {
    std::vector<std::int64_t> integers;
    std::vector<double> reals;
    std::set<std::u32string> strings;
    std::set<char32_t> characters;
    std::size_t string_count = 0;
    std::size_t longest = 0;
    double largest = 0;
    double largest_scalar = 0; ///< outside vectors

    census(std::span<example const> cases, std::vector<value> example::* side) {
        for (auto const& next : cases)
            for (auto const& held : next.*side) visit_value(held, [this](auto const& x) { note(x, true); });
    }

    template <class T>
    void note(T const& x, bool on_its_own) {
        if constexpr (std::same_as<T, std::int64_t> || std::same_as<T, double>) {
            require(std::isfinite(static_cast<double>(x)), "the cases hold a number that is not finite");
            largest = std::max(largest, std::abs(static_cast<double>(x)));
            if (on_its_own) largest_scalar = std::max(largest_scalar, std::abs(static_cast<double>(x)));
            if constexpr (std::same_as<T, double>)
                reals.push_back(x);
            else
                integers.push_back(clamped(x));
        } else if constexpr (std::same_as<T, char32_t>) {
            characters.insert(x);
        } else if constexpr (std::ranges::range<T>) {
            longest = std::max(longest, x.size());
            for (auto const& element : x) note<typename T::value_type>(element, false);
            if constexpr (std::same_as<T, std::u32string>) {
                strings.insert(x);
                ++string_count;
            }
        }
    }
};

inline std::vector<type> types_of(language const& lang, std::span<value const> row) {
    std::vector<type> types;
    for (auto const& held : row) types.push_back(lang.type_of(held));
    return types;
}

/// The stacks of the inputs and outputs, chars for strings, `stdout` if it is an answer, and all of the
/// user's.
inline std::vector<type> stacks_for(specification const& task, language const& lang) {
    auto stacks = types_of(lang, task.train.front().inputs);
    stacks.insert(stacks.end(), task.answer_from->begin(), task.answer_from->end());
    for (auto const answer : types_of(lang, task.train.front().outputs)) stacks.push_back(answer);
    for (auto const s : std::vector(stacks)) {
        if (is_vector(s)) stacks.push_back(element_of(s));
        bool const has_text = s == type::string || s == type::vector_string;
        if (has_text && lang.stacks().has(type::character)) stacks.push_back(type::character);
    }
    for (auto i = index_of(type::first_custom); i < lang.stack_count(); ++i)
        stacks.push_back(static_cast<type>(i));
    return stacks;
}

/// The answers themselves if there are few and they recur; else the text with which all of them begin or end.
inline std::vector<std::u32string> fixed_text(census const& outputs) {
    auto const& all = outputs.strings;
    if (all.size() <= 8 && 2 * all.size() <= outputs.string_count) return {all.begin(), all.end()};
    if (all.size() < 2) return {};
    text prefix = *all.rbegin();
    text suffix = prefix;
    for (text const next : all) {
        while (!next.starts_with(prefix)) prefix.remove_suffix(1);
        while (!next.ends_with(suffix)) suffix.remove_prefix(1);
    }
    return {std::u32string(prefix), std::u32string(suffix)};
}

inline std::vector<value> constants_for(stack_set stacks, census const& inputs, census const& outputs) {
    std::vector<value> constants{std::int64_t{0}, std::int64_t{1}, std::int64_t{2}};
    if (stacks.has(type::real))
        for (double const x : {0.0, 1.0, 2.0}) constants.emplace_back(x);
    if (stacks.has(type::string))
        for (auto const& fixed : fixed_text(outputs))
            if (!fixed.empty()) constants.emplace_back(fixed);
    if (stacks.has(type::character))
        for (auto const c : {U' ', U'\n'})
            if (inputs.characters.contains(c) || outputs.characters.contains(c)) constants.emplace_back(c);
    if (stacks.has(type::vector_boolean)) constants.emplace_back(std::vector<bool>());
    if (stacks.has(type::vector_integer)) constants.emplace_back(std::vector<std::int64_t>());
    if (stacks.has(type::vector_real)) constants.emplace_back(std::vector<double>());
    if (stacks.has(type::vector_character)) constants.emplace_back(std::vector<char32_t>());
    if (stacks.has(type::vector_string)) constants.emplace_back(std::vector<std::u32string>());
    return constants;
}

/// Small numbers, numbers over the range of the inputs and of their lengths, and the characters in use.
inline std::vector<random_constant> random_constants_for(stack_set stacks, census const& inputs,
                                                         census const& outputs) {
    std::vector<random_constant> all{random_bool(), random_int(-10, 10)};
    if (!inputs.integers.empty())
        all.push_back(random_int(std::ranges::min(inputs.integers), std::ranges::max(inputs.integers)));
    if (inputs.longest > 10) all.push_back(random_int(0, static_cast<std::int64_t>(inputs.longest)));
    if (stacks.has(type::real)) all.push_back(random_float(-10, 10));
    if (stacks.has(type::character))
        for (auto const* used : {&inputs.characters, &outputs.characters})
            if (!used->empty()) all.push_back(random_char({used->begin(), used->end()}));
    return all;
}

/// 1e-4, or that share of the typical answer if it is below 1. If all answers are rounded to two, three or
/// four decimals, it is at least half of the last place.
inline double tolerance_for(std::vector<double> answers) {
    std::erase(answers, 0.0);
    if (answers.empty()) return 1e-4;
    for (auto& answer : answers) answer = std::abs(answer);
    auto const middle = answers.begin() + static_cast<std::ptrdiff_t>(answers.size() / 2);
    std::nth_element(answers.begin(), middle, answers.end());
    auto const general = 1e-4 * std::min(*middle, 1.0);
    for (double const scale : {1e1, 1e2, 1e3, 1e4})
        if (std::ranges::all_of(answers, [&](double x) { return std::round(x * scale) / scale == x; }))
            return scale == 1e1 ? general : std::max(general, 0.50001 / scale);
    return general;
}

inline stack_set with_core_stacks(std::span<type const> stacks) {
    stack_set all{type::boolean, type::integer, type::exec};
    for (auto const s : stacks) all.add(s);
    return all;
}

/// A machine would clamp or cut such values, and then solve another task than the one given.
inline void check_within_limits(census const& side, std::size_t length_limit) {
    require(side.largest_scalar <= static_cast<double>(max_magnitude),
            "the cases hold a number beyond Push's limit of 1e12");
    if (side.longest > length_limit)
        throw bad_input("the cases hold a string or vector of " + number_text(side.longest) +
                        " elements, beyond the length limit of " + number_text(length_limit));
}

inline void check_answer_sources(specification const& task, language const& lang) {
    auto const fits = [](type source, type answer) {
        return source == answer || (source == type::printed && answer == type::string);
    };
    require(std::ranges::equal(*task.answer_from, types_of(lang, task.train.front().outputs), fits),
            "each answer must come from the stack of its own type, or from stdout if it is a string");
    require(std::ranges::count(*task.answer_from, type::printed) <= 1,
            "only one answer can come from stdout");
}

} // namespace detail

/// Fills in every unset field but `instructions`, which follow from `stacks`, and refuses an impossible task.
inline specification infer(specification task, language const& lang) {
    require(!task.train.empty(), "there are no training cases");
    require(!task.train.front().outputs.empty(), "the cases have no outputs");
    detail::census const inputs(task.train, &example::inputs);
    detail::census const outputs(task.train, &example::outputs);

    if (!task.answer_from) {
        task.answer_from = detail::types_of(lang, task.train.front().outputs);
        if (task.answer_from == std::vector{type::string}) task.answer_from = {type::printed};
    }
    detail::check_answer_sources(task, lang);
    if (!task.stacks) task.stacks = detail::stacks_for(task, lang);
    if (std::ranges::count(*task.answer_from, type::printed) > 0) task.stacks->push_back(type::printed);
    auto needed = detail::types_of(lang, task.train.front().inputs);
    needed.insert(needed.end(), task.answer_from->begin(), task.answer_from->end());
    needed.insert(needed.end(), task.stacks->begin(), task.stacks->end());
    for (auto const s : needed)
        if (!lang.stacks().has(s))
            throw bad_input("the language lacks the stack '" + std::string(lang.name_of(s)) + "'");

    auto const stacks = detail::with_core_stacks(*task.stacks);
    if (!task.constants) task.constants.emplace(detail::constants_for(stacks, inputs, outputs));
    if (!task.random_constants) task.random_constants = detail::random_constants_for(stacks, inputs, outputs);
    if (!task.tolerance) task.tolerance = detail::tolerance_for(outputs.reals);
    // A rough answer must beat none at all, however large the wanted one.
    if (!task.penalty)
        task.penalty = std::max(1e6, 100 * (outputs.largest + 1000) *
                                         static_cast<double>(std::max<std::size_t>(outputs.longest, 1)));
    require(*task.penalty > 0, "penalty: must be above 0");
    require(*task.tolerance >= 0, "tolerance: must not be negative");

    auto const longest = std::max(inputs.longest, outputs.longest);
    if (!task.step_limit) task.step_limit = std::clamp<std::size_t>(40 * longest, 500, 2000);
    if (!task.length_limit) task.length_limit = std::clamp<std::size_t>(4 * longest, 1000, max_length);
    for (auto const* side : {&inputs, &outputs}) detail::check_within_limits(*side, *task.length_limit);
    for (auto const side : {&example::inputs, &example::outputs})
        at_place("test cases", [&] { detail::check_within_limits({task.test, side}, *task.length_limit); });
    return task;
}

} // namespace graft::push
