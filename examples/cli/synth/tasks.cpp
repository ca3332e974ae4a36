#include "tasks.hpp"

#include <graft/io.hpp>
#include <graft/problems/practice.hpp>
#include <graft/push/lexer.hpp>

#include <boost/algorithm/string/predicate.hpp>

using namespace graft;
using push::specification;
using push::type;

namespace {

std::vector<std::string> words_of(std::string const& list, char const* separators = ", ") {
    std::vector<std::string> words;
    for (std::size_t first = 0; (first = list.find_first_not_of(separators, first)) != std::string::npos;
         first += words.back().size())
        words.push_back(list.substr(first, list.find_first_of(separators, first) - first));
    return words;
}

std::vector<type> stacks_in(std::string const& flag, std::string const& list) {
    std::vector<type> stacks;
    for (auto const& name : words_of(list)) {
        auto const stack = cli::full_language()->find_stack(name);
        if (!stack) throw bad_input(flag + ": there is no stack '" + name + "'");
        stacks.push_back(*stack);
    }
    return stacks;
}

std::vector<push::value> constants_in(std::string const& source) {
    std::vector<push::value> constants;
    for (push::detail::lexer tokens(source); !tokens.at_end();) {
        auto constant = tokens.literal();
        if (!constant)
            tokens.refuse(R"(expected literals between spaces, such as 3 2.5 true 'c' "text" [int 1 2])");
        constants.push_back(std::move(*constant));
    }
    return constants;
}

push::random_constant random_constant_in(std::string const& word) {
    if (word == "bool") return push::random_bool();
    if (auto const parts = words_of(word, ":"); parts.size() == 3) {
        auto const [low, high] =
            std::pair(number_in<std::int64_t>(parts[1]), number_in<std::int64_t>(parts[2]));
        if (parts[0] == "int" && low && high) return push::random_int(*low, *high);
        auto const [from, to] = std::pair(number_in<double>(parts[1]), number_in<double>(parts[2]));
        if (parts[0] == "float" && from && to) return push::random_float(*from, *to);
    }
    throw bad_input("'" + word + "' is none of bool, int:LOW:HIGH and float:LOW:HIGH");
}

void override_settings(specification& task, cli::task_options const& options) {
    if (options.answer_from) task.answer_from = stacks_in("--answer-from", *options.answer_from);
    if (options.stacks) task.stacks = stacks_in("--stacks", *options.stacks);
    if (options.instructions) {
        task.instructions = words_of(*options.instructions);
        task.without.clear();
    }
    for (auto const& name : words_of(options.without.value_or(""))) task.without.push_back(name);
    if (options.constants)
        task.constants = at_place("--constants", [&] { return constants_in(*options.constants); });
    if (options.random_constants) {
        task.random_constants.emplace();
        for (auto const& word : words_of(*options.random_constants))
            task.random_constants->push_back(
                at_place("--random-constants", [&] { return random_constant_in(word); }));
    }
    if (options.step_limit) task.step_limit = options.step_limit;
    if (options.length_limit) task.length_limit = options.length_limit;
    if (options.penalty) task.penalty = options.penalty;
    if (options.tolerance) task.tolerance = options.tolerance;
    task.longest_genome = options.longest_genome.value_or(task.longest_genome);
}

problems::synthesis::builtin_task const* find_builtin(std::string const& name) {
    using tasks = std::span<problems::synthesis::builtin_task const>;
    for (auto const list :
         {tasks(problems::synthesis::builtin_tasks), tasks(problems::synthesis::practice_tasks)})
        for (auto const& task : list)
            if (boost::iequals(name, task.name) || boost::iequals(name, task.abbreviation)) return &task;
    return nullptr;
}

void check_exists(std::string const& name) {
    if (std::error_code ignored; std::filesystem::exists(name, ignored)) return;
    std::string known;
    for (auto const& task : problems::synthesis::builtin_tasks) known.append(" ").append(task.name);
    throw bad_input(name + ": no such file, and none of the built-in tasks" + known);
}

io::case_format format_for(cli::task_source const& source) {
    auto const& [name, test, types, escapes] = source;
    io::case_format format;
    if (!types.empty() && types != "auto") format.types = io::parse_signature(types);
    if (!escapes.empty() && escapes != "auto") {
        if (escapes != "yes" && escapes != "no")
            throw bad_input("--escapes: '" + escapes + "' is none of yes|no|auto");
        format.escapes = escapes == "yes";
    }
    return format;
}

std::filesystem::path without_extensions(std::filesystem::path file) {
    if (file.extension() == ".gz") file.replace_extension();
    return file.replace_extension();
}

/// A file's own name, or its whole path if another task's file has the same name.
std::string task_name(std::string const& file, std::vector<cli::task_source> const& all) {
    auto const name = without_extensions(file).filename();
    auto const clashes = [&](cli::task_source const& other) {
        return other.name != file && without_extensions(other.name).filename() == name;
    };
    return std::ranges::any_of(all, clashes) ? file : name.string();
}

specification read_task(std::vector<std::filesystem::path> const& files, io::case_format const& format,
                        std::string& note) {
    auto [types, cases] = io::read_case_files(files, format);
    auto name = files[0].filename();
    if (name.extension() == ".gz") name = name.stem();
    specification task{.train = std::move(cases[0])};
    if (cases.size() > 1) task.test = std::move(cases[1]);
    if (std::ranges::count(types.outputs, type::printed) > 0) task.answer_from = types.outputs;
    bool const has_ints =
        std::ranges::count(types.inputs, type::integer) + std::ranges::count(types.outputs, type::integer) >
        0;
    if (has_ints && !format.types && !name.extension().string().starts_with(".json"))
        note = files[0].string() + ": read as '" + to_string(types) +
               "'; if a column of digits is text, say so with --types";
    return task;
}

} // namespace

