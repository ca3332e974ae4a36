#pragma once

#include <graft/core/breeder.hpp>
#include <graft/core/budget.hpp>
#include <graft/core/case_sampler.hpp>
#include <graft/core/evaluator.hpp>
#include <graft/core/state.hpp>

namespace graft {

/// What `ask` wants from an outside evaluator: the errors of `genome` on `cases`, written to `errors`.
template <class Genome>
struct request {
    Genome const& genome;
    std::span<case_id const> cases;
    std::span<double> errors;
};

/// One solver at work on one task. This is graft's only loop: propose, evaluate, update.
///
/// A generation is scored in rounds. The first holds the children. Under down-sampling it also holds the
/// parents that they will be compared with, and a second round checks the best children on all cases.
template <class Solver, class Task, class... Watchers>
class run {
    using Space = typename Task::space_type;
    using Problem = typename Task::problem_type;
    using Genome = typename Task::genome;
    using Proposer = typename Solver::proposer_type;
    using Transfer = typename Solver::transfer_type;

    using Breeder = detail::breeder<Space, Proposer, Transfer>;
    using purpose = detail::purpose;

public:
    run(Solver& solver, Task const& task, Watchers&&... watchers)
        : solver_(solver), task_(task), proposer_(solver.proposer_),
          audience_(std::forward<Watchers>(watchers)...), budget_(solver.settings_),
          cases_(task.problem.cases(), detail::sample_size(solver.settings_, task.problem.cases())) {
        for (std::size_t i = 0; i < solver_.executor_.workers(); ++i)
            evaluators_.push_back(std::make_unique<detail::evaluator<Problem>>(task.problem));
        result_.task = task.name;
        budget_.check_first_generation(worst_effort(), task.name);
        audience_.on_start(now());
        solver_.begin_task();
    }
    run(run const&) = delete;
    run& operator=(run const&) = delete;
    ~run() {
        if (round_ != round::finished) solver_.abandon_task();
    }

    /// True once the task is solved, a budget is used up, or a stop rule has fired.
    bool done() const {
        if (round_ != round::none) return round_ == round::finished;
        return stopped_ || (result_.solved && solver_.settings_.stop_when_solved) ||
               !budget_.allows(worst_effort());
    }

    /// Runs one generation. If the problem throws, the generation has not happened and can be tried again.
    void step() {
        if (round_ == round::none) propose();
        do {
            evaluate();
            tell();
        } while (round_ != round::none);
    }

    /// What must be scored next. Errors start as NaN; fill them in, then call `tell`.
    std::vector<request<Genome>> ask() {
        if (round_ == round::none) propose();
        std::vector<request<Genome>> requests;
        for (std::size_t i = 0; i < round_size(); ++i) {
            auto const [genome, table, row] = entry(i);
            std::ranges::fill(table.row(row), std::numeric_limits<double>::quiet_NaN());
            requests.push_back({genome, table.cases(), table.row(row)});
        }
        return requests;
    }

    void tell() {
        require(round_ == round::children || round_ == round::checks, "tell: nothing has been asked");
        for (std::size_t i = 0; i < round_size() && !totals_ready_; ++i) {
            auto const [genome, table, row] = entry(i);
            table.add_up(row);
        }
        totals_ready_ = false;
        if (round_ == round::children && cases_.samples())
            shortlist();
        else
            update();
    }

    /// Ends the task: refines the best genome and lets transfer harvest.
    result<Genome> finish() {
        require(round_ != round::finished, "finish: the run has ended");
        if (started()) {
            if constexpr (detail::has_refine<Problem>) refine();
            harvest(true);
        }
        round_ = round::finished;
        solver_.end_task();
        audience_.on_finish(now());
        return result_;
    }

    progress now() const {
        return {task_.name,     result_.spent,    result_.error,
                result_.solved, result_.found_at, budget_.used(result_.spent)};
    }
    population<Genome> const& survivors() const { return parents_; }

    /// The state after the last whole generation, that of the policies included.
    std::string save() {
        detail::state_writer writer;
        transcribe(writer);
        return writer.sealed();
    }

    /// Continues from what `save` gave for the same task and solver. The budgets may differ.
    /// A state that is refused changes nothing.
    void load(std::string_view saved) {
        require(round_ != round::finished, "load: the run has ended");
        auto const before = save();
        try {
            read(saved);
        } catch (...) {
            read(before);
            throw;
        }
        stopped_ = started() && audience_.wants_stop(now());
        round_ = round::none;
    }

private:
    enum class round : std::uint8_t { none, children, checks, finished };

    bool started() const { return result_.spent.generations > 0; }
    std::uint64_t generation() const { return result_.spent.generations + 1; }
    std::size_t brood_size() const {
        return started() ? *solver_.settings_.children : *solver_.settings_.population;
    }

