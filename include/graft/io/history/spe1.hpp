#pragma once

#include <graft/io/history/case_writer.hpp>
#include <graft/io/history/user_case.hpp>

namespace graft::io {

/// Each of SPE1's three layers is cut in two: the injector's half (J up to 5) and the producer's.
namespace history::spe1 {

inline constexpr grid_index size{10, 10, 3};
inline constexpr std::array<char const*, 6> regions{"1_INJ", "1_PROD", "2_INJ", "2_PROD", "3_INJ", "3_PROD"};

/// Observations are on report steps. Between them, they would show where the simulator happens to put its own
/// steps.
inline twin experiment(deck_outline const& deck) {
    auto const half_years = std::span(deck.reports()).subspan(1);
    require(deck.size() == size && half_years.size() == 20,
            "not the SPE1 deck, which has 10 x 10 x 3 cells and one TSTEP; other decks need a case file");
    twin plan;
    constexpr std::array<double, 6> permeabilities{1100, 210, 20, 110, 70, 450};
    constexpr std::array<double, 3> layer_lowest{100, 10, 40};
    constexpr std::array<double, 6> porosities{0.19, 0.32, 0.31, 0.18, 0.33, 0.21};
    for (std::size_t i = 0; i < regions.size(); ++i) {
        double const lowest = layer_lowest[i / 2];
        plan.hide({std::string("PERM") + regions[i], lowest, 20 * lowest, parameter::scaling::log},
                  permeabilities[i]);
    }
    plan.hide({"PERMZ_INJ", 0.5, 100, parameter::scaling::log}, 1.5);
    plan.hide({"PERMZ_PROD", 0.5, 100, parameter::scaling::log}, 30);
    for (std::size_t i = 0; i < regions.size(); ++i)
        plan.hide({std::string("PORO") + regions[i], 0.15, 0.35}, porosities[i]);

    std::array const surveys{half_years[5], half_years[13], half_years[19]};
    plan.watch("oil rate", "WOPR:PROD", 50, half_years);
    plan.watch("gas-oil ratio", "WGOR:PROD", 0.05, half_years);
    plan.watch("injector pressure", "WBHP:INJ", 10, half_years);
    plan.survey("pressure map", "PRESSURE", 10, surveys, size);
    plan.survey("gas saturation map", "SGAS", 0.005, surveys, size);
    plan.record.last_day_of_history = surveys[1];
    return plan;
}

/// A value for each region. Without `by_layer`, the layers share theirs.
inline std::string placeholders(std::string const& name, bool by_layer) {
    std::string text;
    for (auto const* const region : regions)
        text += "  50*<" + name + (by_layer ? region : region + 1) + ">\n";
    return text + "/\n";
}

/// The deck with placeholders for the rock and ten years in half-year steps, and without the output that
/// nothing reads.
inline std::string template_of(std::string const& text) {
    std::string years;
    for (int year = 0; year < 10; ++year) years += "  182 183\n";
    std::map<std::string, std::string> data{
        {"PERMX", placeholders("PERM", true)},   {"PERMY", placeholders("PERM", true)},
        {"PERMZ", placeholders("PERMZ", false)}, {"PORO", placeholders("PORO", true)},
        {"RPTRST", "  'BASIC=3' 'FREQ=2' /\n"},  {"TSTEP", years + "/\n"}};
    deck_reader deck(text);
    edited_text edited(text);
    for (std::string_view word; !(word = deck.next_keyword()).empty();) {
        auto const keyword = uppered(word);
        require(keyword != "INCLUDE", "not the SPE1 deck, which is one file; other decks need a case file");
        if (keyword == "INIT" || keyword == "RUNSUM") edited.replace(word, "-- " + keyword);
        if (auto const found = data.extract(keyword)) {
            auto const before = deck.rest();
            deck.next_record();
            edited.replace(before.substr(0, before.size() - deck.rest().size()), found.mapped());
        }
    }
    if (!data.empty())
        throw bad_input("not the SPE1 deck: it lacks " + data.begin()->first +
                        "; other decks need a case file");
    return edited.text();
}

} // namespace history::spe1

/// Writes a twin experiment on a copy of `SPE1_YEARLY.DATA` into `folder`, and returns its case file. This
/// takes one run of Flow. It replaces no file.
inline std::filesystem::path write_spe1_case(std::filesystem::path const& deck,
                                             std::filesystem::path const& folder) {
    using namespace history;
    auto const case_path = folder / "spe1.history", template_path = folder / "SPE1_TEMPLATE.DATA",
               series_path = folder / "wells.csv", maps_path = folder / "maps.csv";
    std::error_code fault;
    for (auto const& path : {case_path, template_path, series_path, maps_path})
        if (exists(path, fault)) throw bad_input(path.string() + ": is there already; choose another folder");

    auto const original = read_deck_text(deck);
    auto const text = at_place(deck.string(), [&] { return spe1::template_of(original); });
    deck_files const files(deck, text);
    auto plan = at_place(deck.string(), [&] { return spe1::experiment(files.outline); });
    flow_name("flow");
    simulator_options const options;
    plan.observe(simulate_deck("flow", deck_template(files, plan.parameters), plan.record, plan.truth,
                               workplace(options)));

    create_directories(folder, fault);
    write_atomically(template_path, text);
    write_atomically(series_path, table_text(plan.record, false));
    write_atomically(maps_path, table_text(plan.record, true));
    write_atomically(
        case_path,
        "graft history 1\nname: SPE1\ndeck: SPE1_TEMPLATE.DATA\nseries: wells.csv\nmaps: maps.csv\n" +
            case_lines(plan));
    return case_path;
}

/// The case of `write_spe1_case`, without keeping its files.
inline history_match spe1_history_match(std::filesystem::path const& deck) {
    simulator_options const options;
    workplace const scratch(options);
    return read_history_match(write_spe1_case(deck, scratch.folder()));
}

} // namespace graft::io
