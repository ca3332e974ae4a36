#include <support/data.hpp>
#include <support/scratch_file.hpp>

#include <graft/io/history_matching.hpp>

using namespace graft;
using doctest::Approx;
namespace fs = std::filesystem;

namespace {

problems::reservoir uniform_rock(std::size_t columns, std::size_t rows, std::vector<std::size_t> producers) {
    return {columns,
            rows,
            std::vector(columns * rows, 100.0),
            std::vector(columns * rows, 0.2),
            0,
            std::move(producers)};
}

std::string big_endian(std::uint64_t bits, int bytes = 4) {
    std::string text;
    while (bytes-- > 0) text += static_cast<char>(bits >> (8 * bytes));
    return text;
}

/// An array of the binary output, in one block.
std::string output_array(std::string name, std::string const& type, std::size_t count,
                         std::string const& bytes) {
    auto const record = [](std::string const& text) {
        return big_endian(text.size()) + text + big_endian(text.size());
    };
    name.resize(8, ' ');
    return record(name + big_endian(count) + type) + (count == 0 ? "" : record(bytes));
}

std::string numbers(std::string const& name, std::string const& type, std::vector<double> const& values) {
    std::string bytes;
    for (double const x : values) {
        if (type == "INTE") bytes += big_endian(static_cast<std::uint64_t>(x));
        if (type == "REAL") bytes += big_endian(std::bit_cast<std::uint32_t>(static_cast<float>(x)));
        if (type == "DOUB") bytes += big_endian(std::bit_cast<std::uint64_t>(x), 8);
    }
    return output_array(name, type, values.size(), bytes);
}

std::string step(double day, double rate, double pressure) {
    return numbers("PARAMS", "REAL", {day, rate, pressure});
}

std::string snapshot(double day, std::vector<double> const& water) {
    return numbers("DOUBHEAD", "DOUB", {day}) + numbers("SWAT", "REAL", water) +
           numbers("ENDSOL", "MESS", {});
}

/// A case on three cells, of which the second is inactive, and a stand-in for Flow whose output is fixed.
struct small_case {
    scratch_folder folder{"history"};

    small_case() {
        write("flow",
              "#!/bin/sh\n[ \"$1\" = --version ] && echo flow 1.0 && exit\ncp \"${0%/*}\"/output/* .\n");
        permissions(folder.path / "flow", fs::perms::owner_all);
        write("case", "graft history 1\ndeck: model/-deck.data\nseries: wells.csv\nmaps: maps.csv\n"
                      "history until: 21 JAN 2015\nparameter PERM: log 10 1000 truth 100\n"
                      "parameter poro: linear 0.1 0.3 truth 0.2\n");
        write("model/-deck.data",
              "TITLE\nEND\nDIMENS\n 3 2*1 /\nSTART\n 1 'JAN' 2015 /\nFMTOUT\n"
              "PATHS\n 'UP' '..' /\n/\ninclude -- of <NOTHING>\n '$UP/rock/all.inc' /\n"
              "SUMMARY\nWOPR\n/\nBPR\n 3 1 1 /\n/\nSCHEDULE\nWELSPECS\n 'P-1' G 3 1 /\n/\n"
              "TSTEP\n 2*10 /\nDATES\n 31 JAN 2015 /\n/\nEND\n");
        write("rock/all.inc", "PERMX\n 3*<PERM> /\nINCLUDE\n '..\\rock\\poro.inc' /\n");
        write("rock/poro.inc", "PORO\n <PORO> 0 <Poro> /\n");
        write("wells.csv",
              "date,WOPR:P-1,\"BPR:3,1,1\"\n2015-01-06,103,\n2015-01-21,296.0,48.5\n2015-01-31,407,n/a\n");
        write("maps.csv",
              "date,i,j,k,SOIL\n2015-01-11,2,1,1,9\n2015-01-11,3,1,1,0.5\n2015-01-31,1,1,1,0.5\n");
        write("output/CASE.SMSPEC", output_array("KEYWORDS", "CHAR", 3, "TIME    WOPR    BPR     ") +
                                        output_array("WGNAMES", "CHAR", 3, ":+:+:+:+P-1     :+:+:+:+") +
                                        numbers("NUMS", "INTE", {0, 0, 3}));
        write("output/CASE.UNSMRY",
              step(1, 20, 70) + step(10, 200, 60) + step(20, 300, 50) + step(30, 400, 40));
        write("output/CASE.EGRID", numbers("ACTNUM", "INTE", {1, 0, 1}) + numbers("ENDGRID", "INTE", {}));
        write("output/CASE.UNRST", snapshot(10, {0.5, 0.25}) + snapshot(30, {0.625, 0.5}));
    }

