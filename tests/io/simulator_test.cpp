#include <graft/io/simulator.hpp>
#include <graft/real/differential_evolution.hpp>

#include <support/scratch_file.hpp>

namespace {

namespace fs = std::filesystem;
namespace io = graft::io;
using point = std::vector<double>;

/// An empty current folder, with the attempts' folders and the tests' own records beside it.
struct bench {
    scratch_folder root{"simulator"};
    fs::path const before = fs::current_path();
    fs::path const work = root.path / "work";
    fs::path const journal = root.path / "journal.csv";
    io::simulator_options options{.retries = 0, .folder = work};

    bench() {
        create_directory(root.path / "start");
        current_path(root.path / "start");
    }
    bench(bench const&) = delete;
    bench& operator=(bench const&) = delete;
    ~bench() { current_path(before); }

    io::simulator shell(std::string const& line) const { return {io::command(line), options}; }

    /// The lines that commands have written to `../record`, which exists from then on.
    std::vector<std::string> recorded() const {
        std::ofstream(root.path / "record", std::ios::app).close();
        std::ifstream file(root.path / "record");
        std::vector<std::string> lines;
        for (std::string line; std::getline(file, line);) lines.push_back(line);
        return lines;
    }

    bool await_records(std::size_t count) const {
        return eventually([&] { return recorded().size() >= count; });
    }

    /// Whether any of the processes whose ids are recorded is running.
    bool any_alive() const {
        return std::ranges::any_of(recorded(), [](std::string const& id) {
            std::string status;
            std::getline(std::ifstream("/proc/" + id + "/stat"), status);
            return !status.empty() && status.find(") Z") == std::string::npos;
        });
    }

    static bool eventually(std::function<bool()> const& holds) {
        for (int i = 0; i < 5000 && !holds(); ++i) std::this_thread::sleep_for(std::chrono::milliseconds(2));
        return holds();
    }
};

/// Leaves a child, and one in a session of its own, and records their ids and its own.
std::string const spawn_family = R"(R="$GRAFT_START/../record"; echo $$ >>"$R"; sleep 60 & echo $! >>"$R";
    setsid sh -c 'echo $$ >>"$0"; : >ready; exec sleep 60' "$R" & until [ -e ready ]; do sleep 0.01; done; )";

point errors_at(io::simulator const& problem, point const& x) {
    auto const cases = graft::first_cases(problem.cases());
    point errors(cases.size());
    graft::evaluation request{cases, errors, graft::rng(1)};
    problem.evaluate(x, request);
    return errors;
}

std::string failure_at(io::simulator const& problem, point const& x) {
    return std::isnan(errors_at(problem, x)[0]) ? problem.failures().at(0).message : "no failure";
}

point search(io::simulator const& problem, std::size_t threads) {
    graft::task const task{"outside", graft::real::box(2, -1, 1), problem};
    return graft::real::make_de({.population = 6, .generations = 3, .threads = threads}).solve(task).best;
}

std::size_t entries_in(fs::path const& folder) {
    return static_cast<std::size_t>(std::distance(fs::directory_iterator(folder), {}));
}

/// Runs `action` in another process, and kills that with SIGKILL once `is_time` returns.
void kill_during(std::function<void()> const& action, std::function<bool()> const& is_time) {
    auto const victim = ::fork();
    REQUIRE(victim >= 0);
    if (victim == 0) {
        try {
            action();
        } catch (...) { // NOLINT(bugprone-empty-catch): the status tells
        }
        ::_exit(1);
    }
    CHECK(is_time());
    ::kill(victim, SIGKILL);
    int status = 0;
    ::waitpid(victim, &status, 0);
    CHECK(WIFSIGNALED(status));
}

} // namespace

