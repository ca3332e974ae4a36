// Checkpoints of sequences, and tasks side by side.

#include <support/scratch_file.hpp>
#include <support/toy_tasks.hpp>

#include <graft/core/log_file.hpp>
#include <graft/core/task_group.hpp>

using namespace graft;

namespace {

struct crash {};

/// A path at which there is no file yet.
struct fresh_file : scratch_file {
    explicit fresh_file(std::string const& name) : scratch_file("", name) { std::filesystem::remove(path); }
};

/// Solves three tasks with a checkpoint and a log, unless it crashes after so many generations. It gives all
/// that a user could see at the end.
template <class Kind>
std::string outcome_of(bool together, fresh_file const& file, int generations = -1,
                       settings given = {.generations = 6}) {
    auto solver = Kind::solver(given, 0.3);
    checkpoint saved(file.path, {.every = 2});
    log_file log(file.path.string() + ".log");
    auto const fail = [&](progress const&) {
        if (--generations == 0) throw crash{};
    };
    std::array const tasks{Kind::task(0), Kind::task(1), Kind::task(2)};
    std::vector<result<typename decltype(Kind::task(0))::genome>> results;
    if (together) {
        auto group = side_by_side<typename decltype(Kind::task(0))::space_type>(solver);
        for (auto const& job : tasks) group.add(job, log, fail);
        results = group.solve(saved);
    } else {
        results.reserve(tasks.size());
        for (auto const& job : tasks) results.push_back(solver.solve(job, saved, log, fail));
    }
    auto const seen =
        detail::sealed([&](auto& stream) { detail::transcribe(stream, tasks[0].space, results); }) +
        solver.save(tasks[0].space) + read_file(file.path) + read_file(file.path.string() + ".log");
    std::filesystem::remove(file.path.string() + ".log");
    return seen;
}

std::string refusal_of(std::filesystem::path const& path, settings const& given,
                       std::vector<std::size_t> const& variants, checkpoint_options const& options = {},
                       std::size_t length = 60) {
    return refusal([&] {
        auto ga = support::ga_kind::solver(given, 0.3);
        checkpoint saved(path, options);
        for (auto const variant : variants) {
            auto job = support::bits_task(variant);
            job.space.length = length;
            ga.solve(job, saved);
        }
    });
}

} // namespace

TEST_CASE_TEMPLATE("after crashes at any generation, a checkpoint gives what an unbroken run gives", Kind,
                   EVERY_SOLVER_KIND) {
    for (bool const together : {false, true}) {
        auto const unbroken = outcome_of<Kind>(together, fresh_file("checkpoint"));
        for (int generations = 1; generations <= 18; generations += 2) {
            fresh_file const file("checkpoint");
            CHECK_THROWS_AS(outcome_of<Kind>(together, file, generations), crash);
            CHECK(outcome_of<Kind>(together, file) == unbroken);
        }
    }
}

TEST_CASE("side by side, the result is the same on any number of threads, also where tasks end apart") {
    auto const outcome_on = [](std::size_t threads, int crash_after) {
        settings const given{.population = 30, .generations = 300, .threads = threads};
        fresh_file const file("checkpoint");
        if (crash_after > 0)
            CHECK_THROWS_AS(outcome_of<support::ga_kind>(true, file, crash_after, given), crash);
        return outcome_of<support::ga_kind>(true, file, -1, given);
    };
    auto const alone = outcome_on(1, 0);
    CHECK(outcome_on(3, 0) == alone);
    std::size_t rows = 0;
    for (auto at = alone.find("\n\"bits "); at != std::string::npos; at = alone.find("\n\"bits ", at + 1))
        ++rows;
    CHECK(outcome_on(2, static_cast<int>(rows)) == alone);
}

TEST_CASE("a checkpoint goes on under a larger budget, as if that had been the budget from the start") {
    fresh_file const file("checkpoint");
    auto const job = support::bits_task(0, 300);
    auto const solve = [&](std::uint64_t generations) {
        checkpoint saved(file.path);
        return support::ga_kind::solver({.generations = generations}, 0.3).solve(job, saved);
    };
    for (std::uint64_t const generations : {2U, 5U})
        CHECK(solve(generations).spent.generations == generations);
    CHECK(solve(9).best == support::ga_kind::solver({.generations = 9}, 0.3).solve(job).best);
}

TEST_CASE("a checkpoint that is damaged or was made for something else is refused, and left as it is") {
    fresh_file const file("checkpoint");
    settings const given{.generations = 3};
    REQUIRE(refusal_of(file.path, given, {0, 1}).empty());
    auto const bytes = read_file(file.path);
    auto const check = [&](std::string const& message, std::string const& expected) {
        check_message(message, file.path, expected);
        CHECK(read_file(file.path) == bytes);
    };
    check(refusal_of(file.path, given, {1, 1}), ": saved state: made for another task");
    check(refusal_of(file.path, given, {0, 2}), ": saved state: made for another task");
    check(refusal_of(file.path, {.generations = 3, .seed = 2}, {0, 1}),
          ": saved state: made for another seed");
    check(refusal_of(file.path, {.generations = 4}, {0, 1}),
          ": saved state: a task has ended under another budget");
    check(refusal_of(file.path, given, {0, 1}, {.label = "x"}),
          ": saved checkpoint: made with other settings");

    check(refusal_of(file.path, given, {0, 1}, {}, 61), ": saved state: made for another task");

    for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 3) {
        scratch_file const cut(bytes.substr(0, size), "cut");
        check_message(refusal_of(cut.path, given, {0}), cut.path, ": saved checkpoint: truncated or damaged");
    }
    scratch_file const later("graft checkpoint 2\n", "later");
    check_message(refusal_of(later.path, given, {0}), later.path,
                  ": saved checkpoint: not of format 'graft checkpoint 1'");
    CHECK(refusal_of(file.path / "below", given, {0}).find("cannot be written") != std::string::npos);
}

