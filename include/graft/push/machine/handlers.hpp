#pragma once

#include <graft/push/machine/batched_machine.hpp>

/// From one definition of an instruction to its handlers on the two machines.
namespace graft::push::detail {

template <class Meaning, class Machine>
void handler(Machine& m, item const& self) {
    Meaning{}(m, self);
    Machine::run_next(m);
}

/// For a generic lambda `(machine, item)`.
template <class Meaning>
constexpr instruction with_handlers(instruction op, Meaning /*lambda*/) {
    op.on_single = handler<Meaning, single_machine>;
    op.on_batched = handler<Meaning, batched_machine>;
    return op;
}

inline constexpr auto is_present = [](cell c) { return c != missing; };

/// Replaces the arguments with the result. If an argument or the result is missing, nothing changes.
template <bool Partial, class Machine, std::size_t... I>
[[gnu::always_inline]] inline void replace_arguments(Machine& m, instruction const& op, auto const& evaluate,
                                                     std::index_sequence<I...> /*arguments*/) {
    if (!(m.has(op.in[I], op.depth[I] + 1U) && ...)) return;
    auto const result = evaluate(m.peek(op.in[I], op.depth[I])...);
    if constexpr (Partial)
        if (!m.holds(is_present, result)) return;
    (m.pop(op.in[I]), ...);
    m.push(op.out, result);
}

/// Shared by all functions of one arity.
template <std::size_t Arity, bool Partial, class Machine>
void call_function(Machine& m, item const& self) {
    auto const evaluate = [&](auto... args) {
        return m.apply(*self.op->pure, std::array<cell, Arity>{args...});
    };
    replace_arguments<Partial>(m, *self.op, evaluate, std::make_index_sequence<Arity>{});
    Machine::run_next(m);
}

/// Arithmetic is cheaper than a second call, so it gets a handler of its own.
template <class F>
void call_inline(single_machine& m, item const& self) {
    auto const evaluate = [&](auto... args) { return m.compute(F{}, args...); };
    replace_arguments<lifted<F>::partial>(m, *self.op, evaluate,
                                          std::make_index_sequence<lifted<F>::arity>{});
    single_machine::run_next(m);
}

/// For a function of its arguments.
template <class F>
constexpr instruction with_function_handlers() {
    static_assert(std::is_empty_v<F> && std::default_initializable<F>,
                  "graft: an instruction's lambda must not capture");
    instruction op{.on_batched = call_function<lifted<F>::arity, lifted<F>::partial>,
                   .pure = &function_of<F>};
    if constexpr (is_arithmetic<F>)
        op.on_single = call_inline<F>;
    else
        op.on_single = call_function<lifted<F>::arity, lifted<F>::partial>;
    return op;
}

} // namespace graft::push::detail