    detail::streams streams() const { return {solver_.settings_.seed, solver_.tasks_ended_, generation()}; }

    /// The effort after the next generation, at most.
    effort worst_effort() const {
        auto const scored = brood_size() + (cases_.samples() ? parents_.size() : 0);
        return effort_after(scored, cases_.most_checks(brood_size()));
    }
    effort effort_after(std::size_t scored, std::size_t checked) const {
        auto after = result_.spent;
        after.generations += 1;
        after.evaluations += scored + checked;
        after.executions += scored * cases_.current().size() + checked * cases_.all().size();
        return after;
    }

    // Propose

    void propose() {
        if (cases_.samples()) cases_.redraw(streams()(purpose::cases));
        brood_.reset(brood_size(), cases_.current());
        Breeder breeder(task_.space, proposer_, solver_.transfer_, brood_);
        if (started())
            breeder.breed(parents_, streams(), solver_.executor_);
        else
            breeder.create(task_.name, streams(), solver_.executor_);
        choose_rescored();
        for (auto const& evaluator : evaluators_) evaluator->take_work();
        round_ = round::children;
    }

    /// Errors on different cases cannot be compared, so the parents that survival or credit will see are
    /// rescored.
    void choose_rescored() {
        rescored_.clear();
        if (!cases_.samples()) return;
        std::vector<bool> needed(parents_.size(), solver_.keeps_parents());
        for (auto const& origin : brood_.origins)
            if (origin.ticket) needed[origin.parent] = true;
        for (std::size_t i = 0; i < needed.size(); ++i)
            if (needed[i]) rescored_.push_back(i);
        parents_anew_.reset(parents_.size(), cases_.current());
    }

    // Evaluate

    std::size_t round_size() const {
        require(round_ != round::finished, "the run has ended");
        return round_ == round::checks ? shortlist_.size() : brood_.children.size() + rescored_.size();
    }

    /// Entry `i` of the present round: a genome, and the table and row for its errors.
    std::tuple<Genome const&, scores&, std::size_t> entry(std::size_t i) {
        if (round_ == round::checks) return {brood_.children.genomes[shortlist_[i]], checks_, i};
        if (i < brood_.children.size()) return {brood_.realise(i, parents_), brood_.children.errors, i};
        auto const parent = rescored_[i - brood_.children.size()];
        return {parents_.genomes[parent], parents_anew_, parent};
    }

    void evaluate() {
        audience_.on_evaluating(now());
        auto const stream = streams().key(round_ == round::checks ? purpose::check : purpose::evaluate);
        try {
            solver_.executor_.for_each(round_size(), [&](std::size_t worker, std::size_t i) {
                try {
                    score(*evaluators_[worker], i, rng(subkey(stream, i)));
                } catch (...) {
                    detail::rethrow_with_place(task_.name, generation(),
                                               round_ == round::checks ? shortlist_[i] : i);
                }
            });
        } catch (...) {
            round_ = round::none;
            throw;
        }
        totals_ready_ = true;
        audience_.on_evaluated(now());
    }

    void score(detail::evaluator<Problem>& evaluator, std::size_t i, rng random) {
        if constexpr (move_proposer<Proposer, Space> && detail::has_evaluate_move<Problem>) {
            if (!cases_.samples() && brood_.origins[i].move) {
                auto const& [parent, ticket, move] = brood_.origins[i];
                auto& table = brood_.children.errors;
                table.copy_row(i, parents_.errors, parent);
                evaluator.evaluate_move(parents_.genomes[parent], *move,
                                        {table.cases(), table.row(i), random});
                return table.add_up(i);
            }
        }
        auto const [genome, table, row] = entry(i);
        evaluator.evaluate(genome, {table.cases(), table.row(row), random});
        table.add_up(row);
    }

    /// The best child goes on to all cases, and so do the next ones that are perfect on the sample.
    void shortlist() {
        auto const& errors = brood_.children.errors;
        shortlist_ = errors.leaders(cases_.most_checks(errors.size()));
        auto const fails = [&](std::size_t slot) { return !detail::all_zero(errors.row(slot)); };
        shortlist_.erase(std::remove_if(shortlist_.begin() + 1, shortlist_.end(), fails), shortlist_.end());
        checks_.reset(shortlist_.size(), cases_.all());
        round_ = round::checks;
    }

    // Update

