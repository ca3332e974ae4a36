// Both machines against rows recorded from pyshgp.

#include <support/data.hpp>
#include <support/language.hpp>

#include <graft/io/json_lines.hpp>
#include <graft/io/push_json.hpp>
#include <graft/push/inspect.hpp>

#include <ranges>

using namespace graft;
using namespace graft::push;
using io::json;
using support::full_language;

namespace {

constexpr std::size_t every_item = 100'000;

/// The state on the single-case machine, then on the batched one with a group small and large enough for
/// SIMD.
std::vector<snapshot> on_each_machine(std::string const& source, std::vector<value> const& inputs,
                                      std::uint32_t steps) {
    program const p(full_language(), source);
    std::vector<snapshot> states{execute(p, inputs, {.steps = steps}, every_item)};
    batched_machine batched({.steps = steps}, p.lang().stack_count());
    for (std::size_t const copies : {2U, 9U})
        states.push_back(inspect(batched, p, std::vector(copies, example{inputs, {}}), every_item).back());
    return states;
}

/// Equal, but for the last bits of floats: sin, cos and tan depend on the C library.
bool agrees(json const& a, json const& b) {
    if (a.is_number_float() && b.is_number_float()) {
        auto const [x, y] = std::pair(a.get<double>(), b.get<double>());
        return std::signbit(x) == std::signbit(y) && std::abs(x - y) <= 1e-14 * std::abs(x);
    }
    if (a.is_number_float() != b.is_number_float() || a.size() != b.size()) return false;
    if (a.is_array()) return b.is_array() && std::ranges::equal(a, b, agrees);
    if (!a.is_object()) return a == b;
    return std::all_of(a.items().begin(), a.items().end(), [&](auto const& entry) {
        return b.contains(entry.key()) && agrees(entry.value(), b[entry.key()]);
    });
}

json all_stacks(snapshot const& state) {
    auto stacks = json::object();
    for (auto const& [name, stack] : state.stacks)
        for (auto const& held : stack.top | std::views::reverse) stacks[name].push_back(io::to_json(held));
    return stacks;
}

json without_empty(json const& stacks) {
    auto kept = json::object();
    for (auto const& [name, items] : stacks.items())
        if (!items.empty()) kept[name] = items;
    return kept;
}

value value_of(std::string const& stack, json const& held) {
    auto const scalar = [](std::string const& element, json const& x) {
        if (element != "str" && element != "char") return x.dump();
        auto const characters = from_utf8(x.get<std::string>());
        return element == "str" ? to_text(value(characters)) : to_text(value(characters[0]));
    };
    if (!stack.starts_with("vector_")) return parse_value(scalar(stack, held));
    std::string source = "[" + stack.substr(7);
    for (auto const& element : held) source += " " + scalar(stack.substr(7), element);
    return parse_value(source + "]");
}

/// A program that builds a row's state from inputs, runs the instruction, and stops.
struct instruction_row {
    std::string source;
    std::vector<value> inputs;
    std::uint32_t steps = 2;

    explicit instruction_row(json const& row) {
        std::string rest;
        for (auto const& [stack, items] : row["before"].items()) {
            for (auto const& held : items) {
                if (stack == "exec") {
                    rest.insert(0, " " + held.get<std::string>());
                    continue;
                }
                source += stack == "code" ? "code_from_exec " + held.get<std::string>() + " "
                                          : "input_" + std::to_string(inputs.size()) + " ";
                if (stack != "code") inputs.push_back(value_of(stack, held));
                ++steps;
            }
        }
        source += row["instruction"].get<std::string>() + rest;
    }
};

} // namespace

TEST_SUITE("data") {

    TEST_CASE("the instruction table is pyshgp's") {
        if (support::skip_without("push-oracle")) return;
        auto const table =
            json::parse(io::read_text(support::data_path("push-oracle/instruction_table.json")));
        CHECK(full_language()->instructions().size() == table.size());
        for (auto const& [key, about] : table.items()) {
            std::string const name = key;
            INFO(name);
            code const found = full_language()->find(name);
            REQUIRE(found);
            CHECK(found->op->opens == about["opens"].get<int>());
            stack_set tagged{type::exec, type::boolean, type::integer, type::printed};
            auto needed = tagged;
            needed.bits |= found->op->stacks.bits;
            for (auto const& stack : about["stacks"])
                tagged.add(*full_language()->find_stack(stack.get<std::string>()));
            CHECK((needed == tagged) ==
                  (name != "exec_do_times")); // pyshgp tags that one with the code stack
        }
    }

    TEST_CASE("every instruction row that is not a quirk passes on both machines") {
        if (support::skip_without("push-oracle")) return;
        std::size_t checked = 0;
        io::for_each_json_line(support::data_path("push-oracle/instructions.jsonl"), [&](json const& row) {
            if (row.contains("quirk")) return;
            instruction_row const setup(row);
            for (auto const& state : on_each_machine(setup.source, setup.inputs, setup.steps)) {
                INFO(row.dump().substr(0, 500), "\ngave ", all_stacks(state).dump().substr(0, 500));
                CHECK(agrees(all_stacks(state), without_empty(row["after"])));
                CHECK(to_utf8(state.printed) == row["stdout"].get<std::string>());
            }
            ++checked;
        });
        CHECK(checked == 5111 - 183);
    }

    TEST_CASE("every program row that is not a quirk passes on both machines") {
        if (support::skip_without("push-oracle")) return;
        std::size_t checked = 0;
        io::for_each_json_line(support::data_path("push-oracle/programs.jsonl"), [&](json const& row) {
            if (row.contains("quirk")) return;
            std::vector<value> inputs;
            for (auto const& input : row["inputs"]) inputs.push_back(parse_value(input.get<std::string>()));
            // pyshgp runs one step more than its limit.
            for (auto const& state :
                 on_each_machine(row["program"], inputs, row["step_limit"].get<std::uint32_t>() + 1)) {
                auto const found = io::to_json(state);
                INFO(row.dump().substr(0, 1500), "\ngave ", found.dump().substr(0, 500));
                for (auto const* key : {"status", "steps", "stdout", "outputs", "depths"})
                    CHECK(agrees(found[key], row[key]));
                if (row.contains("stacks")) CHECK(agrees(all_stacks(state), row["stacks"]));
            }
            ++checked;
        });
        CHECK(checked == 1509 - 93);
    }

    TEST_CASE(
        "pyshgp's programs and genomes read and print back unchanged, and its genomes translate alike") {
        if (support::skip_without("push-oracle")) return;
        io::for_each_json_line(support::data_path("push-oracle/programs.jsonl"), [](json const& row) {
            auto const source = row["program"].get<std::string>();
            CHECK(program(full_language(), source).text() == source);
            if (!row.contains("genome")) return;
            auto const genes = parse_genome(*full_language(), row["genome"].get<std::string>());
            CHECK(to_text(genes) == row["genome"].get<std::string>());
            CHECK(program(full_language(), genes).text() == source);
        });
    }
}
