#include <graft/select/epsilon_lexicase.hpp>
#include <graft/select/proportionate.hpp>
#include <graft/select/tournament.hpp>

#include <doctest/doctest.h>

#include <functional>

using namespace graft;
using select::epsilon_lexicase;
using select::epsilon_rule;

namespace {

using table = std::vector<std::vector<double>>;
using pool = std::vector<std::size_t>;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// Each frequency must lie within five standard errors of its probability.
void check_frequencies(auto selector, table const& rows, std::vector<double> const& expected,
                       int picks = 20'000) {
    scores const errors(rows);
    selector.prepare(errors);
    rng random(1);
    std::vector<double> found(rows.size());
    for (int i = 0; i < picks; ++i) found.at(selector.pick(random)) += 1.0 / picks;
    for (std::size_t i = 0; i < rows.size(); ++i)
        CHECK(std::abs(found[i] - expected[i]) <=
              5 * std::sqrt(std::abs(expected[i] * (1 - expected[i])) / picks) + 1e-9);
}

pool everyone(table const& rows) {
    pool all(rows.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

/// The exact probabilities, by trying every order of the cases. `narrow(pool, case)` is the rule under test.
std::vector<double> enumerate(table const& rows, std::function<pool(pool, std::size_t)> const& narrow) {
    std::vector<double> chances(rows.size());
    pool order(rows[0].size());
    std::iota(order.begin(), order.end(), 0);
    double orders = 0;
    do {
        auto left = everyone(rows);
        for (auto const c : order) left = narrow(left, c);
        for (auto const i : left) chances[i] += 1 / static_cast<double>(left.size());
        ++orders;
    } while (std::ranges::next_permutation(order).found);
    for (auto& chance : chances) chance /= orders;
    return chances;
}

std::vector<double> errors_on(table const& rows, pool const& members, std::size_t c) {
    std::vector<double> errors;
    for (auto const i : members) errors.push_back(rows[i][c]);
    return errors;
}
double lowest(table const& rows, pool const& members, std::size_t c) {
    return std::ranges::min(errors_on(rows, members, c));
}
double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}
double deviation(table const& rows, pool const& members, std::size_t c) {
    auto errors = errors_on(rows, members, c);
    auto const centre = median(errors);
    for (auto& error : errors) error = std::abs(error - centre);
    return median(errors);
}
pool within(table const& rows, pool const& members, std::size_t c, double limit) {
    pool kept;
    std::ranges::copy_if(members, std::back_inserter(kept),
                         [&](std::size_t i) { return rows[i][c] <= limit; });
    return kept.empty() ? members : kept;
}

table random_table(std::uint64_t seed, std::size_t members, std::size_t levels) {
    rng random(seed);
    table rows(members, std::vector<double>(5));
    for (auto& row : rows)
        for (auto& error : row) error = static_cast<double>(random.below(levels));
    rows.push_back(rows.front());
    return rows;
}

} // namespace

TEST_CASE("lexicase's frequencies are those of exact enumeration, and so are those of epsilon 0") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        auto const rows = random_table(seed, seed % 2 == 0 ? 9 : 200, 2 + seed % 5);
        auto const exact = enumerate(rows, [&](pool const& left, std::size_t c) {
            return within(rows, left, c, lowest(rows, left, c));
        });
        check_frequencies(select::lexicase{}, rows, exact);
        check_frequencies(epsilon_lexicase(epsilon_rule::semi_dynamic, 0), rows, exact);
        check_frequencies(epsilon_lexicase(epsilon_rule::dynamic, 0), rows, exact);
    }
}

TEST_CASE("each epsilon rule has the frequencies of exact enumeration") {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        auto const rows = random_table(seed, 8 + seed, 12);
        auto const all = everyone(rows);
        auto const exact = [&](bool best_of_pool, bool epsilon_of_pool) {
            return enumerate(rows, [&](pool const& left, std::size_t c) {
                return within(rows, left, c,
                              lowest(rows, best_of_pool ? left : all, c) +
                                  deviation(rows, epsilon_of_pool ? left : all, c));
            });
        };
        check_frequencies(epsilon_lexicase(epsilon_rule::fixed), rows, exact(false, false));
        check_frequencies(epsilon_lexicase(epsilon_rule::semi_dynamic), rows, exact(true, false));
        check_frequencies(epsilon_lexicase(epsilon_rule::dynamic), rows, exact(true, true));
    }
}

TEST_CASE("tournament and proportionate selection have their textbook frequencies") {
    check_frequencies(select::tournament(2), {{3}, {0}, {1}}, {1 / 9.0, 5 / 9.0, 3 / 9.0});
    check_frequencies(select::proportionate{}, {{3}, {0}, {1}}, {1 / 7.0, 4 / 7.0, 2 / 7.0});
    check_frequencies(select::proportionate{}, {{-2}, {-5}, {-4}}, {1 / 7.0, 4 / 7.0, 2 / 7.0});
}

TEST_CASE("no selector prefers NaN, and every clone can win") {
    auto const check = [](auto const& selector) {
        for (double const number : {-infinity, 1.0, infinity}) {
            for (std::size_t place = 0; place < 3; ++place) {
                table rows(3, {not_a_number, -not_a_number});
                rows[place] = {number, number};
                std::vector<double> expected(3);
                expected[place] = 1;
                check_frequencies(selector, rows, expected, 200);
            }
        }
        for (double const same : {0.0, infinity, not_a_number})
            check_frequencies(selector, table(4, {same, same}), std::vector(4, 0.25), 2000);
        check_frequencies(selector, {{0.0}, {-0.0}}, {0.5, 0.5}, 2000);
    };
    check(select::tournament(100));
    check(select::proportionate{});
    check(select::lexicase{});
    for (auto const rule : {epsilon_rule::fixed, epsilon_rule::semi_dynamic, epsilon_rule::dynamic})
        check(epsilon_lexicase(rule));
}

TEST_CASE("lexicase looks at no case when all members are clones") {
    scores const clones(table(1000, std::vector<double>(200, 3)));
    select::lexicase selector;
    selector.prepare(clones);
    rng used(1);
    rng one_draw(1);
    selector.pick(used);
    one_draw();
    CHECK((used == one_draw));
}
