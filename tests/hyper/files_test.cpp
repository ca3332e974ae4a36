#include <support/data.hpp>
#include <support/scratch_file.hpp>

#include <graft/hyper.hpp>
#include <graft/io/instances.hpp>

using namespace graft;

namespace {

io::instance_file read(std::string const& text, io::instance_options const& how) {
    return io::read_instances(scratch_file(text, "instance.txt").path, how).at(0);
}

tour::cities cities_in(std::string const& text) { return *read(text, {"tsp"}).job.as<problems::tsp>()->map; }

std::string const week =
    "Name: w\nCourses: 2\nRooms: 1\nDays: 2\nPeriods_per_day: 2\nCurricula: 1\nConstraints: 1\n"
    "COURSES:\nMath Ann 2 2 9\nArt Bob 1 1 30\nROOMS:\n36 20\nCURRICULA:\nAll 2 Math art\n"
    "UNAVAILABILITY_CONSTRAINTS:\nArt 0 0\nEND.\n";

} // namespace

TEST_CASE("every layout of TSPLIB gives the same matrix") {
    for (auto const& [layout, numbers] : {std::pair("FULL_MATRIX", "9 1 2 3 1 9 4 5 2 4 9 6 3 5 6 9"),
                                          {"UPPER_ROW", "1 2 3 4 5 6"},
                                          {"LOWER_COL", "1 2 3 4 5 6"},
                                          {"LOWER_ROW", "1 2 4 3 5 6"},
                                          {"UPPER_COL", "1 2 4 3 5 6"},
                                          {"UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"},
                                          {"LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"},
                                          {"LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"},
                                          {"upper_diag_col", "0 1 0 2 4 0 3 5 6 0"}}) {
        auto const map =
            cities_in(std::string("DIMENSION:4\nEDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT: ") + layout +
                      "\nEDGE_WEIGHT_SECTION\n" + numbers);
        CHECK(map.symmetric());
        CHECK(std::array{map(0, 1), map(0, 2), map(0, 3), map(1, 2), map(1, 3), map(2, 3), map(1, 1)} ==
              std::array<std::int64_t, 7>{1, 2, 3, 4, 5, 6, 0});
    }
}

TEST_CASE("the metrics that no published instance uses") {
    for (auto const& [metric, distance] : {std::pair("MAN_2D", 356),
                                           {"MAX_2D", 352},
                                           {"EUC_3D", 533},
                                           {"MAN_3D", 756},
                                           {"MAX_3D", 399},
                                           {"XRAY1", 39940},
                                           {"XRAY2", 34730}}) {
        auto const* const places =
            std::string_view(metric).ends_with("2D") ? "1 0 0\n2 352.3 -4" : "1 0 0 0\n2 352.3 -4 399.4";
        CHECK(cities_in(std::string("DIMENSION: 2\nEDGE_WEIGHT_TYPE: ") + metric + "\nNODE_COORD_SECTION\n" +
                        places)(0, 1) == distance);
    }
}

TEST_CASE("a solution of each domain reads back from its file") {
    for (auto const& [domain, text] : std::vector<std::pair<std::string, std::string>>{
             {"tsp", "My stops\r\n\r\ndimension: 3\r\nedge_weight_type: "
                     "euc_2d\r\nnode_coord_section\r\n2;0;3\r\n\r\n1;0;0\r\n3;4;0\r\n"},
             {"qap", "Plant\n2\n0,1\n2,0\n\n0,5\n3,0"},
             {"binpacking", "3\n1.0\n0.3\n0.7 # heavy\n0.1\n"},
             {"scenes", "2001 A Film\n3 2\n1 0 1 5\n0 1 1 2\n1 2 3"},
             {"exam", "0007 12\n12 30\n"},
             {"course", week},
             {"school", "1 0\n0 1\n0 1\n1 0\n"}}) {
        auto const& kind = domain; // a lambda cannot capture a binding
        INFO(kind);
        auto const file = read(text, {domain, domain == "exam" ? std::optional(4) : std::nullopt});
        auto const written = hyper::answer::of(file.job, file.job.start().values);
        auto const values = file.read_solution(scratch_file(file.text_of(written.values)).path);
        CHECK(written.feasible);
        CHECK(hyper::answer::of(file.job, values).cost == written.cost);
        CHECK(file.text_of(values) == file.text_of(written.values));
    }
}

