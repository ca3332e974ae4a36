// Literals marked SciPy are what version 1.10.1 gave for the call that is named.
#include <graft/study/statistics.hpp>

#include <doctest/doctest.h>

using namespace graft;
using namespace graft::study;

namespace {

using values = std::vector<double>;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// Relative alone, so that a tiny p-value is not taken for 0.
doctest::Approx close_to(double expected, double tolerance = 1e-9) {
    return doctest::Approx(expected).epsilon(tolerance).scale(1e-300);
}

void check_test(test_result const& found, double statistic, double p) {
    CHECK(found.statistic == close_to(statistic));
    CHECK(found.p == close_to(p));
}

/// In Python, [i * step % modulus + offset for i in range(size)].
values sawtooth(int size, int step, int modulus, double offset = 0) {
    values made(size);
    for (int i = 0; i < size; ++i) made[i] = i * step % modulus + offset;
    return made;
}

values small_numbers(std::size_t size, rng& random) {
    values made(size);
    for (auto& value : made) value = static_cast<double>(random.below(6));
    return made;
}

/// The pairs in which `a` is higher, with ties as half.
double pairs_won(values const& a, values const& b) {
    double won = 0;
    for (double const x : a)
        for (double const y : b) won += x > y ? 1 : x == y ? 0.5 : 0;
    return won;
}

double twice_smaller_tail(values const& outcomes, double observed) {
    auto const lower = std::ranges::count_if(outcomes, [&](double x) { return x <= observed; });
    auto const upper = std::ranges::count_if(outcomes, [&](double x) { return x >= observed; });
    return std::min(1.0,
                    2 * static_cast<double>(std::min(lower, upper)) / static_cast<double>(outcomes.size()));
}

std::uint64_t choose(std::uint64_t n, std::uint64_t k) { return k == 0 ? 1 : choose(n - 1, k - 1) * n / k; }

/// 200 runs, of which `tenths` in ten succeed. The two kinds go well and badly on the same seeds.
std::vector<run_cost> correlated_costs(bool costly, std::uint64_t tenths, std::uint64_t first_seed = 0) {
    std::vector<run_cost> costs(200);
    for (std::uint64_t i = 0; i < costs.size(); ++i)
        costs[i] = {first_seed + i, 100 + i * 37 % 101 + (costly ? 50 + i % 7 : 0), i * 7 % 10 < tenths};
    return costs;
}

} // namespace

TEST_CASE("success rates have Wilson's interval") {
    struct example {
        proportion counts;
        double low, high;
    };
    // SciPy: binomtest(successes, runs).proportion_ci(method="wilson")
    for (auto const& [counts, low, high] : {example{{13, 60}, 0.13123044048190305, 0.3362002757319479},
                                            {{0, 10}, 0, 0.27753279986288926},
                                            {{10, 10}, 0.7224672001371109, 1},
                                            {{1, 1}, 0.20654931437723745, 1},
                                            {{1, 5000}, 3.5305783439365155e-05, 0.0011320890808397361},
                                            {{2500, 5000}, 0.48614628258320963, 0.5138537174167904}}) {
        CHECK(success_rate(counts).low == close_to(low));
        CHECK(success_rate(counts).high == close_to(high));
    }
    CHECK(success_rate({15, 60}).value == 0.25);
    CHECK(std::isnan(success_rate({0, 0}).value));
    CHECK(success_rate({0, 0}).high == 1);
    CHECK_THROWS_AS(success_rate({3, 2}), bad_input);
}