TEST_CASE("a log that is not the saved run's is begun afresh, and not cut") {
    fresh_file const file("checkpoint");
    scratch_file const first("", "first");
    scratch_file const other(std::string(500, 'x'), "other");
    for (auto const& [log, generations] : {std::pair(first.path, 2U), {other.path, 3U}}) {
        checkpoint saved(file.path);
        support::ga_kind::solver({.generations = generations}, 0.3)
            .solve(support::bits_task(), saved, log_file(log));
    }
    CHECK(read_file(other.path).starts_with(csv_log::header() + "\"bits 0\",3,"));
}

TEST_CASE("side by side, a mapping has its say, and tasks need names of their own") {
    using namespace transfer;
    auto const only_far_out = [](piece const& from, real::box const&) {
        auto x = real::box::parse(from.text);
        return x[0] > 100 ? std::optional(x) : std::nullopt;
    };
    auto de = real::make_de({.generations = 4}, compose<real::point>(best_solution{}, uniform_choice{},
                                                                     as_donor{}, at_rate(1), only_far_out));
    std::array const tasks{support::sphere_task(0), support::sphere_task(1)};
    auto group = side_by_side<real::box>(de);
    for (auto const& job : tasks) group.add(job);
    CHECK_THROWS_AS(group.add(tasks[0]), bad_input);
    CHECK(group.solve()[0].spent.transfers == 0);
}

TEST_CASE("an interrupt saves the generation that has just ended") {
    fresh_file const file("checkpoint");
    std::atomic<bool> stop = false;
    std::vector<std::uint64_t> generations;
    auto const solve = [&] {
        checkpoint saved(file.path, {.interrupt = &stop});
        support::ga_kind::solver({.generations = 5}, 0.3)
            .solve(support::bits_task(), saved, [&](progress const& now) {
                generations.push_back(now.spent.generations);
                stop = now.spent.generations == 3;
            });
    };
    CHECK_THROWS_AS(solve(), interrupted);
    stop = false;
    solve();
    CHECK(generations == std::vector<std::uint64_t>{1, 2, 3, 4, 5});
}

TEST_CASE("side by side at rate 0, each task runs as it would in a sequence") {
    settings const given{.generations = 8};
    auto const sphere = support::sphere_task();
    task const slope{"slope", real::box(3, 0, 1), minimise{[](real::point const& x) { return x[0] + x[2]; }}};
    auto together = support::de_kind::solver(given, 0);
    auto group = side_by_side<real::box>(together);
    group.add(sphere);
    group.add(slope);
    auto const found = group.solve();
    auto in_turn = support::de_kind::solver(given, 0);
    CHECK(found[0].best == in_turn.solve(sphere).best);
    CHECK(found[1].best == in_turn.solve(slope).best);
    CHECK(std::ranges::equal(together.transfer().pieces, in_turn.transfer().pieces));
    CHECK(together.solve(sphere).best == in_turn.solve(sphere).best);
}

TEST_CASE("side by side, a task breeds from the other's previous generation") {
    struct last_seen {
        std::vector<std::vector<real::point>> generations;
        void on_population(population<real::point> const& now) { generations.push_back(now.genomes); }
    };
    using namespace transfer;
    solver copier({.population = 6, .generations = 4}, real::rand_1_bin{}, survive::generational{},
                  compose<real::point>(last_population{}, uniform_choice{}, as_child{}, at_rate(1)));
    std::array const tasks{support::sphere_task(0), support::sphere_task(1)};
    std::array<last_seen, 2> seen;
    auto group = side_by_side<real::box>(copier);
    group.add(tasks[0], seen[0]);
    group.add(tasks[1], seen[1]);
    group.solve();
    for (std::size_t t = 0; t < 2; ++t)
        for (std::size_t g = 1; g < 4; ++g)
            for (auto const& x : seen.at(t).generations.at(g))
                CHECK(std::ranges::count(seen.at(1 - t).generations.at(g - 1), x) > 0);
}

TEST_CASE("side by side, the learned probability is high between like tasks and low between opposed ones") {
    auto const share_transferred = [](double other_centre) {
        auto const bowl = [](double centre) {
            return task{number_text(centre), real::box(10, -5, 5), minimise{[centre](real::point const& x) {
                            return std::transform_reduce(x.begin(), x.end(), 0.0, std::plus(), [=](double v) {
                                return (v - centre) * (v - centre);
                            });
                        }}};
        };
        std::array const tasks{bowl(3), bowl(other_centre)};
        auto de = real::make_de({.generations = 150}, transfer::multi_population<real::point>());
        auto group = side_by_side<real::box>(de);
        for (auto const& job : tasks) group.add(job);
        auto const spent = group.solve()[0].spent;
        return static_cast<double>(spent.transfers) / static_cast<double>(spent.evaluations);
    };
    CHECK(share_transferred(3.000001) > 1.5 * share_transferred(-3));
}
