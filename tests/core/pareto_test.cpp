#include <graft/graft.hpp>
#include <graft/survive/by_front.hpp>

#include <doctest/doctest.h>

using namespace graft;

namespace {

using error_rows = std::vector<std::vector<double>>;

/// By the definition: take away the rows that no other dominates, again and again.
std::vector<std::size_t> peeled_ranks(error_rows const& rows) {
    std::vector<std::size_t> ranks(rows.size(), SIZE_MAX);
    for (std::size_t front = 0; std::ranges::count(ranks, SIZE_MAX) > 0; ++front)
        for (std::size_t row = 0; row < rows.size(); ++row) {
            bool free = ranks[row] == SIZE_MAX;
            for (std::size_t other = 0; free && other < rows.size(); ++other)
                free = ranks[other] < front || rows[other] == rows[row] ||
                       !std::ranges::equal(rows[other], rows[row], std::less_equal());
            if (free) ranks[row] = front;
        }
    return ranks;
}

} // namespace

TEST_CASE("Pareto ranks are those of the definition, with and without ties") {
    rng random(1);
    for (std::size_t objectives = 1; objectives <= 6; ++objectives)
        for (std::size_t const size : {1, 2, 17, 90})
            for (std::size_t const levels : {3, 1000}) {
                error_rows rows(size, std::vector<double>(objectives));
                for (auto& row : rows)
                    for (auto& error : row) error = static_cast<double>(random.below(levels)) - 1;
                auto const ranks = peeled_ranks(rows);
                CHECK(pareto_ranks(scores(rows)) == ranks);

                std::set<std::vector<double>> front;
                for (std::size_t row = 0; row < size; ++row)
                    if (ranks[row] == 0) front.insert(rows[row]);
                CHECK(std::ranges::equal(non_dominated(scores(rows)), front, {},
                                         [&](std::size_t row) { return rows[row]; }));
            }
}

TEST_CASE(
    "crowded order: extremes, the lonely, the crowded, repeats, later fronts, the infeasible, failures") {
    auto const slight = infeasible(1);
    auto const gross = infeasible(2);
    error_rows const rows{{NAN, 0}, {gross, gross}, {9, 9},           {1, 9}, {0, 10},
                          {2, 8},   {10, 0},        {slight, slight}, {0, 10}};
    auto order = survive::crowded_order(scores(rows), rows.size());
    std::sort(order.begin(), order.begin() + 2);
    CHECK(order == std::vector<std::size_t>{4, 6, 5, 3, 8, 2, 7, 1, 0});
}

TEST_CASE("a violation survives its coding as an error") {
    CHECK(violation_of(infeasible(0.3)) == 0.3);
    CHECK_FALSE(is_feasible(infeasible(1e-320)));
    CHECK(std::isfinite(1000 * infeasible(HUGE_VAL)));
    CHECK_FALSE(is_feasible(infeasible(NAN)));
    CHECK(is_feasible(1e150));
}

TEST_CASE("epsilon-lexicase never prefers an infeasible member, however many there are") {
    error_rows rows{{5, 1}, {1, 5}};
    for (int violation = 1; violation <= 20; ++violation) rows.emplace_back(2, infeasible(violation));
    rng random(1);
    using enum select::epsilon_rule;
    for (auto const rule : {fixed, semi_dynamic, dynamic}) {
        select::epsilon_lexicase selection(rule);
        selection.prepare(scores(rows));
        std::set<std::size_t> picked;
        for (int i = 0; i < 100; ++i) picked.insert(selection.pick(random));
        CHECK(picked == std::set<std::size_t>{0, 1});
    }
}
