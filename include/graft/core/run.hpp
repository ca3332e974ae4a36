#pragma once

#include <graft/core/breeder.hpp>
#include <graft/core/budget.hpp>
#include <graft/core/case_sampler.hpp>
#include <graft/core/champion.hpp>
#include <graft/core/credit.hpp>
#include <graft/core/evaluator.hpp>
#include <graft/core/front_keeper.hpp>
#include <graft/core/run_identity.hpp>

namespace graft {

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
    using Survival = typename Solver::survival_type;
    using Transfer = typename Solver::transfer_type;

    using Breeder = detail::breeder<Space, Proposer, Transfer>;
    using purpose = detail::purpose;

public:
    run(Solver& solver, Task const& task, Watchers&&... watchers)
        : solver_(solver), task_(task), proposer_(solver.proposer_), survival_(solver.survival_),
          workers_{&solver.executor_}, audience_(std::forward<Watchers>(watchers)...),
          budget_(solver.settings_, task.problem),
          cases_(task.problem.cases(), detail::sample_size(solver.settings_, task.problem.cases())),
          front_(solver.settings_) {
        for (std::size_t i = 0; i < solver_.executor_.workers(); ++i)
            evaluators_.push_back(std::make_unique<detail::evaluator<Problem>>(task.problem));
        result_.task = task.name;
        if constexpr (detail::has_worth_threads<Problem>)
            workers_.lends = task.problem.worth_threads(*solver.settings_.children);
        budget_.check_first_generation(worst_effort(), task.name);
        audience_.on_start(now());
        solver_.begin_task();
    }
    run(run const&) = delete;
    run& operator=(run const&) = delete;
    ~run() {
        if (!closed_) solver_.abandon_task();
    }

    /// True once the task is solved, a budget is used up, or a stop rule has fired.
    bool done() const {
        if (round_ != round::none) return round_ == round::finished;
        if constexpr (detail::has_exhausted<Proposer>)
            if (proposer_.exhausted()) return true;
        return stopped_ || satisfied() || !budget_.allows(worst_effort());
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
            add_up(table, row);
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
        if (started()) detail::refine(task_.problem, result_, streams()(purpose::refine));
        result_.front = front_.front(parents_);
        round_ = round::finished;
        teach(solver_.transfer_, true);
        return close();
    }

    /// Lets a policy harvest the task as it stands. `own` is false if the policy serves another task.
    template <class Policy>
    void teach([[maybe_unused]] Policy& policy, [[maybe_unused]] bool own) {
        if constexpr (detail::has_harvest<Policy>) {
            if (!started()) return;
            bool const ended = round_ == round::finished;
            rng random(subkey(streams().key(purpose::harvest), ended ? 1 : 0));
            policy.harvest(harvesting<Space>{task_.name, task_.space, parents_, result_.best, result_.solved,
                                             ended, random, &proposer_, own, result_.spent.generations});
        }
    }

    progress now() const {
        return {task_.name,     result_.spent,    result_.error,
                result_.solved, result_.found_at, budget_.used(result_.spent)};
    }
    population<Genome> const& survivors() const { return parents_; }

    /// The state after the last whole generation, that of the policies included.
    std::string save() {
        return detail::sealed([&](auto& stream) { transcribe(stream); });
    }

    /// Continues from what `save` gave for the same task and solver. The budgets may differ.
    /// A state that is refused changes nothing.
    void load(std::string_view saved) {
        require(round_ != round::finished, "load: the run has ended");
        detail::unseal_or_keep(
            saved, [&](auto& stream) { transcribe(stream); },
            [&] {
                require(budget_.covers(result_.spent),
                        "saved state: it has already spent more than the budget");
            });
        stopped_ = started() && audience_.wants_stop(now());
        round_ = round::none;
    }

    /// What a checkpoint keeps of a finished run, once a later task holds the policies' state.
    std::string summary() {
        return detail::sealed([&](auto& stream) { transcribe_summary(stream); });
    }

