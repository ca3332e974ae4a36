#pragma once

#include <graft/push/machine/column_machine.hpp>

#include <tuple>

/// When `*_dup_times`, `*_yank`, `*_shove` or `*_push_all` gets an amount that varies, the cases no longer
/// agree on the shape of the stack. Forking would leave dozens of groups. So the change is only noted, as a
/// layer, and an item that is later taken from the stack is a node that finds its value, case by case,
/// through the layers.
namespace graft::push::detail {

struct layer;

/// The part of a stack whose shape varies. It lies under the flat part.
struct ragged {
    layer const* top = nullptr;
    std::uint32_t taken = 0; ///< the items since moved to the flat part
    std::uint32_t sure = 0;  ///< every case of the group has at least this many left
};

struct layer {
    enum class change : std::uint8_t { none, copies, list, insertion, removal };

    change kind;
    cell amount; ///< a count or a depth
    cell added;
    cell size;    ///< of the whole stack, after the change
    cells flat;   ///< the stack before the change: these cells, bottom first,
    ragged below; ///< on top of this
};

/// Follows each case from the top layer down. `out` holds a case's depth until it holds the cell found there.
class layer_search {
public:
    layer_search(cell* out, std::span<lane const> lanes, column_machine& machine)
        : out_(out), open_count_(lanes.size()), machine_(machine) {
        std::ranges::copy(lanes, open_.begin());
    }

    void run(layer const* top) {
        for (auto const* at = top; at && open_count_ > 0; at = at->below.top) {
            undo_change(*at);
            search_flat(at->flat, at->below.taken);
        }
        for (std::size_t i = 0; i < open_count_; ++i) out_[open_[i]] = missing;
    }

private:
    /// `step(i, depth)` gives whether case i has arrived, the cell if so, and its next depth if not.
    [[gnu::always_inline]] void advance(auto const& step) {
        std::size_t still_open = 0;
        for (std::size_t k = 0, count = open_count_; k < count; ++k) {
            auto const i = open_[k];
            auto const [arrived, found, next] = step(i, out_[i]);
            out_[i] = either(arrived, found, next);
            open_[still_open] = i;
            still_open += arrived ? 0 : 1;
        }
        open_count_ = still_open;
    }

    void undo_change(layer const& at) {
        using enum layer::change;
        if (at.kind == none) return;
        auto const amounts = machine_.values_of(at.amount);
        auto const added = at.added;
        if (at.kind == copies) {
            advance([=](lane i, cell depth) {
                return std::tuple(depth < amounts[i], added, depth - amounts[i]);
            });
        } else if (at.kind == insertion) {
            advance([=](lane i, cell depth) {
                return std::tuple(depth == amounts[i], added, depth - cell{depth > amounts[i]});
            });
        } else if (at.kind == removal) {
            advance([=](lane i, cell depth) {
                return std::tuple(false, added, depth + cell{depth >= amounts[i]});
            });
        } else {
            advance([lists = machine_.values_of(at.added)](lane i, cell depth) {
                auto const elements = decode<cells>(lists[i]);
                bool const inside = depth < elements.size();
                return std::tuple(inside, inside ? elements[depth] : 0, depth - elements.size());
            });
        }
    }

    void search_flat(cells flat, cell taken_below) {
        if (flat.empty())
            return advance([=](lane, cell depth) { return std::tuple(false, cell{}, depth + taken_below); });
        advance([=](lane, cell depth) {
            auto const found = flat[flat.size() - 1 - std::min(depth, flat.size() - 1)];
            return std::tuple(depth < flat.size(), found, depth - flat.size() + taken_below);
        });
    }

    cell* out_;
    std::size_t open_count_;
    column_machine& machine_;
    std::array<lane, batch::capacity> open_;
};

/// The item of layer `args[0]` at depth `args[1]`, or `missing`.
inline void find_in_layers(cell* out, column const* args, std::span<lane const> lanes, workspace& space) {
    auto& machine =
        static_cast<column_machine&>(space); // NOLINT(*-static-cast-downcast): no other has layers
    for (auto const i : lanes) out[i] = args[1][i];
    layer_search(out, lanes, machine).run(decode<layer const*>(args[0][0]));
    for (auto const i : lanes) out[i] = machine.value_in(out[i], i);
}

inline constexpr function layer_item{2, nullptr, find_in_layers, {}};

} // namespace graft::push::detail
