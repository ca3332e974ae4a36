#include <graft/study/report.hpp>
#include <graft/study/statistics.hpp>

#include <doctest/doctest.h>
#include <study/made_up_results.hpp>
#include <study/written_reports.hpp>

#include <iterator>
#include <locale>
#include <sstream>

using namespace graft;
using namespace graft::study;
using namespace written_reports;

namespace {

bool has_control_character(std::string const& text) {
    return std::ranges::any_of(from_utf8(text), [](char32_t c) {
        return (c < U' ' && c != U'\n') || (c >= 0x7f && c < 0xa0) || c == 0x202e;
    });
}

/// Adds a run for each cost, with seeds from 1. A run that costs 1000 or more fails, with an error of 5.
void add_runs(results& measured, std::string const& method, std::string const& task, std::uint64_t stage,
              std::vector<std::uint64_t> const& costs) {
    std::uint64_t seed = 0;
    for (auto const cost : costs) {
        record run{.method = method, .task = task, .stage = stage, .seed = ++seed, .solved = cost < 1000};
        run.error = run.solved ? 0 : 5;
        run.spent.executions = cost;
        run.spent.evaluations = cost / 10;
        run.curve = {{10, 20}, {cost, run.error}};
        measured.runs.push_back(run);
    }
}

/// Small enough to work out on paper.
results two_methods() {
    results measured{"Small", "", {{"plain"}, {"transfer", {"plain"}}}};
    add_runs(measured, "plain", "a", 0, {800, 1000, 1000, 1000});
    add_runs(measured, "plain", "b", 1, {500, 700, 1000, 1000});
    add_runs(measured, "transfer", "b", 0, {100, 200, 300, 1000});
    add_runs(measured, "transfer", "a", 1, {100, 200, 300, 400});
    measured.rows[0].published = {{"a", 90}, {"b", 50}};
    measured.rows[0].published_runs = 100;
    return measured;
}

results awkward_study() {
    auto const names = made_up::awkward_names();
    auto measured = made_up::study({names, names, 2});
    measured.name = measured.description = names[0] + names[4];
    measured.rows[1].controls.push_back(names[0] + names[1] + names[4]);
    for (auto& run : measured.runs) {
        run.best = run.task;
        run.front = {{1, 2}};
        run.front_genomes = {run.task};
        for (auto& piece : run.pieces) piece.text = piece.source;
    }
    return measured;
}

} // namespace

TEST_CASE("a summary has the figures of each method on each task") {
    auto measured = two_methods();
    measured.runs[8].test_failures = 1;
    measured.runs[9].refinement_executions = 40;
    measured.runs[9].source_cost = 600;
    auto const all = summarise(measured);
    CHECK(all.tasks == std::vector<task_column>{{"a"}, {"b"}});

    auto const& on_b = all.methods[1].tasks[1];
    CHECK(on_b.solved == 3);
    CHECK(on_b.counts == proportion{2, 4});
    CHECK(on_b.cost_per_success.value == 1640 / 2);
    CHECK(on_b.source_cost == 150);
    CHECK(on_b.koza_effort == 7 * 30);
    CHECK(all.methods[1].total.counts == proportion{6, 8});
    CHECK(all.methods[1].total.cost_per_success.value == 2640 / 6);

    auto const& plain = all.methods[0];
    CHECK(plain.tasks[1].median_error == 2.5);
    CHECK(plain.sdd == 0); // as far from the best on one task as on the other
    CHECK(plain.tasks[0].published_p == fisher_exact({1, 4}, {90, 100}));
    CHECK(plain.total.published == proportion{140, 200});
    CHECK(!all.ranks);
}

