// The graft program's flags. Each subcommand has a file of its own.

#include "flags.hpp"
#include "tasks.hpp"

#include <graft/core/interrupt.hpp>

#include <iostream>
#include <thread>

namespace {

using namespace cli;
using graft::push::machine_kind;

void add_interpreter(CLI::App& app, machine_kind& machine) {
    add_choice<machine_kind>(app, "--interpreter", machine,
                             {{"batched", machine_kind::batched}, {"single", machine_kind::single}},
                             "The machine; both give the same results");
}

constexpr std::uint64_t most = 1'000'000'000'000'000;

void add_threads(CLI::App& app, std::size_t& threads) {
    threads = std::clamp(std::thread::hardware_concurrency(), 1U, 1024U);
    add_number<std::size_t>(app, "--threads", threads, 1, 1024, "Changes no result (one per core)");
}

void add_seed(CLI::App& app, auto& seed, std::string const& help) {
    add_number<std::uint64_t>(app, "--seed", seed, 0, ~std::uint64_t{0}, help);
}

void add_run_flags(CLI::App& app, graft::settings& search) {
    add_seed(app, search.seed, "Fixes the search and the built-in cases (1)");
    add_threads(app, search.threads);
}

void add_executions(CLI::App& app, graft::settings& search) {
    add_number<std::uint64_t>(app, "--executions", search.executions, 1, most,
                              "Budget per task, in programs times cases");
}

void add_checkpoint_every(CLI::App& app, std::optional<std::uint64_t>& every) {
    add_number<std::uint64_t>(app, "--checkpoint-every", every, 1, most,
                              "Generations between saves (every 10 s)");
}

void add_search_flags(CLI::App& app, graft::settings& search, std::string const& population_help) {
    add_number<std::uint64_t>(app, "--generations", search.generations, 1, most, "Budget per task");
    add_number<std::uint64_t>(app, "--evaluations", search.evaluations, 1, most,
                              "Budget per task, in candidates");
    add_number<double>(app, "--seconds", search.seconds, 1e-3, 1e9, "Budget per task, by the clock");
    add_number<std::size_t>(app, "--population", search.population, 1, 1'000'000, population_help);
    app.add_flag_callback(
        "--no-early-stop", [&search] { search.stop_when_solved = false; }, "Go on after solving");
}

void add_task_flags(CLI::App& app, cli::task_options& tasks) {
    app.add_option("tasks", tasks.names,
                   "Built-in tasks, such as median, or files of cases; solved in order");
    add_repeatable(app, "--test", tasks.tests, "Unseen cases; once for each file of cases")
        ->type_name("FILE");
    add_repeatable(app, "--types", tasks.types,
                   "Such as 'int,vector_int->str', or auto; once, or once for each file");
    add_repeatable(app, "--escapes", tasks.escapes, "Whether \\n in a CSV cell is a newline; likewise")
        ->type_name("yes|no|auto");
    add_text(app, "--answer-from", tasks.answer_from, "For each output, its stack or stdout");
    add_text(app, "--stacks", tasks.stacks, "Use the instructions of these stacks, such as float,str");
    add_text(app, "--instructions", tasks.instructions, "Use exactly these instructions");
    add_text(app, "--without", tasks.without, "Never use these instructions");
    add_text(app, "--constants", tasks.constants, "Literals in program text, such as '0 2.5 \"small\"'");
    add_text(app, "--random-constants", tasks.random_constants, "Such as bool,int:-10:10,float:0:1");
    add_number<std::uint32_t>(app, "--step-limit", tasks.step_limit, 1, graft::push::max_steps,
                              "Steps per execution");
    add_number<std::size_t>(app, "--length-limit", tasks.length_limit, 1, graft::push::max_length,
                            "Of strings and vectors");
    add_number<std::size_t>(app, "--longest-genome", tasks.longest_genome, 1, graft::push::max_points,
                            "In genes");
    add_number<double>(app, "--penalty", tasks.penalty, 1e-9, 1e100, "The error of a missing answer");
    add_number<double>(app, "--tolerance", tasks.tolerance, 0, 1e12, "Floats this near are equal");
}

void add_transfer_flags(CLI::App& app, search_options& options, std::string const& policies) {
    add_text(app, "--transfer", options.transfer, policies);
    add_number<double>(app, "--transfer-rate", options.transfer_rate, 0, 1,
                       "The share of children that use the archive");
    app.add_option("--archive", options.archive, "Read if it exists, and added to after each task")
        ->type_name("FILE");
}

/// The flags that `synth` and the methods of a study file share.
void add_method_flags(CLI::App& app, cli::synth_options& options) {
    add_task_flags(app, options.tasks);
    add_executions(app, options.search);
    add_search_flags(app, options.search, "Programs per generation (500)");
    add_number<double>(app, "--case-rate", options.search.case_rate, 1e-6, 1,
                       "The share of the cases that a generation sees");
    add_choice<bool>(app, "--preset", options.thesis, {{"thesis", true}},
                     "The settings of Yifan He's thesis");
    add_transfer_flags(app, options,
                       "auto (the default), genes, adaptive (the preset's), uniform, naive, mfmp or none");
    add_number<std::size_t>(app, "--simplify", options.simplify, 0, 1'000'000,
                            "Attempts to shorten the result (2000)");
}

/// Notes the flags that a saved search must have been made with too. The engine checks cases and budgets.
void note_flags(CLI::App const& app, cli::synth_options& options) {
    options.solver_flags = as_given(
        app, {"--preset", "--population", "--case-rate", "--no-early-stop", "--answer-from", "--stacks",
              "--instructions", "--without", "--constants", "--random-constants", "--step-limit",
              "--length-limit", "--longest-genome", "--penalty", "--tolerance", "--simplify"});
    options.transfer_flags = as_given(app, {"--transfer", "--transfer-rate"});
}

/// The flags of a search from the command line.
void add_command_flags(CLI::App& app, search_options& options) {
    add_run_flags(app, options.search);
    app.add_flag("--read-only-archive", options.read_only_archive, "Never write to the archive")
        ->needs("--archive");
    app.add_option("--checkpoint", options.checkpoint, "Save to it, and resume if it exists")
        ->type_name("FILE");
    add_checkpoint_every(app, options.checkpoint_every);
    app.get_option("--checkpoint-every")->needs("--checkpoint");
    app.add_option("--log", options.log, "Write a CSV row per generation")->type_name("FILE");
    app.add_flag("--json", options.json, "Print one JSON object");
}

void add_simd(CLI::App& app, search_options& options) {
    using graft::kernel::tier;
    add_choice<tier>(app, "--simd", options.simd,
                     {{"portable", tier::portable}, {"avx2", tier::avx2}, {"avx512", tier::avx512}},
                     "Changes no result (the CPU's best)");
}

void add_synth_flags(CLI::App& app, synth_options& options) {
    add_method_flags(app, options);
    add_command_flags(app, options);
    add_simd(app, options);
    app.add_flag("--side-by-side", options.side_by_side, "Solve the tasks at once, each with a population");
    add_interpreter(app, options.machine);
}

void add_circuit_flags(CLI::App& app, circuit_options& options) {
    app.add_option(
           "tasks", options.names,
           "mul3, add4, cmp4, parity8, logic9 and the like, or PLU, PLA, TT or BLIF files; solved in order")
        ->required();
    for (auto const& [flag, files] : {std::pair("--blif", &options.blif),
                                      {"--verilog", &options.verilog},
                                      {"--c", &options.c},
                                      {"--dot", &options.dot}})
        add_repeatable(app, flag, *files, "Export the last task's circuit; or give it once for each task")
            ->type_name("FILE");
    add_number<std::size_t>(app, "--nodes", options.nodes, 1, 16'000,
                            "The most gates (grows with the table)");
    add_number<std::size_t>(app, "--rows", options.rows, 1, 16'000, "Of the grid (1)");
    add_number<std::size_t>(app, "--levels-back", options.levels_back, 1, most,
                            "The columns that a node may read (all)");
    add_text(app, "--gates", options.gates,
             "Such as nand, or and,or,not (and,or,xor,andn, with their inverses if the table needs them)");
    add_text(app, "--mutation", options.mutation,
             "single (the default), point, probabilistic, linear or exponential");
    add_number<double>(app, "--rate", options.rate, 1e-9, 1,
                       "Of mutation; the highest, where it is weighted");
    add_number<double>(app, "--least-rate", options.least_rate, 0, 1, "Of weighted mutation");
    add_number<double>(app, "--steepness", options.steepness, 0, 1000, "Of exponential weighting");
    app.add_flag("--lexicase", options.lexicase, "Pick parents by lexicase over the outputs");
    add_number<std::uint64_t>(
        app, "--shrink", options.search.patience, 0, most,
        "Shrink a correct circuit until so many generations have not (a million children)");
    add_text(app, "--preset", options.preset, "classic, or scott for multitask CGP");
    add_search_flags(app, options.search, "Parents (1; 50 with lexicase)");
    add_number<std::size_t>(app, "--children", options.search.children, 1, 1'000'000,
                            "Per generation (4 for each parent)");
    add_transfer_flags(app, options, "auto (the default), seed, naive or none");
    add_command_flags(app, options);
    add_simd(app, options);
    app.callback([&] {
        options.solver_flags =
            as_given(app, {"--preset", "--rows", "--levels-back", "--gates", "--mutation", "--rate",
                           "--least-rate", "--steepness", "--lexicase", "--no-early-stop"});
        options.transfer_flags = as_given(app, {"--transfer", "--transfer-rate"});
        circuit(options);
    });
}

void add_simulator_flags(CLI::App& app, optimise_options& options) {
    add_text(app, "--command", options.command,
             "A program that reads a line of variables, and prints one of objectives");
    add_text(app, "--lower", options.lower, "Its variables' bounds, such as 0,-1,-1");
    add_text(app, "--upper", options.upper, "Likewise");
    add_text(app, "--integers", options.integers, "Which of them are whole, such as 1,3");
    add_number<std::size_t>(app, "--constraints", options.constraints, 0, 10'000,
                            "Numbers after the objectives that must not be above 0");
    add_text(app, "--name", options.name, "Of its task (the command)");
    add_repeatable(app, "--import", options.imports, "Its earlier evaluations: a journal, or a table")
        ->type_name("FILE");
    for (auto const* const flag : {"--lower", "--upper", "--integers", "--constraints", "--name", "--import"})
        app.get_option(flag)->needs("--command");
    app.get_option("--command")->needs("--lower", "--upper")->excludes("tasks");
    add_number<double>(app, "--timeout", options.timeout, 1e-3, 1e9, "Seconds for one simulation (no limit)");
    add_number<std::size_t>(app, "--retries", options.retries, 0, 100, "After a simulation has failed (1)");
    app.add_option("--journal", options.journal,
                   "Keeps every simulation, so that none is repeated (beside --checkpoint)")
        ->type_name("FILE");
}

void add_algorithm_flags(CLI::App& app, optimise_options& options) {
    using enum real_algorithm;
    using enum graft::real::bounds_repair;
    using graft::front_of;
    using graft::real::partner;
    add_choice<real_algorithm>(
        app, "--algorithm", options.algorithm,
        {{"lexde", lexde},
         {"de", de},
         {"jade", jade},
         {"shade", shade},
         {"cmaes", cmaes},
         {"nsga2", nsga2},
         {"rvea", rvea},
         {"mfea", mfea}},
        "By default cmaes for one objective, lexde for a history match, and else nsga2");
    add_choice<bool>(app, "--preset", options.thesis, {{"thesis", true}},
                     "Lex-DE at population 20, as in Yifan He's thesis");
    add_choice<graft::real::bounds_repair>(
        app, "--bounds", options.bounds,
        {{"clamp", clamp}, {"midpoint", midpoint}, {"reflect", reflect}, {"wrap", wrap}, {"redraw", redraw}},
        "How a variable is brought back inside");
    add_number<double>(app, "--step", options.weight, 1e-9, 2, "F of de and lexde (0.5)");
    add_number<double>(app, "--crossover", options.crossover, 0, 1, "CR of de (0.9) and lexde (0.5)");
    add_choice<partner>(app, "--partner", options.partner,
                        {{"second", partner::second_pick}, {"base", partner::base}}, "Of lexde's crossover");
    add_choice<front_of>(app, "--front", options.search.front,
                         {{"all", front_of::all_evaluated}, {"last", front_of::survivors}},
                         "Of all that was evaluated, or of the last population");
}

void add_optimise_flags(CLI::App& app, optimise_options& options) {
    app.add_option("tasks", options.names,
                   "sphere, rastrigin, zdt1, dtlz2, reservoir and the like, or files of history matches; "
                   "solved in order");
    add_number<std::size_t>(app, "--variables", options.variables, 1, 100'000,
                            "Of a built-in problem, or of a command");
    add_number<std::size_t>(app, "--objectives", options.objectives, 1, 10'000,
                            "Of DTLZ (3), or of a command (counted)");
    add_text(app, "--data", options.data, "The folder of the CEC17 suite, for tasks such as CI_HS");
    add_simulator_flags(app, options);
    add_algorithm_flags(app, options);
    add_text(app, "--weights", options.weights,
             "Of the objectives, in the sum that de, jade, shade, cmaes and mfea minimise (all 1)");
    add_number<double>(app, "--target", options.target, -1e150, 1e150, "Stop when no objective is above it");
    add_search_flags(app, options.search, "Members (100; 20 for cmaes and for simulators)");
    add_transfer_flags(app, options, "auto (the default), naive, adaptive, mfmp, distributions or none");
    app.add_flag("--side-by-side", options.side_by_side, "Solve the tasks at once, each with a population");
    add_repeatable(app, "--csv", options.csv, "Write the last task's front; or give it once for each task")
        ->type_name("FILE");
    add_repeatable(app, "--report", options.report, "Likewise, a page with plots")->type_name("FILE");
    add_command_flags(app, options);
    app.callback([&] {
        graft::require(options.command || !options.names.empty(),
                       "name a problem, such as rastrigin, or give --command");
        options.solver_flags = as_given(app, {"--algorithm", "--preset", "--bounds", "--step", "--crossover",
                                              "--partner", "--weights", "--target", "--no-early-stop"});
        options.transfer_flags = as_given(app, {"--transfer", "--transfer-rate"});
        optimise(options);
    });
}

void add_study_flags(CLI::App& app, cli::study_options& options) {
    app.add_option("study", options.name, std::string("A study file, or one of ") + cli::builtin_studies)
        ->required();
    add_number<std::uint64_t>(app, "--runs", options.runs, 1, 1'000'000, "Seeds for each method and task");
    add_seed(app, options.first_seed, "The first of the seeds");
    add_text(app, "--out", options.out, "The folder of the results; a study that is there goes on");
    add_text(app, "--data", options.data,
             "For history-matching, SPE1's deck or a case; for cec17, its folder");
    app.add_flag("--quick", options.quick, "Two runs on a small budget, to see that it works");
    add_threads(app, options.threads);
    add_checkpoint_every(app, options.checkpoint_every);
}

int fail(std::string message, int status) {
    std::ranges::replace(message, '\n', ' ');
    std::cerr << "graft: " << message << '\n';
    return status;
}

} // namespace

cli::synth_options cli::parse_method(std::string const& own, std::string const& shared) {
    synth_options options;
    CLI::App app;
    app.set_help_flag();
    app.option_defaults()->take_last();
    add_method_flags(app, options);
    using graft::study::pooling;
    add_choice<pooling>(app, "--pool", options.pool,
                        {{"none", pooling::none}, {"training", pooling::training}, {"test", pooling::test}},
                        "");
    app.add_option("--rival", options.rivals)->allow_extra_args(false)->take_all();
    auto const tasks_in = [&](std::string const& flags) {
        try {
            app.parse(flags);
        } catch (CLI::ParseError const& fault) {
            throw graft::bad_input(fault.what());
        }
        return std::exchange(options.tasks, {});
    };
    auto common = tasks_in(shared);
    auto special = tasks_in(own);
    if (special.names.empty()) special.names = common.names;
    if (common.names.empty()) common.names = special.names;
    options.tasks = tasks_in(shared + own);
    options.tasks.sources = sources_of(special);
    for (auto const& inherited : sources_of(common))
        for (auto& source : options.tasks.sources)
            for (auto const flag : {&task_source::test, &task_source::types, &task_source::escapes})
                if (source.name == inherited.name && (source.*flag).empty()) source.*flag = inherited.*flag;
    note_flags(app, options);
    return options;
}

int main(int argc, char** argv) {
    CLI::App app("Evolutionary algorithms that reuse what they learned on other tasks", "graft");
    app.set_version_flag("--version", GRAFT_VERSION);
    app.require_subcommand(0, 1);

    cli::synth_options synth;
    auto& synth_command = *app.add_subcommand("synth", "Evolve programs from cases");
    add_synth_flags(synth_command, synth);
    synth_command.callback([&] {
        note_flags(synth_command, synth);
        synth.tasks.sources = cli::sources_of(synth.tasks);
        cli::synth(synth);
    });

    cli::circuit_options circuits;
    add_circuit_flags(*app.add_subcommand("circuit", "Evolve logic circuits from truth tables"), circuits);

    cli::optimise_options reals;
    add_optimise_flags(*app.add_subcommand("optimise", "Minimise functions and simulators of real numbers")
                            ->alias("optimize"),
                       reals);

    cli::study_options study;
    add_study_flags(*app.add_subcommand("study", "Compare methods over many runs")->callback([&] {
        cli::run_study(study);
    }),
                    study);

    cli::archive_options archives;
    auto& archive_command =
        *app.add_subcommand("archive", "Print archives merged, without duplicates")->callback([&] {
            cli::merge_archives(archives);
        });
    archive_command.add_option("files", archives.files, "Archives, oldest first")->required();
    add_number<std::size_t>(archive_command, "--capacity", archives.capacity, 0, most,
                            "Keep so many pieces: the newest, and the most useful");

    cli::push_options push;
    auto& push_command =
        *app.add_subcommand("push", "Run Push programs")->callback([&] { cli::run_push(push); });
    push_command.add_option("file", push.file, "JSON Lines of program, inputs and step_limit")->required();
    push_command.add_flag("--trace", push.trace, "Show the stacks after each step, on stderr");
    push_command.add_flag_callback("--json", [] {}, "The output is always JSON Lines");
    add_interpreter(push_command, push.machine);

    graft::settings demo{.executions = 5'000'000};
    auto& demo_command =
        *app.add_subcommand("demo", "Solve related tasks with and without transfer")->callback([&] {
            cli::demo(demo);
        });
    add_run_flags(demo_command, demo);
    add_executions(demo_command, demo);

    try {
        app.parse(argc, argv);
        if (app.get_subcommands().empty())
            return fail(
                "name a subcommand: synth, circuit, optimise, study, archive, push or demo (see --help)", 2);
    } catch (CLI::Success const& request) {
        return app.exit(request);
    } catch (CLI::ParseError const& fault) {
        return fail(fault.what(), 2);
    } catch (graft::bad_input const& fault) {
        return fail(fault.what(), 2);
    } catch (graft::interrupted const& stop) {
        return fail(stop.what(), 130);
    } catch (std::exception const& fault) {
        return fail(fault.what(), 1);
    }
    return std::cout.flush() ? 0 : fail("the output could not be written", 1);
}