TEST_CASE("Fisher's test agrees with SciPy") {
    struct example {
        proportion a, b;
        double p;
    };
    // SciPy: fisher_exact([[successes, failures], [successes, failures]])
    for (auto const& [a, b, p] : {example{{13, 60}, {31, 60}, 0.0011580285770564842},
                                  {{8, 10}, {1, 6}, 0.034965034965034975},
                                  {{3, 4}, {1, 4}, 0.48571428571428565},
                                  {{0, 100}, {5, 100}, 0.059383210468586585},
                                  {{2, 7}, {8, 10}, 0.05841217605923488},
                                  {{5, 10}, {5, 10}, 1},
                                  {{0, 10}, {0, 12}, 1},
                                  {{10, 10}, {12, 12}, 1},
                                  {{0, 0}, {3, 9}, 1},
                                  {{2400, 5000}, {2550, 5000}, 0.0028792403549813767},
                                  {{45, 100}, {2600, 5000}, 0.18879258147371525},
                                  {{100, 100}, {0, 100}, 2.208760693199503e-59},
                                  {{5000, 5000}, {0, 5000}, 0}}) {
        CHECK(fisher_exact(a, b) == close_to(p));
        CHECK(fisher_exact(b, a) == close_to(p));
    }
    CHECK_THROWS_AS(fisher_exact({1, 2}, {3, 2}), bad_input);
}

TEST_CASE("Fisher's test agrees with counting tables in whole numbers") {
    rng random(1);
    for (int repeat = 0; repeat < 500; ++repeat) {
        auto const m = random.below(20);
        auto const n = random.below(20);
        proportion const a{random.below(m + 1), m};
        proportion const b{random.below(n + 1), n};
        auto const successes = a.successes + b.successes;
        auto const ways = [&](std::uint64_t k) {
            return k > m || successes - k > n ? 0 : choose(m, k) * choose(n, successes - k);
        };
        std::uint64_t no_likelier = 0;
        for (std::uint64_t k = 0; k <= successes; ++k)
            no_likelier += ways(k) <= ways(a.successes) ? ways(k) : 0;
        CHECK(fisher_exact(a, b) ==
              close_to(static_cast<double>(no_likelier) / static_cast<double>(choose(m + n, successes))));
    }
}

TEST_CASE("the Mann-Whitney test agrees with SciPy") {
    // SciPy: mannwhitneyu(a, b, method="exact")
    check_test(mann_whitney({19, 22, 16, 29, 24}, {20, 11, 17, 12}), 17, 0.1111111111111111);
    check_test(mann_whitney({1}, {2}), 0, 1);
    check_test(mann_whitney(sawtooth(25, 37, 101), sawtooth(25, 53, 103, 14.5)), 256, 0.2799221809333268);
    // SciPy: permutation_test((a, b), U, n_resamples=inf), with 8 for infinity and 9 for NaN
    check_test(mann_whitney({1, 2, 2, 3, 5, 5}, {2, 5, 5, 7, 7, 7, 9}), 6, 0.03613053613053613);
    check_test(mann_whitney({1, 2, 3, infinity, not_a_number},
                            {4, infinity, not_a_number, not_a_number, not_a_number}),
               5, 0.14285714285714285);
    // SciPy: mannwhitneyu(a, b, method="asymptotic")
    check_test(mann_whitney(sawtooth(26, 37, 101), sawtooth(25, 53, 103, 14.5)), 257, 0.20342626229585592);
    check_test(mann_whitney(sawtooth(60, 3, 7), sawtooth(45, 5, 9)), 1045, 0.046925621741775995);
    check_test(mann_whitney(sawtooth(5000, 37, 101), sawtooth(5000, 53, 104)), 12147300,
               0.014542880058824589);
    check_test(mann_whitney(values(40, 3), values(40, 3)), 800, 1);

    check_test(mann_whitney(values(4, 3), values(2, 3)), 4, 1);
    CHECK(std::isnan(mann_whitney({}, {1, 2}).p));
}

