#pragma once

#include <graft/push/case_table.hpp>
#include <graft/push/printed_text.hpp>
#include <graft/push/program.hpp>

/// Running a program to look at it. Searches use `interpreter.hpp`, which computes only the answers.
namespace graft::push {

/// The state of the machine for one case.
struct snapshot {
    struct stack {
        std::size_t depth = 0;
        std::vector<value> top; ///< the top items, top first; code and exec items are strings of program text
        bool operator==(stack const&) const = default;
    };

    status ending = status::normal;
    std::uint32_t steps = 0;
    std::u32string printed;
    std::map<std::string, stack> stacks; ///< those that are not empty, by name

    bool operator==(snapshot const&) const = default;
};

namespace detail {

/// Writes a snapshot for each case of the machine's group.
template <class Machine>
void take_snapshots(Machine& m, language const& lang, std::size_t items, std::span<snapshot> out) {
    printed_text render;
    auto const printed = render(m);
    for (auto const i : m.lanes())
        out[i] = {m.ending(), m.steps(), std::u32string(decode<text>(printed[i])), {}};

    for (std::size_t number = 0; number < lang.stack_count(); ++number) {
        auto const s = static_cast<type>(number);
        if (s == type::printed) continue;
        auto const depth = m.depth(s);
        auto const depths = m.values_of(depth);
        std::size_t deepest = 0;
        for (auto const i : m.lanes()) {
            if (depths[i] > 0) out[i].stacks[std::string(lang.name_of(s))].depth = depths[i];
            deepest = std::max<std::size_t>(deepest, depths[i]);
        }
        for (std::size_t below = 0; below < std::min(items, deepest); ++below) {
            auto const found = m.item_at(s, below);
            auto const values = m.values_of(found);
            for (auto const i : m.lanes()) {
                if (values[i] == missing) continue;
                auto const write = [&](auto& to) {
                    write_code(to, *decode<code>(values[i]), [&](cell c) { return m.values_of(c)[i]; });
                };
                out[i].stacks[std::string(lang.name_of(s))].top.push_back(s == type::code || s == type::exec
                                                                              ? from_utf8(written_by(write))
                                                                              : lang.load(s, values[i]));
            }
        }
    }
}

} // namespace detail

/// Runs a program on the inputs of each case, and keeps the top `items` of each stack.
template <class Machine>
std::vector<snapshot> inspect(Machine& machine, program const& p, std::span<example const> cases,
                              std::size_t items = 1) {
    case_table const table(p.lang(), cases, &example::inputs, machine.caps.length);
    std::vector<snapshot> result(cases.size());
    std::span rest(result);
    for (auto const& next : table.batches(table.all())) {
        machine.run(p.root(), next, [&](auto& m) { detail::take_snapshots(m, p.lang(), items, rest); });
        rest = rest.subspan(next.size());
    }
    return result;
}

/// Runs a program on one case.
inline snapshot execute(program const& p, std::vector<value> inputs, limits const& given = {},
                        std::size_t items = 1) {
    single_machine machine(given, p.lang().stack_count());
    return inspect(machine, p, std::array{example{std::move(inputs), {}}}, items).front();
}

/// Steps through one case, and calls `observe(snapshot)` at the start and after each step.
void trace(program const& p, std::vector<value> inputs, limits const& given, std::size_t items,
           auto&& observe) {
    case_table const table(p.lang(), std::array{example{std::move(inputs), {}}}, &example::inputs,
                           given.length);
    auto const cases = table.batches(table.all());
    single_machine machine(given, p.lang().stack_count());
    machine.start(p.root(), cases.front(), 0);
    for (snapshot now;; machine.step()) {
        detail::take_snapshots(machine, p.lang(), items, {&now, 1});
        if (machine.running()) now.ending = status::normal;
        observe(std::as_const(now));
        if (!machine.running()) return;
    }
}

/// A value as program text; one of a user's type is shown as `?`.
inline std::string to_text(value const& held) {
    if (std::holds_alternative<boxed>(held)) return "?";
    detail::value_pool pool;
    return to_text(literal_item(static_cast<type>(held.index()), pool.keep(held)));
}

/// One line: the step, each stack with its top on the left, and what has been printed.
inline std::ostream& operator<<(std::ostream& out, snapshot const& state) {
    out << "step " << state.steps;
    for (auto const& [name, stack] : state.stacks) {
        out << " | " << name << ':';
        for (auto const& held : stack.top)
            out << ' '
                << (name == "code" || name == "exec" ? to_utf8(std::get<std::u32string>(held))
                                                     : to_text(held));
        if (stack.depth > stack.top.size()) out << " ...";
    }
    if (!state.printed.empty()) out << " | stdout: " << to_text(value(state.printed));
    return out;
}

} // namespace graft::push
