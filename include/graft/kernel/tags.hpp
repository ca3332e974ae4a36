#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace graft::kernel {

/// Values by tag, for Push and for trees (Spector et al., 2011).
template <class Value>
class tag_store {
public:
    struct entry {
        std::uint32_t tag;
        Value value;
    };

    void set(std::uint32_t tag, Value value) {
        auto const at = std::ranges::lower_bound(entries_, tag, {}, &entry::tag);
        if (at != entries_.end() && at->tag == tag)
            at->value = std::move(value);
        else
            entries_.insert(at, {tag, std::move(value)});
    }

    /// The entry with the lowest tag that is not below `tag`, or else the lowest of all. Null if there is
    /// none.
    entry const* match(std::uint32_t tag) const {
        if (entries_.empty()) return nullptr;
        auto const at = std::ranges::lower_bound(entries_, tag, {}, &entry::tag);
        return at == entries_.end() ? entries_.data() : &*at;
    }

    void erase(entry const* matched) { entries_.erase(entries_.begin() + (matched - entries_.data())); }
    void clear() { entries_.clear(); }
    std::vector<entry> const& entries() const { return entries_; }

private:
    std::vector<entry> entries_;
};

} // namespace graft::kernel