TEST_CASE("the Mann-Whitney test and A12 agree with trying every split") {
    rng random(2);
    for (int repeat = 0; repeat < 60; ++repeat) {
        auto const a = small_numbers(1 + random.below(5), random);
        auto const b = small_numbers(1 + random.below(5), random);
        values outcomes;
        for (unsigned split = 0; split < 1U << (a.size() + b.size()); ++split) {
            std::array<values, 2> sides;
            for (std::size_t i = 0; i < a.size() + b.size(); ++i)
                sides[split >> i & 1U].push_back(i < a.size() ? a[i] : b[i - a.size()]);
            if (sides[0].size() == a.size()) outcomes.push_back(pairs_won(sides[0], sides[1]));
        }
        check_test(mann_whitney(a, b), pairs_won(a, b), twice_smaller_tail(outcomes, pairs_won(a, b)));
        CHECK(a12(a, b) == close_to(pairs_won(a, b) / static_cast<double>(a.size() * b.size())));
    }
    CHECK(a12({not_a_number}, {infinity, not_a_number}) == 0.75);
    CHECK(std::isnan(a12({1}, {})));
}

TEST_CASE("Wilcoxon's test agrees with SciPy") {
    auto const every_third_negative = [](int size) {
        values made(size);
        for (int i = 0; i < size; ++i) made[i] = i % 3 == 0 ? -i - 1 : i + 1;
        return made;
    };
    // SciPy: wilcoxon(a, b, method="exact")
    check_test(wilcoxon({6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75}, values(15)), 24,
               0.041259765625);
    check_test(wilcoxon(every_third_negative(50), values(50)), 425, 0.03996834652842374);
    // SciPy: permutation_test((nonzero differences,), rank sum, permutation_type="samples", n_resamples=inf),
    // with 100 for a difference that is not finite
    check_test(wilcoxon({5, 3, 8, 8, 2, 7, 9, 4, 6, 6}, {3, 3, 6, 9, 1, 2, 4, 4, 8, 1}), 5.5, 0.1015625);
    check_test(wilcoxon({not_a_number, infinity, 1, 2, 3, infinity, not_a_number},
                        {0, 0, not_a_number, 1, 1, infinity, not_a_number}),
               4, 0.4375);
    // SciPy: wilcoxon(a, b, method="approx")
    check_test(wilcoxon(every_third_negative(51), values(51)), 425, 0.02568873999366418);
    check_test(wilcoxon(sawtooth(90, 3, 7), sawtooth(90, 5, 9)), 1113, 0.009677165785048137);
    check_test(wilcoxon(sawtooth(5000, 37, 101), sawtooth(5000, 53, 104)), 5892343.5, 0.019678951461152453);

    check_test(wilcoxon(values(80, 2), values(80, 2)), 0, 1);
    CHECK(std::isnan(wilcoxon({}, {}).p));
    CHECK_THROWS_AS(wilcoxon({1}, {1, 2}), bad_input);
}

TEST_CASE("Wilcoxon's test agrees with trying every sign") {
    rng random(3);
    for (int repeat = 0; repeat < 60; ++repeat) {
        auto const a = small_numbers(1 + random.below(9), random);
        auto const b = small_numbers(a.size(), random);
        values sizes;
        for (std::size_t i = 0; i < a.size(); ++i)
            if (a[i] != b[i]) sizes.push_back(std::abs(a[i] - b[i]));
        values outcomes{0};
        double observed = 0;
        for (std::size_t i = 0; i < a.size(); ++i) {
            if (a[i] == b[i]) continue;
            double const rank = pairs_won({std::abs(a[i] - b[i])}, sizes) + 0.5;
            for (double const sum : values(outcomes)) outcomes.push_back(sum + rank);
            if (a[i] > b[i]) observed += rank;
        }
        check_test(wilcoxon(a, b), std::min(observed, outcomes.back() - observed),
                   twice_smaller_tail(outcomes, observed));
    }
}

