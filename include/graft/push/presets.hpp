#pragma once

#include <graft/core/settings.hpp>
#include <graft/push/plushy_space.hpp>
#include <graft/transfer/presets.hpp>

namespace graft::push {

/// graft's default transfer for Push. Each task leaves its best program, solved or not. The policy learns
/// which to use, whether as a parent, a source of genes or a source of fragments, and whether at all.
template <transfer::chooser Chooser = decltype(transfer::informed_bandit())>
auto automatic(Chooser which = transfer::informed_bandit()) {
    using namespace transfer;
    return compose<genome>(best_solution{}, std::move(which),
                           competing({}, as_donor{}, as_gene_source{}, splice{}), competing_rate{});
}

/// UMAD draws half of its new genes from the solution of an earlier task.
inline auto gene_archive(double rate = 1) {
    using namespace transfer;
    return compose<genome>(if_solved{best_solution{}}, success_count{}, as_gene_source{}, at_rate(rate));
}

/// The settings of Yifan He's thesis (2023). Where its text and its code differ, these follow the code.
namespace thesis {

inline constexpr push::method method{
    .input_share = {}, .constant_share = {}, .juggling_weight = 1, .nudging = 0, .count_swaps = true};

/// Fills in what `given` leaves unset.
inline graft::settings settings(graft::settings given = {}) {
    given.population = given.population.value_or(1000);
    given.case_rate = given.case_rate.value_or(1);
    if (!given.has_budget()) given.generations = 300;
    return given;
}

/// The mapping that redraws every input of a piece at each use, each by itself and whatever its type.
struct redrawn_inputs : transfer::if_readable {
    static void fit(genome& genes, transfer::piece const& /*stored*/, plushy_space const& space,
                    rng& random) {
        for (auto& gene : genes)
            if (gene.kind() == item_kind::input) gene.payload = random.below(space.inputs());
    }
};

/// Five even parts of each solution, duplicates too, used by replacement mutation.
template <transfer::chooser Chooser>
auto archive_chosen_by(Chooser which, double rate) {
    using namespace transfer;
    auto policy = compose<genome>(if_solved{even_parts{.parts = 5, .rest = transfer::remainder::last}},
                                  std::move(which), replace_anywhere{}, at_rate(rate), redrawn_inputs{});
    policy.pieces.keeps_duplicates = true;
    return policy;
}

inline auto adaptive_archive(double rate = 0.1) { return archive_chosen_by(transfer::success_count{}, rate); }
inline auto uniform_archive(double rate = 0.1) { return archive_chosen_by(transfer::uniform_choice{}, rate); }

} // namespace thesis
} // namespace graft::push