TEST_CASE("a method is compared with its control by task, whatever their orders") {
    auto const measured = two_methods();
    auto const all = summarise(measured);
    REQUIRE(all.comparisons.size() == 1);
    auto const& [on_a, on_b] = std::tie(all.comparisons[0].tasks.at(0), all.comparisons[0].tasks.at(1));
    CHECK(on_a.fisher.raw == doctest::Approx(10.0 / 70));
    CHECK(on_a.fisher.holm == doctest::Approx(20.0 / 70));
    CHECK(on_a.cost_ratio.value == doctest::Approx(250.0 / 3800));
    CHECK(on_a.costs.a12 == 0);
    CHECK(on_a.costs.wilcoxon.raw == 2.0 / 16);
    CHECK(on_b.costs.a12 == 3.0 / 16);
    CHECK(on_b.costs.wilcoxon.raw == 2.0 / 8); // both failed on the last seed

    auto const& overall = all.comparisons[0].overall;
    CHECK(overall.fisher.raw == fisher_exact({7, 8}, {3, 8}));
    CHECK(overall.fisher.holm == overall.fisher.raw);
    CHECK(overall.cost_ratio.value == doctest::Approx((2600.0 / 7) / (7000.0 / 3)));
    CHECK(overall.costs.a12 == a12({1, 2, 3, 4, 1, 2, 3, 7}, {5, 7, 7, 7, 4, 5, 7, 7}));
    CHECK(overall.costs.wilcoxon.raw == 2.0 / 16); // four seeds, not eight runs
}

TEST_CASE("a cheap failure ranks behind a costly success, and only shared seeds are paired") {
    results measured{"", "", {{"plain"}, {"transfer", {"plain"}}}};
    add_runs(measured, "plain", "a", 0, {900, 900, 900});
    add_runs(measured, "transfer", "a", 0, {20, 20, 20, 20, 20});
    for (auto& run : measured.runs) run.solved = run.method == "plain";
    auto const tests = summarise(measured).comparisons.at(0).overall.costs;
    CHECK(tests.a12 == 1);
    CHECK(tests.wilcoxon.raw == 2.0 / 8);

    for (auto& run : measured.runs) run.seed += run.solved ? 100 : 0;
    CHECK(std::isnan(summarise(measured).comparisons.at(0).overall.costs.wilcoxon.raw));
}

TEST_CASE("a task that comes twice has two columns") {
    auto measured = two_methods();
    add_runs(measured, "plain", "a", 2, {100, 100});
    auto const all = summarise(measured);
    CHECK(all.tasks == std::vector<task_column>{{"a"}, {"b"}, {"a", 2}});
    CHECK(all.methods[0].on({"a"})->counts == proportion{1, 4});
    CHECK(all.methods[0].on({"a", 2})->counts == proportion{2, 2});
    CHECK(!all.methods[0].on({"a", 2})->published);
    CHECK(!all.methods[0].total.published);
    CHECK(all.comparisons[0].overall.control_counts == proportion{3, 8});
    CHECK(has(summary_text(measured), "a #2"));
}

TEST_CASE("Friedman's test ranks the methods on the tasks that all of them ran") {
    auto measured = two_methods();
    measured.rows.insert(measured.rows.end(), {{"hopeless"}, {"not run"}});
    for (auto const* task : {"a", "b", "c"})
        add_runs(measured, "hopeless", task, measured.runs.size(), {1000});
    auto const ranks = summarise(measured).ranks.value();
    CHECK(ranks.tasks.size() == 2);
    CHECK(ranks.success_rate.mean_ranks == std::vector<double>{2, 1, 3});
    CHECK(ranks.cost_per_success.p == doctest::Approx(std::exp(-2)));
    CHECK(ranks.median_error.mean_ranks == std::vector{2.25, 1.0, 2.75});
    CHECK(parse_csv(reports_of(measured)["ranks.csv"]).at(1)["mean_rank"] == "1");
}

