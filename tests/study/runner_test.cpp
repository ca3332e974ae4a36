#include <support/scratch_file.hpp>
#include <support/toy_tasks.hpp>

#include <graft/real/problem.hpp>
#include <graft/study/summary.hpp>
#include <graft/study/sweep.hpp>

using namespace graft;
using linear::bits;

namespace {

/// A task whose cases depend on the seed, and on whose unseen cases a genome fails if its first bit is set.
struct seeded_task : task<linear::bit_strings, support::hidden_bits> {
    static std::optional<std::size_t> test_failures(bits const& genome) { return genome[0]; }
};

using task_list = std::vector<std::function<seeded_task(std::uint64_t)>>;

task_list three_tasks() {
    task_list tasks;
    for (std::string const name : {"a", "b", "c"})
        tasks.emplace_back([name](std::uint64_t seed) {
            auto made = support::bits_task(seed, 30);
            made.name = name;
            made.problem.target[0] = seed % 2;
            return seeded_task{made};
        });
    return tasks;
}

auto solvers(std::uint64_t generations) {
    return [=](std::uint64_t seed, auto policy) {
        return linear::make_ga({.population = 30, .generations = generations, .seed = seed},
                               std::move(policy));
    };
}

/// A user's policy with state: it starts each task from the last one's best.
struct from_last_best {
    bits last;

    void seed(seeding<linear::bit_strings>& task) const {
        if (!last.empty()) task.genomes[0] = last;
    }
    void harvest(harvesting<linear::bit_strings> const& task) { last = task.best; }
    auto state() { return std::tie(last); }
};

study::plan two_methods(std::uint64_t runs = 4, std::uint64_t generations = 8) {
    study::plan whole{.runs = runs};
    study::contest(whole, three_tasks(), solvers(generations))
        .add("archive", transfer::positional_archive<bits>(0.3));
    return whole;
}

std::string without_clock(study::results found) {
    for (auto& run : found.runs) run.cpu_seconds = 0;
    return detail::sealed_value(found.runs);
}

} // namespace

TEST_CASE("a study's runs are those of each seed's sequence, solved by hand") {
    scratch_folder const folder("study");
    auto const found = study::run(two_methods(), {folder.path});
    REQUIRE(found.runs.size() == 2 * 3 * 4);
    CHECK(found.rows[1].controls == std::vector<std::string>{"no transfer"});
    auto const check = [&](std::size_t row, auto const& policy) {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            auto ga = solvers(8)(seed, policy);
            std::uint64_t earlier = 0;
            for (std::size_t stage = 0; stage < 3; ++stage) {
                auto const expected = ga.solve(three_tasks()[stage](seed));
                auto const& run = found.runs[(row * 3 + stage) * 4 + seed - 1];
                CHECK(run.best == linear::bit_strings::print(expected.best));
                CHECK((run.spent == expected.spent && run.seed == seed && run.stage == stage));
                CHECK(run.curve.back().error == expected.error);
                CHECK(run.test_failures == expected.best[0]);
                CHECK(run.source_cost == earlier * row);
                earlier += expected.spent.executions;

                std::uint64_t by_source = 0;
                std::uint64_t by_piece = 0;
                for (auto const& [source, use] : run.sources)
                    by_source += source < run.task ? use.children : 0;
                for (auto const& piece : run.pieces)
                    by_piece += std::reduce(piece.by_period.begin(), piece.by_period.end());
                CHECK((by_source == run.spent.transfers && by_piece == by_source));
            }
        }
    };
    check(0, transfer::none{});
    check(1, transfer::positional_archive<bits>(0.3));
}

TEST_CASE("pooled runs all inherit from one, which test cases choose only if asked to") {
    scratch_folder const folder("study");
    study::plan whole{.runs = 4};
    study::contest(whole, three_tasks(), solvers(200))
        .add("training", from_last_best{}, {.pool = study::pooling::training})
        .add("test", from_last_best{}, {.pool = study::pooling::test});
    auto const found = study::run(whole, {folder.path});
    // All runs solve the first task. Seed 1 comes first, and seed 2 is the first to pass its test.
    for (std::size_t row = 1; row <= 2; ++row) {
        auto const runs = std::span(found.runs).subspan(row * 12, 12);
        std::uint64_t all = 0;
        for (auto const& run : runs.first(4)) all += run.cost();
        for (auto const& run : runs.subspan(4, 4)) {
            CHECK((run.found_at == 1) == (run.seed == row));
            CHECK(run.source_cost == all);
        }
    }
}

TEST_CASE("threads, interrupts and added runs change no result") {
    auto const unbroken = without_clock(study::run(two_methods(), {scratch_folder("study").path}));
    scratch_folder const folder("study");
    study::run(two_methods(2), {folder.path, 3});
    std::atomic<bool> stop = false;
    study::run_options options{folder.path, 3, {.every = 1, .interrupt = &stop}};
    options.on_run = [&](study::record const&, std::size_t done, std::size_t) { stop = done >= 11; };
    CHECK_THROWS_AS(study::run(two_methods(), options), interrupted);
    CHECK(without_clock(study::run(two_methods(), {folder.path, 2})) == unbroken);
}

TEST_CASE("a study goes on in the middle of a run, and repeats no generation") {
    std::atomic<bool> stop = false;
    int evaluations = 0;
    auto const counted = [&](std::uint64_t) {
        return task{"count", linear::bit_strings{9}, minimise{[&](bits const& genome) {
                        if (++evaluations == 100) stop = true;
                        return genome[0];
                    }}};
    };
    study::plan whole{.runs = 1};
    study::contest const only_control(whole, std::array{counted}, solvers(10));
    scratch_folder const folder("study");
    CHECK_THROWS_AS(study::run(whole, {folder.path, 1, {.interrupt = &stop}}), interrupted);
    stop = false;
    CHECK(study::run(whole, {folder.path}).runs[0].children_by_period ==
          std::vector<std::uint64_t>{30, 60, 120, 60});
    study::run(whole, {folder.path});
    CHECK(evaluations == 300);
}

