#include <support/scratch_file.hpp>
#include <support/toy_tasks.hpp>

#include <map>
#include <set>
#include <sstream>

using namespace graft;
using linear::bits;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// Any lambda `(genome, evaluation&)` as a problem.
template <class Evaluate>
struct raw_problem {
    std::size_t count;
    Evaluate function;
    std::size_t cases() const { return count; }
    void evaluate(bits const& genome, evaluation& request) const { function(genome, request); }
};

template <class Evaluate>
auto raw_task(std::size_t cases, Evaluate evaluate) {
    return task{"raw", linear::bit_strings{20}, raw_problem<Evaluate>{cases, evaluate}};
}

double ones(bits const& genome) { return static_cast<double>(std::ranges::count(genome, 1)); }

} // namespace

TEST_CASE("xoshiro256++ and its seeding give the published sequence") {
    // SplitMix64 from 1234567, as listed by Rosetta Code; the first output follows from the definition.
    constexpr std::array<std::uint64_t, 4> words{6457827717110365317U, 3203168211198807973U,
                                                 9817491932198370423U, 4593380528125082431U};
    for (std::size_t i = 0; i < words.size(); ++i)
        CHECK(scramble(1234567 + (i + 1) * 0x9e3779b97f4a7c15U) == words[i]);
    CHECK(rng(1234567)() == std::rotl(words[0] + words[3], 23) + words[0]);
}

TEST_CASE("the order on errors is a strict weak order with NaN last") {
    std::array const values{-infinity, -1.0, -0.0, 0.0, 2.0, infinity, not_a_number, -not_a_number};
    std::array const ranks{0, 1, 2, 2, 3, 4, 5, 5};
    for (std::size_t a = 0; a < values.size(); ++a)
        for (std::size_t b = 0; b < values.size(); ++b)
            CHECK(better(values[a], values[b]) == (ranks[a] < ranks[b]));
}

TEST_CASE("neither the best nor a survivor is NaN while there is a number") {
    for (std::size_t place = 0; place < 4; ++place) {
        std::vector<std::vector<double>> rows(4, {not_a_number});
        rows[place] = {infinity};
        scores const mixed(rows);
        scores const failed(std::vector<std::vector<double>>(4, {not_a_number}));
        CHECK(mixed.best() == place);
        auto const kept = [&](auto const& survival) {
            std::vector<std::size_t> keep;
            survival(mixed, failed, keep);
            return keep;
        };
        CHECK(kept(survive::generational{.elites = 1})[0] == place);
        CHECK(kept(survive::plus{})[0] == place);
        CHECK(kept(survive::one_to_one{})[place] == place);
    }
    auto const mostly_failing = raw_task(
        1, [](bits const& g, evaluation& e) { e.errors[0] = g[0] + g[1] > 0 ? not_a_number : ones(g); });
    CHECK(linear::make_ga({}).solve(mostly_failing).solved);
    auto const all_failing =
        linear::make_ga({.generations = 3}).solve(raw_task(1, [](bits const&, evaluation& e) {
            e.errors[0] = not_a_number;
        }));
    CHECK((std::isnan(all_failing.error) && !all_failing.solved && all_failing.best.size() == 20));
}

TEST_CASE("permuting the cases leaves the best unchanged") {
    auto const best = [](bool reversed) {
        auto const error = [=](bits const& g, std::size_t i) {
            return (reversed ? 19 - i : i) * g[reversed ? 19 - i : i];
        };
        return linear::make_ga({.generations = 3})
            .solve(task{"t", linear::bit_strings{20}, by_case{20, error}})
            .best;
    };
    CHECK(best(false) == best(true));
}

TEST_CASE("a noisy evaluator with random delays gives one result on any number of threads") {
    auto const noisy = raw_task(1, [](bits const& g, evaluation& e) {
        if (e.random.chance(0.05))
            std::this_thread::sleep_for(std::chrono::microseconds(e.random.below(200)));
        e.errors[0] = ones(g) + e.random.unit();
    });
    auto const alone = solver({.generations = 10}, linear::bit_sampler{}, survive::generational{},
                              transfer::none{}, serial{})
                           .solve(noisy);
    for (std::size_t const threads : {1U, 2U, 3U, 8U})
        CHECK(linear::make_umda({.generations = 10, .threads = threads}).solve(noisy).error == alone.error);
}

