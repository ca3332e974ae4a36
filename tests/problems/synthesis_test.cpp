#include <support/data.hpp>
#include <support/language.hpp>

#include <graft/io.hpp>
#include <graft/problems/synthesis.hpp>
#include <graft/push/inspect.hpp>
#include <graft/push/synthesis_task.hpp>

using namespace graft;
namespace psb = problems::synthesis;

namespace {

std::string sizes(std::string const& subject, int small, int large) {
    return subject + " " + std::to_string(large) + " int_gte exec_if \"large\" print_str close " + subject +
           " " + std::to_string(small) + " int_lt exec_if \"small\" print_str";
}

std::string median_of(std::string const& a, std::string const& b, std::string const& c) {
    return a + " " + b + " int_min " + a + " " + b + " int_max " + c + " int_min int_max ";
}

/// Genomes written from the tasks' descriptions; those of SL and C1 are the thesis's own.
std::map<std::string_view, std::string> const solutions = [] {
    auto const median = median_of("input_0", "input_1", "input_2");
    auto const length = [](char input) { return std::string("input_") + input + " str_length "; };
    auto const element = [](char index) { return std::string("input_0 ") + index + " vector_int_nth"; };
    return std::map<std::string_view, std::string>{
        {"MD", median + "print_int"},
        {"CSL", length('0') + length('1') + "int_lt " + length('1') + length('2') + "int_lt bool_and"},
        {"SL", sizes("input_0", 1000, 2000)},
        {"CO", "0 input_0 vector_int_iterate 2 int_mod int_add"},
        {"MSL", median_of(length('0'), length('1'), length('2')) + "print_int"},
        {"SLM", sizes(median + "input_3 int_sub", 0, 1)},
        {"SLS", sizes(length('0'), 100, 200)},
        {"C1", sizes(length('0'), 1000, 2000)},
        {"C2", median_of(element('0'), element('1'), element('2')) + "2 int_mod 0 int_eq"}};
}();

std::ptrdiff_t failures(push::specification const& task, std::string_view abbreviation) {
    auto const job = push::make_task(support::full_language(), task);
    auto const genes = job.space.parse(solutions.at(abbreviation));
    auto const wrong = [](double error) { return error != 0; };
    return std::ranges::count_if(job.problem.errors(genes), wrong) +
           std::ranges::count_if(job.test->errors(genes), wrong);
}

std::uint64_t digest(push::specification const& task) {
    std::uint64_t sum = 0;
    for (auto const& cases : {std::span(task.train), std::span(task.test).first(100)})
        for (auto const& next : cases)
            for (auto const& input : next.inputs)
                for (char const c : push::to_text(input)) sum = subkey(sum, static_cast<unsigned char>(c));
    return sum;
}

} // namespace

TEST_CASE("each task has the thesis's numbers of cases, and a known solution solves it") {
    for (auto const& builtin : psb::builtin_tasks) {
        auto const task = builtin.make(3);
        INFO(task.name);
        CHECK(task.name == builtin.name);
        CHECK(task.train.size() == (builtin.abbreviation == "CO" ? 200 : 100));
        CHECK(task.test.size() == 10 * task.train.size());
        CHECK(failures(task, builtin.abbreviation) == 0);
        CHECK(std::ranges::find_first_of(task.test, task.train) == task.test.end());
    }
}

TEST_CASE("the cases of a seed are frozen") {
    std::uint64_t sum = 0;
    for (auto const& builtin : psb::builtin_tasks) sum = subkey(sum, digest(builtin.make(1)));
    CHECK(sum == 4134605086963772131U);
    CHECK(digest(psb::median(1)) != digest(psb::median(2)));
}

TEST_CASE("the same solutions pass the suite's official edge cases" * doctest::test_suite("data")) {
    if (support::skip_without("psb1")) return;
    for (auto const& builtin : std::span(psb::builtin_tasks).subspan(1, 3)) {
        auto task = builtin.make(1);
        task.test = io::read_cases(support::data_path("psb1/official/" + task.name + "-edge.json.gz"));
        CHECK(failures(task, builtin.abbreviation) == 0);
        if (builtin.abbreviation != "CSL")
            CHECK(std::ranges::is_permutation(task.test, std::span(task.train).first(task.test.size())));
    }
}