TEST_CASE("results that contradict themselves are refused before anything is written") {
    auto measured = two_methods();
    SUBCASE("a run twice") { measured.runs.push_back(measured.runs[0]); }
    SUBCASE("a row twice") { measured.rows.push_back({"plain"}); }
    SUBCASE("a run without a row") { measured.runs[0].method = "other"; }
    SUBCASE("too many published successes") { measured.rows[0].published_runs = 10; }
    report_folder const folder;
    CHECK_THROWS_AS(write_reports(measured, folder.path), bad_input);
    CHECK(!exists(folder.root));
}

TEST_CASE("a folder that cannot be made is refused") {
    report_folder const folder;
    write_reports({}, folder.path);
    CHECK_THROWS_AS(write_reports({}, folder.path / "runs.csv" / "inside"), bad_input);
}

TEST_CASE("the terminal's tables") {
    auto const text = summary_text(two_methods());
    CHECK(text.starts_with(R"(Small

Successes
  method            a       b    total
  plain           1/4     2/4      3/8
    published  90/100  50/100  140/200
    Fisher p    0.006   1.000    0.111
  transfer        4/4     3/4      7/8

transfer against plain: successes and cost
)"));
    CHECK(has(text, "  all tasks        7/8      3/8    0.119 (0.119)  "));
}

TEST_CASE("the CSV files keep their columns") {
    auto written = reports_of(two_methods());
    files const headers{
        {"runs.csv",
         "method,task,stage,seed,solved,test_failures,success,error,found_at,generations,evaluations,"
         "executions,work,transfers,"},
        {"timing.csv", "method,task,stage,seed,cpu_seconds\n"},
        {"summary.csv", "method,scope,task,occurrence,stage,pooled,runs,solved,successes,success_rate,"},
        {"comparisons.csv", "method,control,scope,task,occurrence,pooled,runs,successes,control_runs,"},
        {"ranks.csv", "measure,method,mean_rank,friedman_statistic,friedman_p\n"},
        {"curves.csv", "method,task,occurrence,cost,lower_quartile_error,median_error,"},
        {"sources.csv", "method,task,occurrence,source,children,leaders\n"},
        {"fronts.csv", "method,task,stage,seed,genome\n"},
        {"measures.csv", "method,task,occurrence,measure,scope,seed,value,sd,runs,control,"}};
    for (auto const& [name, header] : headers) {
        CHECK(written[name].starts_with("format," + header));
        for (auto const& line : parse_csv(written[name])) CHECK(line.at("format") == "1");
    }
    CHECK(written.size() == headers.size() + 2);
    CHECK(parse_csv(written["runs.csv"]).size() == 16);

    auto figures = parse_csv(written["summary.csv"]);
    CHECK(figures.at(0)["cost_per_success"] == "3800");
    CHECK(figures.at(0)["cost_per_success_high"] == "Inf");
    CHECK(figures.at(2)["scope"] == "all");
    CHECK(figures.at(2)["koza_effort"].empty());
    CHECK(figures.at(3)["stage"] == "1");
    CHECK(parse_csv(written["comparisons.csv"]).at(1)["cost_a12"] == "0.1875");
}

TEST_CASE("curves run from the first generation to the final figures") {
    auto points = parse_csv(reports_of(two_methods())["curves.csv"]);
    std::erase_if(points,
                  [](auto const& point) { return point.at("method") != "plain" || point.at("task") != "b"; });
    REQUIRE(points.size() > 30);
    CHECK(points.front()["cost"] == "10");
    CHECK(points.back()["cost"] == "1000");
    CHECK(points.back()["upper_quartile_error"] == "5");
    for (auto& point : points) {
        auto const executions = std::stoi(point["cost"]);
        CHECK(point["success_share"] == (executions < 500 ? "0" : executions < 700 ? "0.25" : "0.5"));
        CHECK(point["median_error"] == (executions < 700 ? "20" : executions < 1000 ? "10" : "2.5"));
    }
}

TEST_CASE("fragments are pooled by text and by source, and the rest are lumped") {
    auto measured = two_methods();
    for (auto& run : measured.runs) {
        if (run.method != "transfer" || run.task != "a") continue;
        run.children_by_period = {100, 400};
        run.pieces = {{"shared", "b", {10, 40}}};
        for (int i = 0; i < 50; ++i) {
            auto const name = "own " + number_text(run.seed) + '.' + number_text(i);
            run.pieces.push_back({name, "b", {1}});
            run.sources[name] = {1, 0};
        }
        run.sources["b"] = {100, 3};
    }
    auto written = reports_of(measured);
    auto const& page = written["report.html"];
    CHECK(has(page, "<code>shared</code></span><small>10%</small>"));
    CHECK(has(page, "195 others</span><small>9.8%</small>"));
    CHECK(has(page, "<code>b</code></span><small>20%</small>"));
    CHECK(has(page, R"(<th>b</th><td class="h5">3.00 <small>20%</small>)"));
    CHECK(has(page, "<th>189 others</th>"));
    CHECK(parse_csv(written["sources.csv"]).size() == 201);
}

TEST_CASE("only timing.csv depends on the clock, and nothing on the locale") {
    struct commas : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        std::string do_grouping() const override { return "\1"; }
    };
    auto measured = made_up::study();
    auto first = reports_of(measured);
    auto const first_text = summary_text(measured);
    for (auto& run : measured.runs) run.cpu_seconds = 1.5;
    auto const usual = std::locale::global(std::locale(std::locale::classic(), new commas));
    auto second = reports_of(measured);
    auto const second_text = summary_text(measured);
    std::locale::global(usual);

    CHECK(parse_csv(second["timing.csv"]).at(0)["cpu_seconds"] == "1.5");
    first["timing.csv"] = second["timing.csv"];
    CHECK((first == second));
    CHECK(first_text == second_text);
}

