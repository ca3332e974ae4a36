#pragma once

#include <graft/hyper/rule_gp.hpp>
#include <graft/study/hyper_rows.hpp>
#include <graft/transfer/any.hpp>
#include <graft/tree/transfer.hpp>

namespace graft::study {

/// Two of Scholl's easy instances, and six of his medium ones.
inline std::vector<hyper::instance> easier_packings(instance_folder const& data) {
    return data.read({"N1C2W4_A.BPP", "N2C3W4_A.BPP", "N2W2B1R0.BPP", "N2W3B1R0.BPP", "N2W4B1R0.BPP",
                      "N3W2B1R0.BPP", "N3W3B1R0.BPP", "N3W4B1R0.BPP"});
}

/// Scholl's hard instances, with BPPLIB's optima.
inline std::vector<hyper::instance> hard_packings(instance_folder const& data) {
    std::vector<hyper::instance> all;
    for (auto const optimum : {56, 57, 56, 55, 57, 56, 57, 55, 57, 56})
        all.emplace_back(data.read({"HARD" + number_text(all.size()) + ".BPP"})[0]).target = optimum;
    return all;
}

/// Scheepers and Pillay's comparison, with graft's own settings.
inline plan binpacking_transfer(instance_folder const& data, scale const& size) {
    auto whole = size.empty_plan(
        "binpacking-transfer",
        "GP evolves a packing rule for eight easy and medium instances, and then for each hard one. Errors "
        "are bins. A run succeeds, and ends, at the optimum. SDD is against the optima.",
        20);
    lessons const sources{easier_packings(data), 10'000}, targets{hard_packings(data), 5000};
    std::map<std::string, double> optima;
    for (auto const& job : targets.instances) optima[job.name] = job.target;
    auto const add = [&](std::string const& name, auto policy) {
        bool const is_control = whole.methods.empty();
        row about{.method = name, .best_known = optima};
        if (!is_control) about.controls = {"no transfer"};
        add_hyper_row(whole, size, about, hyper::rule_gp{},
                      transfer::any<tree::program_space>(std::move(policy)), is_control ? lessons{} : sources,
                      targets);
    };
    add("no transfer", hyper::rule_gp::automatic(0));
    add("default", hyper::rule_gp::automatic());
    add("TL1", tree::last_population());
    add("TL2", tree::best_of_each_generation());
    add("TL2.1", tree::frozen(tree::part::root));
    add("TL2.2", tree::frozen(tree::part::second_level));
    add("TL2.3", tree::frozen(tree::part::leaves));
    return whole;
}

namespace detail {

/// Trains on generated instances, and is measured on published ones.
struct tested_rule : hyper::construction<hyper::evolved_rule> {
    std::vector<std::vector<hyper::instance>> const* sets;

    std::vector<std::pair<std::string, double>> measures(result<tree::program> const& found) const {
        std::vector<std::pair<std::string, double>> excesses;
        for (auto const& set : *sets) {
            hyper::construction<hyper::evolved_rule> const test{{set}};
            double bins = 0, bound = 0;
            for (std::size_t i = 0; i < set.size(); ++i) {
                bins += hyper::answer::of(set[i], test.solution_of(found.best, i)).cost;
                bound += set[i].target;
            }
            excesses.emplace_back("OR" + number_text(excesses.size() + 1) + ", % over the bound",
                                  100 * (bins / bound - 1));
        }
        return excesses;
    }
};

} // namespace detail

/// Online rules for OR-Library's distribution. Every run trains on the same instances, so the lowest error
/// names the rule to keep.
inline plan online_packing(instance_folder const& data, scale const& size) {
    auto whole = size.empty_plan("online-packing",
                                 "GP evolves an online rule on generated instances alone. FunSearch's rule "
                                 "is 5.30, 4.19, 3.11 and 2.47% over the bound on OR1 to OR4.",
                                 4);
    std::vector<std::vector<hyper::instance>> sets;
    for (std::string const number : {"1", "2", "3", "4"})
        sets.push_back(data.read({"binpack" + number + ".txt"}, {.online = true}));
    std::vector<hyper::instance> training;
    rng random(1);
    for (auto const& [items, count] : {std::pair(120, 56), {250, 44}, {500, 20}, {1000, 8}})
        for (int i = 0; i < count; ++i)
            training.emplace_back(
                "generated", problems::online_packing(150, problems::uniform_sizes(items, 20, 100, random)));

    auto const perform = [=](detail::trial const& wanted) {
        hyper::solver solver(hyper::rule_gp{}, {.population = size.quick ? 20 : 400,
                                                .case_rate = 0.25,
                                                .evaluations = size.quick ? 100 : 60'000,
                                                .seed = wanted.seed});
        auto const job = solver.task("generated", training);
        return detail::perform(wanted, solver.engine(), [&](std::size_t, std::uint64_t) {
            return task{job.name, job.space, detail::tested_rule{job.problem, &sets}};
        });
    };
    whole.methods.push_back({{"GP"}, {}, false, 1, perform});
    return whole;
}

} // namespace graft::study
