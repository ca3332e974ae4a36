// Tags, and the robots that use them.

#include <graft/problems/push_robots.hpp>
#include <graft/push/builtin.hpp>
#include <graft/push/inspect.hpp>

#include <doctest/doctest.h>

using namespace graft;
using namespace graft::push;
using problems::with_tags;

namespace {

using ints = std::vector<std::int64_t>;

struct mark {
    std::int64_t number;
    bool operator==(mark const&) const = default;
};

std::shared_ptr<language const> const& tag_language() {
    static std::shared_ptr<language const> const made = [] {
        auto lang = make_language<type::code>();
        lang->declare_stack<mark>("mark");
        lang->add("mark_make", [](std::int64_t n) { return mark{n}; });
        lang->add("mark_read", [](mark m) { return m.number; });
        add_tags(*lang);
        return lang;
    }();
    return made;
}

/// Top first.
ints ints_in(snapshot end) {
    ints found;
    for (auto const& held : end.stacks["int"].top) found.push_back(std::get<std::int64_t>(held));
    return found;
}
snapshot end_of(std::string const& source) { return execute({tag_language(), source}, {}, {.steps = 50}, 9); }
ints ints_after(std::string const& source) { return ints_in(end_of(source)); }

specification int_task() { return {.train = {{{std::int64_t{1}, true}, {std::int64_t{2}}}}}; }

std::vector<double> errors_of(synthesis_task<> const& task, std::string const& genes) {
    return task.problem.errors(task.space.parse(genes));
}

} // namespace

TEST_CASE("a tag matches the next one up, and wraps round") {
    std::string const stored = "tag_exec_500 (5) tag_exec_100 (1) tag_exec_900 (9) ";
    CHECK(
        (ints_after(stored + "tagged_0 tagged_100 tagged_101 tagged_900 tagged_901") == ints{1, 9, 5, 1, 1}));
    CHECK((ints_after(stored + "tag_exec_500 (6) tagged_500") == ints{6}));
    CHECK((ints_after(stored + "untag_101 tagged_101 untag_999 tagged_0") == ints{9, 9}));
    CHECK((ints_after(stored + "true tagged_when_200 false tagged_when_0 tagged_when_0") == ints{5}));
    CHECK(!end_of(stored + "false tagged_when_0").stacks.contains("bool"));
}

TEST_CASE("tag instructions do nothing without their arguments") {
    auto const end = end_of("tag_int_1 true tagged_1 untag_1 tagged_code_1 tagged_when_1 tag_exec_1");
    CHECK((end.steps == 8 && end.stacks.size() == 1 && end.stacks.contains("bool")));
}

TEST_CASE("a tagged value returns to its stack, and tagged code runs") {
    CHECK((ints_after("7 tag_int_3 1 tagged_3 tagged_4") == ints{7, 7, 1}));
    CHECK((ints_after("7 mark_make tag_mark_3 tagged_code_3 tagged_3 mark_read") == ints{7}));
    CHECK((ints_after("code_from_exec (1 2) tag_code_3 tagged_3") == ints{2, 1}));
    auto const quoted = end_of("7 tag_int_3 tag_exec_4 (untag_12) tagged_code_3 tagged_code_4");
    CHECK((quoted.stacks.at("code").top == std::vector<value>{U"(untag_12)", U"7"}));
    CHECK(end_of("tag_exec_0 (tagged_0) tagged_0").ending == status::step_limit_exceeded);
}

TEST_CASE("each case has a store of its own") {
    program const p(tag_language(), "tagged_0 input_0 tag_int_5 input_1 exec_if (tag_exec_2 (20)) () "
                                    "tagged_0 input_0 bool_from_int tagged_when_3 untag_5");
    std::vector<example> const cases{
        {{std::int64_t{1}, true}, {}}, {{std::int64_t{2}, false}, {}}, {{std::int64_t{0}, true}, {}}};
    auto const check = [&](auto&& machine) {
        for (int again = 0; again < 2; ++again) {
            auto const ends = inspect(machine, p, cases, 9);
            CHECK((ints_in(ends[0]) == ints{1, 20}));
            CHECK((ints_in(ends[1]) == ints{2, 2}));
            CHECK((ints_in(ends[2]) == ints{20}));
        }
    };
    check(single_machine({}, p.lang().stack_count()));
    check(batched_machine({}, p.lang().stack_count()));
}

