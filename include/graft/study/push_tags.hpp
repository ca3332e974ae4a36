#pragma once

#include <graft/problems/push_robots.hpp>
#include <graft/push/mutation.hpp>
#include <graft/select/tournament.hpp>
#include <graft/study/plan.hpp>
#include <graft/survive/survival.hpp>
#include <graft/vary/breed.hpp>

/// Push with and without tags, as the robots' floor grows.
namespace graft::study {
namespace detail {

inline void add_push_robot_row(plan& whole, row about, problems::with_tags tags, bool quick) {
    static constexpr std::array<std::size_t, 5> rows{4, 6, 8, 10, 12};
    // Genomes are long, so UMAD is gentler than usual. Nothing is simplified, so all cost is the search's.
    static constexpr push::method how{.addition = 0.03,
                                      .deletion = 0.03 / 1.03,
                                      .nudging = 0,
                                      .simplification_steps = 0,
                                      .machine = push::machine_kind::single};
    auto const task_of = [tags](std::size_t stage, std::uint64_t /*seed*/) {
        auto const make = stage < rows.size() ? problems::push_lawnmower : problems::push_dsoar;
        return make(rows[stage % rows.size()], tags, how);
    };
    auto perform = [task_of, quick](trial const& wanted) {
        settings const given{
            .population = quick ? 30 : 1000, .generations = quick ? 3 : 35, .seed = wanted.seed};
        graft::solver solver(given, vary::breed{select::tournament(7), push::mutation(how)},
                             survive::generational{});
        return detail::perform(wanted, solver, task_of);
    };
    whole.methods.push_back({std::move(about), {}, false, 2 * rows.size(), std::move(perform)});
}

} // namespace detail

/// Adds the rows "Push" and "Push, tags": the lawnmower, then DSOAR, on 4 to 12 rows, without transfer. Cost
/// is in executions: one for each evaluation of a lawnmower, and two for DSOAR.
inline void add_push_tag_rows(plan& whole, scale const& size) {
    detail::add_push_robot_row(whole, {"Push"}, problems::with_tags::no, size.quick);
    detail::add_push_robot_row(whole, {"Push, tags", {"Push"}}, problems::with_tags::yes, size.quick);
}

} // namespace graft::study