TEST_CASE("an evaluator's exception arrives with its place, and the run is as it was") {
    for (std::size_t const threads : {1U, 3U}) {
        std::vector<bits> poison;
        auto const job = raw_task(1, [&](bits const& g, evaluation& e) {
            if (std::ranges::count(poison, g) > 0) throw std::domain_error("no licence");
            e.errors[0] = ones(g);
        });
        auto ga = linear::make_ga({.threads = threads});
        auto running = ga.start(job);
        running.step();
        auto const before = running.save();
        auto const asked = running.ask();
        poison = {asked[37].genome, asked[80].genome};
        try {
            running.step();
            FAIL("nothing was thrown");
        } catch (evaluation_error const& fault) {
            CHECK(std::string(fault.what()) == "raw, generation 2, slot 37: no licence");
            CHECK_THROWS_AS(std::rethrow_if_nested(fault), std::domain_error);
        }
        CHECK(running.save() == before);
        poison.clear();
        running.step();
        CHECK(running.now().spent.evaluations == 200);
    }
}

TEST_CASE("a solver nested in an evaluator runs inline on its thread") {
    auto const outer = raw_task(1, [](bits const& g, evaluation& e) {
        auto const id = std::this_thread::get_id();
        auto const inner = raw_task(
            1, [id](bits const&, evaluation& f) { f.errors[0] = id == std::this_thread::get_id() ? 1 : -1; });
        e.errors[0] =
            ones(g) * linear::make_ga({.population = 8, .generations = 2, .threads = 4}).solve(inner).error;
    });
    CHECK(linear::make_ga({.population = 8, .generations = 3, .threads = 3}).solve(outer).error > 0);
}

TEST_CASE("under down-sampling, solved means all cases, and credit compares the same cases") {
    auto const job = support::bits_task(1);
    auto ga =
        linear::make_ga({.case_rate = 0.2, .generations = 2000}, transfer::positional_archive<bits>(0.2));
    ga.transfer().pieces.add({linear::bit_strings::print(job.problem.target).substr(0, 10)});
    struct watcher {
        std::size_t seen = 0;
        void on_transfer(outcome const& event) {
            // The piece is right, so on the same cases a child is nowhere worse than its parent.
            CHECK(std::ranges::equal(event.child_errors, event.parent_errors, std::less_equal{}));
            CHECK(event.child_errors.size() == 12);
            ++seen;
        }
    } transfers;
    auto const found = ga.solve(job, transfers);
    CHECK(found.solved);
    CHECK(found.best == job.problem.target);
    CHECK(found.spent.transfers == transfers.seen);
}

TEST_CASE("every sample of cases is equally likely") {
    detail::case_sampler sampler(5, 2);
    std::map<std::vector<case_id>, int> counts;
    for (std::uint64_t key = 0; key < 10'000; ++key) {
        sampler.redraw(rng(key));
        ++counts[{sampler.current().begin(), sampler.current().end()}];
    }
    CHECK(counts.size() == 10);
    for (auto const& entry : counts) CHECK(std::abs(entry.second - 1000) < 120);
}

TEST_CASE("observers cope with a zero budget and with a solution in the first generation") {
    auto job = raw_task(1, [](bits const&, evaluation& e) { e.errors[0] = 0; });
    job.name = "=a \"b\"";
    std::ostringstream rows;
    std::ostringstream terminal;
    csv_log log(rows);
    progress_bar bar(terminal);
    CHECK(!linear::make_ga({.evaluations = 0}).solve(job, log, bar, evaluation_timer{}).solved);
    CHECK(linear::make_ga({.generations = 4}).solve(job, log, bar, evaluation_timer{}).solved);
    CHECK(rows.str() == "task,generations,evaluations,executions,work,transfers,error,solved\n\"'=a "
                        "\"\"b\"\"\",1,100,100,0,0,0,true\n");
    CHECK(terminal.str().find("[#####...............] generation 1, error 0") != std::string::npos);
}

