#pragma once

#include <graft/push/errors.hpp>

namespace graft::push::detail {

/// Turns the answers on one batch into errors. It is one worker's, and keeps what it has prepared for the
/// batch.
class batch_scorer final : public answer_sink {
public:
    batch_scorer(error_measure const& measure, std::span<type const> answer_from, batch const& outputs,
                 error_measure::text_cache& cache)
        : measure_(measure), errors_(answer_from.size() * outputs.size()), steps_(outputs.size()) {
        sources = answer_from;
        for (std::size_t output = 0; output < sources.size(); ++output)
            wanted_.push_back(measure.prepare(outputs, output, cache));
    }

    /// Runs the program, writes each case's error summed over its outputs, and returns the steps of all
    /// cases.
    std::uint64_t score(interpreter auto& runner, item const& program, batch const& inputs, double* errors) {
        std::ranges::fill(errors_, measure_.penalty());
        std::ranges::fill(steps_, 0);
        runner.run(program, inputs, *this);
        auto const size = steps_.size();
        std::copy_n(errors_.begin(), size, errors);
        for (std::size_t output = 1; output < sources.size(); ++output)
            for (std::size_t i = 0; i < size; ++i) errors[i] += errors_[output * size + i];
        return std::reduce(steps_.begin(), steps_.end(), std::uint64_t{0});
    }

    void give_all(std::size_t output, std::span<lane const> lanes, column values) override {
        measure_(lanes, values, wanted_[output], &errors_[output * steps_.size()]);
    }
    void give_steps(std::span<lane const> lanes, std::uint32_t steps) override {
        for (auto const i : lanes) steps_[i] = steps;
    }

private:
    error_measure const& measure_;
    std::vector<wanted_answers> wanted_;
    std::vector<double> errors_; ///< by output, then by case
    std::vector<std::uint64_t> steps_;
};

} // namespace graft::push::detail
