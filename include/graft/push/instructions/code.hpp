#pragma once

#include <graft/push/instructions/exec.hpp>
#include <graft/push/instructions/sequences.hpp>

/// The code stack. Code has the same shape in all cases of a group, so these instructions run once for the
/// group.
namespace graft::push::detail {

/// A block's items; anything else counts as a list of itself.
struct items_of {
    code whole;

    std::size_t size() const { return whole->is_block() ? whole->reversed_children().size() : 1; }
    code operator()(std::size_t i) const { return whole->is_block() ? &child_of(*whole, i) : whole; }
};

inline bool has_items(code c) { return c->is_block() && !c->reversed_children().empty(); }

/// Point 0 is `c` itself; its contents follow, depth first.
inline code point_of(code c, std::size_t point) {
    while (point > 0) {
        std::size_t i = 0;
        for (--point; point > child_of(*c, i).points(); ++i) point -= child_of(*c, i).points() + 1;
        c = &child_of(*c, i);
    }
    return c;
}

/// `host` with `guest` put before the item at `position`, counting depth first from its first item.
inline code with_inserted(workspace& space, code host, code guest, std::size_t position) {
    items_of const items{host};
    std::size_t at = 0;
    for (; at < items.size() && position > items(at)->points(); ++at) position -= items(at)->points() + 1;
    if (position == 0)
        return make_block(space, items.size() + 1,
                          [&](std::size_t i) { return i == at ? guest : items(i > at ? i - 1 : i); });
    code const changed = with_inserted(space, items(at), guest, position - 1);
    return make_block(space, items.size(), [&](std::size_t i) { return i == at ? changed : items(i); });
}

/// The first position of `wanted` among the items of `host`, or -1.
integer position_among(auto& m, code host, code wanted) {
    items_of const items{host};
    code_comparison same(m);
    for (std::size_t i = 0; i < items.size(); ++i)
        if (same(items(i), wanted)) return static_cast<integer>(i);
    return -1;
}

/// Replaces `Count` code items and an int with `make(machine, int, items...)`, unless that is null.
template <class Make, std::size_t... I>
struct with_index {
    void operator()(auto& m, item const& /*self*/) const {
        if (!m.has(type::code, sizeof...(I)) || !m.has(type::integer)) return;
        auto const index = decode<integer>(m.decide(m.peek(type::integer)));
        code const result = Make{}(m, index, decode<code>(m.peek(type::code, I))...);
        if (!result) return;
        m.pop(type::integer);
        (m.pop((static_cast<void>(I), type::code)), ...);
        m.push(type::code, encode(result));
    }
};

/// Replaces the top two code items with `answer(machine, top, second)`, on the instruction's second stack.
template <class Answer>
struct searching {
    void operator()(auto& m, item const& self) const {
        if (!m.has(type::code, 2)) return;
        auto const answer =
            Answer{}(m, decode<code>(m.peek(type::code)), decode<code>(m.peek(type::code, 1)));
        m.pop(type::code);
        m.pop(type::code);
        m.push(self.op->in[1], encode(answer));
    }
};

template <class = void>
void add_code_shapes(language& lang) {
    using maybe_code = std::optional<code>;
    lang.add("code_is_code_block", [](code c) { return c->is_block(); });
    lang.add("code_is_singular", [](code c) { return !c->is_block(); });
    lang.add("is_empty_code_block", [](code c) { return c->is_block() && !has_items(c); });
    lang.add("make_empty_code_block", [](workspace& w) { return block_of(w); });
    lang.add("code_length", [](code c) { return static_cast<integer>(items_of{c}.size()); });
    lang.add("code_size", [](code c) { return static_cast<integer>(c->is_block() ? c->points() : 1); });
    lang.add("code_first", [](code c) { return has_items(c) ? maybe_code(items_of{c}(0)) : std::nullopt; });
    lang.add("code_last", [](code c) {
        return has_items(c) ? maybe_code(items_of{c}(items_of{c}.size() - 1)) : std::nullopt;
    });
    lang.add("code_rest", [](workspace& w, code c) -> maybe_code {
        if (!has_items(c)) return std::nullopt;
        return make_block(w, items_of{c}.size() - 1, [c](std::size_t i) { return items_of{c}(i + 1); });
    });
    lang.add("code_but_last", [](workspace& w, code c) -> maybe_code {
        if (!has_items(c)) return std::nullopt;
        return make_block(w, items_of{c}.size() - 1, items_of{c});
    });
    lang.add("code_reverse", [](workspace& w, code c) {
        if (!c->is_block()) return c;
        return make_block(w, items_of{c}.size(),
                          [c](std::size_t i) { return decode<code>(c->reversed_children()[i]); });
    });
    lang.add("code_wrap", [](workspace& w, code c) { return block_of(w, c); });
    lang.add("code_list", [](workspace& w, code top, code second) { return block_of(w, top, second); });
    lang.add("code_combine", [](workspace& w, code top, code second) {
        items_of const front{second};
        items_of const back{top};
        return make_block(w, front.size() + back.size(), [&](std::size_t i) {
            return i < front.size() ? front(i) : back(i - front.size());
        });
    });

    control const with_int{{type::code, type::integer}};
    auto const nth = [](workspace&, integer n, code c) {
        return items_of{c}.size() == 0 ? nullptr : items_of{c}(wrapped(std::abs(n), items_of{c}.size()));
    };
    auto const extract = [](workspace&, integer n, code c) {
        return c->is_block() && !has_items(c) ? nullptr : point_of(c, wrapped(n, c->points()));
    };
    auto const insert = [](workspace& w, integer n, code host, code guest) {
        return with_inserted(w, host, guest, wrapped(std::abs(n), host->points()));
    };
    lang.add_control("code_nth", with_int, with_index<decltype(nth), 0>{});
    lang.add_control("code_extract", with_int, with_index<decltype(extract), 0>{});
    lang.add_control("code_insert", with_int, with_index<decltype(insert), 0, 1>{});

    auto const member = [](auto& m, code host, code wanted) { return position_among(m, host, wanted) >= 0; };
    auto const position = [](auto& m, code host, code wanted) -> integer {
        if (!has_items(host)) return code_comparison(m)(host, wanted) ? 0 : -1;
        return position_among(m, host, wanted);
    };
    lang.add_control("code_member", {{type::code, type::boolean}}, searching<decltype(member)>{});
    lang.add_control("code_first_position", with_int, searching<decltype(position)>{});
}

/// Runs the top of the exec stack on each item of the top code, and gathers the results.
/// `writes`: `code_from_exec`, `code_wrap` and `code_combine`.
struct code_map {
    void operator()(auto& m, item const& self) const {
        if (!m.has(type::code) || !m.has(type::exec)) return;
        auto const [quote, wrap, combine] = self.op->writes;
        code const body = pop_code(m, type::exec);
        items_of const items{pop_code(m, type::code)};
        std::vector<code> plan(std::max<std::size_t>(2 * items.size(), 1), combine);
        for (std::size_t i = 0; i < items.size(); ++i) plan[i] = block_of(m, quote, items(i), body);
        plan[items.size()] = wrap;
        schedule(m, make_block(m, plan.size(), [&](std::size_t i) { return plan[i]; }));
    }
};

template <class = void>
void add_code(language& lang) {
    for (std::size_t i = 0; i < index_of(type::code); ++i) {
        auto const stack = static_cast<type>(i);
        if (!lang.stacks().has(stack)) continue;
        lang.add_control(name_with(lang, "code_from_", stack), {{stack, type::code}},
                         [](auto& m, item const& self) {
                             if (auto const s = self.op->in[0]; m.has(s))
                                 m.push(type::code, encode(make_literal(m, s, m.pop(s))));
                         });
    }
    auto const move = [](auto& m, item const& self) {
        if (m.has(self.op->in[0])) m.push(self.op->in[1], m.pop(self.op->in[0]));
    };
    std::vector const both{type::code, type::exec};
    lang.add_control("code_from_exec", {{type::exec, type::code}, 1}, move);
    lang.add_control("code_do", {both}, move);
    lang.add_control("code_do_dup", {both}, [](auto& m, item const&) {
        if (m.has(type::code)) m.push(type::exec, m.peek(type::code));
    });
    lang.add_control("code_do_then_pop", {both, 0, {"code_pop"}}, [](auto& m, item const& self) {
        if (!m.has(type::code)) return;
        schedule(m, self.op->writes[0]);
        m.push(type::exec, m.peek(type::code));
    });
    add_control_flow(lang, type::code, {"code_from_exec"});
    add_code_shapes(lang);
    lang.add_control("code_map", {both, 0, {"code_from_exec", "code_wrap", "code_combine"}}, code_map{});
}

} // namespace graft::push::detail
