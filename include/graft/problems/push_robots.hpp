#pragma once

#include <graft/problems/robot_floor.hpp>
#include <graft/push/synthesis_task.hpp>
#include <graft/push/tags.hpp>

/// The lawnmower and DSOAR in Push. The floor is the one input, and the one item on a stack of its own.
namespace graft::problems {

enum class with_tags : bool { no, yes };

namespace detail {

/// The floor's stack, which is `in[0]`. The first instruction to need the floor fetches it.
push::type floor_stack(auto& m, push::item const& self) {
    auto const floor = self.op->in[0];
    if (!m.has(floor)) m.push_input(0);
    return floor;
}

template <void (robot_floor::*Act)()>
struct robot_action {
    void operator()(auto& m, push::item const& self) const {
        auto const act = [](robot_floor now) {
            (now.*Act)();
            return now;
        };
        if (auto const floor = floor_stack(m, self); m.has(floor))
            m.push(floor, m.compute(act, m.pop(floor)));
    }
};

/// Keeps the first of the next two items if the robot senses something, and else the second.
template <bool (robot_floor::*Sense)() const>
struct robot_branch {
    void operator()(auto& m, push::item const& self) const {
        auto const floor = floor_stack(m, self);
        if (!m.has(floor) || !m.has(push::type::exec, 2)) return;
        bool const sensed = m.holds([](robot_floor const& now) { return (now.*Sense)(); }, m.peek(floor));
        auto const first = m.pop(push::type::exec);
        auto const second = m.pop(push::type::exec);
        m.push(push::type::exec, sensed ? first : second);
    }
};

struct robot_jump {
    void operator()(auto& m, push::item const& self) const {
        auto const floor = floor_stack(m, self);
        auto const offsets = self.op->in[1];
        if (!m.has(floor) || !m.has(offsets)) return;
        auto const jump = [](robot_floor now, offset by) {
            now.jump(by);
            return now;
        };
        m.push(floor, m.compute(jump, m.pop(floor), m.pop(offsets)));
    }
};

struct offset_sum {
    void operator()(auto& m, push::item const& self) const {
        auto const floor = floor_stack(m, self);
        auto const offsets = self.op->in[1];
        if (!m.has(floor) || !m.has(offsets, 2)) return;
        auto const sum = [](robot_floor const& now, offset a, offset b) { return now.sum(a, b); };
        auto const top = m.pop(offsets);
        m.push(offsets, m.compute(sum, m.peek(floor), top, m.pop(offsets)));
    }
};

struct offset_constant {
    void operator()(auto& m, push::item const& self) const {
        auto const of_cell = [](push::cell n) {
            return offset{static_cast<std::uint8_t>(n % robot_floor::width),
                          static_cast<std::uint8_t>(n / robot_floor::width)};
        };
        m.push(self.op->in[0], m.compute(of_cell, self.payload));
    }
};

/// Only the robot's instructions. With `senses`, those of DSOAR.
inline std::shared_ptr<push::language> push_robot_language(std::size_t rows, bool senses) {
    auto lang = std::make_shared<push::language>(push::stack_set{});
    auto const floor = lang->declare_stack<robot_floor>("floor");
    auto const offsets = lang->declare_stack<offset>("offset");
    lang->add_control("left", {{floor}}, robot_action<&robot_floor::turn_left>{});
    lang->add_control(senses ? "mop" : "mow", {{floor}}, robot_action<&robot_floor::step>{});
    lang->add_control("frog", {{floor, offsets}}, robot_jump{});
    lang->add_control("v8a", {{floor, offsets}}, offset_sum{});
    lang->add_control(
        "offset", {.stacks = {offsets}, .variants = static_cast<std::uint32_t>(robot_floor::width * rows)},
        offset_constant{});
    if (senses) {
        push::control const branch{{floor, push::type::exec}, 2};
        lang->add_control("if_dirty", branch, robot_branch<&robot_floor::dirt_ahead>{});
        lang->add_control("if_obstacle", branch, robot_branch<&robot_floor::obstacle_ahead>{});
    }
    return lang;
}

/// The floors are alike in size and dirt. For every 64 cells, a program has 200 genes and 1000 steps.
inline push::synthesis_task<> push_robot_task(std::string const& name, std::vector<robot_floor> const& floors,
                                              bool senses, with_tags tags, push::method how) {
    auto const rows = floors.front().rows();
    auto const lang = push_robot_language(rows, senses);
    push::specification task{.name = "Push " + name + " 8x" + number_text(rows)};
    if (tags == with_tags::yes) {
        push::add_tags(*lang, {push::type::exec});
        task.without = {"tagged_when", "untag"};
    }
    for (auto const& floor : floors) task.train.push_back({{push::box(floor)}, {push::box(floor)}});
    task.constants.emplace();
    task.random_constants.emplace();
    task.step_limit = static_cast<std::uint32_t>(125 * rows);
    task.shortest_initial = 1;
    task.longest_initial = task.longest_genome = 25 * rows;
    task.penalty = static_cast<double>(floors.front().dirty_cells()); // the robot never stirred
    task.error = [](push::value const& end, push::value const& /*start*/) {
        return static_cast<double>(push::unbox<robot_floor>(end).dirty_cells());
    };
    how.input_share = 0;
    return push::make_task(lang, task, how);
}

} // namespace detail

/// Koza's lawnmower on 8 by `rows` cells. The error is the number left unmown.
inline push::synthesis_task<> push_lawnmower(std::size_t rows, with_tags tags, push::method const& how = {}) {
    return detail::push_robot_task("lawnmower", {robot_floor(rows)}, false, tags, how);
}

/// The dirt-sensing, obstacle-avoiding robot. Each of two layouts is a case.
inline push::synthesis_task<> push_dsoar(std::size_t rows, with_tags tags, push::method const& how = {}) {
    return detail::push_robot_task(
        "DSOAR", {robot_floor::with_obstacles(rows, 1), robot_floor::with_obstacles(rows, 2)}, true, tags,
        how);
}

} // namespace graft::problems
