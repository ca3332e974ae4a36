#pragma once

#include <graft/cgp/logic_problem.hpp>
#include <graft/cgp/method.hpp>
#include <graft/cgp/proposer.hpp>
#include <graft/core/solver.hpp>
#include <graft/select/lexicase.hpp>
#include <graft/survive/survival.hpp>

namespace graft::cgp {

/// A result, with what it takes to read and export it.
struct solution : result<circuit> {
    ports names;
    std::string text{};         ///< of the best circuit
    std::size_t gates = 0;      ///< its active nodes
    std::size_t wrong_bits = 0; ///< over all rows and outputs
};

inline solution report(logic_task const& job, result<circuit> const& found) {
    solution told{found, job.problem.table().names()};
    if (found.errors.empty()) return told;
    told.text = job.space.print(found.best);
    told.gates = found.best.gates().size();
    told.wrong_bits = job.problem.wrong_bits(found.best);
    return told;
}

namespace detail {

/// The selection and the survival of (mu + lambda) search, or of lexicase.
struct selection {
    bool by_lexicase;
    select::lexicase lexicase{};
    any_parent uniform{};

    void prepare(scores const& errors) { by_lexicase ? lexicase.prepare(errors) : uniform.prepare(errors); }
    std::size_t pick(rng& random) const { return by_lexicase ? lexicase.pick(random) : uniform.pick(random); }
    static std::tuple<> state() { return {}; }
};

struct succession {
    bool by_lexicase;

    void operator()(scores const& parents, scores const& children, std::vector<std::size_t>& keep) const {
        by_lexicase ? survive::generational{.elites = 1}(parents, children, keep)
                    : survive::plus{}(parents, children, keep);
    }
};

} // namespace detail

/// CGP: (1 + 4) search with neutral drift, which goes on to shrink a correct circuit until
/// `settings::patience` generations have not. For other policies, give `make_task` to a `graft::solver` of
/// your own.
template <class Transfer = transfer::none>
class solver {
public:
    solver(settings const& given, Transfer transfer, method const& how)
        : method_(how), engine_(with_defaults(given, how), {how.mutation, {how.lexicase}}, {how.lexicase},
                                std::move(transfer)) {}

    /// `watchers` are observers and stop rules; the first may be a checkpoint.
    solution solve(truth_table const& table, auto&&... watchers) {
        auto const job = task(table);
        return report(job, engine_.solve(job, watchers...));
    }

    logic_task task(truth_table const& table) const {
        auto const& given = engine_.given();
        return make_task(table, method_.layout_for(table), given.patience > 0 || !given.stop_when_solved,
                         method_.simd.value_or(kernel::best_tier()));
    }
    /// For stepping: `engine().start(task)`.
    auto& engine() { return engine_; }
    Transfer& transfer() { return engine_.transfer(); }

private:
    static settings with_defaults(settings given, method const& how) {
        given.population = given.population.value_or(how.lexicase ? 50 : 1);
        given.children = given.children.value_or(how.lexicase ? *given.population : 4 * *given.population);
        require(!how.lexicase || given.children > 1, "lexicase: needs at least 2 children a generation");
        given.patience = given.patience.value_or(1'000'000 / std::max<std::size_t>(*given.children, 1));
        return given;
    }

    method method_;
    graft::solver<mutate<any_mutation, detail::selection>, detail::succession, Transfer> engine_;
};

template <class Transfer = transfer::none>
auto make_solver(settings const& given = {}, Transfer transfer = {}, method const& how = {}) {
    return solver<Transfer>(given, std::move(transfer), how);
}

} // namespace graft::cgp