TEST_CASE_FIXTURE(bench, "a command's last line is its answer") {
    options.objectives = 2;
    for (auto const* line :
         {"cat", "cat /dev/stdin", "echo Solver 2.1; echo warning >&2; cat; echo", "printf '0.1,1e5'",
          R"(printf ' +1.0D-01\t100000\r\n')", "echo '[0.1, 100000.0]'", "grep -x '0.1 100000'"}) {
        CAPTURE(line);
        CHECK(errors_at(shell(line), {0.1, 1e5}) == point{0.1, 1e5});
    }
    CHECK(entries_in(work) == 0);
}

TEST_CASE_FIXTURE(bench, "a crash or garbage costs one candidate, and the message names the cause") {
    options.objectives = 2;
    options.most_output = 100'000;
    for (auto const& [line, cause] : std::initializer_list<std::pair<char const*, char const*>>{
             {"echo 1 2; echo no licence >&2; exit 3", "ended with exit status 3: no licence"},
             {"echo diverged; kill -TERM $$", "signal 15 (Terminated): diverged"},
             {"./absent", "exit status 127"},
             {"true", "printed nothing"},
             {"echo 1 2; echo done", "did not end with a line of numbers: 1 2 | done"},
             {R"(printf '\377\001')", "numbers: ??"},
             {"echo 1,5 2,5", "did not end with a line of numbers"},
             {"echo 1; echo 2", "several lines of numbers"},
             {"echo 1 2 3", "gave 3 numbers in place of 2"},
             {"echo 1 nan", "gave nan as output 2"},
             {"echo inf 1", "gave inf as output 1"},
             {"yes", "printed more than 100000 bytes"},
             {"yes >&2", "printed more than 100000 bytes"}}) {
        auto const message = failure_at(shell(line), {1});
        CAPTURE(message);
        CHECK(message.find(cause) != std::string::npos);
        CHECK(message.find('\n') == std::string::npos);
    }
}

TEST_CASE_FIXTURE(bench, "a workplace runs programs without a shell") {
    io::workplace const place(options);
    CHECK(place.run({"echo", "$HOME; `id`"}) == "$HOME; `id`\n");
    CHECK(place.run({"printenv", "HOME"}, {}, {"HOME=/nowhere"}) == "/nowhere\n");
    CHECK(fs::equivalent(place.run({"sh", "-c", "printf %s \"$(pwd -P)\""}), place.folder()));
    CHECK_THROWS_WITH_AS(place.run({"graft-absent"}), "graft-absent cannot start: No such file or directory",
                         io::simulation_failure);

    std::string const plenty(1'000'000, 'x');
    CHECK((place.run({"cat"}, plenty) == plenty));
    CHECK(place.run({"sh", "-c", "exec <&-; echo unread"}, plenty) == "unread\n");
}

TEST_CASE_FIXTURE(bench, "paths are relative to where the command was made, and its outputs stay private") {
    fs::create_directory("out");
    std::ofstream("out/result") << "stale";
    std::ofstream("result") << "stale";
    std::ofstream("data.txt") << "7\n";
    std::ofstream("$(touch hacked)") << "a name that no shell may see";
    std::ofstream("sim.sh") << "#!/bin/sh\ncat data.txt >result; cat result >out/result; cat out/result\n";
    fs::permissions("sim.sh", fs::perms::owner_all);
    std::ofstream("my sim.sh") << "cat \"$1\"\n";
    std::ofstream("../far data") << "7\n";
    options.objectives = 1;
    for (auto const* line : {"./sim.sh", "sh sim.sh", "sh \"my sim.sh\" data.txt", "../start/sim.sh",
                             "cat '../far data'", R"(cat <../far\ data)"}) {
        CAPTURE(line);
        CHECK(errors_at(shell(line), {1}) == point{7});
    }
    CHECK(graft::read_file("result") + graft::read_file("out/result") == "stalestale");
    CHECK(entries_in(".") == 6);

    for (int i = 0; i < 200; ++i) std::ofstream("clutter" + std::to_string(i)).close();
    CHECK(errors_at(shell("test $(ls | wc -l) -lt 9 && sh my\\ sim.sh data.txt"), {1}) == point{7});
}

