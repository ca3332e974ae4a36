#pragma once

#include <graft/core/events.hpp>
#include <graft/push/plushy_space.hpp>
#include <graft/push/synthesis_problem.hpp>

namespace graft::push {

/// What a search found, simplified. It stays valid after its solver and task are gone.
struct solution {
    std::string task;
    program best;
    std::string genes; ///< the genome of `best`, as text
    bool solved;       ///< on all training cases
    double error;      ///< summed over them
    std::size_t test_cases;
    std::size_t test_failures;
    effort spent;
    std::uint64_t simplification_executions;
    limits caps; ///< `execute(best, inputs, caps)` repeats what the search saw
    std::vector<type> answer_from;
};

/// A task for any `graft::solver`, with its test cases set apart.
template <interpreter Interpreter = builtin_interpreter>
struct synthesis_task : task<plushy_space, synthesis_problem<Interpreter>> {
    std::optional<synthesis_problem<Interpreter>> test;

    std::optional<std::size_t> test_failures(genome const& genes) const {
        if (!test) return std::nullopt;
        return test->cases() - static_cast<std::size_t>(std::ranges::count(test->errors(genes), 0.0));
    }

    /// Scores what the engine found on the test cases.
    solution report(result<genome> const& found) const {

        return {.task = found.task,
                .best = this->space.program_of(found.best),
                .genes = to_text(found.best),
                .solved = found.solved,
                .error = found.error,
                .test_cases = test ? test->cases() : 0,
                .test_failures = test_failures(found.best).value_or(0),
                .spent = found.spent,
                .simplification_executions = found.refinement_executions,
                .caps = this->problem.caps(),
                .answer_from = this->problem.answer_from()};
    }
};

template <interpreter Interpreter = builtin_interpreter>
synthesis_task<Interpreter> make_task(std::shared_ptr<language const> const& lang, specification const& given,
                                      method const& how = {}) {
    return at_place(given.name, [&] {
        auto const full = infer(given, *lang);
        synthesis_task<Interpreter> made{{full.name, {lang, full, how}, {lang, full, how, full.train}}, {}};
        if (!full.test.empty()) {
            auto const& test = made.test.emplace(lang, full, how, full.test);
            require(test.input_types() == made.problem.input_types() &&
                        test.output_types() == made.problem.output_types(),
                    "the test cases have other types than the training cases");
        }
        return made;
    });
}

} // namespace graft::push
