#pragma once

#include <graft/transfer/composed.hpp>
#include <graft/transfer/extractors.hpp>

namespace graft::transfer {

/// Naive transfer: at the given rate, a parent is drawn from the last offspring of the earlier tasks.
template <class Genome>
auto naive(double rate = 0.1) {
    return compose<Genome>(last_population{}, uniform_choice{}, as_donor{}, at_rate(rate));
}

/// He's adaptive archive, for genomes whose genes mean the same anywhere: even parts of each solution,
/// chosen by success count, and used by replacement mutation.
template <class Genome, chooser Chooser = success_count>
auto adaptive_archive(double rate = 0.1, Chooser which = Chooser{}, even_parts cut = {}) {
    return compose<Genome>(if_solved{cut}, std::move(which), replace_anywhere{}, at_rate(rate));
}

/// The control for `adaptive_archive`: the same pieces, chosen uniformly.
template <class Genome>
auto uniform_archive(double rate = 0.1) {
    return adaptive_archive<Genome>(rate, uniform_choice{});
}

/// The adaptive archive for bit strings and real vectors: parts of each task's best return to their own
/// positions.
template <class Genome>
auto positional_archive(double rate = 0.1, even_parts cut = {}) {
    return compose<Genome>(cut, success_count(success::lower_total), replace_in_place{}, at_rate(rate));
}

} // namespace graft::transfer
