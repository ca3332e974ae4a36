#include <support/data.hpp>
#include <support/scratch_file.hpp>

#include <graft/io/cec17.hpp>

using namespace graft;

namespace {

double value_at(io::cec17_task const& entry, real::point const& x) {
    real::point errors(1);
    entry.task().problem.function(x, errors);
    return errors[0];
}

} // namespace

TEST_CASE(
    "the CEC17 functions have NumPy's values at the probe, and their optima stay in the box when moved" *
    doctest::test_suite("data")) {
    if (support::skip_without("cec17-mtso")) return;
    auto const suite = io::read_cec17(support::data_path("cec17-mtso"));
    auto const moved = io::off_centre(suite);
    REQUIRE(suite.size() == 18);
    std::ifstream table(support::data_path("cec17-mtso/tasks.csv"));
    std::string line;
    std::getline(table, line);
    for (std::size_t k = 0; k < suite.size() && std::getline(table, line); ++k) {
        auto const& space = suite[k].space;
        INFO(line);
        real::point probe(space.size());
        for (std::size_t i = 0; i < probe.size(); ++i)
            probe[i] = space.lower()[i] +
                       space.width(i) * static_cast<double>(i + 1) / static_cast<double>(probe.size() + 1);
        CHECK(value_at(suite[k], probe) ==
              doctest::Approx(std::stod(line.substr(line.rfind(',') + 1))).epsilon(1e-9));
        CHECK(suite[k].published.size() == 10);

        auto optimum = moved[k].where.shift;
        optimum.resize(space.size());
        for (auto& v : optimum) v += moved[k].function.optimum;
        CHECK(space.encloses(optimum));
        CHECK(value_at(moved[k], optimum) <= moved[k].task().problem.target);
    }
}

TEST_CASE("a suite's table may be saved in another locale, and a fault names its line") {
    scratch_folder const folder("cec17");
    auto const read_with = [&](std::string const& rows) {
        std::ofstream(folder.path / "tasks.csv")
            << "My suite\r\nProblem;Task;Function;Dim;Lower;Upper;Shift_file;Rotation_file\r\n"
            << rows;
        return io::read_cec17(folder.path);
    };
    std::ofstream(folder.path / "shift.csv") << "1\n2\n";
    std::ofstream(folder.path / "turn.csv") << "0 2\n1 0\n";
    auto const suite = read_with("a;1;Sphere;2;-2,5;2,5;shift.csv;turn.csv\r\n");
    CHECK(suite.at(0).space.signature() == "2*-2.5:2.5");
    CHECK(value_at(suite[0], {1, 1}) == 4);
    check_message(refusal([&] { read_with("a;1;sphere;3;-1;1;shift.csv;\n"); }), folder.path / "tasks.csv",
                  ":3: shift");
    check_message(refusal([&] { read_with("a;1;cube;3;-1;1;;\n"); }), folder.path / "tasks.csv",
                  ":3: the function");
}
