#pragma once

#include <graft/push/errors.hpp>

namespace graft::push::detail {

/// Turns the answers on one batch into errors. It is one worker's, and keeps what it has prepared for the
/// batch.
class batch_scorer final : public answer_sink {
public:
    using target_cache = std::map<cell, kernel::edit_target>;

    batch_scorer(error_measure const& measure, std::span<type const> answer_from, batch wanted,
                 target_cache& cache)
        : measure_(measure), wanted_(std::move(wanted)), targets_(answer_from.size() * wanted_.size()),
          errors_(targets_.size()), steps_(wanted_.size()) {
        sources = answer_from;
        for (std::size_t output = 0; output < sources.size(); ++output) {
            if (wanted_.types()[output] != type::string) continue;
            for (std::size_t i = 0; i < wanted_.size(); ++i) {
                auto const c = wanted_.values(output)[i];
                targets_[output * wanted_.size() + i] = &cache.try_emplace(c, decode<text>(c)).first->second;
            }
        }
    }

    /// Runs the program, writes each case's error summed over its outputs, and returns the steps of all
    /// cases.
    std::uint64_t score(interpreter auto& runner, item const& program, batch const& inputs, double* errors) {
        std::ranges::fill(errors_, measure_.penalty());
        std::ranges::fill(steps_, 0);
        runner.run(program, inputs, *this);
        auto const size = wanted_.size();
        std::copy_n(errors_.begin(), size, errors);
        for (std::size_t output = 1; output < sources.size(); ++output)
            for (std::size_t i = 0; i < size; ++i) errors[i] += errors_[output * size + i];
        return std::reduce(steps_.begin(), steps_.end(), std::uint64_t{0});
    }

    void give_all(std::size_t output, std::span<lane const> lanes, column values) override {
        auto const first = output * wanted_.size();
        measure_(wanted_.types()[output], lanes, values, wanted_.values(output), &targets_[first],
                 &errors_[first]);
    }
    void give_steps(std::span<lane const> lanes, std::uint32_t steps) override {
        for (auto const i : lanes) steps_[i] = steps;
    }

private:
    error_measure const& measure_;
    batch wanted_;
    std::vector<kernel::edit_target const*> targets_; ///< by output, then by case
    std::vector<double> errors_;                      ///< likewise
    std::vector<std::uint64_t> steps_;
};

} // namespace graft::push::detail
