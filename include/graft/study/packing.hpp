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

/// About so many thousand items in instances of each of its four lengths.
inline std::vector<hyper::instance> like_or_library(std::size_t thousands, rng& random) {
    std::vector<hyper::instance> all;
    for (std::size_t const items : {120, 250, 500, 1000})
        for (auto left = 1000 * thousands / items; left > 0; --left)
            all.emplace_back("generated",
                             problems::online_packing(150, problems::uniform_sizes(items, 20, 100, random)));
    return all;
}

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

/// An online rule for OR-Library's distribution. Single searches stall at unlike rules, so five short ones
/// seed a last.
inline plan online_packing(instance_folder const& data, scale const& size) {
    auto whole = size.empty_plan(
        "online-packing",
        "GP evolves an online rule on generated instances alone: five independent searches, and a last one "
        "from their leaders. FunSearch's rule is 5.30, 4.19, 3.11 and 2.47% over the bound on OR1 to OR4.",
        1);
    std::vector<std::vector<hyper::instance>> sets;
    for (std::string const number : {"1", "2", "3", "4"})
        sets.push_back(data.read({"binpack" + number + ".txt"}, {.online = true}));
    constexpr std::size_t last = 5;

    auto const perform = [=](detail::trial const& wanted) {
        bool const is_last = wanted.stage == last;
        std::uint64_t const budget = is_last ? 50'000 : 25'000;
        hyper::solver solver(hyper::rule_gp{},
                             {.population = size.quick ? 10 : 400,
                              .case_rate = 0.25,
                              .evaluations = size.quick ? 30 : budget,
                              .seed = wanted.seed},
                             hyper::rule_gp::automatic(is_last ? 0.5 : 0));
        return detail::perform(wanted, solver.engine(), [&](std::size_t stage, std::uint64_t seed) {
            rng random(subkey(seed, stage));
            auto const job = solver.task("generated", detail::like_or_library(size.quick      ? 1
                                                                              : stage == last ? 18
                                                                                              : 7,
                                                                              random));
            return task{job.name, job.space, detail::tested_rule{job.problem, &sets}};
        });
    };
    method_options options{.sources = std::vector<bool>(last, true)};
    options.sources.push_back(false);
    whole.methods.push_back({{"GP"}, options, true, last + 1, perform});
    return whole;
}

} // namespace graft::study