    void write(fs::path const& name, std::string const& text) const {
        create_directories((folder.path / name).parent_path());
        std::ofstream(folder.path / name, std::ios::binary) << text;
    }
    void change(fs::path const& name, std::string const& from, std::string const& to) const {
        auto text = read_file(folder.path / name);
        write(name, text.replace(text.find(from), from.size(), to));
    }
    io::history_match read() const {
        return io::read_history_match(folder.path / "case", folder.path / "flow");
    }
    std::vector<double> misfits() const { return read().misfits({2, 0.2}); }
};

std::vector<double> const small_misfits{std::sqrt(12.5), 1.5, 0.25, 7, 0, 0.125};

} // namespace

TEST_CASE("the flood obeys Darcy's law in series") {
    auto rock = uniform_rock(4, 1, {3});
    rock.permeability = {100, 25, 400, 50};
    problems::water_flood const flood(rock);
    double const metres_per_area =
        (0.5 / 100 + 1.0 / 25 + 1.0 / 400 + 0.5 / 50) / 9.869233e-16 / rock.thickness;
    double const pascals = rock.injection_rate / 86400 * rock.oil_viscosity * 1e-3 * metres_per_area;
    CHECK(flood.pressure()[0] - flood.pressure()[3] == Approx(pascals / 1e5));
    rock.porosity[1] = 0;
    CHECK_THROWS_AS(problems::water_flood{rock}, bad_input);
}

TEST_CASE("the flood's front is where Buckley and Leverett put it") {
    auto const rock = uniform_rock(200, 1, {199});
    problems::water_flood flood(rock);
    flood.advance(80 * rock.pore_volume(0) / rock.injection_rate);
    double const at_front = 1 / std::sqrt(1 + (rock.oil_viscosity / rock.water_viscosity));
    auto const flooded =
        std::ranges::count_if(flood.saturation(), [&](double s) { return s > at_front / 2; });
    CHECK(static_cast<double>(flooded) == Approx(80 * (1 + 1 / at_front) / 2).epsilon(0.02));
}

TEST_CASE("the flood keeps its water, and the symmetry of its rock") {
    auto const rock = uniform_rock(6, 6, {5, 30, 35});
    problems::water_flood flood(rock);
    for (int year = 0; year < 3; ++year) flood.advance(365);
    double water = flood.water_produced();
    CHECK(water > 0);
    for (std::size_t cell = 0; cell < 36; ++cell) {
        water += flood.saturation()[cell] * rock.pore_volume(cell);
        CHECK(flood.saturation()[cell] == Approx(flood.saturation()[(cell % 6 * 6) + (cell / 6)]));
        CHECK(std::abs(flood.saturation()[cell] - 0.5) <= 0.5);
    }
    CHECK(water == Approx(3 * 365 * rock.injection_rate).epsilon(1e-10));
}

TEST_CASE("the built-in twin fits its truth to the noise, and each parameter matters") {
    auto const match = io::builtin_history_match();
    auto const noise = io::history::builtin::experiment().noise;
    auto const at_truth = match.misfits(*match.truth);
    REQUIRE(at_truth.size() == 10);
    for (std::size_t i = 0; i < 10; ++i) CHECK(std::abs((at_truth[i] / noise[i % 5]) - 1) < 0.4);
    CHECK(match.values(*match.truth)[0] == Approx(420));

    for (std::size_t i = 0; i < match.parameters.size(); ++i) {
        auto const& p = match.parameters[i];
        auto x = *match.truth;
        x[i] = std::midpoint(p.coordinate(p.lower), p.coordinate(p.upper));
        CHECK(match.misfits(x)[4] > 1.5 * at_truth[4]);
    }

    auto const problem = match.problem();
    std::array<case_id, 1> const cases{4};
    std::array<double, 1> errors{};
    evaluation request{cases, errors, rng(1)};
    problem.evaluate(*match.truth, request);
    CHECK(problem.cases() == 5);
    CHECK(errors[0] == at_truth[4]);
    CHECK(problem.outputs_at(*match.truth) == at_truth);
}

