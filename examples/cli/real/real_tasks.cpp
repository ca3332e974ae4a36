#include "real_tasks.hpp"

#include <graft/core/interrupt.hpp>
#include <graft/io/cec17.hpp>
#include <graft/io/history_matching.hpp>
#include <graft/io/simulated_task.hpp>
#include <graft/problems/multi_objective.hpp>
#include <graft/survive/by_front.hpp>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include <iostream>

using namespace graft;

namespace {

real::point numbers_in(std::string const& flag, std::string const& list) {
    real::point numbers;
    std::vector<std::string> words;
    for (auto const& word : boost::split(words, list, boost::is_any_of(","))) {
        auto const number =
            number_in<double>(boost::trim_left_copy_if(boost::trim_copy(word), boost::is_any_of("+")));
        if (!number || !std::isfinite(*number))
            throw bad_input(flag + ": " + io::excerpt(word) + " is not a number; put commas between numbers");
        numbers.push_back(*number);
    }
    return numbers;
}

/// A single bound stands for all variables.
real::box box_for(cli::optimise_options const& options) {
    auto lower = numbers_in("--lower", options.lower.value_or(""));
    auto upper = numbers_in("--upper", options.upper.value_or(""));
    auto const size = options.variables.value_or(std::max(lower.size(), upper.size()));
    for (auto* const bounds : {&lower, &upper}) {
        if (bounds->size() == 1 && options.variables) bounds->resize(size, double(bounds->front()));
        require(bounds->size() == size,
                "--lower and --upper: need a number for each variable, or one number and --variables");
    }
    std::vector<std::size_t> integers;
    for (auto const number : options.integers ? numbers_in("--integers", *options.integers) : real::point()) {
        require(number >= 1 && number <= static_cast<double>(size) && number == std::floor(number),
                "--integers: must be the numbers of variables, counted from 1");
        integers.push_back(static_cast<std::size_t>(number) - 1);
    }
    return {lower, upper, integers};
}

void report_failure(io::failed_evaluation const& failed) {
    std::cerr << "failed at " << io::printable(real::box::print(failed.x), 200) << ": " << failed.message
              << (failed.folder.empty() ? "" : " (see " + failed.folder.string() + ")") << '\n';
}

io::simulator_options simulation_for(cli::optimise_options const& options, std::size_t task) {
    io::simulator_options how{.timeout = options.timeout,
                              .journal = options.journal_of(task),
                              .interrupt = interrupt_flag(),
                              .on_failure = report_failure};
    how.retries = options.retries.value_or(how.retries);
    return how;
}

std::vector<io::known_evaluation> import_into(io::simulator const& outside,
                                              std::vector<std::string> const& files, real::box const& space) {
    std::vector<io::known_evaluation> all;
    for (auto const& file : files) {
        auto const earlier = outside.import_file(file, space.size());
        auto const inside = cli::best_first_within(space, earlier);
        all.insert(all.end(), inside.begin(), inside.end());
        std::cerr << file << ": " << earlier.size() << " evaluations of " << outside.cases()
                  << " objectives, " << inside.size() << " of them within the bounds\n";
    }
    return cli::best_first_within(space, all);
}

cli::real_task command_task(cli::optimise_options const& options, std::string const& line) {
    auto const space = box_for(options);
    auto how = simulation_for(options, 0);
    how.objectives = options.objectives;
    how.constraints = options.constraints;
    how.variables = space.size();
    how.identity = line;
    io::simulator const outside(io::command(line), how);
    return {{options.name.value_or(line), space, {.objectives = 0}},
            outside,
            {},
            import_into(outside, options.imports, space)};
}

cli::real_task match_task(cli::optimise_options const& options, std::filesystem::path const& file,
                          std::size_t task) {
    auto const match = cli::load_history_match(file);
    auto const outside = match.problem(simulation_for(options, task));
    return {io::task_of(match, outside), outside, match};
}

void add_named(std::vector<cli::real_task>& tasks, std::string const& name,
               cli::optimise_options const& options) {
    auto const word = boost::to_lower_copy(name);
    if (auto const* const function = problems::functions::named(word)) {
        require(options.objectives.value_or(1) == 1, "--objectives: the classic functions have one");
        return tasks.push_back({problems::functions::task_of(*function, options.variables.value_or(10))});
    }
    if (auto job = problems::multi_objective::named(word, options.variables, options.objectives))
        return tasks.push_back({*std::move(job)});
    if (options.variables || options.objectives)
        throw bad_input(
            name + ": --variables and --objectives need a problem like sphere, rastrigin, zdt1 or dtlz2");
    if (word == "reservoir") return tasks.push_back(match_task(options, {}, tasks.size()));
    if (std::error_code ignored; std::filesystem::is_regular_file(name, ignored))
        return tasks.push_back(match_task(options, name, tasks.size()));
    auto const before = tasks.size();
    for (auto const& entry : options.data ? io::read_cec17(*options.data) : std::vector<io::cec17_task>())
        if (boost::iequals(name, entry.pair) || boost::iequals(name, entry.name))
            tasks.push_back({entry.task()});
    if (tasks.size() == before)
        throw bad_input(name + ": no such file, and no problem like sphere, rastrigin, zdt1, dtlz2, "
                               "reservoir, or with --data, CI_HS");
}

} // namespace

std::vector<io::known_evaluation> cli::best_first_within(real::box const& space,
                                                         std::vector<io::known_evaluation> all) {
    std::erase_if(all, [&](io::known_evaluation const& one) {
        auto repaired = one.x;
        space.repair(repaired);
        return repaired != one.x;
    });
    std::vector<real::point> errors(all.size());
    std::ranges::transform(all, errors.begin(), &io::known_evaluation::errors);
    std::vector<io::known_evaluation> best(all.size());
    std::ranges::transform(survive::crowded_order(scores(errors), all.size()), best.begin(),
                           [&](std::size_t row) { return all[row]; });
    return best;
}

void cli::apply_goal(optimise_options const& options, real::any_problem& problem) {
    if (options.target) problem.target = options.target;
    if (!options.weights) return;
    problem.weights = numbers_in("--weights", *options.weights);
    if (problem.weights.size() != problem.objectives || std::ranges::min(problem.weights) < 0)
        throw bad_input("--weights: needs " + number_text(problem.objectives) + " numbers, none negative");
}

io::history_match cli::load_history_match(std::filesystem::path const& file) {
    if (file.empty()) return io::builtin_history_match();
    return boost::iequals(file.extension().string(), ".DATA") ? io::spe1_history_match(file)
                                                              : io::read_history_match(file);
}

std::vector<cli::real_task> cli::load_real_tasks(optimise_options const& options) {
    if (options.command) return {command_task(options, *options.command)};
    std::vector<real_task> tasks;
    for (auto const& name : options.names) add_named(tasks, name, options);
    require(std::ranges::any_of(tasks, [](real_task const& task) { return task.outside.has_value(); }) ||
                (!options.timeout && !options.retries && options.journal.empty()),
            "--timeout, --retries and --journal: only for a command or a history match");
    return tasks;
}
