#pragma once

#include <graft/io/effort_json.hpp>
#include <graft/push/inspect.hpp>
#include <graft/push/synthesis_task.hpp>

namespace graft::io {

/// A char is a string of one character, a vector is an array, and a value of a user's type is null.
inline json to_json(push::value const& held) {
    auto const scalar = []<class T>(T const& x) -> json {
        if constexpr (std::same_as<T, char32_t>)
            return to_utf8({&x, 1});
        else if constexpr (std::same_as<T, std::u32string>)
            return to_utf8(x);
        else if constexpr (std::same_as<T, push::boxed>)
            return nullptr;
        else
            return x;
    };
    return std::visit(
        [&]<class T>(T const& x) {
            if constexpr (requires(T v) { v.emplace_back(); }) {
                auto array = json::array();
                for (auto const& element : x) array.push_back(scalar(element));
                return array;
            } else {
                return scalar(x);
            }
        },
        held);
}

/// `outputs` has the top of each stack but exec, and `depths` the size of each. Empty stacks are left out.
inline json to_json(push::snapshot const& state) {
    auto outputs = json::object();
    auto depths = json::object();
    for (auto const& [name, stack] : state.stacks) {
        depths[name] = stack.depth;
        if (name != "exec" && !stack.top.empty()) outputs[name] = to_json(stack.top.front());
    }
    return {{"status", name_of(state.ending)},
            {"steps", state.steps},
            {"stdout", to_utf8(state.printed)},
            {"outputs", outputs},
            {"depths", depths}};
}

/// Everything in it is the same for one seed.
inline json to_json(push::solution const& found) {
    json report{{"name", found.task},
                {"solved", found.solved},
                {"error", found.error},
                {"test_cases", found.test_cases},
                {"test_failures", found.test_cases > 0 ? json(found.test_failures) : json()}};
    report.update(to_json(found.spent));
    report["simplification_executions"] = found.simplification_executions;
    report["program"] = found.best.text();
    report["genome"] = found.genes;
    report["step_limit"] = found.caps.steps;
    report["length_limit"] = found.caps.length;
    for (auto const stack : found.answer_from)
        report["answer_from"].push_back(found.best.lang().name_of(stack));
    return report;
}

} // namespace graft::io
