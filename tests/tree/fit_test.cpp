#include <support/scratch_file.hpp>

#include <graft/io/model_file.hpp>
#include <graft/transfer/any.hpp>
#include <graft/tree/fit.hpp>

using namespace graft;

namespace {

using any_transfer = transfer::any<tree::program_space>;
using rule = std::function<double(double, double, double, rng&)>;

/// Columns a, b and c between -2 and 2, and y.
tree::table table_of(std::size_t rows, rule const& answer, std::uint64_t seed = 1) {
    tree::table data{"table " + number_text(seed), {{"a", {}}, {"b", {}}, {"c", {}}, {"y", {}}}};
    for (rng random(seed); data.rows() < rows;) {
        for (std::size_t i = 0; i < 3; ++i) data.columns[i].values.push_back(4 * random.unit() - 2);
        data.columns[3].values.push_back(answer(data.columns[0].values.back(), data.columns[1].values.back(),
                                                data.columns[2].values.back(), random));
    }
    return data;
}

auto fitter(any_transfer policy = any_transfer(tree::automatic()), std::uint64_t generations = 20,
            std::size_t threads = 1) {
    return tree::make_fitter({.population = 150, .generations = generations, .threads = threads},
                             std::move(policy));
}

tree::model fitted(auto&& solver, tree::table const& data, tree::goal const& wanted = {}) {
    auto const job = tree::make_task(data, wanted);
    return tree::model_of(job, solver.solve(job));
}

double quadrants(double a, double b, double /*c*/, rng& /*random*/) { return a * b > 0 ? 1 : 0; }
double three_boxes(double a, double b, double /*c*/, rng& /*random*/) { return a > 0.5 ? 0 : b > 0 ? 1 : 2; }
double noisy_plane(double a, double b, double c, rng& random) {
    return a - b + c + 2 * random.unit() > 1 ? 1 : 0;
}

/// What the exported C predicts for the table.
std::vector<double> run_in_c(tree::model const& model, tree::table const& data) {
    scratch_folder const folder("c");
    std::ofstream source(folder.path / "model.c");
    source << tree::to_c(model) << "#include <stdio.h>\nint main(void) {\n";
    tree::frame const inputs(data, model.language().features);
    for (std::size_t row = 0; row < data.rows(); ++row) {
        source << "    printf(\"%.9g\\n\", (double)graft_predict((float[]){";
        for (auto const& values : inputs.columns)
            source << (std::isnan(values[row]) ? "NAN" : "(float)" + number_text(double{values[row]}))
                   << ", ";
        source << "0}));\n";
    }
    source << "}\n" << std::flush;
    auto const command =
        "cd '" + folder.path.string() +
        "' && cc -std=c99 -Wall -Wextra -Werror -ffp-contract=off model.c -lm && ./a.out > out";
    REQUIRE(std::system(command.c_str()) == 0);
    std::ifstream out(folder.path / "out");
    return {std::istream_iterator<double>(out), {}};
}

} // namespace

TEST_CASE("symbolic regression recovers a formula, with its weights and nothing else") {
    auto const data =
        table_of(100, [](double a, double b, double c, rng&) { return 2.5 * a * b - std::sin(c) + 7; });
    auto const model = fitted(fitter(any_transfer(tree::automatic()), 40), data, {.regression = true});
    CHECK(model.test(data).r_squared > 1 - 1e-9);
    CHECK(model.trees().size() == 12);
    CHECK(model.predict({"far away", {{"C", {0}}, {"b", {10}}, {"a", {10}}}})[0] ==
          doctest::Approx(257).epsilon(1e-4));
}

TEST_CASE("every kind of tree learns two classes and three, which a plane cannot tell apart") {
    for (auto const kind : {tree::form::arithmetic, tree::form::logical, tree::form::decision}) {
        INFO(static_cast<int>(kind));
        auto const band = [](double a, double, double, rng&) { return std::abs(a) < 1 ? 1.0 : 0.0; };
        CHECK(fitted(fitter(), table_of(200, band), {.kind = kind}).test(table_of(300, band, 2)).accuracy >
              0.93);
        CHECK(fitted(fitter(), table_of(200, three_boxes), {.kind = kind})
                  .test(table_of(300, three_boxes, 2))
                  .accuracy > 0.93);
    }
    CHECK(fitted(fitter(), table_of(200, quadrants)).test(table_of(300, quadrants, 2)).accuracy > 0.93);
    CHECK(tree::logistic_regression(table_of(200, quadrants)).test(table_of(300, quadrants, 2)).accuracy <
          0.65);
}