    /// Ends the task with the result in `summary`, without a search or a harvest.
    result<Genome> recall(std::string_view saved) {
        detail::unseal(saved, [&](auto& stream) { transcribe_summary(stream); });
        round_ = round::finished;
        return close();
    }

private:
    enum class round : std::uint8_t { none, children, checks, finished };

    bool started() const { return result_.spent.generations > 0; }
    bool satisfied() const {
        auto const& given = solver_.settings_;
        return result_.solved && given.stop_when_solved &&
               result_.spent.generations - result_.found_at >= given.patience.value_or(0);
    }
    std::uint64_t generation() const { return result_.spent.generations + 1; }
    std::size_t brood_size() const {
        if (!started()) return *solver_.settings_.population;
        if constexpr (detail::has_brood_size<Proposer>)
            return proposer_.brood_size(*solver_.settings_.children);
        return *solver_.settings_.children;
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
        if constexpr (detail::has_searches<Proposer>)
            brood_.allow(budget_.spare(worst_effort(), cases_.current().size()), budget_.used(result_.spent));
        Breeder breeder(task_.space, proposer_, solver_.transfer_, brood_);
        if (started())
            breeder.breed(parents_, {generation(), result_.spent.generations - result_.found_at}, streams(),
                          workers_);
        else
            breeder.create(task_.name, streams(), workers_);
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
        if (started() && detail::compares_parents(solver_.transfer_))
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
        if constexpr ((detail::has_on_evaluating<std::remove_reference_t<Watchers>> || ...))
            audience_.on_evaluating(now());
        auto const stream = streams().key(round_ == round::checks ? purpose::check : purpose::evaluate);
        try {
            workers_.for_each(round_size(), [&](std::size_t worker, std::size_t i) {
                try {
                    score(*evaluators_[worker], i, stream);
                } catch (...) {
                    detail::rethrow_with_place(task_.name, generation(),
                                               round_ == round::checks ? shortlist_[i] : i);
                }
            });
            if constexpr (detail::has_check<Problem>) task_.problem.check(brood_.children.errors);
        } catch (...) {
            round_ = round::none;
            throw;
        }
        totals_ready_ = true;
        if constexpr ((detail::has_on_evaluated<std::remove_reference_t<Watchers>> || ...))
            audience_.on_evaluated(now());
    }

    void score(detail::evaluator<Problem>& evaluator, std::size_t i, std::uint64_t stream) {
        if constexpr (move_proposer<Proposer, Space> && detail::has_evaluate_move<Problem>) {
            if (!cases_.samples() && brood_.origins[i].is_move) {
                auto const parent = brood_.origins[i].parent;
                auto& table = brood_.children.errors;
                table.copy_row(i, parents_.errors, parent);
                evaluator.evaluate_move(parents_.genomes[parent], brood_.moves[i],
                                        {table.cases(), table.row(i), rng(subkey(stream, i))});
                return add_up(table, i);
            }
        }
        auto const [genome, table, row] = entry(i);
        evaluator.evaluate(genome, {table.cases(), table.row(row), rng(subkey(stream, i))});
        add_up(table, row);
    }

    void add_up(scores& table, std::size_t row) const {
        table.set_total(row, detail::total_of(task_.problem, table.row(row)));
    }

    void shortlist() {
        shortlist_ = cases_.shortlist(brood_.children.errors);
        checks_.reset(shortlist_.size(), cases_.all());
        round_ = round::checks;
    }

    // Update

