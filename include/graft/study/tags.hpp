#pragma once

#include <graft/problems/tree_tasks.hpp>
#include <graft/study/plan.hpp>
#include <graft/study/push_tags.hpp>
#include <graft/tree/solver.hpp>

namespace graft::study {

/// Both tables of Spector, Harrington and Helmuth (2012), the schemes that they go on to propose, and Push
/// with and without tags as the floor grows.
inline plan tags(scale const& size) {
    namespace trees = problems::trees;
    auto whole = size.empty_plan("tags",
                                 "Trees have population 1000 and 51 generations. The published successes on "
                                 "the lawnmower are with the authors' frog, which mows the "
                                 "wrong cell. Their mean best errors and efforts are 0.45 and 282,000 "
                                 "(plain), 0.62 and 357,000 (no-ops), 0.13 and 30,000 (tags), and "
                                 "0.57 and 144,000 (silent tags); on parity, 0.56 and 234,000, 1.02 and "
                                 "495,000, 1.44 and 950,000, and 1.61 and 1,044,000.",
                                 100);
    auto const add = [&](std::string const& name, trees::setup const& how,
                         std::optional<std::pair<std::uint64_t, std::uint64_t>> published = {}) {
        auto faulty = how;
        faulty.faulty_frog = true;
        std::array robots{trees::lawnmower(8, faulty), trees::lawnmower(8, how),
                          trees::mopping_robot(8, how)};
        robots[0].name += ", the authors' frog";
        auto const parity = trees::even_parity(4, how);
        row about{name, name == "plain" ? std::vector<std::string>() : std::vector<std::string>{"plain"}};
        if (published) {
            about.published = {{robots[0].name, published->first}, {parity.name, published->second}};
            about.published_runs = 100;
        }
        auto const perform = [=](detail::trial wanted) {
            wanted.heir_of = nullptr;
            wanted.is_last = true;
            auto const on = [&](auto const& job, tree::node_choice choose) {
                auto method = tree::taggp;
                method.vary.choose = choose;
                auto solver = tree::make_solver({.population = size.quick ? 50 : 1000,
                                                 .generations = size.quick ? 5 : 51,
                                                 .seed = wanted.seed},
                                                {}, method);
                return detail::perform(wanted, solver, [&](std::size_t, std::uint64_t) { return job; });
            };
            return wanted.stage < robots.size() ? on(robots[wanted.stage], {})
                                                : on(parity, {.tournament = 2});
        };
        whole.methods.push_back({about, {}, false, robots.size() + 1, perform});
    };
    add("plain", {}, {{63, 58}});
    add("no-ops", {.no_ops = true}, {{53, 36}});
    add("tags", {.tags = tree::tag_options{}}, {{97, 22}});
    add("silent tags", {.tags = {{.silent = true}}}, {{65, 19}});
    add("tags, no recursion", {.tags = {{.cycles = tree::recursion::suspended}}});
    add("tags, no recursion, arguments, uncounted",
        {.tags = {{.cycles = tree::recursion::suspended, .arguments = 2, .is_counted = false}}});
    add("defined functions", {.defined_functions = true});
    add_push_tag_rows(whole, size);
    return whole;
}

} // namespace graft::study