TEST_CASE("dates are read unless they are ambiguous") {
    using io::history::read_date;
    for (auto const* const text :
         {"2015-07-02", "2015/7/2", "2 JLY 2015", "02-jul-2015", "July 2, 2015", "2015-07-02 00:00:00"})
        CHECK(read_date(text) == 16618);
    CHECK(read_date("2015-07-02T12:00Z") == 16618.5);
    CHECK(io::history::date_text(16618.5) == "2015-07-02");
    for (auto const* const text : {"02/07/2015", "2.7.2015", "02-Jul-15"})
        CHECK(refusal([&] { read_date(text); }).find("ambiguous") != std::string::npos);
    for (auto const* const text : {"2015-02-29", "2015-257-01", "42187", "", ":", "2015-07-02 25:00"})
        CHECK_THROWS_AS(read_date(text), bad_input);
}

TEST_CASE_FIXTURE(small_case,
                  "a case compares the output with the observations, the history apart from the forecast") {
    auto const match = read();
    CHECK(match.objectives == std::vector<std::string>{"WOPR:P-1", "BPR:3,1,1", "SOIL"});
    CHECK(match.has_forecast == std::vector{true, false, true});
    CHECK(match.truth == real::point{2, 0.2});

    io::simulator_options const options;
    io::workplace const place(options);
    CHECK(match.model(real::point{std::log10(620.0), 0.25}, place) == small_misfits);
    CHECK(read_file(place.folder() / "1_all.inc") == "PERMX\n 3*620 /\nINCLUDE\n '2_poro.inc' /\n");
    CHECK(read_file(place.folder() / "2_poro.inc") == "PORO\n 0.25 0 0.25 /\n");
    CHECK(read_file(place.folder() / "CASE.DATA").find("FMTOUT") == std::string::npos);

    SUBCASE("with an output file for each step") {
        for (auto const* const name : {"output/CASE.UNSMRY", "output/CASE.UNRST"}) remove(folder.path / name);
        write("output/CASE.S0001", step(1, 20, 70) + step(10, 200, 60));
        write("output/CASE.S0002", step(20, 300, 50) + step(30, 400, 40));
        write("output/CASE.X0001", snapshot(10, {0.5, 0.25}));
        write("output/CASE.X0003", snapshot(30, {0.625, 0.5}));
        CHECK(misfits() == small_misfits);
    }
    SUBCASE("with a well whose name the output cuts") {
        change("model/-deck.data", "P-1", "Producer-1");
        change("wells.csv", "P-1", "Producer-1");
        change("output/CASE.SMSPEC", "P-1     ", "Producer");
        CHECK(misfits() == small_misfits);
    }
    SUBCASE("from a spreadsheet") {
        write("wells.csv", "\xEF\xBB\xBFWell tests\r\n\r\nDays;wopr:p-1;BPR:3, 1, 1\r\n;STB/DAY;PSIA\r\n"
                           "5;103;-999,25\r\n;;\r\n20;296,0;48,5\r\n30;407;\r\n");
        CHECK(read().identity == match.identity);
    }
    SUBCASE("with objectives of several columns") {
        change("case", "series", "objective wells: WOPR:* BPR:3,1,1\nseries");
        CHECK(misfits() == std::vector{std::sqrt(27.25 / 3), 7.0});
    }
    SUBCASE("whatever the forecast period holds") {
        change("wells.csv", "407", "500");
        CHECK(misfits() == std::vector{std::sqrt(12.5), 1.5, 0.25, 100.0, 0.0, 0.125});
    }
}

TEST_CASE_FIXTURE(small_case, "a case's identity changes with its includes, observations and split") {
    std::set identities{read().identity};
    for (auto const& [file, from, to] :
         {std::array{"rock/poro.inc", " 0 ", " 0.1 "}, std::array{"maps.csv", "0.5", "0.6"},
          std::array{"case", "21 JAN", "31 JAN"}}) {
        change(file, from, to);
        CHECK(identities.insert(read().identity).second);
    }
}

