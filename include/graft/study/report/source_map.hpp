#pragma once

#include <graft/study/report/html_parts.hpp>
#include <graft/study/report/tables.hpp>
#include <graft/study/report/usage.hpp>

/// Who helped whom: a shaded table of source tasks by target tasks.
namespace graft::study::detail {

inline constexpr char const* source_map_note = "Each entry gives the leaders per run: children that drew on "
                                               "the source and led their generation. Below it is "
                                               "the share of all children that drew on the source. The "
                                               "darkest entry of a column is the source that gave "
                                               "that target the most leaders.";

struct helped_task {
    performance const* target = nullptr;
    std::map<std::string_view, source_use> sources;
};

/// The sources by their shares of each target's leaders, so that every target counts alike, then by children.
inline std::vector<std::string_view> ranked_sources(std::vector<helped_task> const& targets) {
    std::map<std::string_view, std::pair<double, std::uint64_t>> weights;
    for (auto const& helped : targets) {
        source_use all;
        for (auto const& [source, use] : helped.sources) add_to(all, use);
        for (auto const& [source, use] : helped.sources) {
            weights[source].first +=
                static_cast<double>(use.leaders) / std::max(static_cast<double>(all.leaders), 1.0);
            weights[source].second += use.children;
        }
    }
    std::vector<std::string_view> sources;
    sources.reserve(weights.size());
    for (auto const& [source, weight] : weights) sources.push_back(source);
    std::ranges::sort(
        sources, [&](auto a, auto b) { return std::tie(weights.at(b), a) < std::tie(weights.at(a), b); });
    return sources;
}

/// What `sources` did together for one target. Only a single source is shaded.
inline std::string source_entry(helped_task const& helped, std::vector<std::string_view> const& sources) {
    source_use sum;
    double most_leaders = 1;
    for (auto const& [source, use] : helped.sources) {
        if (std::ranges::find(sources, source) != sources.end()) add_to(sum, use);
        most_leaders = std::max(most_leaders, static_cast<double>(use.leaders));
    }
    if (sum.children == 0) return element("td", html_entry({}));
    auto const leaders = static_cast<double>(sum.leaders);
    auto const children = static_cast<double>(all_children(*helped.target).total());
    table_entry const entry{ratio_text(leaders / static_cast<double>(helped.target->runs.size())),
                            children > 0 ? percent_text(static_cast<double>(sum.children) / children) : ""};
    auto const shade = sources.size() == 1 ? std::lround(5 * leaders / most_leaders) : 0;
    return element("td", html_entry(entry), shade > 0 ? attribute("class", 'h' + number_text(shade)) : "");
}

/// Nothing for a method without transfer.
inline std::string source_map(method_summary const& method) {
    constexpr std::size_t most_named = 12;
    std::vector<helped_task> targets;
    std::vector<std::string> headings{"source \\ target"};
    for (auto const& task : method.tasks) {
        auto sources = use_by_source(task);
        if (sources.empty()) continue;
        targets.push_back({&task, std::move(sources)});
        headings.push_back(task_label(task.task));
    }
    if (targets.empty()) return {};

    std::string rows;
    auto const add_row = [&](std::string_view name, std::vector<std::string_view> const& sources) {
        auto entries = element("th", html_name(name));
        for (auto const& helped : targets) entries += source_entry(helped, sources);
        rows += element("tr", entries, sources.size() > 1 ? attribute("class", "total") : "") + '\n';
    };
    auto sources = ranked_sources(targets);
    auto const named = sources.size() > most_named + 1 ? most_named : sources.size();
    for (std::size_t i = 0; i < named; ++i) add_row(sources[i], {sources[i]});
    sources.erase(sources.begin(), sources.begin() + static_cast<std::ptrdiff_t>(named));
    if (!sources.empty()) add_row(number_text(sources.size()) + " others", sources);
    return html_table(method_label(method.about), headings, rows, "scroll map");
}

} // namespace graft::study::detail