TEST_CASE("the machines agree on random programs with tags") {
    auto const& lang = tag_language();
    auto task = int_task();
    task.stacks = {type::code, type::first_custom};
    auto const space = make_task(lang, task).space;
    auto const often =
        parse_genome(*lang, "tag_exec_0 tag_int_0 tag_bool_0 tagged_0 tagged_0 tagged_0 untag_0 "
                            "tagged_when_0 tagged_code_0 exec_if close close int_dup_times");
    limits const caps{.steps = 150};
    single_machine single(caps, lang->stack_count());
    batched_machine batched(caps, lang->stack_count());
    rng random(1);
    int forked = 0;
    for (int round = 0; round < 400; ++round) {
        std::vector<example> cases(2 + random.below(8));
        for (auto& next : cases) next.inputs = {std::int64_t{random.between(-2, 5)}, random.chance(0.5)};
        auto genes = space.create(random);
        for (auto& gene : genes) {
            if (random.chance(0.7)) continue;
            gene = random.pick(often);
            if (gene.op->variants > 0) gene.payload = random.below(8);
        }
        program const p(lang, genes);
        auto const expected = inspect(single, p, cases, 3);
        CHECK_MESSAGE((inspect(batched, p, cases, 3) == expected), p.text());
        forked += expected.front().steps != expected.back().steps ? 1 : 0;
    }
    CHECK(forked > 40);
}

TEST_CASE("new genes draw their tags, which text keeps") {
    auto const space = make_task(tag_language(), int_task()).space;
    rng random(2);
    genome genes(3000);
    std::vector<cell> tags;
    for (auto& gene : genes)
        if (gene = space.random_gene(random); gene.op->variants > 0) tags.push_back(gene.payload);
    CHECK((tags.size() > 50 && tags.size() < 300));
    CHECK((std::ranges::min(tags) < 100 && std::ranges::max(tags) >= 900));
    CHECK((space.parse(space.print(genes)) == genes));

    auto const source = "tag_exec_999 (tagged_0 tagged_code_12) tagged_when_7";
    CHECK(program(tag_language(), source).text() == source);
    CHECK(space.program_of(space.parse("tag_exec_999 tagged_0 tagged_code_12 close tagged_when_7")).text() ==
          source);
    for (auto const* const wrong :
         {"tagged", "tagged_", "tagged_1000", "tagged_-1", "tag_str_1", "int_add_0"})
        CHECK_THROWS_AS(space.parse(wrong), bad_input);
}

TEST_CASE("tags are refused for a missing stack, and where text would be ambiguous") {
    language lang({});
    auto const nothing = [](auto&, item const&) {};
    CHECK_THROWS_AS(add_tags(lang, {type::string}), bad_input);
    CHECK_THROWS_AS(add_tags(lang, {type::printed}), bad_input);
    add_tags(lang, {type::exec});
    CHECK_THROWS_AS(lang.add_control("tagged_5", {}, nothing), bad_input);
    lang.add_control("step_1", {}, nothing);
    CHECK_THROWS_AS(lang.add_control("step", {.variants = 2}, nothing), bad_input);
}

TEST_CASE("a program with tags mows the lawn") {
    auto const task = problems::push_lawnmower(8, with_tags::yes);
    CHECK(task.name == "Push lawnmower 8x8");
    CHECK(errors_of(task, "") == std::vector{64.0});
    CHECK(errors_of(task, "mow left mow offset_63 offset_2 v8a frog") == std::vector{61.0});
    // A row, and a jump to the next; then the same again, until the robot stops.
    std::string const rows = "tag_exec_10 mow mow mow mow close "
                             "tag_exec_20 tagged_5 tagged_999 offset_8 frog tagged_15 close tagged_20";
    CHECK(errors_of(task, rows) == std::vector{0.0});
    CHECK_THROWS_AS(problems::push_lawnmower(8, with_tags::no).space.parse(rows), bad_input);
    CHECK_THROWS_AS(problems::push_lawnmower(17, with_tags::no), bad_input);
}

TEST_CASE("the mopping robot senses its own floor, on both machines") {
    auto const batched = problems::push_dsoar(4, with_tags::yes);
    auto const single = problems::push_dsoar(4, with_tags::yes, {.machine = machine_kind::single});
    std::vector<double> expected;
    for (std::uint64_t const layout : {1, 2}) {
        auto floor = problems::robot_floor::with_obstacles(4, layout);
        for (int i = 0; i < 20; ++i) {
            if (floor.obstacle_ahead()) floor.turn_left();
            if (!floor.dirt_ahead()) floor.turn_left();
            floor.step();
        }
        expected.push_back(static_cast<double>(floor.dirty_cells()));
    }
    std::string genes = "tag_exec_0 if_obstacle left close close if_dirty close left close mop close";
    for (int i = 0; i < 20; ++i) genes += " tagged_0";
    CHECK(errors_of(batched, genes) == expected);

    rng random(3);
    for (int round = 0; round < 60; ++round) {
        genes = batched.space.print(batched.space.create(random));
        CHECK_MESSAGE(errors_of(batched, genes) == errors_of(single, genes), genes);
    }
}
