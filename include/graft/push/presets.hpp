#pragma once

#include <graft/core/settings.hpp>
#include <graft/push/genome.hpp>
#include <graft/push/method.hpp>
#include <graft/transfer/presets.hpp>

namespace graft::push {

/// graft's default transfer for Push: UMAD draws half of its new genes from the solution of an earlier task.
inline auto gene_archive(double rate = 1) {
    using namespace transfer;
    return compose<genome>(if_solved{best_solution{}}, success_count{}, as_gene_source{}, at_rate(rate));
}

/// The settings of Yifan He's thesis (2023). Where its text and its code differ, these follow the code.
namespace thesis {

inline constexpr push::method method{.input_share = {}, .constant_share = {}, .count_swaps = true};

/// Fills in what `given` leaves unset.
inline graft::settings settings(graft::settings given = {}) {
    given.case_rate = given.case_rate.value_or(1);
    if (!given.has_budget()) given.generations = 300;
    return given;
}

inline constexpr transfer::even_parts partitioning{.parts = 5, .rest = transfer::remainder::last};

inline auto adaptive_archive(double rate = 0.1) {
    return transfer::adaptive_archive<genome>(rate, transfer::success_count{}, partitioning);
}
inline auto uniform_archive(double rate = 0.1) {
    return transfer::adaptive_archive<genome>(rate, transfer::uniform_choice{}, partitioning);
}

} // namespace thesis
} // namespace graft::push