bool cli::is_builtin(std::string const& name) { return find_builtin(name) != nullptr; }

std::vector<cli::task_source> cli::sources_of(task_options const& options) {
    auto const& [names, tests] = std::tie(options.names, options.tests);
    auto const files = static_cast<std::size_t>(std::ranges::count(names, nullptr, find_builtin));
    require(tests.empty() || tests.size() == files || tests.size() == names.size(),
            "--test: give it once for each file of cases, or once for each task");

    auto const reads = tests.size() == names.size() ? names.size() : files;
    require(options.types.size() <= 1 || options.types.size() == reads,
            "--types: give it once, or once for each file of cases");
    require(options.escapes.size() <= 1 || options.escapes.size() == reads,
            "--escapes: give it once, or once for each file of cases");

    std::vector<task_source> sources;
    std::size_t next = 0;
    auto const given = [&](auto const& list) {
        return list.empty() ? "" : list[std::min(next, list.size() - 1)];
    };
    for (auto const& name : names) {
        sources.push_back({name});
        if (is_builtin(name) && tests.size() != names.size()) continue;
        sources.back() = {name, given(tests), given(options.types), given(options.escapes)};
        ++next;
    }
    return sources;
}

std::vector<cli::loaded_task> cli::load_tasks(task_options const& options) {
    require(!options.sources.empty(), "name a task: a built-in one, such as median, or a file of cases");
    std::vector<loaded_task> tasks;
    for (auto const& source : options.sources) {
        auto const* const builtin = find_builtin(source.name);
        if (!builtin) check_exists(options.folder / source.name);
        specification read; // of a built-in task, the test cases at most
        std::string note;
        if (!builtin) {
            std::vector<std::filesystem::path> paths{options.folder / source.name};
            if (!source.test.empty()) paths.push_back(options.folder / source.test);
            read = read_task(paths, format_for(source), note);
            read.name = task_name(source.name, options.sources);
        } else if (!source.test.empty()) {
            read.test = io::read_cases(options.folder / source.test, format_for(source));
        }
        auto make = [builtin, options, read = std::move(read)](std::uint64_t seed) {
            auto task = builtin ? builtin->make(seed) : read;
            if (builtin && !read.test.empty()) task.test = read.test;
            override_settings(task, options);
            return task;
        };
        tasks.push_back({std::move(make), note});
    }
    return tasks;
}