TEST_CASE("pooled rows and missing controls are pointed out everywhere") {
    auto measured = two_methods();
    CHECK(!has(summary_text(measured), "overstate"));
    measured.rows[0].pooled = true;
    measured.rows[1].controls.emplace_back("absent");
    auto written = reports_of(measured);
    for (auto const& text : {summary_text(measured), written["tables.tex"], written["report.html"]}) {
        CHECK(has(text, "plain (pooled)"));
        CHECK(has(text, "overstate the evidence"));
        CHECK(has(text, "transfer is not compared with absent"));
    }
    CHECK(parse_csv(written["comparisons.csv"]).at(0)["pooled"] == "true");
}

TEST_CASE("tasks that are never solved are compared by their errors") {
    auto measured = made_up::study({.solvable = false});
    for (auto& run : measured.runs) // the scales of the tasks must not hide that one method always wins
        run.error = std::pow(1000.0, run.stage) * (run.method == "plain" ? 2 : 1);
    CHECK(summarise(measured).comparisons.at(0).overall.errors.a12 == 0);
    auto written = reports_of(measured);
    for (auto const& text : {summary_text(measured), written["tables.tex"], written["report.html"]}) {
        CHECK(has(text, "archive against plain: final errors"));
        CHECK(has(text, "Median final error"));
        CHECK(has(text, "Mean final error (sd)"));
        CHECK(!has(text, "Successes"));
    }
    CHECK(parse_csv(written["summary.csv"]).at(1)["mean_error"] == "2000");
    CHECK(parse_csv(written["summary.csv"]).at(1)["error_sd"] == "0");
}

TEST_CASE("charts stay inside their frames, whatever the errors") {
    for (double const error : {0.0, -3.0, 5e-324, 1.7e308, -1.7e308, unbounded, -unbounded, -undefined})
        for (std::uint64_t const executions : {0UL, 1UL, 1UL << 63U}) {
            CAPTURE(error);
            auto measured = made_up::study({.tasks = {"a"}, .seeds = 1});
            measured.runs.resize(executions == 1 ? 1 : 3);
            auto& run = measured.runs[0];
            run.error = error;
            run.spent.executions = executions;
            run.curve = {{executions, error}};
            auto written = reports_of(measured);
            CHECK(!has(written["runs.csv"], "nan"));
            std::istringstream page(written["report.html"]);
            for (std::string part; std::getline(page, part, '"');)
                if ((part.ends_with(" points=") || part.ends_with(" y=")) && std::getline(page, part, '"')) {
                    std::ranges::replace(part, ',', ' ');
                    std::istringstream coordinates(part);
                    CHECK(std::all_of(std::istream_iterator<long>(coordinates), {},
                                      [](long at) { return at >= 0 && at <= 1040; }));
                }
        }
}

