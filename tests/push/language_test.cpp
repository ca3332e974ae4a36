// What the recorded rows cannot show: text, the mended quirks, and the limits.

#include <support/language.hpp>
#include <support/scratch_file.hpp>

#include <graft/core/random.hpp>
#include <graft/push/inspect.hpp>

#include <sstream>

using namespace graft;
using namespace graft::push;
using support::full_language;

namespace {

/// The state on the single-case machine, after a check that the batched one agrees.
snapshot state_of(std::string const& source, limits const& caps = {}, std::vector<value> const& inputs = {}) {
    program const p(full_language(), source);
    auto state = execute(p, inputs, caps, 2);
    batched_machine batched(caps, p.lang().stack_count());
    CHECK((inspect(batched, p, std::vector(2, example{inputs, {}}), 2).back() == state));
    return state;
}

std::string printed_by(std::string const& source) { return to_utf8(state_of(source).printed); }

std::string repeated(std::string const& part, int times) {
    std::string whole;
    while (times-- > 0) whole += part + ' ';
    return whole;
}

} // namespace

TEST_CASE("there are 429 instructions") { CHECK(full_language()->instructions().size() == 429); }

TEST_CASE("strings count characters") {
    CHECK(printed_by("\"é\" str_length print_int") == "1");
    CHECK(printed_by("\"añ字😀\" str_reverse print_str") == "😀字ña");
    CHECK(printed_by("\"字é\" '\xc3\xa9' str_index_of_char print_int") == "1");
    CHECK(printed_by(
              "'é' char_is_letter print_bool '٣' char_is_digit print_bool '€' char_is_letter print_bool") ==
          "TrueTrueFalse");
}

TEST_CASE("pyshgp's faults have their documented meaning") {
    CHECK(printed_by("[int 1 2] print_vector_int print_exec (1 \"a\" (noop))") ==
          "[int 1 2](1 \"a\" (noop))");
    CHECK(printed_by("code_from_exec (1 2 3) code_last print_code") == "3");
    CHECK(printed_by("code_from_exec (7) code_dup code_first print_code code_rest print_code") == "7()");
    CHECK(printed_by("code_from_exec (7) code_dup code_last print_code code_but_last print_code") == "7()");
    CHECK(printed_by("code_from_exec 1 code_from_exec (2 3) code_combine print_code") == "(1 2 3)");
    CHECK(printed_by("code_from_exec 1 code_from_exec 2 code_combine print_code") == "(1 2)");
    CHECK(printed_by("code_from_exec 9 code_from_exec ((1) 2 3) 2 code_insert print_code") == "((1) 9 2 3)");
    CHECK(printed_by("\"ab\" 'c' str_append_char print_str") == "abc");
    CHECK(printed_by("\"abcde\" 2 str_tail print_str") == "de");
    CHECK(printed_by("\"abc\" 3 str_but_last_n print_str") == "abc");
    CHECK(printed_by("\"abc\" -1 str_remove_nth print_str \"abc\" 'x' -1 str_set_nth print_str") == "ababx");
    CHECK(printed_by("[int 1 2 3] -5 -1 vector_int_subvec print_vector_int") == "[int]");
}

TEST_CASE("every int prints as the standard library prints it") {
    for (int n = -1100; n <= 1100; ++n) CHECK(to_text(value(std::int64_t{n})) == std::to_string(n));
}

TEST_CASE("a run takes exactly its limit of steps, and machines keep their own limits") {
    for (std::uint32_t const steps : {0U, 1U, 255U, 256U, 257U, 5000U}) {
        auto const state = state_of("true exec_while (true)", {.steps = steps});
        CHECK(state.steps == steps);
        CHECK(state.ending == status::step_limit_exceeded);
    }
    CHECK(state_of("1 2", {.steps = 3}).ending == status::normal);
    CHECK(state_of("\"abcdef\" print_str", {.length = 4}).printed == U"abcd");
    CHECK(state_of("\"abcdef\" print_str", {.output = 2}).printed == U"ab");
    CHECK_THROWS_AS(single_machine({.length = max_length + 1}, 13), bad_input);
}

TEST_CASE("values and programs read back as they print") {
    rng random(1);
    for (int i = 0; i < 2000; ++i) {
        auto const real = std::bit_cast<double>(random());
        std::u32string const characters{static_cast<char32_t>(random.below(130)),
                                        static_cast<char32_t>(random.below(0xd800))};
        for (value const& held :
             {value(characters), value(characters[0]), value(std::vector{characters, characters}),
              value(std::vector{std::isfinite(real) ? real : -0.0}),
              value(std::vector{static_cast<std::int64_t>(random())})})
            CHECK((parse_value(to_text(held)) == held));
    }
    std::string const source = R"(1 -2.5 1e-05 true 'a' "b) \"" [bool] (input_3 () (int_add)))";
    CHECK(program(full_language(), source).text() == source);
    CHECK(program(full_language(), "\t(+1(2))\r\n99999999999999999999 [float 1]").text() ==
          "(1 (2)) 1000000000000 [float 1.0]");
}

