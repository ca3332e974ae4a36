// Users' own instructions, stacks and interpreters.

#include <graft/push.hpp>

#include <doctest/doctest.h>

using namespace graft;
using namespace graft::push;
using integer = std::int64_t;

namespace {

struct point {
    integer x, y;
    bool operator==(point const&) const = default;
};

std::shared_ptr<language> geometry() {
    auto lang = make_language<type::string, type::vector_integer>();
    add_stack<point>(*lang, "point");
    lang->add("point_make", [](integer y, integer x) { return point{x, y}; });
    lang->add("point_flip", [](point p) { return point{p.y, p.x}; });
    lang->add("point_ratio", [](point p) { return p.y == 0 ? std::nullopt : std::optional(p.x / p.y); });
    lang->add("stars", [](integer n) {
        return std::u32string(static_cast<std::size_t>(std::clamp<integer>(n, 0, 2000)), '*');
    });
    lang->add("squares", [](list<integer> v) {
        std::vector<integer> result;
        for (auto const n : v) result.push_back(n * n);
        return result;
    });
    lang->add_control("exec_unless", {{type::exec, type::boolean}, 1}, [](auto& m, item const&) {
        if (!m.has(type::exec) || !m.has(type::boolean)) return;
        bool const skip = m.decide(m.peek(type::boolean)) != 0;
        m.pop(type::boolean);
        if (skip) m.pop(type::exec);
    });
    return lang;
}

/// Answers with the number of items in the outer block.
struct counting_interpreter {
    explicit counting_interpreter(interpreter_setup const& /*setup*/) {}
    static void run(item const& program, batch const& cases, answer_sink& answers) {
        for (std::size_t i = 0; i < cases.size(); ++i) {
            answers.give(0, i, static_cast<integer>(program.reversed_children().size()));
            answers.give_steps(i, 3);
        }
    }
};

} // namespace

TEST_CASE("a user's instructions and stack run alike on both machines") {
    program const p(geometry(), "6 input_0 point_make point_dup point_ratio input_0 point_yank_dup "
                                "point_flip input_0 stars [int 2 3] squares "
                                "input_0 bool_from_int exec_unless (\"zero\" print_str)");
    std::vector<example> cases;
    for (integer const n : {0, 2, 3, 1500}) cases.push_back({{n}, {}});
    single_machine single({}, p.lang().stack_count());
    batched_machine batched({}, p.lang().stack_count());
    auto const states = inspect(batched, p, cases, 3);
    CHECK((states == inspect(single, p, cases, 3)));
    CHECK((states[0].printed == U"zero" && !states[0].stacks.contains("int")));
    CHECK((states[1].printed.empty() && states[1].stacks.at("int").top.front() == value(integer{3})));
    CHECK((unbox<point>(states[2].stacks.at("point").top.front()) == point{3, 6}));
    CHECK((states[2].stacks.at("vector_int").top.front() == value(std::vector<integer>{4, 9})));
    CHECK(std::get<std::u32string>(states[3].stacks.at("str").top.front()).size() == 1000);
}

TEST_CASE("a task can take and give values of a user's type") {
    specification task;
    for (integer i = 0; i < 10; ++i) task.train.push_back({{box(point{i, 20 - i})}, {box(point{20 - i, i})}});
    auto const found = make_solver(geometry(), {.population = 300}).solve(task);
    CHECK(found.solved);
    CHECK(found.best.text() == "input_0 point_flip");
}

TEST_CASE("a definition that cannot work is refused") {
    auto const lang = make_language<>();
    auto const negate = [](integer n) { return -n; };
    for (auto const* name : {"int_add", "two words", "3rd", "close", ""})
        CHECK_THROWS_AS(lang->add(name, negate), bad_input);
    CHECK_THROWS_AS(lang->add("half", [](double x) { return x / 2; }), bad_input);
    CHECK_THROWS_AS(lang->add("x_of", [](point p) { return p.x; }), bad_input);
}

TEST_CASE("programs evolve on a user's interpreter") {
    specification const task{.train = {{{}, {integer{130}}}}};
    auto const found = make_solver<counting_interpreter>(make_language<>(), {.population = 100}).solve(task);
    CHECK(found.solved);
    CHECK(found.best.root().reversed_children().size() == 130);
    CHECK(found.spent.work == 3 * found.spent.executions);
}