TEST_CASE("a mistake in a case is named with its file and line, before any simulation") {
    struct mistake {
        char const *file, *from, *to, *message;
    };
    for (auto const& m : std::initializer_list<mistake>{
             {"case", "log 10", "log 0", "case:6: a log scale needs bounds above 0"},
             {"case", "0.1 0.3", "0,1 0,3", "case:7: \"0,1\" is not a number"},
             {"case", " truth 0.2", "", "case:7: give a truth for all"},
             {"case", "21 JAN", "2 JAN", "case:5: \"WOPR:P-1\" has no history"},
             {"case", "maps.csv", "map.csv", "case:4: there is no file"},
             {"case", "series:", "serie:", "case:3: \"serie\" is unknown"},
             {"case", "series", "objective gas: FGPR\nseries",
              "case:3: no file of observations has a column"},
             {"rock/all.inc", "<PERM>", "5", "case:6: the deck has no placeholder <PERM>"},
             {"rock/poro.inc", "<Poro>", "<NTG>", "poro.inc:2: <NTG> is no parameter"},
             {"rock/all.inc", "poro.inc", "all.inc", "all.inc:3: files include each other"},
             {"model/-deck.data", "2*10", "2*<PERM>", "-deck.data:23: \"2*<PERM>\" is not a number"},
             {"wells.csv", "WOPR", "WWCT", "wells.csv:1: the deck does not output \"WWCT:P-1\""},
             {"wells.csv", "P-1", "P1", "wells.csv:1: \"WOPR:P1\" names no well"},
             {"wells.csv", "\"BPR:3,1,1\"", "BPR:3,1,1", "put a key such as BPR:1,2,3 in quotes"},
             {"wells.csv", "2015-01-06", "06/01/2015", "wells.csv:2: \"06/01/2015\" is ambiguous"},
             {"wells.csv", "2015-01-31", "2015-02-01",
              "wells.csv:4: 2015-02-01 is outside the deck's schedule"},
             {"maps.csv", "01-31", "01-30", "maps.csv:4: a map needs a report step"},
             {"maps.csv", ",3,1,1", ",3,2,1", "maps.csv:3: j is 2, but the grid ends at 1"}}) {
        small_case const files;
        files.change(m.file, m.from, m.to);
        auto const message = refusal([&] { files.read(); });
        CHECK_MESSAGE(message.find(m.message) != std::string::npos, message);
    }
}

TEST_CASE_FIXTURE(small_case, "what only a run can show to be missing stops the search") {
    SUBCASE("a series") { change("wells.csv", "BPR:3", "BPR:1"); }
    SUBCASE("a map") { change("maps.csv", "SOIL", "RS"); }
    SUBCASE("an active cell") { change("maps.csv", ",3,1,1", ",2,1,1"); }
    CHECK(refusal([&] { misfits(); }).find(".csv:1: the ") != std::string::npos);
}

TEST_CASE_FIXTURE(small_case, "damaged output is a failed simulation") {
    auto const match = read();
    for (auto const* const name :
         {"output/CASE.SMSPEC", "output/CASE.UNSMRY", "output/CASE.EGRID", "output/CASE.UNRST"}) {
        auto const whole = read_file(folder.path / name);
        for (auto const& damaged : {std::string(), whole.substr(0, whole.size() / 2),
                                    whole.substr(0, whole.size() - 1), std::string(whole.size(), '\xFF')}) {
            write(name, damaged);
            CHECK_THROWS_AS(match.misfits({2, 0.2}), io::simulation_failure);
        }
        write(name, whole);
    }
    write("output/CASE.UNSMRY", step(1, 20, 70) + step(30, std::nan(""), 40));
    CHECK_THROWS_AS(match.misfits({2, 0.2}), io::simulation_failure);
}

TEST_CASE("Flow fits the SPE1 twin's truth to the noise, from the case's files too" *
          doctest::test_suite("data")) {
    if (support::skip_without("spe1/SPE1_YEARLY.DATA")) return;
    auto const deck = support::data_path("spe1/SPE1_YEARLY.DATA");
    scratch_folder const folder("spe1");
    auto const match = io::spe1_history_match(deck);
    CHECK(io::read_history_match(io::write_spe1_case(deck, folder.path)).identity == match.identity);
    CHECK_THROWS_AS(io::write_spe1_case(deck, folder.path), bad_input);

    constexpr std::array noise{50.0, 0.05, 10.0, 10.0, 0.005};
    auto x = *match.truth;
    auto const at_truth = match.misfits(x);
    x[0] -= 0.3;
    auto const elsewhere = match.misfits(x);
    for (std::size_t i = 0; i < 10; ++i) {
        CHECK(std::abs((at_truth[i] / noise[i % 5]) - 1) < 0.5);
        CHECK(elsewhere[i] > 3 * at_truth[i]);
    }
}
