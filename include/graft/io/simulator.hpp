#pragma once

/// Outside programs as problems. See docs/simulators.md.

#include <graft/core/constraints.hpp>
#include <graft/core/executor.hpp>
#include <graft/core/task.hpp>
#include <graft/io/simulator/command.hpp>
#include <graft/io/simulator/dispatcher.hpp>
#include <graft/io/simulator/import.hpp>

#include <memory>

namespace graft::io {

/// A point that has been simulated with success.
struct known_evaluation {
    std::vector<double> x;
    std::vector<double> outputs; ///< objectives, constraints and extras
    std::vector<double> errors;  ///< as a solver sees them; empty while the objectives are not counted
};

/// A problem on real vectors with a case for each objective of a model. Copies share their state.
class simulator {
public:
    using point = std::vector<double>;

    /// Opens the journal, if there is one, and takes up what it holds.
    simulator(model simulate, simulator_options options) {
        require(simulate != nullptr, "a simulator needs a model");
        require(options.objectives != std::size_t{0}, "objectives: must be at least 1");
        require(!options.timeout || *options.timeout > 0, "timeout: must be above 0");
        shared_ = std::make_shared<detail::dispatcher>(std::move(simulate), std::move(options));
    }

    /// The number of objectives, if the options, the journal, an import or `discover` has told it.
    std::optional<std::size_t> objectives() const {
        auto const count = head().objectives;
        return count == 0 ? std::nullopt : std::optional(count);
    }

    std::size_t cases() const {
        auto const count = head().objectives;
        require(count > 0, "objectives: give their number, or discover it first");
        return count;
    }

    void evaluate(point const& x, evaluation& request) const {
        auto const count = cases();
        auto const errors = errors_of(shared_->obtain(x).outputs, count);
        for (std::size_t i = 0; i < request.cases.size(); ++i) request.errors[i] = errors[request.cases[i]];
    }

    static bool solved(std::span<double const> /*errors*/) { return false; }

    std::uint64_t fingerprint() const {
        auto const sizes = head();
        return subkey(subkey(subkey(sizes.identity, sizes.objectives), sizes.constraints), sizes.extras);
    }

    /// Throws `simulation_failure` if all of the generation has failed. Those points will be tried again.
    void check(scores const& generation) const {
        auto const is_failure = [](double total) { return std::isnan(total); };
        shared_->close_generation(std::ranges::all_of(generation.totals(), is_failure), generation.size());
    }

    /// Returns the number of objectives. If that is not known, simulates the points and takes the commonest
    /// count, or the larger of two as common. The results are kept. Throws like `check`.
    std::size_t discover(std::span<point const> first_generation, executor auto&& threads) const {
        if (auto const count = objectives()) return *count;
        require(!first_generation.empty(), "objectives: cannot be discovered without a point");
        std::vector<std::size_t> counts(first_generation.size());
        threads.for_each(counts.size(), [&](std::size_t, std::size_t i) {
            counts[i] = shared_->obtain(first_generation[i]).outputs.size();
        });
        std::erase(counts, 0);
        shared_->close_generation(counts.empty(), first_generation.size());
        auto const outputs = std::ranges::max(
            counts, {}, [&](std::size_t n) { return std::pair(std::ranges::count(counts, n), n); });

        auto const misfits = shared_->with_ledger([&](detail::ledger& book) {
            auto const found = book.settle_objectives(outputs - book.head().outputs());
            book.rewrite();
            return std::vector(found.begin(), found.end());
        });
        threads.for_each(misfits.size(), [&](std::size_t, std::size_t i) {
            auto const& [x, result] = misfits[i];
            shared_->obtain(x, detail::wrong_count(result.outputs.size(), number_text(outputs)));
        });
        return cases();
    }

    /// Takes up the successes in another journal, whatever its identity, or in a table of `variables` and
    /// then outputs. A point that has outputs already keeps them. Returns the file's own, ordered like
    /// `known`.
    std::vector<known_evaluation> import_file(std::filesystem::path const& path,
                                              std::size_t variables) const {
        return shared_->with_ledger([&](detail::ledger& book) {
            book.expect_variables(variables);
            auto const earlier = detail::read_evaluations(path, book.head());
            if (book.head().objectives == 0)
                book.settle_objectives(earlier.begin()->second.outputs.size() - book.head().outputs());
            book.merge(earlier);
            return ranked(earlier, book.head().objectives);
        });
    }

    /// All outputs at `x`, if it has been simulated with success.
    std::optional<std::vector<double>> outputs_at(point const& x) const {
        return shared_->with_ledger([&](detail::ledger const& book) {
            auto const found = book.known().find(x);
            bool const has_outputs =
                found != book.known().end() && !found->second.failed() && found->first == x;
            return has_outputs ? std::optional(found->second.outputs) : std::nullopt;
        });
    }

    /// Every success, from this run, the journal or an import. The lowest sum of errors comes first.
    std::vector<known_evaluation> known() const {
        return shared_->with_ledger(
            [&](detail::ledger const& book) { return ranked(book.known(), book.head().objectives); });
    }

    simulation_tally tally() const { return shared_->tally(); }
    /// The points that have failed since the simulator was made, in the order of their variables.
    std::vector<failed_evaluation> failures() const { return shared_->failures(); }

private:
    detail::journal_head head() const {
        return shared_->with_ledger([](detail::ledger const& book) { return book.head(); });
    }

    std::vector<double> errors_of(std::vector<double> outputs, std::size_t count) const {
        if (outputs.empty()) outputs.assign(count + shared_->options.constraints, std::nan(""));
        double violation = 0;
        for (auto const excess : std::span(outputs).subspan(count, shared_->options.constraints))
            if (excess > 0) violation += excess;
        outputs.resize(count);
        for (auto& error : outputs) error = std::clamp(error, -1e150, 1e150); // a penalty is no violation
        if (violation > 0) std::ranges::fill(outputs, infeasible(violation));
        return outputs;
    }

    std::vector<known_evaluation> ranked(detail::simulations const& all, std::size_t count) const {
        std::vector<known_evaluation> successes;
        for (auto const& [x, result] : all)
            if (!result.failed()) successes.push_back({x, result.outputs, errors_of(result.outputs, count)});
        auto const total = [](known_evaluation const& one) {
            return std::reduce(one.errors.begin(), one.errors.end());
        };
        std::ranges::sort(successes, [&](auto const& a, auto const& b) {
            return std::forward_as_tuple(total(a), a.x) < std::forward_as_tuple(total(b), b.x);
        });
        return successes;
    }

    std::shared_ptr<detail::dispatcher> shared_;
};

} // namespace graft::io