TEST_CASE("logistic regression has the weights of scikit-learn 1.2") {
    tree::table data{"sums", {{"a", {}}, {"b", {}}, {"y", {}}}};
    for (int i = 0; i < 40; ++i) {
        data.columns[0].values.push_back(i * 7 % 11);
        data.columns[1].values.push_back(i * i % 13 * 10);
        data.columns[2].values.push_back(i * 7 % 11 + i % 4 * 2 > 8 ? 1 : 0);
    }
    auto const model = tree::logistic_regression(data);
    std::vector<float> weights;
    for (auto const& one : model.trees().nodes)
        if (model.language().meaning_of(one).does == tree::formulas::role::constant)
            weights.push_back(tree::from_payload<float>(one.payload));
    CHECK(weights.at(0) == doctest::Approx(0.573260).epsilon(1e-3));
    CHECK(weights.at(1) * 1000 == doctest::Approx(0.321665).epsilon(1e-2));
    CHECK(weights.at(2) == doctest::Approx(-3.27054).epsilon(1e-3));
}

TEST_CASE("a rare class is not given up, and noise is not fitted") {
    auto const rare = [](double a, double, double, rng& random) {
        return random.chance(a > 1 ? 0.25 : 0.005) ? 1.0 : 0.0;
    };
    CHECK(fitted(fitter(), table_of(600, rare)).test(table_of(2000, rare, 2)).balanced_accuracy > 0.8);
    CHECK(fitted(fitter(), table_of(600, rare), {.balance = false})
              .test(table_of(2000, rare, 2))
              .balanced_accuracy < 0.6);
    auto const noise = [](double, double, double, rng& random) { return random.unit(); };
    CHECK(fitted(fitter(), table_of(100, noise), {.regression = true}).trees().size() == 1);
}

TEST_CASE("two columns that matter are found among many that do not") {
    for (std::size_t const width : {100, 400}) {
        auto data = table_of(160, [](double a, double b, double, rng&) { return a + b > 0 ? 1.0 : 0.0; });
        for (rng random(2); data.columns.size() < width;)
            for (auto& value : data.columns
                                   .emplace_back(tree::table::column{number_text(data.columns.size()),
                                                                     data.columns[0].values})
                                   .values)
                value = random.unit();
        auto const [training, test] = tree::split(data, {.target = "y"});
        CHECK(fitted(fitter(any_transfer(tree::automatic()), 3), training, {.target = "y"})
                  .test(test)
                  .accuracy > 0.9);
    }
}

TEST_CASE("numbers far from zero keep their precision, in a saved model too") {
    auto data = table_of(60, [](double a, double b, double, rng&) { return 1e9 + a + 2 * b; });
    for (auto& time : data.columns[0].values) time += 1.7e9;
    scratch_file const file("", "model.json");
    io::save_model(file.path, fitted(fitter(any_transfer(tree::automatic()), 5), data, {.regression = true}));
    CHECK(io::load_model(file.path).test(data).r_squared > 0.9999);
    CHECK(tree::to_formula(io::load_model(file.path)).find("(a - 1699999998)") != std::string::npos);
}

TEST_CASE("a fit is the same on any threads and tier, and after a resume") {
    auto const data = table_of(300, [](double a, double b, double c, rng& random) {
        return std::exp(a) * b + c * c + random.unit();
    });
    auto const plain = fitted(fitter(any_transfer(tree::automatic()), 8), data, {.regression = true}).text();
    CHECK(fitted(fitter(any_transfer(tree::automatic()), 8, 3), data,
                 {.regression = true, .simd = kernel::tier::portable})
              .text() == plain);

    auto const job = tree::make_task(data, {.regression = true});
    auto early = fitter(any_transfer(tree::automatic()), 8);
    auto running = early.start(job);
    for (int i = 0; i < 4; ++i) running.step();
    auto late = fitter(any_transfer(tree::automatic()), 8);
    auto resumed = late.start(job);
    resumed.load(running.save());
    while (!resumed.done()) resumed.step();
    CHECK(tree::model_of(job, resumed.finish()).text() == plain);
}