TEST_CASE_FIXTURE(bench, "a failed attempt is retried in a fresh folder, and a few last ones are kept") {
    std::vector<io::failed_evaluation> reported;
    options.objectives = 1;
    options.retries = 2;
    options.kept_folders = 1;
    options.on_failure = [&](io::failed_evaluation const& failure) { reported.push_back(failure); };
    int attempts = 0;
    io::simulator const problem(
        [&](std::span<double const>, io::workplace const& place) {
            CHECK(is_empty(place.folder()));
            std::ofstream(place.folder() / "log") << "trouble";
            if (++attempts != 2) throw io::simulation_failure("attempt " + std::to_string(attempts));
            return point{4};
        },
        options);
    CHECK(errors_at(problem, {1}) == point{4});
    for (double const x : {2, 3, 2}) CHECK(std::isnan(errors_at(problem, {x})[0]));
    REQUIRE(reported.size() == 2);
    CHECK(reported[0].message == "attempt 5");
    CHECK(exists(reported[0].folder / "log"));
    CHECK(entries_in(work) == 1);
    auto const [simulated, failed, retried, reused, failed_before] = problem.tally();
    CHECK(std::vector{simulated, failed, retried, reused} == std::vector<std::size_t>{3, 2, 5, 1});
}

TEST_CASE_FIXTURE(bench, "constraints make a candidate infeasible, and extras are only recorded") {
    options.objectives = 1;
    options.constraints = 2;
    options.extras = 1;
    auto const problem = shell("cat");
    CHECK(errors_at(problem, {1, 2, -3, 9}) == point{graft::infeasible(2)});
    CHECK(errors_at(problem, {5, 0, -1, 9}) == point{5});
    CHECK(problem.outputs_at({1, 2, -3, 9}) == point{1, 2, -3, 9});
    CHECK(!problem.outputs_at({0, 0, 0, 0}));
    CHECK(problem.known().at(0).errors == point{5});
}

#ifdef __linux__
TEST_CASE_FIXTURE(bench, "no process outlives its attempt") {
    options.objectives = 1;
    SUBCASE("after a success, with the pipes still held") {
        CHECK(errors_at(shell(spawn_family + "echo 3"), {1}) == point{3});
    }
    SUBCASE("after a timeout") {
        options.timeout = 0.3;
        CHECK(failure_at(shell("trap '' TERM; " + spawn_family + "wait"), {1})
                  .ends_with("timed out after 0.3 s"));
    }
    SUBCASE("after an interrupt, which is no failure") {
        std::atomic<bool> flag = false;
        options.interrupt = &flag;
        auto const problem = shell(spawn_family + "wait");
        std::jthread const user([&] {
            await_records(3);
            flag = true;
        });
        CHECK_THROWS_AS(search(problem, 1), graft::interrupted);
        CHECK(problem.tally().failed == 0);
        CHECK(entries_in(work) == 0);
    }
    SUBCASE("after graft is killed") {
        kill_during([&] { errors_at(shell(spawn_family + "wait"), {1}); },
                    [&] { return await_records(3) && any_alive(); });
        eventually([&] { return !any_alive(); });
    }
    SUBCASE("after its keeper is killed") {
        recorded();
        auto const problem = shell("sleep 60 & echo $! >>../record; sleep 0.1; kill -KILL $PPID; wait");
        CHECK(failure_at(problem, {1}).find("was lost") != std::string::npos);
        CHECK(recorded().size() == 1);
        eventually([&] { return !any_alive(); });
    }
    CHECK(!any_alive());
}
#endif

