#include <study/made_up_results.hpp>
#include <study/written_reports.hpp>

#include <iterator>

using namespace graft;
using namespace graft::study;
using namespace written_reports;
using doctest::Approx;
using points = std::vector<std::vector<double>>;

namespace {

void add_run(results& measured, std::string const& method, points front, double distance) {
    record run{.method = method, .task = "a", .seed = measured.runs.size()};
    run.front_genomes.assign(front.size(), "1 2");
    run.front = std::move(front);
    run.objective_names = {"mass", "cost"};
    run.measures = {{"distance", distance}};
    measured.runs.push_back(std::move(run));
}

/// Small enough to work out on paper. The first objective spans 10, and the second 1000.
results two_methods() {
    results measured{"Small", "", {{"plain"}, {"better", {"plain"}}}};
    add_run(measured, "plain", {{10, 1000}}, 5);
    add_run(measured, "plain", {{5, 500}, {infeasible(1), infeasible(1)}}, 7);
    add_run(measured, "better", {{0, 1000}, {5, 0}}, 1);
    add_run(measured, "better", {{0, 0}, {undefined, -1}}, 2);
    return measured;
}

points on_a_line(std::size_t count, std::size_t objectives) {
    points all(count, std::vector<double>(objectives));
    for (std::size_t i = 0; i < count; ++i)
        for (std::size_t k = 0; k < objectives; ++k)
            all[i][k] = static_cast<double>(k % 2 == 0 ? i : count - i);
    return all;
}

/// Whether every coordinate in every path is a number within the widest frame.
bool stays_in_frame(std::string const& page) {
    std::istringstream parts(page);
    for (std::string part; std::getline(parts, part, '"');) {
        if (!part.ends_with(" d=") || !std::getline(parts, part, '"')) continue;
        std::ranges::replace_if(part, [](char c) { return has("MHVhv,", {&c, 1}); }, ' ');
        std::istringstream numbers(part);
        if (!std::all_of(std::istream_iterator<long>(numbers), {},
                         [](long at) { return at >= -8 && at <= 2200; }) ||
            !numbers.eof())
            return false;
    }
    return true;
}

} // namespace

TEST_CASE("fronts are measured on one scale, without their infeasible and failed points") {
    auto const measured = two_methods();
    auto const all = summarise(measured);
    auto const& plain = all.measures.at(0).by_method.at("plain");
    auto const& better = all.measures.at(0).by_method.at("better");
    CHECK(plain.at(0).values().at(0) == Approx(0.1 * 0.1));
    CHECK(plain.at(0).values().at(1) == Approx(0.6 * 0.6));
    CHECK(better.at(0).values().at(0) == Approx(0.5 * 0.1 + 0.6 * 1.1));
    CHECK(better.at(1).values() == std::vector<double>{2, 1});
    CHECK(plain.at(3).name == "best cost");
    CHECK(plain.at(3).values() == std::vector<double>{1000, 500});

    REQUIRE(all.measure_contrasts.size() == 3);
    CHECK(all.measure_contrasts[0].value == 1);
    CHECK(all.measure_contrasts[0].control_value == 0);
    for (std::size_t const tested : {1U, 2U}) { // a higher hypervolume and a lower distance both favour it
        CHECK(all.measure_contrasts[tested].a12 == 0);
        CHECK(all.measure_contrasts[tested].mann_whitney.holm == Approx(1.0 / 3));
    }
}

TEST_CASE("the tests of one measure are a family") {
    auto measured = two_methods();
    measured.rows[0].controls = {"better"};
    CHECK(summarise(measured).measure_contrasts.back().mann_whitney.holm == Approx(2.0 / 3));
}

TEST_CASE("fronts and measures appear in every output") {
    auto const measured = two_methods();
    auto written = reports_of(measured);
    for (auto const& text : {summary_text(measured), written["tables.tex"], written["report.html"]})
        for (auto const* part :
             {"Fronts on a", "best mass", "Measures on a", "a: set coverage", "+100.0", "(1.4)"})
            CHECK(has(text, part));
    CHECK(has(written["report.html"], "cost against mass"));
    CHECK(has(written["report.html"], "parallel coordinates"));

    auto front = parse_csv(written["fronts.csv"]);
    CHECK(front.size() == 5);
    CHECK(front.at(1)["objective_2"] == "500");
    CHECK(front.at(1)["genome"] == "1 2");
    auto figures = parse_csv(written["measures.csv"]);
    std::erase_if(figures, [](auto const& line) { return line.at("measure") != "distance"; });
    CHECK(figures.at(1)["value"] == "7");
    CHECK(figures.at(2)["value"] == "6");
    CHECK(std::stod(figures.at(2)["sd"]) == Approx(std::sqrt(2)));
    CHECK(figures.at(6)["difference"] == "-4.5");
}

