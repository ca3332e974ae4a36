#pragma once

#include <graft/push/machine/handlers.hpp>

/// The items that every language has: literals, inputs, blocks and `close`.
namespace graft::push {
namespace detail {

struct push_scalar {
    void operator()(auto& m, item const& self) const { m.push(self.op->out, self.payload); }
};
struct push_sequence {
    void operator()(auto& m, item const& self) const {
        // A literal that varies was made by this machine, within its limits.
        m.push(self.op->out,
               column_machine::varies(self.payload) ? self.payload : shortened(self.payload, m.caps.length));
    }
};
struct push_input {
    void operator()(auto& m, item const& self) const { m.push_input(self.payload); }
};
struct unpack_block {
    void operator()(auto& m, item const& self) const {
        m.push_all(type::exec, self.reversed_children());
        if (self.reversed_children().size() > max_growth) m.halt(status::growth_cap_exceeded);
    }
};
struct do_nothing {
    void operator()(auto& /*m*/, item const& /*self*/) const {}
};

inline constexpr auto literal_ops = [] {
    std::array<instruction, index_of(type::code)> ops;
    for (std::size_t i = 0; i < ops.size(); ++i) {
        instruction const op{.out = static_cast<type>(i), .kind = item_kind::literal};
        ops[i] =
            op.out < type::string ? with_handlers(op, push_scalar{}) : with_handlers(op, push_sequence{});
    }
    return ops;
}();
inline constexpr auto input_op = with_handlers({.kind = item_kind::input}, push_input{});
inline constexpr auto block_op = with_handlers({.kind = item_kind::block}, unpack_block{});
inline constexpr auto close_op = with_handlers({.kind = item_kind::close, .name = "close"}, do_nothing{});

} // namespace detail

inline item literal_item(type stack, cell c) { return {&detail::literal_ops[index_of(stack)], c}; }
inline item input_item(std::size_t index) { return {&detail::input_op, index}; }
inline constexpr item close_item{&detail::close_op, 0};

/// Child `i` of a block, counting from its start.
inline item const& child_of(item const& block, std::size_t i) {
    auto const children = block.reversed_children();
    return *decode<code>(children[children.size() - 1 - i]);
}

/// A block of `count` items, of which `child(i)` gives the i-th. It must not allocate from `memory`.
[[gnu::always_inline]] inline code make_block(arena& memory, std::size_t count, auto const& child) {
    constexpr auto overhead = (sizeof(item) + sizeof(detail::block_header)) / sizeof(cell);
    auto* const start = memory.allocate<cell>(overhead + count);
    std::size_t points = count;
    std::size_t depth = 0;
    for (std::size_t i = 0; i < count; ++i) {
        code const next = child(i);
        start[overhead + count - 1 - i] = encode(next);
        points += next->points();
        depth = std::max(depth, next->depth());
    }
    auto const* const header = new (start + sizeof(item) / sizeof(cell)) detail::block_header{
        static_cast<std::uint32_t>(count), static_cast<std::uint32_t>(points), depth + 1};
    return new (start) item{&detail::block_op, encode(header)};
}

/// The same for a running program. A block past the caps ends the run, and is replaced by an empty one.
[[gnu::always_inline]] inline code make_block(workspace& space, std::size_t count, auto const& child) {
    code const block = make_block(space.memory, count, child);
    if (block->points() <= max_points && block->depth() <= max_depth) [[likely]]
        return block;
    space.halt(status::code_cap_exceeded);
    return make_block(space.memory, 0, [](std::size_t) { return code{}; });
}

[[gnu::always_inline]] inline code block_of(workspace& space, std::same_as<code> auto... children) {
    std::array<code, sizeof...(children)> const all{children...};
    return make_block(space, all.size(), [&](std::size_t i) { return all[i]; });
}

inline code make_literal(workspace& space, type stack, cell c) {
    return space.memory.copy(literal_item(stack, c));
}

/// Compares code by value. Shared parts let small code stand for vast data, so one instruction compares at
/// most four million elements of literals; code that needs more counts as different.
template <class Machine>
class code_comparison {
public:
    explicit code_comparison(Machine& m) : machine_(m) {}

    bool operator()(code a, code b) {
        if (a->op != b->op || a->points() != b->points()) return false;
        if (a->kind() == item_kind::literal) {
            auto const first = machine_.decide(a->payload);
            return affords(a->op->out, first) &&
                   detail::same_value(a->op->out, first, machine_.decide(b->payload));
        }
        if (!a->is_block()) return a->payload == b->payload;
        return std::ranges::equal(a->reversed_children(), b->reversed_children(), [this](cell x, cell y) {
            return (*this)(decode<code>(x), decode<code>(y));
        });
    }

private:
    bool affords(type stack, cell c) {
        if (stack >= type::string) spent_ += detail::length_in(c);
        if (stack == type::vector_string && spent_ <= allowance)
            for (auto const element : decode<cells>(c)) spent_ += detail::length_in(element);
        return spent_ <= allowance;
    }

    static constexpr std::size_t allowance = 4'000'000;
    Machine& machine_;
    std::size_t spent_ = 0;
};

} // namespace graft::push
