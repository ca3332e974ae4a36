#pragma once

#include <graft/push/instructions/stacks.hpp>

/// Branches and loops. Most exist twice: with their body from the exec stack, and from the code stack.
namespace graft::push::detail {

inline code pop_code(machine_base& m, type s) { return decode<code>(m.pop(s)); }
inline void schedule(machine_base& m, code next) { m.push(type::exec, encode(next)); }

/// The code that runs `body` for each int from `first` to `last`. A loop from the code stack quotes its body.
[[gnu::always_inline]] inline code range_loop(workspace& space, cell first, cell last, code body,
                                              code do_range, code quote) {
    code const from = make_literal(space, type::integer, first);
    code const to = make_literal(space, type::integer, last);
    return quote ? block_of(space, from, to, quote, body, do_range)
                 : block_of(space, from, to, do_range, body);
}

/// `writes`: the quoting instruction, if there is one.
struct do_range {
    void operator()(auto& m, item const& self) const {
        auto const s = self.op->in[0];
        if (!m.has(s) || !m.has(type::integer, 2)) return;
        auto const last = m.peek(type::integer);
        auto const index = m.peek(type::integer, 1);
        bool const goes_on = m.holds([](cell a, cell b) { return a != b; }, index, last);
        code const body = pop_code(m, s);
        m.pop(type::integer);
        if (goes_on) {
            auto const towards =
                arithmetic{[](integer from, integer to) { return from + (from < to ? 1 : -1); }};
            schedule(m,
                     range_loop(m, m.compute(towards, index, last), last, body, &self, self.op->writes[0]));
        }
        schedule(m, body);
    }
};

/// `writes`: `int_pop`, `*_do_range`, and the quoting instruction, if there is one.
template <bool DropsIndex>
struct do_count {
    void operator()(auto& m, item const& self) const {
        auto const s = self.op->in[0];
        auto const [drop, range, quote] = self.op->writes;
        if (!m.has(s) || !m.has(type::integer)) return;
        if (m.holds([](integer count) { return count < 1; }, m.peek(type::integer))) return;
        auto const last =
            m.compute(arithmetic{[](integer count) { return count - 1; }}, m.pop(type::integer));
        code const body = pop_code(m, s);
        schedule(m, range_loop(m, 0, last, DropsIndex ? block_of(m, drop, body) : body, range, quote));
    }
};

/// Pops a bool, which must be there, on which the group then agrees.
bool pop_condition(auto& m) {
    bool const condition = m.decide(m.peek(type::boolean)) != 0;
    m.pop(type::boolean);
    return condition;
}

/// `quote` is the instruction that takes a body from the exec stack to `stack`, unless that is exec itself.
inline void add_control_flow(language& lang, type stack, std::vector<std::string> const& quote) {
    auto const name = [&](std::string_view suffix) { return name_with(lang, "", stack, suffix); };
    std::uint8_t const body = stack == type::exec ? 1 : 0;
    std::vector const with_int{stack, type::exec, type::integer};
    std::vector const with_bool{stack, type::exec, type::boolean};

    lang.add_control(name("_do_range"), {with_int, body, quote}, do_range{});
    std::vector<std::string> writes{"int_pop", name("_do_range")};
    writes.insert(writes.end(), quote.begin(), quote.end());
    lang.add_control(name("_do_count"), {with_int, body, writes}, do_count<false>{});
    lang.add_control(name("_do_times"), {with_int, body, writes}, do_count<true>{});

    lang.add_control(name("_if"), {with_bool, static_cast<std::uint8_t>(2 * body)},
                     [](auto& m, item const& self) {
                         auto const s = self.op->in[0];
                         if (!m.has(s, 2) || !m.has(type::boolean)) return;
                         bool const condition = pop_condition(m);
                         code const first = pop_code(m, s);
                         code const second = pop_code(m, s);
                         schedule(m, condition ? first : second);
                     });
    lang.add_control(name("_when"), {with_bool, body}, [](auto& m, item const& self) {
        auto const s = self.op->in[0];
        if (!m.has(s) || !m.has(type::boolean)) return;
        bool const condition = pop_condition(m);
        if (code const then = pop_code(m, s); condition) schedule(m, then);
    });
    lang.add_control(name("_eq"), {{stack, type::boolean}}, [](auto& m, item const& self) {
        auto const s = self.op->in[0];
        if (!m.has(s, 2)) return;
        bool const same = code_comparison(m)(decode<code>(m.peek(s)), decode<code>(m.peek(s, 1)));
        m.pop(s);
        m.pop(s);
        m.push(type::boolean, encode(same));
    });
}

inline void add_exec(language& lang) {
    add_control_flow(lang, type::exec, {});
    lang.add_control("noop", {}, do_nothing{});
    lang.add_control("noop_open", {.opens = 1}, do_nothing{});
    lang.add_control("exec_while", {{type::exec, type::boolean}, 1}, [](auto& m, item const& self) {
        if (!m.has(type::exec)) return;
        if (!m.has(type::boolean) || !pop_condition(m)) return static_cast<void>(m.pop(type::exec));
        auto const body = m.peek(type::exec);
        schedule(m, &self);
        m.push(type::exec, body);
    });
    lang.add_control("exec_do_while", {{type::exec, type::boolean}, 1, {"exec_while"}},
                     [](auto& m, item const& self) {
                         if (!m.has(type::exec)) return;
                         auto const body = m.peek(type::exec);
                         schedule(m, self.op->writes[0]);
                         m.push(type::exec, body);
                     });
}

} // namespace graft::push::detail