TEST_CASE("Friedman's test agrees with SciPy") {
    auto const ten_tasks = [](int methods, double trend) {
        std::vector table(10, values(methods));
        for (int task = 0; task < 10; ++task)
            for (int method = 0; method < methods; ++method)
                table[task][method] = (method * 7 + task * task * 3) % 5 + method * trend;
        return table;
    };
    // SciPy: friedmanchisquare(*columns), with 9 for NaN
    auto const plain = friedman({{1, 2, 3}, {2, 3, 1}, {1, 3, 2}, {1, 2, 3}});
    check_test(plain, 3.5, 0.1737739434504451);
    CHECK(plain.mean_ranks == values{1.25, 2.5, 2.25});
    check_test(friedman({{1, 1, 3, 4}, {2, 3, 3, 3}, {1, 5, 2, not_a_number}, {0, 0, 0, 7}, {4, 4, 4, 4}}),
               8.806451612903215, 0.03197803492245529);
    check_test(friedman(ten_tasks(12, 0.5)), 72.88785046728977, 3.4396097126748925e-11);
    check_test(friedman(ten_tasks(7, 0.25)), 9.599999999999994, 0.14253921888902707);
    // SciPy: chi2.sf(3, 1) and chi2.sf(2100, 2001)
    check_test(friedman({{1, 2}, {1, 2}, {1, 2}}), 3, 0.08326451666355042);
    CHECK(study::detail::chi_squared_tail(2100, 2001) == close_to(0.06052953120249574));

    check_test(friedman({{4, 4, 4}, {1, 1, 1}}), 0, 1);
    CHECK(std::isnan(friedman({}).p));
    CHECK(std::isnan(friedman({{1}, {2}}).p));
    CHECK_THROWS_AS(friedman({{1, 2}, {1}}), bad_input);
}

TEST_CASE("Holm's correction agrees with statsmodels") {
    // statsmodels 0.13.5: multipletests(p, method="holm"), without the NaN
    values const expected{0.06, 0.15, 0.15, 0.035, 1, 0.15, 1};
    auto const adjusted = holm({0.01, 0.04, 0.03, 0.005, 0.6, 0.03, 0.9, not_a_number});
    for (std::size_t i = 0; i < expected.size(); ++i) CHECK(adjusted[i] == close_to(expected[i]));
    CHECK(std::isnan(adjusted.back()));
    CHECK(holm({}).empty());
}

TEST_CASE("quantiles interpolate as NumPy's do, and NaN ranks last") {
    for (auto const& [share, expected] : {std::pair{0.0, 1.0}, {0.25, 2.5}, {0.5, 4}, {0.9, 8.5}, {1, 10}})
        CHECK(quantile({7, 1, 4, 4, 10, 2}, share) == expected);
    CHECK(median({not_a_number, 3, 1}) == 3);
    CHECK(median({infinity, 1, infinity, 2}) == infinity);
    CHECK(std::isnan(median({not_a_number, 1})));
    CHECK(std::isnan(median({})));
    CHECK_THROWS_AS(quantile({1}, 1.5), bad_input);
}

TEST_CASE("Koza's effort is the least over generations") {
    // Of 10 runs, 1 has succeeded by 1000 evaluations, 5 by 2000 and 6 by 9000. Those shares need 44, 7 and 6
    // runs.
    CHECK(koza_effort({2000, 9000, 2000, 1000, 2000, 2000}, 10) == 7 * 2000);
    CHECK(koza_effort({100, 9000}, 10) == 44 * 100);
    CHECK(koza_effort(values(9, 500), 10) == 2 * 500); // 0.1 squared is exactly 1 - z
    CHECK(koza_effort(values(99, 500), 100) == 500);
    CHECK(koza_effort({300, 500}, 2) == 500);
    CHECK(koza_effort({500}, 2, 0.75) == 2 * 500);
    CHECK(koza_effort({}, 10) == infinity);
    CHECK(std::isnan(koza_effort({}, 0)));
    CHECK_THROWS_AS(koza_effort({1, 2}, 1), bad_input);
    CHECK_THROWS_AS(koza_effort({1}, 2, 1), bad_input);
}