TEST_CASE("only an empty line between students counts as one, and .gz hides no name") {
    auto const cost_with = [](std::string const& text) {
        return read(text, {"exam", 2}).job.score_of({0, 1}).cost;
    };
    CHECK(cost_with("Spring term\n\n1 2\n# year two\n1 # alone\n\n") == 8);
    CHECK(cost_with("1 2\n\n \n1") == 4);
    scratch_folder const folder("toronto");
    write_atomically(folder.path / "UTE-S-92.STU.gz", "1 3\n");
    write_atomically(folder.path / "UTE-S-92.CRS.gz", "1 1\n2 0\n3 1\n");
    auto const job = io::read_instances(folder.path / "UTE-S-92.CRS.gz")[0].job;
    CHECK(job.name == "UTE-S-92");
    CHECK(job.score_of({8, 0, 9}).cost == 16);
}

TEST_CASE("a faulty instance is refused with its line and the cause") {
    for (auto const& [domain, text, message] : std::vector<std::array<std::string, 3>>{
             {"tsp", "DIMENSION: 1\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0,5 3\n",
              ":4: \"3\" is one word too many"},
             {"tsp", "DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 3\nEOF",
              ":5: \"EOF\" is no number"},
             {"tsp", "DIMENSION: 9000000", ":1: DIMENSION must be a whole number from 1 to 50000"},
             {"tsp", "TYPE: CVRP", ":1: the TYPE is \"cvrp\""},
             {"qap", "2\n0 1 1 0\n0 1 1", ":3: the file ends where an entry"},
             {"binpacking", "2\n10\n4\n11",
              ":4: an item's size must be above 0 and at most the capacity, 10"},
             {"binpacking", "2\n10\n4,5\n3", ":4: \"3\" follows the end of the data"},
             {"exam", "Alice 1 2\n2 3\n", ":1: a student's line holds only numbers"},
             {"exam", "1 2\n", ": the file lacks the number of periods"},
             {"course", week.substr(0, week.find("art")) + "Gym", ":14: there is no course \"Gym\""},
             {"school", "1 0\n0 1 1\n", ":2: the row has another length"}}) {
        scratch_file const file(text, "instance.txt");
        check_message(refusal([&, kind = domain] { io::read_instances(file.path, {kind}); }), file.path,
                      message);
    }
}

namespace {

/// The number in a column of a table of published figures, by the first column.
std::map<std::string, double> figures(std::string const& name, int column = 1) {
    std::map<std::string, double> found;
    io::detail::words in(support::data_path(name));
    for (in.next("a header"), in.skip_line(); !in.at_end(); in.skip_line()) {
        auto& figure = found[std::string(in.next("a name"))];
        for (int i = 0; i < column; ++i) figure = in.real("a figure");
    }
    return found;
}

/// Of all the files under a folder that have one of these endings.
std::map<std::string, io::instance_file> instances_in(std::string const& folder, std::string const& domain,
                                                      std::set<std::string> const& endings) {
    std::map<std::string, io::instance_file> all;
    for (auto const& entry : std::filesystem::recursive_directory_iterator(support::data_path(folder)))
        if (entry.is_regular_file() && endings.contains(entry.path().extension()))
            for (auto const& file : io::read_instances(entry, {domain})) all.emplace(file.job.name, file);
    return all;
}

double cost_of(io::instance_file const& file, std::string const& solution) {
    auto const found = hyper::answer::of(file.job, file.read_solution(support::data_path(solution)));
    CHECK(found.feasible);
    return found.cost;
}

} // namespace