    void update() {
        auto const& complete = cases_.samples() ? checks_ : brood_.children.errors;
        auto const genome = [&](std::size_t row) -> Genome const& {
            return brood_.realise(cases_.samples() ? shortlist_[row] : row, parents_);
        };
        for (std::size_t row = 0; row < complete.size(); ++row)
            if (detail::takes_lead(task_.problem, result_, complete.row(row), complete.total(row))) {
                result_.best = genome(row);
                result_.found_at = generation();
            }
        front_.consider(complete, genome);
        if (cases_.samples()) std::swap(parents_.errors, parents_anew_);

        if constexpr (detail::has_review<Proposer>) {
            rng random = streams()(purpose::review);
            proposer_.review(reviewing<Space>{task_.space, parents_, brood_.children, random});
        }
        keep_.clear();
        if (started())
            detail::choose_survivors(survival_, parents_.errors, brood_.children.errors, keep_,
                                     [&] { return budget_.used(worst_effort()); });
        else
            for (std::size_t i = 0; i < brood_.children.size(); ++i) keep_.push_back(i);
        require(!keep_.empty(), "survival kept nobody");

        if constexpr (detail::has_offer<Transfer> || detail::has_seed<Transfer>) credit();
        result_.spent = effort_after(brood_.evaluations() + rescored_.size(), shortlist_.size());
        for (auto const& evaluator : evaluators_) result_.spent.work += evaluator->take_work();
        if (result_.solved && !result_.solved_after) result_.solved_after = result_.spent;
        brood_.replace(parents_, keep_);
        round_ = round::none;

        if constexpr (detail::has_learn<Proposer>) proposer_.learn(parents_);
        if constexpr (detail::has_learn<Transfer>) solver_.transfer_.learn();
        auto const interval = detail::harvest_interval(solver_.transfer_);
        if (interval > 0 && result_.spent.generations % interval == 0) teach(solver_.transfer_, true);
        if constexpr (sizeof...(Watchers) > 0) {
            auto const state = now();
            audience_.on_population(parents_);
            audience_.on_generation(state);
            audience_.notify(state);
            stopped_ = audience_.wants_stop(state);
        }
    }

    void credit() {
        brood_.count_survivors(keep_, parents_.size());
        bool const compared = started() && (!cases_.samples() || solver_.keeps_parents() ||
                                            detail::compares_parents(solver_.transfer_));
        detail::report_outcomes(brood_, parents_.errors,
                                {generation(), compared, result_.solved && result_.found_at == generation()},
                                [&](outcome const& event) {
                                    if constexpr (detail::has_credit<Transfer>)
                                        solver_.transfer_.credit(event);
                                    if (!event.transferred) return;
                                    ++result_.spent.transfers;
                                    audience_.on_transfer(event);
                                });
    }

    result<Genome> close() {
        closed_ = true;
        solver_.end_task();
        audience_.on_finish(now());
        return result_;
    }

    // Saved state

    void transcribe_result(auto& stream) {
        detail::transcribe_identity(stream, task_, solver_.settings_);
        detail::transcribe(stream, task_.space, result_);
        audience_.transcribe(stream, task_.space);
    }

    void transcribe(auto& stream) {
        transcribe_result(stream);
        detail::transcribe(stream, task_.space, parents_);
        detail::transcribe(stream, task_.space, front_);
        solver_.transcribe(stream, task_.space);
        if constexpr (Breeder::proposer_changes) detail::transcribe(stream, task_.space, proposer_);
        if constexpr (detail::saves_itself<Survival>) detail::transcribe(stream, task_.space, survival_);
    }

    void transcribe_summary(auto& stream) {
        transcribe_result(stream);
        auto const& given = solver_.settings_;
        auto const budgets = satisfied() ? decltype(given.budgets())() : given.budgets();
        detail::transcribe_fixed(
            stream, task_.space, budgets,
            "saved state: a task has ended under another budget; only the last one's can change");
    }

    Solver& solver_;
    Task const& task_;
    Proposer proposer_;
    Survival survival_;
    detail::borrowed<decltype(Solver::executor_)> workers_;
    detail::audience<Watchers...> audience_;
    detail::budget budget_;
    detail::case_sampler cases_;
    detail::front_keeper<Genome> front_;
    std::vector<std::unique_ptr<detail::evaluator<Problem>>> evaluators_;

    result<Genome> result_;
    population<Genome> parents_;
    bool stopped_ = false;
    bool closed_ = false;

    round round_ = round::none;
    bool totals_ready_ = false;
    typename Breeder::brood_type brood_;
    std::vector<std::size_t> rescored_, shortlist_, keep_;
    scores parents_anew_, checks_;
};

} // namespace graft