TEST_CASE_FIXTURE(bench,
                  "a killed run resumes on more threads, and neither loses nor repeats an evaluation") {
    recorded();
    std::string const line =
        R"(read a b; [ -e hang ] && [ $(wc -l <../record) = 9 ] && echo >>../record && sleep 60
        echo $a $b >>../record; case $a in *[12]) exit 1;; esac; echo $a)";
    options.objectives = 1;
    auto const straight = shell(line);
    auto const best = search(straight, 1);
    CHECK(straight.tally().failed > 0);
    auto expected = recorded();
    std::ofstream("../record").close();

    options.journal = journal;
    std::ofstream("hang").close();
    kill_during([&] { search(shell(line), 1); }, [&] { return await_records(10); });
    fs::remove("hang");
    std::ofstream(journal, std::ios::app) << "0.25,0.5,0.12"; // torn
    CHECK(search(shell(line), 3) == best);
    CHECK(search(shell(line), 2) == best);
    auto simulated = recorded();
    std::erase(simulated, "");
    std::ranges::sort(simulated);
    std::ranges::sort(expected);
    CHECK(simulated == expected);
    CHECK(!shell(line).outputs_at({0.25, 0.5}));
}

TEST_CASE_FIXTURE(bench, "a generation that fails whole stops the run, and is tried again after a repair") {
    options.objectives = 1;
    options.journal = journal;
    CHECK(errors_at(shell("echo 1"), {5, 5}) == point{1});
    CHECK_THROWS_WITH_AS(search(shell("echo no deck >&2; false"), 2),
                         "all 6 evaluations of a generation failed: `echo no deck >&2; false` ended with "
                         "exit status 1: no deck",
                         io::simulation_failure);
    auto const mended = shell("echo 1");
    search(mended, 2);
    CHECK(mended.known().size() == 1 + mended.tally().simulated);
    CHECK(graft::read_file(journal).find("failed") == std::string::npos);
}

TEST_CASE_FIXTURE(bench, "discovery takes the commonest count, and threads share a point in flight") {
    recorded();
    options.journal = journal;
    std::string const line = "read a; echo $a >>../record; sleep 0.02; [ $a = 1 ] && echo 1 || echo $a 0";
    std::vector<point> const first{{1}, {2}, {2}, {2}, {3}};
    graft::thread_pool threads(4);
    CHECK_THROWS_AS(shell("false").discover(first, threads), io::simulation_failure);
    {
        auto const problem = shell(line);
        CHECK(refusal([&] { problem.cases(); }) == "objectives: give their number, or discover it first");
        CHECK(problem.discover(first, threads) == 2);
        CHECK(errors_at(problem, {3}) == point{3, 0});
        CHECK(failure_at(problem, {1}) == "the simulator gave 1 number in place of 2");
    }
    CHECK(shell(line).objectives() == 2);
    CHECK(recorded().size() == 3);
    CHECK(graft::read_file(journal) ==
          "# graft journal 1 variables 1 objectives 2 constraints 0 extras 0 identity 0\n"
          "x1,f1,f2,status\n2,2,0,ok\n3,3,0,ok\n"
          "1,,,\"failed: the simulator gave 1 number in place of 2\"\n");
}

TEST_CASE_FIXTURE(bench, "what was finished before a discovery was cut short is kept") {
    options.journal = journal;
    std::vector<point> const first{{1}, {2}};
    io::model const fragile = [](std::span<double const> x, io::workplace const&) {
        if (x[0] == 2) throw graft::interrupted("stop");
        return point{7, 8};
    };
    CHECK_THROWS_AS(io::simulator(fragile, options).discover(first, graft::serial{}), graft::interrupted);
    auto const problem = shell("echo 3 4");
    CHECK(problem.discover(first, graft::serial{}) == 2);
    CHECK(problem.outputs_at({1}) == point{7, 8});
    CHECK(problem.tally().simulated == 1);
}

