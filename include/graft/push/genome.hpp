#pragma once

#include <graft/push/code.hpp>

namespace graft::push {

/// A Plushy genome. Its genes point into a language, which must outlive them.
using genome = std::vector<item>;

/// Turns Plushy genomes into programs. An instruction that opens blocks starts the first at once; `close`
/// ends the innermost open block and starts that instruction's next; the end of the genome closes all that
/// are owed.
class translator {
public:
    /// The program points into `genes`, and lasts until the next call.
    item const& operator()(std::span<item const> genes) {
        memory_.clear();
        items_.clear();
        for (auto const& gene : genes) {
            if (gene.kind() != item_kind::close)
                items_.push_back(&gene);
            else if (!open_.empty())
                close_innermost();
            if (gene.op->opens > 0) open_.push_back({items_.size(), gene.op->opens});
        }
        while (!open_.empty()) close_innermost();
        return *gather_from(0);
    }

private:
    struct open_block {
        std::size_t first;
        std::size_t owed;
    };

    code gather_from(std::size_t first) {
        code const block =
            make_block(memory_, items_.size() - first, [&](std::size_t i) { return items_[first + i]; });
        items_.resize(first);
        return block;
    }

    void close_innermost() {
        auto& innermost = open_.back();
        items_.push_back(gather_from(innermost.first));
        innermost.first = items_.size();
        if (--innermost.owed == 0) open_.pop_back();
    }

    arena memory_;
    std::vector<code> items_;
    std::vector<open_block> open_;
};

} // namespace graft::push
