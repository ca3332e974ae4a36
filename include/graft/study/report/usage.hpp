#pragma once

#include <graft/study/performance.hpp>

#include <unordered_map>

/// Adds up what transfer did over the runs of one method on one task.
namespace graft::study::detail {

struct use_over_time {
    std::string_view name;
    std::vector<std::uint64_t> by_period{};

    void add(std::vector<std::uint64_t> const& counts) {
        by_period.resize(std::max(by_period.size(), counts.size()));
        std::ranges::transform(counts, by_period, by_period.begin(), std::plus{});
    }
    std::uint64_t total() const {
        return std::accumulate(by_period.begin(), by_period.end(), std::uint64_t{0});
    }
};

inline use_over_time all_children(performance const& method) {
    use_over_time children;
    for (auto const* run : method.runs) children.add(run->children_by_period);
    return children;
}

/// The use of pieces, pooled by text or by source, with the most used first. Unused ones are left out.
inline std::vector<use_over_time> use_by(std::string piece_use::* name, performance const& method) {
    std::unordered_map<std::string_view, use_over_time> pooled;
    for (auto const* run : method.runs)
        for (auto const& piece : run->pieces) pooled[piece.*name].add(piece.by_period);

    std::vector<std::pair<std::uint64_t, use_over_time>> totalled;
    for (auto& [text, use] : pooled)
        if (auto const total = use.total()) totalled.push_back({total, {text, std::move(use.by_period)}});
    std::ranges::sort(totalled, [](auto const& a, auto const& b) {
        return a.first != b.first ? a.first > b.first : a.second.name < b.second.name;
    });
    std::vector<use_over_time> ranked;
    ranked.reserve(totalled.size());
    for (auto& [total, use] : totalled) ranked.push_back(std::move(use));
    return ranked;
}

inline void add_to(source_use& sum, source_use const& use) {
    sum.children += use.children;
    sum.leaders += use.leaders;
}

inline std::map<std::string_view, source_use> use_by_source(performance const& method) {
    std::map<std::string_view, source_use> pooled;
    for (auto const* run : method.runs)
        for (auto const& [source, use] : run->sources) add_to(pooled[source], use);
    return pooled;
}

} // namespace graft::study::detail
