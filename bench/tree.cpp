// Trees on columns, whole fits, and the interpreter of typed primitives.

#include <graft/problems/tree_tasks.hpp>
#include <graft/tree/fit.hpp>

#include <benchmark/benchmark.h>

namespace {

using namespace graft;

/// Ten uniform variables, and Friedman's function of five of them, with noise.
tree::table friedman(std::size_t rows) {
    tree::table data{"friedman", {}};
    rng random(1);
    for (int i = 0; i < 10; ++i) {
        auto& values =
            data.columns.emplace_back(tree::table::column{'x' + number_text(i), std::vector<double>(rows)})
                .values;
        for (auto& value : values) value = 2 * random.unit() - 1;
    }
    auto& y = data.columns.emplace_back(tree::table::column{"y", std::vector<double>(rows)}).values;
    for (std::size_t row = 0; row < rows; ++row) {
        auto const x = [&](std::size_t i) { return (data.columns[i].values[row] + 1) / 2; };
        y[row] = 10 * std::sin(3.14159 * x(0) * x(1)) + 20 * std::pow(x(2) - 0.5, 2) + 10 * x(3) + 5 * x(4) +
                 random.unit();
    }
    return data;
}

enum trees_kind : std::uint8_t { random_arithmetic, random_mixed, evolved_arithmetic, evolved_mixed };

tree::fit_task task_for(trees_kind kind) {
    tree::goal wanted{.regression = true, .functions = {"sub", "mul", "div"}};
    if (kind == random_mixed || kind == evolved_mixed)
        wanted.functions.insert(wanted.functions.end(), {"exp", "log", "sin", "cos"});
    return tree::make_task(friedman(1000), wanted);
}

/// Random trees of 40 to 60 nodes, or every tenth generation of a run of 50.
std::vector<tree::program> trees_for(trees_kind kind, tree::fit_task const& job) {
    std::vector<tree::program> all;
    for (rng random(1); kind <= random_mixed && all.size() < 1000;) {
        tree::program next;
        job.space.grower_for(0).append(
            next, 0, {.method = tree::growth::sized, .most_depth = 20, .most_size = 60}, random);
        if (next.size() >= 40) all.push_back(std::move(next));
    }
    auto solver = tree::make_fitter({.generations = kind <= random_mixed ? 0 : 50});
    for (auto running = solver.start(job); !running.done();) {
        running.step();
        auto const& members = running.survivors().genomes;
        if (running.now().spent.generations % 10 == 0) all.insert(all.end(), members.begin(), members.end());
    }
    return all;
}

/// Node evaluations a second. The arguments are the kind of trees, the rows, and the SIMD tier.
void tree_nodes(benchmark::State& state) {
    auto const kind = static_cast<trees_kind>(state.range(0));
    auto const job = task_for(kind);
    auto const& language = job.problem.language();
    auto trees = trees_for(kind, job);
    tree::frame const data(friedman(static_cast<std::size_t>(state.range(1))), language.features);
    if (data.rows > 100'000) trees.resize(100);
    kernel::column_program steps(std::min(static_cast<kernel::tier>(state.range(2)), kernel::best_tier()));
    kernel::column out(kernel::padded(data.rows));
    std::size_t evaluated = 0;
    while (state.KeepRunning()) {
        tree::subtree_cache cache(data.rows); // each pass begins with none
        for (auto const& one : trees) {
            steps.output(language.compile(one.nodes, data, steps, &cache), out);
            steps.run(data.rows);
            evaluated += one.size() * data.rows;
        }
    }
    state.SetItemsProcessed(static_cast<std::int64_t>(evaluated));
}

/// A whole regression of 20,000 evaluations, from the table to the model. The arguments are rows and threads.
void tree_fit(benchmark::State& state) {
    auto const data = friedman(static_cast<std::size_t>(state.range(0)));
    while (state.KeepRunning()) {
        auto const job = tree::make_task(data, {.regression = true});
        auto const found =
            tree::make_fitter({.evaluations = 20'000, .threads = static_cast<std::size_t>(state.range(1))})
                .solve(job);
        state.counters["R2"] = tree::model_of(job, found).test(data).r_squared;
    }
}

/// The interpreter's steps a second over whole runs on the lawnmower, breeding included.
void tree_steps(benchmark::State& state) {
    auto const job = problems::trees::lawnmower();
    std::uint64_t steps = 0;
    for (std::uint64_t seed = 1; state.KeepRunning(); ++seed)
        steps += tree::make_solver({.population = 1000, .generations = 30, .seed = seed}, {}, tree::taggp)
                     .solve(job)
                     .spent.work;
    state.SetItemsProcessed(static_cast<std::int64_t>(steps));
}

BENCHMARK(tree_nodes)
    ->ArgsProduct({{0, 1, 2, 3}, {1000, 10'000, 1'000'000}, {2}})
    ->ArgsProduct({{0, 1}, {1000}, {0, 1}})
    ->Unit(benchmark::kMillisecond);
BENCHMARK(tree_fit)
    ->ArgsProduct({{100, 1000, 10'000, 100'000, 1'000'000}, {1}})
    ->Args({10'000, 2})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(tree_steps)->Unit(benchmark::kMillisecond);

} // namespace

BENCHMARK_MAIN();
