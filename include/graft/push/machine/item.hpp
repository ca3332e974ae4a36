#pragma once

#include <graft/push/machine/cell.hpp>
#include <graft/push/value.hpp>

#include <initializer_list>

namespace graft::push {

class single_machine;
class batched_machine;
struct function;
struct item;

inline constexpr std::size_t max_stacks = 32;
inline constexpr std::size_t max_arity = 4;

struct stack_set {
    std::uint32_t bits = 0;

    constexpr stack_set() = default;
    constexpr stack_set(std::initializer_list<type> stacks) {
        for (auto const stack : stacks) add(stack);
    }
    constexpr void add(type stack) { bits |= 1U << index_of(stack); }
    constexpr bool has(type stack) const { return (bits >> index_of(stack) & 1U) != 0; }
    constexpr bool includes(stack_set other) const { return (other.bits & ~bits) == 0; }
    bool operator==(stack_set const&) const = default;
};

enum class item_kind : std::uint8_t { instruction, literal, input, block, close };

/// What an item does, on each of the two machines.
struct instruction {
    void (*on_single)(single_machine&, item const&) = nullptr;
    void (*on_batched)(batched_machine&, item const&) = nullptr;
    std::array<type, max_arity> in{};            ///< the stack of each argument
    std::array<std::uint8_t, max_arity> depth{}; ///< how deep each argument lies on its stack
    type out{};                                  ///< the stack of the result; for a literal, its type
    item_kind kind = item_kind::instruction;
    std::uint8_t opens = 0;              ///< the blocks that it opens in a genome
    stack_set stacks{};                  ///< the stacks that it needs
    function const* pure = nullptr;      ///< its meaning, if that is a function of its arguments
    std::array<item const*, 3> writes{}; ///< the instructions in the code that it generates
    std::string_view name{};
    std::uint32_t number = 0;   ///< in its language, from 1
    std::uint32_t variants = 0; ///< if not 0, each item carries a number below this, such as a tag
};

/// A piece of code: an instruction, a literal, an input or a block. A genome is a sequence of items in which
/// `close` markers stand in for blocks.
struct item {
    instruction const* op = nullptr;
    cell payload = 0; ///< a literal's value, an input's or a variant's number, or a block's address

    item_kind kind() const { return op->kind; }
    bool is_block() const { return kind() == item_kind::block; }
    /// A block's items, last first, as they lie on the exec stack. Each cell decodes to an `item const*`.
    cells reversed_children() const;
    /// The items inside a block, at all levels.
    std::size_t points() const;
    std::size_t depth() const;

    bool operator==(item const&) const = default;
};

using code = item const*;

namespace detail {

/// The cells of the children follow it in memory.
struct block_header {
    std::uint32_t count;
    std::uint32_t points;
    std::uint64_t depth;
};

} // namespace detail

inline cells item::reversed_children() const {
    auto const* const header = decode<detail::block_header const*>(payload);
    return {decode<cell const*>(payload + sizeof(detail::block_header)), header->count};
}
inline std::size_t item::points() const {
    return is_block() ? decode<detail::block_header const*>(payload)->points : 0;
}
inline std::size_t item::depth() const {
    return is_block() ? decode<detail::block_header const*>(payload)->depth : 0;
}

} // namespace graft::push
