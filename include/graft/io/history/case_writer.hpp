#pragma once

#include <graft/io/history/dates.hpp>
#include <graft/io/history/twin.hpp>

namespace graft::io::history {

/// The table of all series or all maps, which must share their dates and cells.
inline std::string table_text(field_record const& record, bool of_maps) {
    std::string text = of_maps ? "date,i,j,k" : "date";
    std::vector<observed const*> columns;
    for (auto const& quantity : record.quantities) {
        if (quantity.is_map != of_maps) continue;
        columns.push_back(&quantity);
        text += ',' + quantity.key;
    }
    for (std::size_t row = 0; row < columns.at(0)->rows.size(); ++row) {
        text += '\n' + date_text(columns[0]->rows[row].moment);
        if (of_maps)
            for (auto const index : columns[0]->rows[row].cell) text += ',' + std::to_string(index);
        for (auto const* const column : columns) text += ',' + number_text(column->rows[row].value);
    }
    return text + '\n';
}

/// The lines of a case file that give the end of the history, the parameters and the objectives.
inline std::string case_lines(twin const& plan) {
    auto text = "history until: " + date_text(plan.record.last_day_of_history) + "\n\n";
    for (std::size_t i = 0; i < plan.parameters.size(); ++i) {
        auto const& p = plan.parameters[i];
        text += "parameter " + p.name + (p.scale == parameter::scaling::log ? ": log " : ": linear ") +
                number_text(p.lower) + ' ' + number_text(p.upper) + " truth " + number_text(plan.truth[i]) +
                '\n';
    }
    text += '\n';
    for (auto const& quantity : plan.record.quantities)
        text += "objective " + plan.record.objectives[quantity.objective] + ": " + quantity.key + '\n';
    return text;
}

} // namespace graft::io::history
