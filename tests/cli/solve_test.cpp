#include "program.hpp"

#include <support/data.hpp>

namespace {

/// On a circle, out of order. The shortest route follows the circle.
std::string circle_of(int count) {
    auto text = "DIMENSION: " + std::to_string(count) + "\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n";
    for (int i = 0; i < count; ++i) {
        auto const angle = 2 * std::acos(-1) * (7 * i % count) / count;
        text += std::to_string(i + 1) + ' ' + std::to_string(1e3 * std::cos(angle)) + ' ' +
                std::to_string(1e3 * std::sin(angle)) + '\n';
    }
    return text;
}

} // namespace

TEST_CASE("solve writes a solution that it scores the same, by every method") {
    scratch_file const instance(circle_of(12), "circle.tsp");
    scratch_file const tour("", "circle.tour");
    for (std::string const method :
         {"eax", "single-point", "perturbative-ga", "constructive-ga", "gp", "ants"}) {
        auto const flags = "solve --json --generations 3 --method " + method + quote(instance.path) +
                           "--solution" + quote(tour.path);
        auto const task = graft_with(flags + "--threads 1").tasks()[0];
        CHECK(task["cost"] == 12 * 518);
        CHECK(task == graft_with(flags + "--threads 2").tasks()[0]);
        CHECK(graft_with("solve --json --score" + quote(tour.path) + quote(instance.path))
                  .tasks()[0]["solution"] == task["solution"]);
    }
    check_refused("solve --solution" + quote(instance.path) + quote(instance.path), "would be overwritten");
    check_refused("solve --method ants --accept late" + quote(instance.path), "--accept: only for");
}

TEST_CASE("solve applies a saved rule, keeps an archive, and says when a timetable is infeasible") {
    scratch_file const items("7 10 6 6 5 4 4 3 2", "items.bpp");
    scratch_file const rule("", "best.rule");
    scratch_folder const folder("archives");
    auto const flags = "solve --json --online --generations 2 --archive" + quote(folder.path / "rules.txt") +
                       quote(items.path);
    auto const trained = graft_with(flags + "--save-rule" + quote(rule.path)).tasks()[0];
    CHECK(trained["transfers"] == 0);
    CHECK(graft_with(flags).tasks()[0]["transfers"] > 0);
    CHECK(graft_with("solve --json --online --rule" + quote(rule.path) + quote(items.path))
              .tasks()[0]["solution"] == trained["solution"]);

    scratch_file const students("1 2 3\n", "three.stu");
    CHECK(graft_with("solve --periods 2 --evaluations 999" + quote(students.path))
              .out.find("three: INFEASIBLE, with 1 violations") != std::string::npos);
    CHECK(
        graft_with("solve --json --periods 3 --evaluations 999" + quote(students.path)).tasks()[0]["cost"] ==
        40);
}

TEST_CASE("the studies of solve run, and eax reaches published optima" * doctest::test_suite("data")) {
    for (auto const* const part : {"tsplib", "qaplib", "binpacking", "mssp", "timetabling"})
        if (support::skip_without(part)) return;
    for (std::string const name :
         {"binpacking-transfer", "online-packing", "ant-transfer", "timetabling-transfer", "tsp-transfer"}) {
        scratch_folder const folder("study");
        CHECK(graft_with("study --quick --runs 1 " + name + " --data" + quote(support::data_path("")) +
                         "--out" + quote(folder.path))
                  .status == 0);
        CHECK(read_text(folder.path / "runs.csv").find("sources") == std::string::npos);
    }
    auto const tasks =
        graft_with("solve --json --transfer none" + quote(support::data_path("tsplib/lin318.tsp")) +
                   quote(support::data_path("tsplib/ftv70.atsp")))
            .tasks();
    CHECK(tasks[0]["cost"] == 42029);
    CHECK(tasks[1]["cost"] == 1950);
}