TEST_CASE("a study without runs has reports that say so") {
    results const measured{"Empty", "", {{"plain"}}};
    auto written = reports_of(measured);
    CHECK(parse_csv(written["runs.csv"]).empty());
    CHECK(has(written["report.html"], "There are no runs."));
    CHECK(summary_text(measured) == "Empty\nThere are no runs.\n");
}

TEST_CASE("the page does not grow with the number of runs") {
    auto const size_with = [](std::uint64_t seeds) {
        return reports_of(made_up::study({{"plain", "archive"}, {"a"}, seeds, 200}))["report.html"].size();
    };
    CHECK(size_with(400) < size_with(20) + 1000);
}

TEST_CASE("names and programs stay text") {
    auto const measured = awkward_study();
    auto written = reports_of(measured);

    for (auto const& [name, text] : written)
        if (name.ends_with(".csv")) CHECK(!parse_csv(text).empty());
    auto runs = parse_csv(written["runs.csv"]);
    REQUIRE(runs.size() == measured.runs.size());
    for (std::size_t i = 0; i < runs.size(); ++i) {
        auto const& task = measured.runs[i].task;
        CHECK(runs[i]["task"] == (task.starts_with('=') ? '\'' + task : task));
        CHECK(runs[i]["best"] == runs[i]["task"]);
    }

    auto const& page = written["report.html"];
    CHECK(has(page, "<code>&lt;/title&gt;&lt;/style&gt;&lt;/svg&gt;&lt;script&gt;alert(&#39;x&#39;)"));
    CHECK(has(page, "&amp;amp;&quot;"));
    for (auto const* markup : {"<script", "</title></style>", "src=", "url(", "http:", "https:"})
        CHECK(!has(page, markup));

    auto const& tables = written["tables.tex"];
    CHECK(has(tables, R"({[}1em] \textbackslash{}input\{x\} \$a\_b\textasciicircum{}c\$ \& 5\% \#1 )"
                      R"(\textasciitilde{} \} \{ &)"));
    CHECK(has(tables, R"({*}a\textbar{}b -{}- ,{}, ?\textasciigrave{})"));
    CHECK(has(tables, "café {[}U+00FE] {[}U+4E2D] {[}U+1F331]"));
    for (auto const* markup : {"\\input", "\n[", "\n*", "^", "<", "\nlines"}) CHECK(!has(tables, markup));

    auto const text = summary_text(measured);
    CHECK(has(text, R"(\x1B[31mred\x07\x7F\x00\u009B\u202E \xFF\xC3)"));
    CHECK(has(text, R"("two"\nlines\x0D\n\nmore\ttab)"));
    for (auto const& output : {page, tables, text}) CHECK(!has_control_character(output));
}

TEST_CASE("numbers are rounded without misleading") {
    namespace text = study::detail;
    CHECK(text::count_text(999.4) == "999");
    CHECK(text::count_text(999'600) == "1M");
    CHECK(text::count_text(12'345) == "12.3k");
    CHECK(text::percent_text(4999.0 / 5000) == ">99.9%");
    CHECK(text::percent_text(1.0 / 5000) == "0.02%");
    CHECK(text::percent_text(1) == "100%");
    CHECK(text::p_text(0.00042) == "4e-04");
    CHECK(text::p_text(0) == "<1e-99");
    CHECK(text::terminal_width("e\u0301\u4e2d") == 3);
}
