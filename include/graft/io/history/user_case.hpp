#pragma once

#include <graft/io/history/case_file.hpp>
#include <graft/io/history/flow.hpp>
#include <graft/io/history/match.hpp>
#include <graft/io/history/observation_file.hpp>

namespace graft::io {

namespace history {

/// The case's own objectives, or else one for each column.
inline std::vector<case_file::objective> objectives_of(case_file const& given,
                                                       std::span<observation_file const> tables) {
    if (!given.objectives.empty()) return given.objectives;
    std::vector<case_file::objective> objectives;
    for (std::size_t t = 0; t < tables.size(); ++t)
        for (auto const& key : tables[t].keys())
            if (std::ranges::count(objectives, key, &case_file::objective::name) == 0)
                objectives.push_back({key, {key}, given.tables[t].line});
    return objectives;
}

/// Adds the columns that `pattern` names to the last objective.
inline void add_columns(field_record& record, std::string_view pattern,
                        std::span<observation_file const> tables, deck_outline const& deck) {
    for (auto const& file : tables) {
        for (auto const& key : file.keys()) {
            if (pattern.ends_with('*') ? !key.starts_with(pattern.substr(0, pattern.size() - 1))
                                       : key != pattern)
                continue;
            record.quantities.push_back(file.read(key, deck.start()));
            record.quantities.back().objective = record.objectives.size() - 1;
            deck.check(record.quantities.back());
        }
    }
}

inline field_record read_record(case_file const& given, deck_outline const& deck) {
    std::vector<observation_file> tables;
    tables.reserve(given.tables.size());
    for (auto const& named : given.tables) tables.emplace_back(named.path, named.is_map);

    field_record record{.last_day_of_history = given.last_day_of_history};
    auto const objectives = objectives_of(given, tables);
    for (auto const& objective : objectives) {
        record.objectives.push_back(objective.name);
        for (auto const& key : objective.keys) {
            auto const before = record.quantities.size();
            add_columns(record, key, tables, deck);
            if (record.quantities.size() == before)
                throw bad_input(place(given.file, objective.line) +
                                ": no file of observations has a column " + excerpt(key));
        }
    }

    auto const counts = record.counts();
    for (std::size_t i = 0; i < objectives.size(); ++i) {
        if (counts[i] > 0) continue;
        if (counts[objectives.size() + i] == 0)
            throw bad_input(place(given.file, objectives[i].line) + ": " + excerpt(objectives[i].name) +
                            " has no observations");
        throw bad_input(place(given.file, given.split_line) + ": " + excerpt(objectives[i].name) +
                        " has no history: all its observations are after " +
                        date_text(given.last_day_of_history));
    }
    return record;
}

} // namespace history

/// Reads a file that begins `graft history 1`, and the deck and the observations that it names. The result
/// needs none of these files again. `flow` is the program that simulates.
inline history_match read_history_match(std::filesystem::path const& case_file,
                                        std::string const& flow = "flow") {
    history::case_file const given(case_file);
    auto const deck = std::make_shared<history::deck_template const>(history::deck_files(given.deck.path),
                                                                     given.parameters);
    for (std::size_t i = 0; i < given.parameters.size(); ++i)
        if (!deck->uses(i))
            throw bad_input(place(given.file, given.parameter_lines[i]) + ": the deck has no placeholder <" +
                            given.parameters[i].name + '>');
    auto const record =
        std::make_shared<history::field_record const>(history::read_record(given, deck->outline()));

    history_match match{
        .name = given.name, .simulator_name = history::flow_name(flow), .parameters = given.parameters};
    if (!given.truth.empty()) match.truth = coordinates_of(given.parameters, given.truth);
    match.files = deck->origins();
    for (auto const& table : given.tables) match.files.push_back(table.path.string());
    history::digest sum;
    deck->add_to(sum);
    auto const predict = [flow, deck, record](std::span<double const> values, workplace const& folder) {
        return history::simulate_deck(flow, *deck, *record, values, folder);
    };
    return history::completed(std::move(match), *record, predict, sum);
}

} // namespace graft::io
