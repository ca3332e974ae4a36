#pragma once

#include <graft/core/random.hpp>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

namespace graft::transfer {

/// Part of a genome, as the text that its space prints. Text outlives any one task's opcodes and bounds.
struct piece {
    std::string text;
    std::string source{};              ///< the task that it came from
    std::string signature{};           ///< that task's types, where its space has any
    std::size_t at = 0;                ///< its position in the genome that it was cut from
    std::set<std::string> also_from{}; ///< later tasks that gave the same piece
    /// The tasks that it helped, each with its share of all the help that the task had.
    std::map<std::string, double> helped{};

    double usefulness() const {
        double sum = 0;
        for (auto const& [task, share] : helped) sum += share;
        return sum;
    }

    /// Two pieces with the same of these are duplicates.
    auto identity() const { return std::tie(text, signature, at); }
    bool operator==(piece const&) const = default;
    auto state() { return std::tie(text, source, signature, at, also_from, helped); }
};

/// A store of pieces, oldest first.
class archive {
public:
    std::size_t capacity = SIZE_MAX; ///< a policy prunes to this when a task ends
    bool keeps_duplicates = false;

    /// A duplicate only adds what it knows to the piece that is there. Tells whether anything changed.
    bool add(piece fresh) {
        auto* const known = keeps_duplicates ? nullptr : find(fresh);
        if (!known) {
            pieces_.push_back(std::move(fresh));
            return true;
        }
        bool changed = false;
        fresh.also_from.insert(fresh.source);
        for (auto const& task : fresh.also_from)
            if (task != known->source && !task.empty()) changed |= known->also_from.insert(task).second;
        for (auto const& [task, share] : fresh.helped) changed |= raise(known->helped[task], share);
        return changed;
    }

    /// Merging the same pieces again changes nothing.
    void merge(std::span<piece const> others) {
        for (auto const& next : others) add(next);
    }

    void record_help(std::size_t index, std::string const& task, double share) {
        raise(pieces_.at(index).helped[task], share);
    }

    void erase_if(auto const& unwanted) {
        std::erase_if(pieces_, unwanted);
        drop_index();
    }

    /// Keeps `most` pieces: the newest, which have had no chance to help, and as many of the most useful.
    void prune(std::size_t most) {
        if (size() <= most) return;
        std::vector<std::pair<double, std::size_t>> older;
        older.reserve(size());
        for (std::size_t i = 0; i < size() - most / 2; ++i) older.emplace_back(pieces_[i].usefulness(), i);
        std::ranges::sort(older);
        std::vector<bool> dropped(size());
        for (std::size_t i = 0; i < size() - most; ++i) dropped[older[i].second] = true;
        erase_if(
            [&](piece const& next) { return dropped[static_cast<std::size_t>(&next - pieces_.data())]; });
    }

    std::size_t size() const { return pieces_.size(); }
    bool empty() const { return pieces_.empty(); }
    piece const& operator[](std::size_t i) const { return pieces_.at(i); }
    auto begin() const { return pieces_.begin(); }
    auto end() const { return pieces_.end(); }

    auto state() {
        drop_index();
        return std::tie(pieces_);
    }

private:
    static bool raise(double& value, double floor) {
        return std::exchange(value, std::max(value, floor)) < floor;
    }
    static std::uint64_t hash_of(piece const& p) { return subkey(std::hash<std::string>{}(p.text), p.at); }

    void drop_index() {
        by_hash_.clear();
        searches_ = 0;
    }

    piece* find(piece const& wanted) {
        // A task adds a few pieces, for which an index would cost more than it saves.
        if (by_hash_.empty() && ++searches_ <= 8) {
            auto const found = std::ranges::find(pieces_, wanted.identity(), &piece::identity);
            return found == pieces_.end() ? nullptr : &*found;
        }
        for (auto i = by_hash_.size(); i < size(); ++i) by_hash_.emplace(hash_of(pieces_[i]), i);
        auto first = size();
        for (auto [next, last] = by_hash_.equal_range(hash_of(wanted)); next != last; ++next)
            if (pieces_[next->second].identity() == wanted.identity()) first = std::min(first, next->second);
        return first < size() ? &pieces_[first] : nullptr;
    }

    std::vector<piece> pieces_;
    std::unordered_multimap<std::uint64_t, std::size_t>
        by_hash_; ///< of the first pieces; `find` completes it
    std::size_t searches_ = 0;
};

} // namespace graft::transfer
