#pragma once

#include <graft/core/task.hpp>
#include <graft/push/genome.hpp>
#include <graft/push/scorer.hpp>
#include <graft/push/simplify.hpp>

namespace graft::push {

/// Scores Plushy genomes on cases. A case's error is the sum over its outputs; the work is in steps.
template <interpreter Interpreter = builtin_interpreter>
class synthesis_problem {
public:
    /// `task` has been through `infer`; `examples` are its training or its test cases.
    synthesis_problem(std::shared_ptr<language const> const& lang, specification const& task,
                      method const& how, std::span<example const> examples)
        : setup_{*lang, limits_for(*task.step_limit, *task.length_limit), how.machine, how.simd_tier()},
          inputs_(*lang, examples, &example::inputs, setup_.caps.length),
          outputs_(*lang, examples, &example::outputs, max_length), answer_from_(*task.answer_from),
          measure_(lang, task, how), simplification_steps_(how.simplification_steps) {}

    struct scratch {
        Interpreter runner;
        translator translate{};
        std::vector<case_id> loaded{};
        std::vector<batch> inputs{};
        std::vector<detail::batch_scorer> scorers{};
        detail::error_measure::text_cache targets{};
    };
    scratch make_scratch() const { return {Interpreter(setup_)}; }

    std::size_t cases() const { return inputs_.size(); }

    void evaluate(genome const& genes, evaluation& request, scratch& worker) const {
        score(genes, request, worker, [](std::span<double const>) { return true; });
    }

    /// The error on each case.
    std::vector<double> errors(genome const& genes) const {
        auto worker = make_scratch();
        auto const all = inputs_.all();
        std::vector<double> found(all.size());
        evaluation request{all, found, rng(0)};
        evaluate(genes, request, worker);
        return found;
    }

    /// Simplifies a genome without raising its total error, and returns the executions that this took.
    std::uint64_t refine(genome& genes, std::span<double> its_errors, rng& random) const {
        auto worker = make_scratch();
        auto const all = inputs_.all();
        std::vector<double> found(all.size());
        evaluation request{all, found, rng(0)};
        auto total = std::accumulate(its_errors.begin(), its_errors.end(), 0.0);
        std::uint64_t executions = 0;
        simplify(genes, simplification_steps_, random, [&](genome const& shorter) {
            double sum = 0;
            auto const stays_as_good = [&](std::span<double const> batch_errors) {
                executions += batch_errors.size();
                sum = std::accumulate(batch_errors.begin(), batch_errors.end(), sum);
                return !better(total, sum);
            };
            if (executions >= most_simplification || !score(shorter, request, worker, stays_as_good))
                return false;
            total = sum;
            std::ranges::copy(found, its_errors.begin());
            return true;
        });
        return executions;
    }

    /// Changes with whatever would change a genome's errors, so that a saved run is not resumed on other
    /// cases.
    std::uint64_t fingerprint() const {
        auto key = subkey(subkey(measure_.fingerprint(), setup_.caps.steps), setup_.caps.length);
        for (auto const source : answer_from_) key = subkey(key, index_of(source));
        return outputs_.fingerprint(inputs_.fingerprint(key));
    }

    limits const& caps() const { return setup_.caps; }
    std::vector<type> const& input_types() const { return inputs_.types(); }
    std::vector<type> const& output_types() const { return outputs_.types(); }
    std::vector<type> const& answer_from() const { return answer_from_; }

private:
    static constexpr std::uint64_t most_simplification = 20'000'000; ///< executions

    /// Scores batch after batch while `go_on(the batch's errors)`, and tells whether that held to the end.
    bool score(genome const& genes, evaluation& request, scratch& worker, auto const& go_on) const {
        if (!std::ranges::equal(request.cases, worker.loaded)) load(request.cases, worker);
        auto const& program = worker.translate(genes);
        for (std::size_t i = 0; i < worker.inputs.size(); ++i) {
            auto const errors = request.errors.subspan(i * batch::capacity, worker.inputs[i].size());
            request.work += worker.scorers[i].score(worker.runner, program, worker.inputs[i], errors.data());
            if (!go_on(errors)) return false;
        }
        return true;
    }

    void load(std::span<case_id const> chosen, scratch& worker) const {
        worker.loaded.assign(chosen.begin(), chosen.end());
        worker.inputs = inputs_.batches(chosen);
        worker.scorers.clear();
        for (auto const& wanted : outputs_.batches(chosen))
            worker.scorers.emplace_back(measure_, answer_from_, wanted, worker.targets);
    }

    interpreter_setup setup_;
    case_table inputs_, outputs_;
    std::vector<type> answer_from_;
    detail::error_measure measure_; ///< also keeps the language alive
    std::size_t simplification_steps_;
};

} // namespace graft::push
