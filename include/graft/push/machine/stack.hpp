#pragma once

#include <graft/push/machine/arena.hpp>
#include <graft/push/machine/cell.hpp>

#include <cstring>
#include <vector>

namespace graft::push::detail {

/// A flat stack of cells. Depths count from the top, and the caller checks them.
class stack {
public:
    std::size_t size() const { return static_cast<std::size_t>(top_ - bottom_); }
    bool empty() const { return top_ == bottom_; }
    /// Bottom first.
    cells contents() const { return {bottom_, top_}; }

    cell& peek(std::size_t depth = 0) const { return *(top_ - 1 - depth); }
    cell pop() { return *--top_; }
    void clear() { top_ = bottom_; }

    [[gnu::always_inline]] void push(cell c) {
        if (top_ == end_) [[unlikely]]
            grow(1);
        *top_++ = c;
    }
    /// Most blocks are tiny, so it copies in strides and may overshoot: `items` must lie in an arena.
    [[gnu::always_inline]] void push_all(cells items) {
        auto* const target = extend(items.size());
        if (items.size() > stride)
            std::copy(items.begin(), items.end(), target);
        else
            std::memcpy(target, items.data(), stride * sizeof(cell));
    }
    void push_reversed(cells items) { std::reverse_copy(items.begin(), items.end(), extend(items.size())); }
    void push_copies(cell c, std::size_t count) { std::fill_n(extend(count), count, c); }

    cell remove(std::size_t depth) {
        auto* const place = &peek(depth);
        auto const removed = *place;
        top_ = std::copy(place + 1, top_, place);
        return removed;
    }
    /// Leaves `depth` items above the new one.
    void insert(std::size_t depth, cell c) {
        auto* const place = extend(1) - depth;
        std::copy_backward(place, place + depth, top_);
        *place = c;
    }

    /// Makes room for `count` items at the bottom.
    std::span<cell> extend_below(std::size_t count) {
        auto* const old_top = extend(count);
        std::copy_backward(bottom_, old_top, top_);
        return {bottom_, count};
    }

private:
    static constexpr std::size_t stride = arena::slack / sizeof(cell);

    [[gnu::always_inline]] cell* extend(std::size_t count) {
        if (static_cast<std::size_t>(end_ - top_) <= count) [[unlikely]]
            grow(count);
        return (top_ += count) - count;
    }

    [[gnu::noinline]] void grow(std::size_t count) {
        auto const held = size();
        storage_.resize(std::max<std::size_t>(2 * (held + count), 256));
        bottom_ = storage_.data();
        top_ = bottom_ + held;
        end_ = bottom_ + storage_.size() - stride;
    }

    cell* top_ = nullptr;
    cell* bottom_ = nullptr;
    cell* end_ = nullptr;
    std::vector<cell> storage_;
};

} // namespace graft::push::detail