TEST_CASE("a method may lack a front or a measure, and one objective makes no front") {
    auto measured = two_methods();
    for (auto& run : measured.runs)
        if (run.method == "plain")
            run = {.method = "plain", .task = "a", .seed = run.seed, .error = infeasible(2)};
    auto const all = summarise(measured);
    CHECK(all.measures.at(0).by_method.at("plain").at(0).values() == std::vector<double>{0, 0});
    CHECK(all.measure_contrasts.size() == 2);
    CHECK(has(summary_text(measured), "infeasible"));
    CHECK(!has(reports_of(measured)["report.html"], "NaN"));

    for (auto& run : measured.runs) run.front = {{1}};
    CHECK(!has(summary_text(measured), "Fronts on"));
    CHECK(has(summary_text(measured), "Measures on"));
}

TEST_CASE("fronts and measures that contradict themselves are refused") {
    auto measured = two_methods();
    SUBCASE("another number of objectives") { measured.runs[0].front = {{1, 2, 3}}; }
    SUBCASE("a measure twice") { measured.runs[0].measures.emplace_back("distance", 0); }
    CHECK_THROWS_AS(summarise(measured), bad_input);
}

TEST_CASE("a hypervolume that would take too long is sampled") {
    results measured{"", "", {{"plain"}}};
    add_run(measured, "plain", on_a_line(501, 7), 0);
    CHECK(summarise(measured).measures.at(0).by_method.at("plain").at(0).name == "sampled hypervolume");
    points const front{{0.2, 0.5, 0.1}, {0.6, 0, 0.3}};
    CHECK(study::detail::sampled_hypervolume(front, 3, 1.1) ==
          Approx(real::hypervolume(front, {1.1, 1.1, 1.1})).epsilon(0.005));
}

TEST_CASE("the page of a front stays small, and keeps the best in each objective") {
    auto large = on_a_line(5000, 3);
    large[1234][2] = -1e6;
    auto const page = front_report("large", {}, {}, large, large);
    CHECK(page.size() < 60'000);
    CHECK(has(page, " of 5000 points)"));
    CHECK(std::ranges::count(study::detail::thinned(large, 10, 3), large[1234]) == 1);
    CHECK(has(front_report("", {}, {}, on_a_line(2, 150), on_a_line(2, 8)), "the first 100 of 150"));
}

TEST_CASE("plots of fronts stay inside their frames, whatever the values") {
    for (double const value :
         {0.0, 1.0, 1 + 1e-15, -3.0, 5e-324, 1e140, -1.7e308, 1.7e308, unbounded, undefined}) {
        CAPTURE(value);
        for (points const& rows :
             {points{{value}}, {{value, 1}}, {{value, 1, 0}, {1, value, 0}, {1, 1, 0}}}) {
            CHECK(stays_in_frame(front_report("", {}, {}, rows, rows)));
            CHECK(stays_in_frame(front_report("", {}, {}, rows, on_a_line(rows.size(), 2))));
        }
    }
    CHECK(has(front_report("", {}, {}, {{0}}, {{infeasible(1), 0}}), "No feasible point"));
    CHECK(has(front_report("", {}, {}, {}, {}), "No feasible point"));
    CHECK_THROWS_AS(front_report("", {}, {}, {{0}}, {}), bad_input);
    CHECK_THROWS_AS(front_report("", {}, {}, {{0}, {0}}, {{0}, {0, 1}}), bad_input);
}

TEST_CASE("the names of objectives, variables and measures stay text") {
    auto const names = made_up::awkward_names();
    auto const rows = on_a_line(4, names.size());
    results measured{"", "", {{names[0]}, {names[1], {names[0]}}}};
    for (auto const& about : measured.rows) {
        add_run(measured, about.method, rows, 0);
        measured.runs.back().objective_names = names;
        for (auto const& name : names) measured.runs.back().measures.emplace_back(name, 1);
    }
    auto written = reports_of(measured);
    for (auto const& page : {written["report.html"], front_report(names[0], names, names, rows, rows)})
        for (auto const* markup : {"<script", "</title></style>", "\x1b"}) CHECK(!has(page, markup));
    CHECK(!has(written["tables.tex"], "\\input"));
    CHECK(!has(summary_text(measured), "\x1b"));
    CHECK(!parse_csv(written["measures.csv"]).empty());
}
