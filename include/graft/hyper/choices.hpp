#pragma once

#include <graft/kernel/columns.hpp>

#include <span>

namespace graft::hyper {

/// What one step of a construction can do next, with a column for each feature.
class choices {
public:
    /// Of choices that a rule ranks the same, the first is taken.
    void add(int choice) { ids_.push_back(choice); }

    /// Follows the last `add`. Takes a function of a choice for each of the domain's features, in order, and
    /// calls those that the rule reads.
    void describe(auto const&... features) {
        require(sizeof...(features) == columns_.size(),
                "domain: describe needs one function for each feature");
        described_ = true;
        if (ids_.size() < 2) return;
        if (ids_.size() > room_) make_room();
        std::size_t index = 0;
        (fill(index++, features), ...);
    }

private:
    friend class ranker;

    void make_room() {
        room_ = kernel::padded(2 * ids_.size());
        for (auto& column : columns_) column.assign(room_, 0);
    }

    void fill(std::size_t index, auto const& feature) {
        if ((wanted_ >> index & 1U) == 0) return;
        for (auto* out = columns_[index].data(); auto const id : ids_)
            *out++ = static_cast<float>(feature(id));
    }

    std::vector<int> ids_;
    std::vector<kernel::column> columns_;
    std::size_t room_ = 0;
    std::uint64_t wanted_ = 0; ///< a bit for each feature
    bool described_ = false;
};

} // namespace graft::hyper