    void update() {
        auto const& complete = cases_.samples() ? checks_ : brood_.children.errors;
        for (std::size_t row = 0; row < complete.size(); ++row)
            consider(cases_.samples() ? shortlist_[row] : row, complete, row);
        if (cases_.samples()) std::swap(parents_.errors, parents_anew_);

        keep_.clear();
        if (started())
            solver_.survival_(parents_.errors, brood_.children.errors, keep_);
        else
            for (std::size_t i = 0; i < brood_.children.size(); ++i) keep_.push_back(i);
        require(!keep_.empty(), "survival kept nobody");
        brood_.count_survivors(keep_, parents_.size());
        if constexpr (detail::has_offer<Transfer>) credit();
        result_.spent = effort_after(brood_.children.size() + rescored_.size(), shortlist_.size());
        for (auto const& evaluator : evaluators_) result_.spent.work += evaluator->take_work();
        brood_.replace(parents_, keep_);
        round_ = round::none;

        if constexpr (detail::has_learn<Proposer>) proposer_.learn(parents_);
        if constexpr (detail::has_harvest_interval<Transfer>) {
            auto const interval = solver_.transfer_.harvest_interval;
            if (interval > 0 && result_.spent.generations % interval == 0) harvest(false);
        }
        audience_.on_population(parents_);
        audience_.on_generation(now());
        audience_.notify(now());
        stopped_ = audience_.wants_stop(now());
    }

    /// Makes the child in `slot` the best so far, if it is. A solution beats everything that is not one.
    void consider(std::size_t slot, scores const& table, std::size_t row) {
        // Where the problem does not say what solves it, zeros do, unless its errors have proved to go below.
        bool const solved = detail::solves(task_.problem, table.row(row)) &&
                            (detail::has_solved<Problem> || !(result_.error < 0));
        bool const wins = solved != result_.solved ? solved : better(table.total(row), result_.error);
        if (!wins && !result_.errors.empty()) return;
        result_.best = brood_.realise(slot, parents_);
        result_.found_at = generation();
        record_errors(table, row);
    }

    void record_errors(scores const& table, std::size_t row) {
        result_.errors.assign(table.row(row).begin(), table.row(row).end());
        result_.error = table.total(row);
        result_.solved = detail::solves(task_.problem, table.row(row));
    }

    void credit() {
        auto const& errors = brood_.children.errors;
        for (std::size_t slot = 0; slot < errors.size(); ++slot) {
            auto const& [parent, ticket, move] = brood_.origins[slot];
            if (!ticket) continue;
            outcome const event{.ticket = *ticket,
                                .generation = generation(),
                                .slot = slot,
                                .parent_errors = parents_.errors.row(parent),
                                .child_errors = errors.row(slot),
                                .improved = better(errors.total(slot), parents_.errors.total(parent)),
                                .survived = brood_.survives(parents_.size() + slot)};
            ++result_.spent.transfers;
            if constexpr (detail::has_credit<Transfer>) solver_.transfer_.credit(event);
            audience_.on_transfer(event);
        }
    }

    void refine() {
        checks_.reset(1, cases_.all());
        std::ranges::copy(result_.errors, checks_.row(0).begin());
        auto random = streams()(purpose::refine);
        result_.refinement_executions = task_.problem.refine(result_.best, checks_.row(0), random);
        checks_.add_up(0);
        record_errors(checks_, 0);
    }

    void harvest([[maybe_unused]] bool ended) {
        if constexpr (detail::has_harvest<Transfer>) {
            rng random(subkey(streams().key(purpose::harvest), ended ? 1 : 0));
            solver_.transfer_.harvest(harvesting<Space>{task_.name, task_.space, parents_, result_.best,
                                                        result_.solved, ended, random, &proposer_});
        }
    }

    void read(std::string_view saved) {
        detail::state_reader reader(saved);
        transcribe(reader);
        reader.expect_end();
    }

    void transcribe(auto& stream) {
        std::uint64_t fingerprint = 0;
        if constexpr (detail::has_fingerprint<Problem>) fingerprint = task_.problem.fingerprint();
        auto const identity =
            std::tuple(task_.name, fingerprint, cases_.all().size(), cases_.current().size(),
                       solver_.settings_.seed, solver_.settings_.population, solver_.settings_.children);
        auto found = identity;
        detail::transcribe(stream, task_.space, found);
        require(found == identity, "saved state: made for another task, seed, population or case rate");
        auto members = std::tie(solver_.tasks_ended_, result_, parents_, solver_.transfer_);
        detail::transcribe(stream, task_.space, members);
        if constexpr (Breeder::proposer_changes) detail::transcribe(stream, task_.space, proposer_);
    }

    Solver& solver_;
    Task const& task_;
    Proposer proposer_;
    detail::audience<Watchers...> audience_;
    detail::budget budget_;
    detail::case_sampler cases_;
    std::vector<std::unique_ptr<detail::evaluator<Problem>>> evaluators_;

    result<Genome> result_;
    population<Genome> parents_;
    bool stopped_ = false;

    round round_ = round::none;
    bool totals_ready_ = false;
    typename Breeder::brood_type brood_;
    std::vector<std::size_t> rescored_, shortlist_, keep_;
    scores parents_anew_, checks_;
};

} // namespace graft