TEST_CASE_FIXTURE(bench, "a journal refuses a second writer, another simulator and damage") {
    options.objectives = 1;
    options.journal = journal;
    auto const opening = [&] { return refusal([&] { shell("cat"); }); };
    {
        auto const writer = shell("cat");
        errors_at(writer, {1});
        check_message(opening(), journal, ": another run is writing this journal");
    }
    auto const sound = graft::read_file(journal);
    check_message(refusal([&] { errors_at(shell("cat"), {1, 2}); }), journal,
                  ":1: the evaluations so far have 1 variables, not 2");
    options.extras = 1;
    check_message(opening(), journal,
                  ":1: the journal has variables 1 objectives 1 constraints 0 extras 0, but");
    options.extras = 0;
    options.identity = "other";
    check_message(opening(), journal, ":1: the journal belongs to another simulator");
    options.identity = "";
    for (auto const& [text, message] : std::initializer_list<std::pair<std::string, char const*>>{
             {sound + "2,x,ok\n", ":4: \"x\" is not a number"},
             {sound + "2,ok\n", ":4: the row has the wrong number of cells"},
             {"# graft journal 2\n", ":1: the journal has format \"2\""},
             {"my thesis", ":1: is no journal of graft's"}}) {
        std::ofstream(journal) << text;
        check_message(opening(), journal, message);
        CHECK(graft::read_file(journal) == text);
    }
}

TEST_CASE_FIXTURE(bench, "earlier evaluations are imported from tables as users save them") {
    for (auto const* text :
         {"a,b,cost\n1.5,2,30\n-1,0.25,4.5\n", "1.5,2,30\n-1,0.25,4.5",
          "# a b cost\n1.5  2 30\n-1 0.25 4.5\n",
          "\xEF\xBB\xBFRuns, March 2024;;\r\n;;\r\nA;B;Cost\r\n1,5;2;30\r\n;;\r\n-1;0,25;4,5\r\n",
          "F1\tX1\tX2\tNotes\n30\t1.5\t2\tfirst try\n\n4.5\t-1\t0.25\t\nn/a\t0\t0\tcrashed\n",
          ",a,b,cost\n0,1.5,2,30\n1,-1,0.25,4.5\n2,9,9,\n",
          "# graft journal 1 variables 2 objectives 1 constraints 0 extras 0 identity 5\nx1,x2,f1,status\n"
          "1.5,2,30,ok\n0,0,,\"failed: a, b\"\n-1,0.25,4.5,ok\n3,3,1"}) {
        CAPTURE(text);
        scratch_file const file(text);
        fs::remove(journal);
        options.journal = journal;
        auto const best_first = shell("false").import_file(file.path, 2);
        REQUIRE(best_first.size() == 2);
        CHECK(best_first[0].x == point{-1, 0.25});
        CHECK(best_first[0].errors == point{4.5});
        CHECK(errors_at(shell("false"), {1.5, 2}) == point{30});
    }
}

TEST_CASE_FIXTURE(bench, "an import that is unclear is refused with its cause") {
    options.objectives = 1;
    for (auto const& [text, message] : std::initializer_list<std::pair<char const*, char const*>>{
             {"a,b,f\n", ":1: found no row of numbers"},
             {"a,b,f\n1,2,3\n1,two,3\n", ":3: column b: \"two\" is not a number"},
             {"1,two,3\n1,2,3\n", ":1: column 2: \"two\" is not a number"},
             {"a,b,f\n1,2,3\n1,2\n", ":3: line 1 has 3 columns, but this row has 2"},
             {"a;b;f\n1;2;1,234\n", ":2: column f: \"1,234\" may be a fraction or thousands"},
             {"a,b,f\n1,,3\n", ":2: a variable is empty"},
             {"a,b,f\n1,2,\n", ":1: no row has all its outputs"},
             {"1,2,3,4\n", ":1: the rows have 4 columns, but 2 for variables and then 1 for outputs"}}) {
        scratch_file const file(text);
        check_message(refusal([&] { shell("false").import_file(file.path, 2); }), file.path, message);
    }
}