TEST_CASE("a study refuses runs that were made otherwise, and plans that cannot work") {
    scratch_folder const folder("study");
    study::run(two_methods(), {folder.path});
    CHECK(refusal([&] { study::run(two_methods(4, 9), {folder.path}); }).ends_with("use another folder"));

    auto whole = two_methods();
    study::contest table(whole, three_tasks(), solvers(8));
    CHECK(refusal([&] { table.add("archive", from_last_best{}); }) ==
          "study: two methods are named 'archive'");
    table.add("mine", from_last_best{}, {.rivals = {"nobody"}});
    CHECK(refusal([&] { study::run(whole, {folder.path}); }) ==
          "mine: the study has no method named 'nobody'");
}

TEST_CASE("a sweep picks what trying everything would pick, for less, and is not run twice") {
    rng random(1);
    for (int trial = 0; trial < 30; ++trial) {
        constexpr std::uint64_t budget = 800;
        std::array<std::array<std::uint64_t, 4>, 12> needs{}; // by setting and seed
        std::vector<double> per_success;
        std::uint64_t everything = 0;
        for (auto& setting : needs) {
            std::ranges::generate(setting, [&] { return 1 + random.below(1000); });
            std::uint64_t cost = 0;
            for (auto const need : setting) cost += std::min(need, budget);
            everything += cost;
            per_success.push_back(static_cast<double>(cost) /
                                  static_cast<double>(std::ranges::count_if(
                                      setting, [](auto need) { return need <= budget; })));
        }
        std::uint64_t spent = 0;
        study::sweep const fresh{"s", std::vector<std::string>(needs.size()), 4, budget,
                                 [&](std::size_t setting, std::uint64_t seed, std::uint64_t most) {
                                     auto const need = needs.at(setting).at(seed - 1001);
                                     spent += std::min(need, most);
                                     return study::sweep::attempt{std::min(need, most), need <= most};
                                 }};
        scratch_folder const folder("sweep");
        for (int again = 0; again < 2; ++again, spent = 0) {
            std::array sweeps{fresh};
            study::tune(sweeps, {folder.path});
            CHECK(per_success[sweeps[0].best] == std::ranges::min(per_success));
            CHECK(spent < (again == 0 ? everything : 1));
        }
    }
}

TEST_CASE("a run's record keeps its front and its measures, also in its file") {
    real::any_task job{"line", real::box(1, 0, 1), {.objectives = 2, .objective_names = {"left", "right"}}};
    job.problem.function = [](real::point const& x, std::span<double> errors) {
        errors[0] = x[0];
        errors[1] = 1 - x[0];
    };
    result<real::point> found{.best = {0.25}, .errors = {0.25, 0.75}};
    study::detail::finished_run done;
    study::detail::describe(done, job, found);
    CHECK(done.run.front == std::vector(1, found.errors));
    CHECK(done.run.measures.empty());

    found.front = {{{0}, {1}}, scores{{0, 1}, {1, 0}}};
    job.problem.measures = [](auto const& run) { return real::figures{{"size", run.front.size()}}; };
    study::detail::describe(done = {}, job, found);
    study::detail::finished_run kept;
    detail::unseal_value(detail::sealed_value(done, study::detail::run_format), kept,
                         study::detail::run_format);
    CHECK(kept.run.front == found.front.errors.rows());
    CHECK(kept.run.front_genomes == std::vector<std::string>{"0", "1"});
    CHECK(kept.run.objective_names == job.problem.objective_names);
    CHECK(kept.run.measures == real::figures{{"size", 2}});
}

TEST_CASE("each target starts from its sources alone, which are charged but not reported") {
    scratch_folder const folder("sources");
    auto const runs_of = [&](task_list const& tasks, std::vector<bool> const& sources, char const* name) {
        study::plan whole{.runs = 1};
        study::contest(whole, tasks, solvers(4)).add("mine", from_last_best{}, {.sources = sources});
        auto runs = study::run(whole, {folder.path / name}).runs;
        std::erase_if(runs, [](auto const& run) { return run.method != "mine"; });
        return runs;
    };
    auto const tasks = three_tasks();
    auto const fanned = runs_of(tasks, {true, false, false}, "fan");
    auto const direct = runs_of({tasks[0], tasks[2]}, {}, "direct");
    REQUIRE(fanned.size() == 2);
    CHECK(fanned[1].best == direct[1].best);
    CHECK(fanned[1].source_cost == direct[0].cost());
    CHECK(runs_of({tasks[0], tasks[1], tasks[0], tasks[2]}, {true, false, true, false}, "pairs")[1]
              .source_cost == direct[0].cost());
}

TEST_CASE("catch-up is the median cost to the control's final error, over the control's") {
    study::results found{.rows = {{"control"}, {"mine", {"control"}}}};
    for (auto const& [seed, cost] : {std::pair(1U, 20U), {2U, 50U}, {3U, 0U}}) {
        found.runs.push_back({.method = "control", .seed = seed, .error = 5, .curve = {{10, 9}, {100, 5}}});
        found.runs.push_back(
            {.method = "mine", .seed = seed, .error = cost > 0 ? 1.0 : 6.0, .curve = {{10, 6}}});
        if (cost > 0) found.runs.back().curve = {{10, 6}, {cost, 5}, {500, 1}};
    }
    CHECK(study::summarise(found).comparisons.at(0).overall.catch_up == 0.5);
}
