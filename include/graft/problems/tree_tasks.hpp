#pragma once

#include <graft/problems/robot_floor.hpp>
#include <graft/tree/tags.hpp>

/// The classic tasks on which modules in trees are tried.
namespace graft::problems::trees {

/// The defaults are those of Spector, Harrington and Helmuth (2012).
struct setup {
    std::optional<tree::tag_options> tags{};
    bool no_ops = false; ///< their control: two functions with the arities of tags, which do nothing
    bool defined_functions = false; ///< Koza's two
    bool faulty_frog = false;       ///< theirs, which mows the cell that its argument names
    std::size_t step_limit = 1000;
    tree::limits most{.size = 100'000};
    tree::initialiser first{.most_depth = 5};
};

template <class World>
using task_on = task<tree::program_space,
                     tree::by_running<World, std::function<double(tree::machine<World>&, std::size_t)>>>;

namespace detail {

template <class T, class World>
void add_modules(tree::language<World>& words, setup const& how) {
    if (how.tags) tree::add_tags<T>(words, *how.tags);
    if (how.no_ops)
        words.add("noop0", [] { return T{}; }, {.is_function = true}).add("noop1", [](T value) {
            return value;
        });
}

inline task_on<robot_floor> robot_task(std::string name, std::vector<robot_floor> floors, bool senses,
                                       setup const& how) {
    tree::language<robot_floor> words;
    words.add_constant("vector", [shape = floors[0]](rng& random) { return shape.random_offset(random); })
        .add("left", [](robot_floor& on) { return on.turn_left(), offset{}; }, {.is_function = true})
        .add(senses ? "mop" : "mow", [](robot_floor& on) { return on.step(), on.position(); },
             {.is_function = true})
        .add("v8a", [](robot_floor const& on, offset a, offset b) { return on.sum(a, b); })
        .add("progn", [](offset /*first*/, offset second) { return second; })
        .add("frog", [faulty = how.faulty_frog](robot_floor& on, offset by) {
            faulty ? on.jump_and_clean_argument(by) : on.jump(by);
            return on.position();
        });
    using later = tree::lazy<offset>;
    if (senses)
        words
            .add("if-dirty",
                 [](robot_floor const& on, later yes, later no) { return on.dirt_ahead() ? yes() : no(); })
            .add("if-obstacle", [](robot_floor const& on, later yes, later no) {
                return on.obstacle_ahead() ? yes() : no();
            });
    if (how.defined_functions) words.define<offset>("adf0").define<offset, offset>("adf1");
    add_modules<offset>(words, how);
    auto const count = floors.size();
    return {std::move(name),
            words.space<offset>(how.most, how.first),
            {words.make_machine(how.step_limit), count,
             [floors = std::move(floors)](tree::machine<robot_floor>& program, std::size_t i) {
                 auto floor = floors[i];
                 program.run(floor);
                 return static_cast<double>(floor.dirty_cells());
             }}};
}

} // namespace detail

/// The error is the number of cells that are not mown, of 8 by `rows`.
inline task_on<robot_floor> lawnmower(std::size_t rows = 8, setup const& how = {}) {
    return detail::robot_task("lawnmower 8x" + number_text(rows), {robot_floor(rows)}, false, how);
}

/// The dirt-sensing, obstacle-avoiding robot, on two layouts.
inline task_on<robot_floor> mopping_robot(std::size_t rows = 8, setup const& how = {}) {
    return detail::robot_task("DSOAR 8x" + number_text(rows),
                              {robot_floor::with_obstacles(rows, 1), robot_floor::with_obstacles(rows, 2)},
                              true, how);
}

/// Nothing branches on the inputs, so one run computes 64 rows of the table.
struct parity_problem {
    using word = std::uint64_t;

    /// Bit r of an input is its value in the row `first + r`.
    struct rows {
        std::size_t first = 0;

        word input(std::size_t i) const {
            if (i >= 6) return (first >> i & 1U) != 0 ? ~word{0} : 0;
            return ~word{0} / ((word{1} << (1U << i)) + 1) << (1U << i);
        }
    };

    tree::machine<rows> model;
    std::size_t inputs;

    std::size_t cases() const { return std::size_t{1} << inputs; }
    tree::machine<rows> make_scratch() const { return model; }
    void evaluate(tree::program const& trees, evaluation& request, tree::machine<rows>& own) const {
        own.load(trees);
        rows block{SIZE_MAX};
        word outputs = 0;
        for (std::size_t i = 0; i < request.cases.size(); ++i) {
            auto const row = request.cases[i];
            if (std::size_t const first = row / 64 * 64; first != block.first)
                outputs = own.run<word>(block = {first});
            request.errors[i] =
                own.stopped() ? 1e13
                              : static_cast<double>((outputs >> row % 64 & 1U) == std::popcount(row) % 2U);
        }
        request.work += own.take_steps();
    }
};

/// Of AND, OR, NAND and NOR. A run that meets the step limit costs 1e13 a row.
inline task<tree::program_space, parity_problem> even_parity(std::size_t inputs = 4, setup const& how = {}) {
    require(inputs >= 1 && inputs <= 16, "parity: needs 1 to 16 inputs");
    using word = parity_problem::word;
    tree::language<parity_problem::rows> words;
    for (std::size_t i = 0; i < inputs; ++i)
        words.add('d' + number_text(i), [i](parity_problem::rows const& block) { return block.input(i); });
    words.add("and", [](word a, word b) { return a & b; })
        .add("or", [](word a, word b) { return a | b; })
        .add("nand", [](word a, word b) { return ~(a & b); })
        .add("nor", [](word a, word b) { return ~(a | b); });
    if (how.defined_functions) words.define<word, word, word>("adf0").define<word, word, word, word>("adf1");
    detail::add_modules<word>(words, how);
    return {"even-" + number_text(inputs) + "-parity",
            words.space<word>(how.most, how.first),
            {words.make_machine(how.step_limit), inputs}};
}

} // namespace graft::problems::trees