TEST_CASE("the cache of subtrees changes no value") {
    auto const job = tree::make_task(table_of(1100, quadrants), {.regression = true});
    auto const& data = job.problem.rows().inputs;
    rng random(1);
    std::vector<tree::program> trees(30);
    for (auto& one : trees) one = job.space.create(random);
    tree::subtree_cache cache(1'000'000); // so that it has only two slots to fight over
    kernel::column_program steps;
    kernel::column cached(kernel::padded(data.rows)), plain(cached.size());
    for (int round = 0; round < 200; ++round) {
        auto const& one = random.pick(trees);
        steps.output(job.problem.language().compile(one.nodes, data, steps, &cache), cached);
        steps.output(job.problem.language().compile(one.nodes, data, steps), plain);
        steps.run(data.rows);
        REQUIRE(std::ranges::equal(
            cached, plain, [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); }));
    }
}

TEST_CASE("a saved model and its C give the library's predictions, with gaps, categories and awkward names") {
    auto data = table_of(120, three_boxes);
    data.columns[0].name = "a \"*/ ?\?/ (\\";
    for (std::size_t row = 0; row < data.rows(); row += 9) data.columns[1].values[row] = NAN;
    data.columns[2].levels = {"red */", "blue:1", "Green"};
    for (std::size_t row = 0; row < data.rows(); ++row)
        data.columns[2].values[row] = row % 7 == 0 ? NAN : row % 3 == 0 ? 0 : data.columns[3].values[row];
    scratch_file const file("", "model.json");
    for (auto const& wanted : {tree::goal{},
                               {.negative = "1"},
                               {.kind = tree::form::logical},
                               {.kind = tree::form::decision},
                               {.regression = true,
                                .functions = {"sin", "log", "sqrt", "tanh", "exp", "div", "if"},
                                .parsimony = 0.1}}) {
        auto const model = fitted(fitter(any_transfer(tree::automatic()), 6), data, wanted);
        auto const predictions = model.predict(data);
        INFO(tree::to_formula(model));
        io::save_model(file.path, model);
        CHECK(io::load_model(file.path).predict(data) == predictions);
        CHECK(std::ranges::equal(run_in_c(model, data), predictions,
                                 [](double a, double b) { return std::abs(a - b) < 1e-4; }));
    }
    std::ofstream(file.path) << R"({"format": "graft model 1", "form": "logical"})";
    check_message(refusal([&] { io::load_model(file.path); }), file.path, ": not a whole model");
}

TEST_CASE("a formula has the brackets that it needs") {
    tree::model const model(
        {{"x"}, {"blood pressure"}, {"sex", "f"}}, {"y"}, tree::form::arithmetic,
        R"((add (sub (mul 2 (add $x:0 1)) (sub $x>:1.5,0 $sex=f:0)) (mul -3 (div "$blood pressure:0" (mul $x:0 $x:0)))))");
    CHECK(tree::to_formula(model) ==
          "2 * (x + 1) - ([x > 1.5] - [sex = f]) - 3 * `blood pressure` / (x * x)");
    CHECK(tree::to_dot(model).find("n0 -> n1;") != std::string::npos);
}

TEST_CASE("a split keeps the shares of the classes, and parts neither groups nor copies") {
    auto data = table_of(400, [](double a, double, double, rng&) { return a > 1.6 ? 1.0 : 0.0; });
    auto const share_in = [](tree::table const& part) {
        return std::reduce(part.columns[3].values.begin(), part.columns[3].values.end()) /
               static_cast<double>(part.rows());
    };
    auto const [training, test] = tree::split(data, {});
    CHECK(training.rows() + test.rows() == 400);
    CHECK(test.rows() == doctest::Approx(100).epsilon(0.02));
    CHECK(std::abs(share_in(test) - share_in(data)) < 0.01);
    CHECK(share_in(tree::split(data, {}, {.training_rows = 4}).training) > 0);

    auto const shares_a_value = [](tree::split_table const& sides, std::size_t column) {
        auto const& values = sides.training.columns[column].values;
        return std::ranges::find_first_of(values, sides.test.columns[column].values) != values.end();
    };
    std::vector<std::size_t> twice(500);
    for (std::size_t i = 0; i < twice.size(); ++i) twice[i] = i % 400;
    CHECK_FALSE(shares_a_value(tree::split(data.with_rows(twice), {}), 0));
    for (auto& value : data.columns[2].values) value = std::round(10 * value);
    CHECK(shares_a_value(tree::split(data, {}), 2));
    CHECK_FALSE(shares_a_value(tree::split(data, {}, {.group = "c"}), 2));
}