TEST_CASE("every published route and assignment has its published cost" * doctest::test_suite("data")) {
    if (support::skip_without("tsplib") || support::skip_without("qaplib")) return;
    auto const routes = instances_in("tsplib", "tsp", {".tsp", ".atsp"});
    int tours = 0;
    for (auto const& [name, optimum] : figures("tsplib/best-known.csv")) {
        CHECK(routes.at(name).job.start().worth.cost >= optimum);
        if (!exists(support::data_path("tsplib/" + name + ".opt.tour"))) continue;
        CHECK(cost_of(routes.at(name), "tsplib/" + name + ".opt.tour") == optimum);
        ++tours;
    }
    CHECK(tours == 22);
    auto const layouts = instances_in("qaplib", "qap", {".dat"});
    for (auto const& [name, best] : figures("qaplib/best-known.csv"))
        CHECK(cost_of(layouts.at(name), "qaplib/" + name + ".sln") ==
              (name == "tai100a" ? 21'052'466 : best));

    auto uneven = layouts.at("els19").job; // a few of its flows dwarf the others
    uneven.target = 17'212'548;
    CHECK(hyper::solver(hyper::single_point{}, {.evaluations = 20'000'000}, hyper::single_point::automatic())
              .solve(uneven)
              .cost == uneven.target);
}

TEST_CASE("every published timetable has its published cost" * doctest::test_suite("data")) {
    if (support::skip_without("timetabling")) return;
    auto const exams = instances_in("timetabling/toronto", "exam", {".stu"});
    for (auto const& [file, cost] : figures("timetabling/toronto/solution-costs.csv", 4))
        CHECK(std::abs(cost_of(exams.at(file.substr(0, 8)), "timetabling/toronto/solutions/" + file) - cost) <
              1e-6);
    auto const terms = instances_in("timetabling/itc2007", "course", {".ctt"});
    CHECK(terms.size() == 19);
    for (auto const& [file, cost] : figures("timetabling/itc2007/solution-costs.csv", 9))
        CHECK(cost_of(terms.at(file.substr(0, file.find('.'))), "timetabling/itc2007/solutions/" + file) ==
              cost);
    auto const schools = instances_in("timetabling/hdtt", "school", {".txt"});
    for (std::string const name : {"hdtt4", "hdtt5", "hdtt8"}) {
        CHECK(cost_of(schools.at(name + "req"), "timetabling/hdtt/" + name + "list.txt") == 0);
        CHECK(schools.at(name + "list").job.fingerprint() == schools.at(name + "req").job.fingerprint());
    }
}

TEST_CASE("published packings and films load, and reach their published figures" *
          doctest::test_suite("data")) {
    if (support::skip_without("binpacking") || support::skip_without("mssp")) return;
    auto const optima = figures("binpacking/best-known.csv");
    auto const packings = instances_in("binpacking", "binpacking", {".BPP", ".txt"});
    CHECK(packings.size() == 198);
    for (auto const& [name, file] : packings) {
        CHECK(file.job.target <= optima.at(name));
        CHECK(file.job.start().worth.cost >= optima.at(name));
    }
    std::array<double, 3> totals{}; // of OR1: the bound, first fit and best fit
    for (auto const& file :
         io::read_packings(support::data_path("binpacking/falkenauer/binpack1.txt"), true)) {
        totals[0] += file.job.target;
        totals[1] += hyper::answer::of(file.job, hyper::apply_rule("(sub 0 order)", file.job)).cost;
        totals[2] += hyper::answer::of(file.job, hyper::apply_rule("load", file.job)).cost;
    }
    CHECK(totals == std::array<double, 3>{981, 1044, 1038});

    auto films = instances_in("mssp/talent", "scenes", {"", ".dat"});
    for (auto const& [name, optimum] : figures("mssp/best-known.csv")) {
        auto& job = films.at(name).job;
        CHECK(job.start().worth.cost >= optimum);
        if (job.steps() > 12) continue;
        job.target = optimum;
        CHECK(hyper::solver(hyper::single_point{}, {}, hyper::single_point::automatic()).solve(job).cost ==
              optimum);
    }
}
