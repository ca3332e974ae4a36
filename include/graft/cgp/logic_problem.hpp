#pragma once

#include <graft/cgp/circuit_space.hpp>
#include <graft/cgp/simulator.hpp>
#include <graft/core/task.hpp>

#include <memory>

namespace graft::cgp {

/// A case for each output, whose error is its wrong rows, by `error_weights`. If circuits are to shrink there
/// is one more: for a correct circuit, minus its unused nodes; for any other, 0.
class logic_problem {
public:
    /// A candidate counts as all of its nodes, as in the literature, however few are computed.
    static constexpr std::string_view work_unit = "node-evaluations";

    logic_problem(truth_table table, grid const& shape, bool shrinks = false,
                  kernel::tier simd = kernel::best_tier())
        : table_(std::make_shared<truth_table const>(std::move(table))), outputs_(table_->outputs()),
          nodes_(shape.nodes()), arity_(shape.arity()), shrinks_(shrinks), simd_(kernel::checked(simd)) {
        require(nodes_ * table_->rows() <= std::size_t{1} << 32U,
                "nodes times rows must be at most 2^32, which takes 1 GiB a thread");
    }

    truth_table const& table() const { return *table_; }
    std::size_t cases() const { return outputs_ + (shrinks_ ? 1 : 0); }
    bool solved(std::span<double const> errors) const {
        return std::ranges::count(errors.first(outputs_), 0.0) == static_cast<std::ptrdiff_t>(outputs_);
    }
    /// The budget if none is given: some minutes.
    std::uint64_t usual_evaluations() const {
        return 400'000'000 / std::max<std::size_t>(table_->words() / 16, 1) /
               std::max<std::size_t>(nodes_ / 500, 1);
    }
    /// Handing out a generation takes some microseconds.
    bool worth_threads(std::size_t children) const { return children * (table_->words() + 16) >= 4096; }

    std::uint64_t fingerprint() const {
        auto sum = subkey(nodes_, arity_);
        for (std::size_t i = 0; i < outputs_; ++i)
            for (auto const column : {table_->ones(i), table_->cares(i)})
                for (auto const word : column) sum = subkey(sum, word);
        return sum;
    }

    simulator make_scratch() const { return {*table_, nodes_, arity_, simd_}; }

    std::size_t wrong_bits(circuit const& genome) const {
        auto machine = make_scratch();
        machine.drop_surcharges();
        std::vector<double> errors(outputs_);
        machine.score(genome, errors);
        return static_cast<std::size_t>(std::reduce(errors.begin(), errors.end()));
    }

    void evaluate(circuit const& genome, evaluation& request, simulator& machine) const {
        std::vector<double> errors(cases());
        machine.score(genome, errors);
        rate_size(errors, [&] { return genome.gates().size(); });
        for (std::size_t i = 0; i < request.cases.size(); ++i) request.errors[i] = errors[request.cases[i]];
        request.work = nodes_;
    }

    [[gnu::always_inline]] void evaluate_move(circuit const& parent, edit const& move, evaluation& request,
                                              simulator& machine) const {
        if (machine.score(parent, move, request.errors))
            rate_size(request.errors, [&] { return machine.count_gates(parent, move); });
        request.work = nodes_;
    }

private:
    void rate_size(std::span<double> errors, auto const& gates) const {
        if (shrinks_)
            errors.back() = solved(errors) ? static_cast<double>(gates()) - static_cast<double>(nodes_) : 0;
    }

    std::shared_ptr<truth_table const> table_;
    std::size_t outputs_, nodes_, arity_;
    bool shrinks_;
    kernel::tier simd_;
};

using logic_task = task<circuit_space, logic_problem>;

inline logic_task make_task(truth_table const& table, layout const& shape, bool shrinks = false,
                            kernel::tier simd = kernel::best_tier()) {
    return at_place(table.names().name, [&] {
        circuit_space space(table.names(), shape);
        for (std::size_t i = 0; i < table.outputs(); ++i)
            space.worst_errors.push_back(error_weights(table, i).worst);
        return logic_task{table.names().name, space, logic_problem(table, space, shrinks, simd)};
    });
}

} // namespace graft::cgp
