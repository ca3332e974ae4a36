#pragma once

#include <graft/push/language.hpp>

/// The instructions that every stack has. They work on cells, so one definition serves all types.
namespace graft::push::detail {

using integer = std::int64_t;

/// `prefix`, the stack's name, and `suffix`.
[[gnu::noinline]] inline std::string name_with(language const& lang, std::string_view prefix, type stack,
                                               std::string_view suffix = "") {
    return std::string(prefix).append(lang.name_of(stack)).append(suffix);
}

/// Whether there is an int, and under it or elsewhere an item of stack `s`.
[[gnu::always_inline]] inline bool has_int_and_item(auto& m, type s) {
    return m.has(type::integer) && m.has(s, s == type::integer ? 2 : 1);
}

/// Pops the top int as a depth on stack `s`, clamped so that it is at most `spare` short of that stack's
/// size.
[[gnu::always_inline]] inline cell pop_depth(auto& m, type s, cell spare) {
    auto const clamp = arithmetic{[](integer depth, integer size, integer less) {
        depth = depth < size - less ? depth : size - less;
        return depth > 0 ? depth : 0;
    }};
    auto const less = spare + (s == type::integer ? 1 : 0);
    auto const depth = m.reach(s, m.compute(clamp, m.peek(type::integer), m.depth(s), less));
    m.pop(type::integer);
    return depth;
}

inline constexpr auto is_longer = [](cell sequence, cell length) { return length_in(sequence) > length; };

/// Pushes the elements of `make(arguments)`, the first on top.
template <class Make>
struct push_many {
    void operator()(auto& m, item const& self) const {
        run(m, *self.op, std::make_index_sequence<lifted<Make>::arity>{});
    }

    /// `in` lists the result's stack, then those of the arguments.
    template <std::size_t... I>
    static void run(auto& m, instruction const& op, std::index_sequence<I...> /*arguments*/) {
        auto const depth = [&](std::size_t i) -> std::size_t {
            return i == 1 && op.in[1] == op.in[2] ? 1 : 0;
        };
        if (!(m.has(op.in[I + 1], depth(I) + 1) && ...)) return;
        auto const elements = m.compute(Make{}, m.peek(op.in[I + 1], depth(I))...);
        bool const too_many = m.holds(is_longer, elements, cell{max_growth + sizeof...(I)});
        (m.pop(op.in[I + 1]), ...);
        m.push_list(op.in[0], elements);
        if (too_many) m.halt(status::growth_cap_exceeded);
    }
};

template <class Make>
void add_push_many(language& lang, std::string_view name, std::vector<type> stacks, Make /*lambda*/) {
    lang.add_control(name, {std::move(stacks)}, push_many<Make>{});
}

template <bool EndsLine>
struct print {
    void operator()(auto& m, item const& self) const {
        auto const s = self.op->in[0];
        if (!m.has(s)) return;
        m.print(s, m.pop(s));
        if constexpr (EndsLine) m.print(type::character, '\n');
    }
};

inline void add_stack_instructions(language& lang, type stack) {
    auto const add = [&](std::string_view suffix, std::vector<type> others, int exec_opens, auto meaning) {
        others.insert(others.begin(), stack);
        auto const opens = static_cast<std::uint8_t>(stack == type::exec ? exec_opens : 0);
        lang.add_control(name_with(lang, "", stack, suffix), {std::move(others), opens}, meaning);
    };

    add("_pop", {}, 1, [](auto& m, item const& self) {
        if (auto const s = self.op->in[0]; m.has(s)) m.pop(s);
    });
    add("_dup", {}, 1, [](auto& m, item const& self) {
        if (auto const s = self.op->in[0]; m.has(s)) m.push(s, m.peek(s));
    });
    add("_swap", {}, 2, [](auto& m, item const& self) {
        if (auto const s = self.op->in[0]; m.has(s, 2)) m.raise(s, 1);
    });
    add("_rot", {}, 3, [](auto& m, item const& self) {
        if (auto const s = self.op->in[0]; m.has(s, 3)) m.raise(s, 2);
    });
    add("_flush", {}, 0, [](auto& m, item const& self) { m.flush(self.op->in[0]); });
    add("_stack_depth", {type::integer}, 0,
        [](auto& m, item const& self) { m.push(type::integer, m.depth(self.op->in[0])); });
    add("_is_empty", {type::boolean}, 0, [](auto& m, item const& self) {
        m.push(type::boolean,
               m.compute(arithmetic{[](cell size) { return size == 0; }}, m.depth(self.op->in[0])));
    });
    add("_dup_times", {type::integer}, 1, [](auto& m, item const& self) {
        auto const s = self.op->in[0];
        if (!has_int_and_item(m, s)) return;
        auto const clamp = arithmetic{[](integer n) { return std::clamp<integer>(n, 0, max_growth); }};
        auto const count = m.compute(clamp, m.pop(type::integer));
        m.push_copies(s, m.pop(s), count);
    });
    add("_yank", {type::integer}, 0, [](auto& m, item const& self) {
        if (auto const s = self.op->in[0]; has_int_and_item(m, s)) m.push(s, m.remove(s, pop_depth(m, s, 1)));
    });
    add("_yank_dup", {type::integer}, 0, [](auto& m, item const& self) {
        if (auto const s = self.op->in[0]; has_int_and_item(m, s))
            m.push(s, m.copy_at(s, pop_depth(m, s, 1)));
    });
    add("_shove", {type::integer}, 1, [](auto& m, item const& self) {
        auto const s = self.op->in[0];
        if (!has_int_and_item(m, s)) return;
        auto const depth = pop_depth(m, s, 1);
        m.insert(s, depth, m.pop(s));
    });
    add("_shove_dup", {type::integer}, 1, [](auto& m, item const& self) {
        auto const s = self.op->in[0];
        if (!has_int_and_item(m, s)) return;
        auto const depth = pop_depth(m, s, 0);
        m.insert(s, depth, m.peek(s));
    });

    if (stack >= type::first_custom) return;
    lang.add_control(name_with(lang, "print_", stack), {{stack, type::printed}}, print<false>{});
    lang.add_control(name_with(lang, "println_", stack), {{stack, type::printed}}, print<true>{});
}

} // namespace graft::push::detail