TEST_CASE("a source's model helps a task of six rows, whose columns are in another order and one short") {
    auto teacher = fitter();
    fitted(teacher, table_of(400, noisy_plane));
    auto const unseen = table_of(1000, noisy_plane, 99);
    double with = 0, without = 0, lacking = 0;
    for (std::uint64_t seed = 2; seed < 8; ++seed) {
        auto few = table_of(6, noisy_plane, seed);
        std::swap(few.columns[0], few.columns[2]);
        few.columns[0].name = "C";
        with += fitted(fitter(teacher.transfer(), 3), few).test(unseen).accuracy / 6;
        without += fitted(fitter(any_transfer(tree::automatic()), 3), few).test(unseen).accuracy / 6;
        lacking += fitted(fitter(teacher.transfer(), 3), few, {.ignore = {"b"}}).test(unseen).accuracy / 6;
    }
    CHECK(with > without + 0.04);
    CHECK(lacking > 0.65);
}

TEST_CASE("a source whose classes are the other way round does not mislead") {
    auto teacher = fitter();
    fitted(teacher, table_of(400, [](double a, double b, double c, rng& random) {
               return 1 - noisy_plane(a, b, c, random);
           }));
    CHECK(fitted(fitter(teacher.transfer(), 5), table_of(40, noisy_plane, 2))
              .test(table_of(1000, noisy_plane, 3))
              .accuracy > 0.8);
}

TEST_CASE("every policy carries a term to another task, and frozen parts stay to the end") {
    auto const source = table_of(100, [](double a, double b, double c, rng&) { return a * b * c; });
    auto const job =
        tree::make_task(table_of(
                            100, [](double a, double b, double c, rng&) { return 3 * a * b * c; }, 2),
                        {.regression = true});
    auto const after_source = [&](auto policy) {
        auto teacher = fitter(any_transfer(std::move(policy)));
        REQUIRE(fitted(teacher, source, {.regression = true}).test(source).r_squared > 0.999);
        return teacher.transfer();
    };
    auto const alone = fitter(any_transfer(tree::automatic()), 2).solve(job).error;
    for (auto const& policy :
         {after_source(tree::automatic()), after_source(tree::last_population()),
          after_source(tree::best_of_each_generation()), after_source(tree::reuse_subtrees(0.5)),
          after_source(tree::reuse_common_subtrees(0.5)), after_source(tree::adaptive_archive(0.5))})
        CHECK(fitter(policy, 2).solve(job).error < alone / 4);

    for (auto const kept : {tree::part::root, tree::part::second_level, tree::part::leaves}) {
        auto solver = fitter(after_source(tree::frozen(kept, 1)), 5);
        auto running = solver.start(job);
        while (!running.done()) running.step();
        for (auto const& member : running.survivors().genomes) {
            auto const frozen = std::ranges::count(member.nodes, true, &tree::node::frozen);
            std::ptrdiff_t arguments = 0;
            tree::for_each_argument(member.nodes, [&](tree::subtree) { ++arguments; });
            REQUIRE(frozen > 0);
            if (kept != tree::part::leaves) REQUIRE(frozen == (kept == tree::part::root ? 1 : 1 + arguments));
            for (auto const& one : member.nodes)
                REQUIRE((kept != tree::part::leaves || !one.frozen || one.size == 1));
        }
    }
}

TEST_CASE("what cannot be fitted is refused with its cause") {
    auto const cause = [](tree::table const& data, tree::goal const& wanted) {
        return refusal([&] { tree::make_task(data, wanted); });
    };
    auto data = table_of(30, quadrants);
    CHECK(cause(data, {.target = "a"}).ends_with("choose regression, or another target"));
    CHECK(cause(data, {.target = "z"}).ends_with("no column 'z'"));
    CHECK(cause(data, {.negative = "2"}).ends_with("no label '2'"));
    CHECK(cause(data, {.regression = true, .kind = tree::form::logical}).ends_with("needs arithmetic trees"));
    CHECK(cause(data, {.functions = {"pow"}}).find("'pow' is none of") != std::string::npos);
    data.columns[0].values[3] = 1e300;
    CHECK(cause(data, {}).ends_with("column 'a': a number is beyond 1e38"));
}
