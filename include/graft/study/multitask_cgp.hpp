#pragma once

#include <graft/study/cgp_rows.hpp>

/// Single-task CGP against multitask CGP (Scott and De Jong, 2017), in which each output is a task.
namespace graft::study {
namespace detail {

/// A way to solve a suite.
struct multitask_form {
    std::string name;
    bool shares = true; ///< one genome has all the outputs
    cgp::weighting curve = cgp::weighting::constant;
    bool protects_outputs = true;
    bool tunes_each_output = false;
    bool one_gene = false; ///< the rate is not tuned, but is one gene a child
};

/// The values that every form is tuned over, as far as it has the parameter. Likely ones come first, which
/// lets the sweep drop the others sooner.
struct multitask_grid {
    char const* gates;
    std::vector<std::size_t> nodes;
    std::vector<double> most, least, steepness;
    std::uint64_t tuning_runs, budget;

    std::vector<cgp_setting> settings(multitask_form const& form) const {
        using cgp::weighting;
        std::vector<cgp_setting> all;
        for (auto const size : nodes)
            for (auto const high :
                 form.one_gene ? std::vector{1 / (3 * static_cast<double>(size) + 1)} : most)
                for (auto const low : form.curve == weighting::constant ? std::vector{0.0} : least)
                    for (auto const fall :
                         form.curve == weighting::exponential ? steepness : std::vector{0.0}) {
                        auto label = number_text(size) + " nodes, rate " + number_text(high);
                        if (form.curve != weighting::constant) label += " down to " + number_text(low);
                        if (fall > 0) label += ", steepness " + number_text(fall);
                        cgp::weighted_mutation const mutation(
                            {form.curve, high, low, fall, form.protects_outputs});
                        all.push_back(
                            {label, {.nodes = size, .gates = cgp::gates_named(gates), .mutation = mutation}});
                    }
        return all;
    }
};

inline table_list tables_for(multitask_form const& form, cgp::truth_table const& suite) {
    if (form.shares) return {suite};
    table_list parts;
    parts.reserve(suite.outputs());
    for (std::size_t i = 0; i < suite.outputs(); ++i) parts.push_back(suite.only(i));
    return parts;
}

/// The runs of one row and seed become one run of the suite that names the row.
inline results whole_suites(results found) {
    std::vector<record> sums;
    std::map<std::pair<std::string, std::uint64_t>, std::size_t> places;
    for (auto const& run : found.runs) {
        auto const [place, is_first] = places.try_emplace({run.method, run.seed}, sums.size());
        auto& sum = is_first ? sums.emplace_back(run) : sums[place->second];
        sum.task = run.method.substr(0, run.method.find(": "));
        if (is_first) continue;
        sum.solved = sum.solved && run.solved;
        sum.error += run.error;
        sum.best += " | " + run.best;
        sum.found_at = sum.spent.generations + run.found_at;
        sum.cpu_seconds += run.cpu_seconds;
        boost::hana::for_each(boost::hana::accessors<effort>(), [&](auto const& field) {
            boost::hana::second(field)(sum.spent) += boost::hana::second(field)(run.spent);
        });
        sum.curve = {{sum.cost(), sum.error}};
    }
    found.runs = std::move(sums);
    return found;
}

/// Tunes each form on each suite, then scores it on the plan's seeds. The first form is the control.
inline results compare_forms(plan whole, table_list const& suites, std::vector<multitask_form> const& forms,
                             multitask_grid grid, bool quick, run_options const& options) {
    if (quick) grid = {grid.gates, {grid.nodes[0]}, {grid.most[0], grid.most[1]}, {0}, {3}, 2, 2'000'000};
    std::vector<sweep> sweeps;
    for (auto const& suite : suites)
        for (auto const& form : forms) {
            auto const add = [&](std::string const& name, table_list tables) {
                sweeps.push_back(cgp_sweep(name + ": " + form.name, std::move(tables), grid.settings(form),
                                           grid.tuning_runs, grid.budget));
            };
            if (!form.tunes_each_output)
                add(suite.names().name, tables_for(form, suite));
            else
                for (auto const& table : tables_for(form, suite)) add(table.names().name, {table});
        }
    tune(sweeps, options);

    auto tuned = sweeps.begin();
    for (auto const& suite : suites)
        for (auto const& form : forms) {
            std::vector<tuned_task> tasks;
            for (auto& table : tables_for(form, suite)) {
                auto const best = tuned[form.tunes_each_output ? std::ssize(tasks) : 0].best;
                tasks.push_back({std::move(table), grid.settings(form)[best]});
            }
            tuned += form.tunes_each_output ? std::ssize(tasks) : 1;
            row about{suite.names().name + ": " + form.name};
            if (&form != forms.data()) about.controls = {suite.names().name + ": " + forms.front().name};
            add_cgp_row(whole, std::move(about), tasks, grid.budget);
        }
    return by_method(whole_suites(run(whole, options)));
}

} // namespace detail

/// The paper's experiment.
inline results logic9(scale const& size, run_options const& options) {
    using enum cgp::weighting;
    return detail::compare_forms(
        size.empty_plan(
            "logic9",
            "Nine logic functions from NAND gates: nine single-task runs against one multitask run. "
            "Each form is tuned on other seeds; tuning.csv has the settings.",
            200),
        {problems::circuits::logic9()},
        {{"single-task", false},
         {"constant"},
         {"linear", true, linear},
         {"exponential", true, exponential},
         {"linear, authors' output rule", true, linear, false},
         {"exponential, authors' output rule", true, exponential, false},
         {.name = "single-task, one gene a child", .shares = false, .one_gene = true}},
        {"nand",
         {20, 15, 30, 10, 50, 8, 6, 100},
         {0.2, 0.1, 0.4, 0.05, 0.7, 1, 0.02},
         {0, 0.01},
         {3, 1, 8},
         50,
         20'000'000},
        size.quick, options);
}

/// The same question on harder tasks that have more in common.
inline results shared_outputs(scale const& size, run_options const& options) {
    using enum cgp::weighting;
    namespace tables = problems::circuits;
    return detail::compare_forms(
        size.empty_plan(
            "shared-outputs",
            "The outputs of an adder, a multiplier, a comparator and a ladder of parities, from AND, OR, "
            "NAND and NOR: a run for each output against one run for all. Each form is tuned on other "
            "seeds; tuning.csv has the settings.",
            50),
        {tables::multiplier(3), tables::adder(3), tables::parity_ladder(7), tables::comparator(4)},
        {{.name = "single-task", .shares = false, .tunes_each_output = true},
         {"constant"},
         {"linear", true, linear},
         {"exponential", true, exponential}},
        {"and,or,nand,nor",
         {100, 200, 50, 25},
         {0.02, 0.01, 0.04, 0.08, 0.16, 0.005},
         {0.005, 0},
         {3},
         10,
         2'000'000'000},
        size.quick, options);
}

} // namespace graft::study
