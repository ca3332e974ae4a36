#pragma once

#include <graft/cgp/weighted_mutation.hpp>
#include <graft/kernel/simd.hpp>

#include <variant>

namespace graft::cgp {

/// One of the built-in mutations, chosen at run time.
struct any_mutation
    : std::variant<single_active_mutation, point_mutation, probabilistic_mutation, weighted_mutation>,
      detail::keeps_to_grid {
    using variant::variant;

    void operator()(edit& move, breeding<circuit_space>& context) const {
        std::visit([&](auto const& chosen) { chosen(move, context); }, static_cast<variant const&>(*this));
    }
    void prepare(population<circuit> const& parents, circuit_space const& space) {
        if (auto* const weighted = std::get_if<weighted_mutation>(this)) weighted->prepare(parents, space);
    }
};

/// Gates that give 0 for zeros can build any function that does, and search is quicker without the others.
inline gate_set usual_gates(truth_table const& table) {
    for (std::size_t i = 0; i < table.outputs(); ++i)
        if (table.at(0, i) == true) return gates_named("and,or,xor,andn,nand,nor,xnor,orn");
    return gates_named("and,or,xor,andn");
}

/// How CGP searches, whatever the task.
struct method {
    std::optional<std::size_t> nodes{}; ///< a multiple of the rows; by default it grows with the table
    std::size_t rows = 1;
    std::optional<std::size_t> levels_back{};
    std::optional<gate_set> gates{}; ///< `usual_gates` by default
    any_mutation mutation{};
    /// Parents are picked by lexicase over the outputs, and all but the best die each generation.
    bool lexicase = false;
    std::optional<kernel::tier> simd{}; ///< the CPU's best by default

    layout layout_for(truth_table const& table) const {
        require(rows > 0 && nodes.value_or(0) % rows == 0, "nodes: must be a multiple of the rows");
        auto const usual = std::clamp<std::size_t>(
            8 * table.inputs() * std::max<std::size_t>(table.outputs(), 4), 100, 2000);
        return {nodes ? *nodes / rows : (usual + rows - 1) / rows, rows, levels_back,
                gates ? *gates : usual_gates(table)};
    }
};

} // namespace graft::cgp