TEST_CASE("SDD is the spread of percentage differences") {
    // SciPy: tstd([100 * 2 / 11, 0, 0, 100])
    CHECK(sdd({12, 50, 0, 7.5}, {10, 50, 0, 2.5}) == close_to(47.74530683814767));
    CHECK(sdd({-10, -50, 0, -2.5}, {-12, -50, 0, -7.5}) == close_to(47.74530683814767));
    CHECK(sdd({2, 20}, {1, 10}) == 0);
    CHECK(sdd({not_a_number, infinity}, {1, infinity}) == close_to(200 / std::sqrt(2)));
    CHECK(sdd({1e308, 1}, {-1e308, 1}) == close_to(200 / std::sqrt(2)));
    CHECK(std::isnan(sdd({1}, {1})));
    CHECK_THROWS_AS(sdd({1}, {}), bad_input);
}

TEST_CASE("bootstrap intervals agree with SciPy, within the noise of resampling") {
    auto const check_estimate = [](estimate found, estimate expected) {
        CHECK(found.value == close_to(expected.value));
        CHECK(found.low == close_to(expected.low, 0.015));
        CHECK(found.high == close_to(expected.high, 0.015));
    };
    // SciPy: bootstrap(data, statistic, method="percentile", n_resamples=40000), paired but for the last
    auto const cheap = correlated_costs(false, 6);
    check_estimate(cost_per_success(cheap), {250.075, 224.007, 282.933});
    check_estimate(cost_ratio(cheap, correlated_costs(true, 4)), {0.4927222126443858, 0.42797, 0.55475});
    check_estimate(cost_ratio(cheap, correlated_costs(true, 4, 1000)),
                   {0.4927222126443858, 0.39808, 0.60227});
}

TEST_CASE("the bootstrap resamples seeds, whatever the order of the runs") {
    auto const costs = correlated_costs(false, 6);
    auto const same = cost_ratio(costs, {costs.rbegin(), costs.rend()});
    CHECK(same.low == 1);
    CHECK(same.high == 1);

    // A second task that goes the same way on every seed adds no evidence.
    resampled_cost twice(costs);
    twice += resampled_cost(costs);
    CHECK(twice.per_success().low == cost_per_success(costs).low);
}

TEST_CASE("the interval of executions per success holds the true figure about 19 times in 20") {
    rng random(4);
    int held = 0;
    for (std::uint64_t repeat = 0; repeat < 200; ++repeat) {
        std::vector<run_cost> costs(40);
        for (std::uint64_t i = 0; i < costs.size(); ++i) {
            bool const success = random.chance(0.5);
            costs[i] = {repeat * 40 + i, success ? random.below(101) : 100, success};
        }
        auto const found = cost_per_success(costs);
        held += found.low <= 150 && 150 <= found.high ? 1 : 0;
    }
    CHECK(held >= 180);
    CHECK(held < 200);
}

TEST_CASE("too few successes give no interval, or an open one") {
    auto const none = correlated_costs(false, 0);
    auto const some = correlated_costs(false, 6);
    CHECK(cost_per_success(none).value == infinity);
    CHECK(std::isnan(cost_per_success(none).low));
    CHECK(cost_ratio(some, none).value == 0);
    CHECK(std::isnan(cost_ratio(some, none).high));
    CHECK(cost_ratio(none, some).value == infinity);
    CHECK(std::isnan(cost_ratio(none, none).value));
    CHECK(std::isnan(cost_per_success({}).value));
    CHECK(cost_per_success({{1, 70, true}}).value == 70);
    CHECK(std::isnan(cost_per_success({{1, 70, true}}).low));

    auto one = none;
    one[0].success = true;
    CHECK(cost_per_success(one).high == infinity);
    CHECK(cost_ratio(one, one).low == 0);
    CHECK(cost_ratio(one, one).high == infinity);
}