TEST_CASE("malformed text is refused with its place") {
    auto const message = [](std::string const& source) {
        return refusal([&] { program(full_language(), source); });
    };
    CHECK(message("1 int_ad") == "character 3: unknown instruction 'int_ad'");
    CHECK(message("(1") == "character 3: a block is never closed");
    CHECK(message("1)") == "character 2: a bracket is out of place");
    CHECK(message("é \"a").starts_with("character 1"));
    CHECK(message("1 \"a") == "character 3: the quote is never closed");
    CHECK(message("1.2.3") == "character 1: '1.2.3' is not a number");
    CHECK(message("[int 1 2.5]") == "character 8: expected ']' or an element of type int");
    CHECK(message("\xff") == "the text is not UTF-8");
    CHECK(message(std::string(100'000, '(')) ==
          "character 1001: blocks are nested deeper than the limit of 1000");
    for (auto const* source : {"'ab'", "[1]", "[int", "close", R"("\q")", R"("\x4")", "1e999", "input_-1"})
        CHECK(!message(source).empty());
}

TEST_CASE("a trace shows each step") {
    std::ostringstream lines;
    trace({full_language(), "input_0 2 int_mult print_int"}, {std::int64_t{21}}, {}, 2,
          [&](snapshot const& state) { lines << state << '\n'; });
    CHECK(lines.str() == "step 0 | exec: (input_0 2 int_mult print_int)\n"
                         "step 1 | exec: input_0 2 ...\n"
                         "step 2 | exec: 2 int_mult ... | int: 21\n"
                         "step 3 | exec: int_mult print_int | int: 2 21\n"
                         "step 4 | exec: print_int | int: 42\n"
                         "step 5 | stdout: \"42\"\n");
}

TEST_CASE("no program outgrows its caps, whatever it duplicates, prints or nests") {
    auto const forever = [](std::string const& start, std::string const& body) {
        return state_of(start + " true exec_while (" + body + " true)", {.steps = 300'000});
    };
    CHECK(forever("1", "500 int_dup_times").ending == status::memory_cap_exceeded);
    CHECK(forever("\"ab\"", "str_dup str_concat").ending == status::memory_cap_exceeded);
    CHECK(forever("[str \"a\"]", "vector_str_dup vector_str_concat").ending == status::memory_cap_exceeded);
    CHECK(forever("code_from_exec 1", "code_dup code_list").ending == status::code_cap_exceeded);
    CHECK(forever("code_from_exec 1", "code_wrap").ending == status::code_cap_exceeded);
    CHECK(forever("code_from_exec (1 2)", "code_dup code_combine code_dup code_map noop").ending !=
          status::normal);
    CHECK(forever("[int 1]", "vector_int_dup vector_int_concat vector_int_dup vector_int_push_all").ending ==
          status::growth_cap_exceeded);
    CHECK(forever("", "\"abcdefgh\" println_str").printed.size() == limits{}.output);

    // Two equal trees of 4096 vectors of 1000 strings of 1000 characters, which share nothing with each
    // other.
    auto const vast = "[str] \"a\" " + repeated("str_dup str_concat", 10) + "vector_str_conj " +
                      repeated("vector_str_dup vector_str_concat", 10) + "code_from_vector_str " +
                      repeated("code_dup code_list", 12);
    auto const state = state_of(vast + vast + "code_dup print_code code_eq");
    CHECK(state.printed.size() == limits{}.output);
    CHECK((state.stacks.at("bool").top.front() == value(false))); // too much to compare
}

TEST_CASE("every instruction stays within the limits on full stacks and extreme numbers") {
    std::u32string const longest(1000, ' ');
    std::vector<value> inputs{true,
                              std::int64_t{},
                              -1e12,
                              U' ',
                              longest,
                              std::vector<bool>(1000),
                              std::vector<std::int64_t>(1000, INT64_MIN),
                              std::vector<double>(1000, 1e308),
                              std::vector<char32_t>(1000, ' '),
                              std::vector<std::u32string>(1000, U"a")};
    std::string fill = "code_from_exec (1 (2)) 500 code_dup_times ";
    for (std::size_t i = 0; i < inputs.size(); ++i)
        fill += "input_" + std::to_string(i) + " 500 " + std::string(type_names[i]) + "_dup_times ";
    for (std::int64_t const extreme : {max_magnitude, -max_magnitude}) {
        inputs[1] = extreme;
        for (auto const& next : full_language()->instructions()) {
            INFO(next.op->name);
            auto const state =
                state_of(fill + std::string(next.op->name) + " noop noop noop", {.steps = 60}, inputs);
            for (auto const& [name, stack] : state.stacks) {
                CHECK(stack.depth <= 1501);
                if (auto const* const whole = std::get_if<std::int64_t>(&stack.top.front()))
                    CHECK(std::abs(*whole) <= max_magnitude);
                if (auto const* const real = std::get_if<double>(&stack.top.front()))
                    CHECK(std::abs(*real) <= 1e12);
                if (name == "str") CHECK(std::get<std::u32string>(stack.top.front()).size() <= 1000);
            }
        }
    }
}

TEST_CASE("at the greatest length limit, a vector of strings holds a million characters") {
    auto const state =
        state_of("\"a\" 15 exec_do_times (str_dup str_concat) [str] vector_str_conj 15 exec_do_times "
                 "(vector_str_dup vector_str_concat) vector_str_length print_int",
                 {.length = max_length});
    CHECK(state.printed == U"33");
}

TEST_CASE("long patterns are found where the standard library finds them") {
    rng random(1);
    for (int i = 0; i < 300; ++i) {
        std::u32string subject(600, 'a');
        for (auto& c : subject) c = random.chance(0.02) ? 'b' : 'a';
        auto pattern = subject.substr(random.below(500), 70 + random.below(30));
        if (i % 2 == 0) pattern[random.below(70)] = 'b';
        auto const found =
            state_of("input_1 input_0 str_index_of_str", {}, {subject, pattern}).stacks.at("int").top.front();
        CHECK(std::get<std::int64_t>(found) == static_cast<std::int64_t>(subject.find(pattern)));
    }
}