TEST_CASE("saved state keeps every kind of member, and odd floats bit for bit") {
    using members = std::tuple<std::vector<double>, std::map<std::string, std::optional<int>>,
                               std::vector<bool>, std::array<char, 2>, std::set<int>>;
    members original{{not_a_number, -not_a_number, infinity, -infinity, -0.0, 0.1, 5e-324},
                     {{"a b\n", -1}, {"", {}}},
                     {true, false},
                     {'x', ' '},
                     {3, -1}};
    detail::state_writer writer(detail::state_format);
    detail::transcribe(writer, linear::bit_strings{}, original);
    auto const saved = writer.sealed();
    members copy;
    detail::state_reader reader(saved, detail::state_format);
    detail::transcribe(reader, linear::bit_strings{}, copy);
    auto const bits_of = [](double x) { return std::bit_cast<std::uint64_t>(x); };
    CHECK(std::ranges::equal(std::get<0>(copy), std::get<0>(original), {}, bits_of, bits_of));
    std::get<0>(copy) = std::get<0>(original) = {};
    CHECK((copy == original));
}

TEST_CASE("a damaged or foreign state is refused") {
    auto const job = support::bits_task();
    auto ga = linear::make_ga({.population = 4});
    auto running = ga.start(job);
    running.step();
    auto const saved = running.save();
    for (std::size_t size = 0; size < saved.size(); size += 7)
        CHECK_THROWS_AS(running.load(saved.substr(0, size)), bad_input);
    CHECK(running.save() == saved);
    auto other_seed = linear::make_ga({.population = 4, .seed = 2});
    CHECK(refusal([&] { other_seed.start(job).load(saved); }) ==
          "saved state: made for another seed, population, number of children, case rate or kind of front");
    auto other_policy = linear::make_umda({.population = 4});
    CHECK(refusal([&] { other_policy.start(job).load(saved); }) ==
          "saved state: made by a solver with other policies");
}

TEST_CASE("impossible settings are refused") {
    for (auto const& given :
         {settings{.population = 0}, settings{.children = 0}, settings{.case_rate = 0},
          settings{.case_rate = not_a_number}, settings{.seconds = -1}, settings{.threads = 0}})
        CHECK_THROWS_AS(linear::make_ga(given), bad_input);
    CHECK(refusal([] {
              linear::make_ga({.evaluations = 50}).solve(support::bits_task());
          }).starts_with("bits 0: the budget is too small: one generation takes 100 evaluations"));
}

TEST_CASE("a refused state leaves the run and its archive as they were") {
    auto const job = support::bits_task();
    auto source = linear::make_ga({.population = 4}, transfer::naive<bits>());
    source.solve(job);
    auto target = linear::make_ga({.population = 4}, transfer::positional_archive<bits>());
    target.transfer().pieces.add({"101"});
    auto running = target.start(job);
    auto const before = running.save();
    CHECK_THROWS_AS(running.load(source.start(job).save()), bad_input);
    CHECK(running.save() == before);
}

TEST_CASE("a run that a stop rule has ended stays ended when it is loaded") {
    auto const job = support::bits_task();
    auto const state_at_end = [&](std::string const& from) {
        auto ga = linear::make_ga({});
        auto running = ga.start(job, stop::at_error(10));
        if (!from.empty()) running.load(from);
        while (!running.done()) running.step();
        return running.save();
    };
    CHECK(state_at_end(state_at_end("")) == state_at_end(""));
}

TEST_CASE("an error of zero is no solution where errors go below it") {
    auto const error = [](bits const& g) { return g[0] * g[1] * g[2] * g[3] == 1 ? 0 : -1 - ones(g); };
    auto ga = linear::make_ga({.population = 4, .generations = 400});
    CHECK(ga.solve(raw_task(1, [&](bits const& g, evaluation& e) { e.errors[0] = error(g); })).error == -20);

    task const outside{"outside", linear::bit_strings{20}, scored_outside{}};
    auto running = ga.start(outside);
    for (auto const& request : running.ask()) request.errors[0] = 0;
    running.tell();
    CHECK(!running.done());
}

TEST_CASE("a problem's own test for a solution always sees all cases") {
    struct lenient : support::hidden_bits {
        static bool solved(std::span<double const> errors) {
            CHECK(errors.size() == 60);
            return std::ranges::count(errors, 1.0) <= 5;
        }
    };
    auto const job = support::bits_task();
    CHECK(linear::make_ga({.population = 400, .case_rate = 0.25})
              .solve(task{"t", job.space, lenient{job.problem}})
              .solved);
}

TEST_CASE("a lambda can be the selector") {
    select::by const best([](scores const& errors, rng&) { return errors.best(); });
    CHECK(solver({}, vary::breed{best, linear::flip_bits{}}, survive::plus{})
              .solve(support::bits_task())
              .solved);
}
