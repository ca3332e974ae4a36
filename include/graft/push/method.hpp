#pragma once

#include <graft/push/interpreter.hpp>

namespace graft::push {

/// How PushGP searches, whatever the task.
struct method {
    /// The share of new genes that are inputs, and that are constants. If unset, each input and each constant
    /// is as likely as one instruction.
    std::optional<double> input_share = 0.17;
    std::optional<double> constant_share = 0.08;

    /// The weight of the instructions that take a depth or a count from the int stack: yank, shove and
    /// dup_times. They let a program fit its training cases by accident.
    double juggling_weight = 0.1;

    double addition = 0.09; ///< UMAD's rates
    double deletion = 0.0826;
    double nudging = 0.2; ///< the share of children whose numbers are moved in place of UMAD
    std::size_t simplification_steps = 2000;
    bool count_swaps = false; ///< text is compared by Damerau-Levenshtein distance, not by Levenshtein's

    machine_kind machine = machine_kind::batched;
    std::optional<kernel::tier> simd{}; ///< the CPU's best by default

    kernel::tier simd_tier() const { return kernel::checked(simd.value_or(kernel::best_tier())); }
};

} // namespace graft::push
