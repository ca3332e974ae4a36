#pragma once

#include <graft/study/cgp_rows.hpp>

namespace graft::study {
namespace detail {

struct circuit_sequence {
    std::string name;
    char const* gates;
    table_list tables;
};

/// Sizes from half to five times `nodes`, under single-active mutation and point mutation at two rates.
inline std::vector<cgp_setting> control_settings(std::size_t nodes, char const* gates) {
    std::vector<cgp_setting> all;
    for (auto const size : {2 * nodes, 3 * nodes, 3 * nodes / 2, nodes, 5 * nodes, nodes / 2}) {
        auto const add = [&](std::string const& name, cgp::any_mutation const& mutation) {
            all.push_back({number_text(size) + " nodes, " + name,
                           {.nodes = size, .gates = cgp::gates_named(gates), .mutation = mutation}});
        };
        add("single-active", cgp::single_active_mutation{});
        for (auto const genes : {3.0, 6.0})
            add("point, " + number_text(genes) + " genes",
                cgp::point_mutation(genes / 3 / static_cast<double>(size)));
    }
    return all;
}

} // namespace detail

/// Growing multipliers, adders and parities. The control is tuned for each task, and transfer gets its
/// settings.
inline results circuit_sequences(scale const& size, run_options const& options) {
    using namespace problems::circuits;
    using detail::any_cgp_transfer;
    std::vector<detail::circuit_sequence> sequences{
        {"multipliers", "and,or,xor,andn", {multiplier(2), multiplier(3), multiplier(4)}},
        {"adders", "and,or,nand,nor", {adder(2), adder(3), adder(4), adder(5)}},
        {"parities", "and,or,nand,nor", {parity(4), parity(6), parity(8), parity(10)}}};
    std::uint64_t const budget = size.quick ? 2'000'000 : 50'000'000'000;

    auto const settings_for = [&](cgp::truth_table const& table, char const* gates) {
        auto all = detail::control_settings(
            5 * table.inputs() * std::max<std::size_t>(table.outputs(), 4) / 2, gates);
        if (size.quick) all.resize(2);
        return all;
    };
    std::vector<sweep> sweeps;
    for (auto const& [name, gates, tables] : sequences)
        for (auto const& table : tables)
            sweeps.push_back(detail::cgp_sweep(table.names().name, {table}, settings_for(table, gates),
                                               size.quick                     ? 2
                                               : table.names().name == "mul4" ? 5
                                                                              : 20,
                                               budget));
    tune(sweeps, options);

    auto whole =
        size.empty_plan("circuit-sequences",
                        "Multipliers, adders and parities of growing size. The control is tuned for each "
                        "task on other seeds, and transfer runs with its settings; tuning.csv has them. With "
                        "transfer, each task but the last of its sequence is also shrunk, which counts in "
                        "its cost and makes its error negative.",
                        30);
    auto tuned = sweeps.begin();
    for (auto const& [name, gates, tables] : sequences) {
        std::vector<detail::tuned_task> tasks;
        tasks.reserve(tables.size());
        for (auto const& table : tables) tasks.push_back({table, settings_for(table, gates)[tuned++->best]});
        auto const control = name + ": no transfer";
        detail::add_cgp_row(whole, {control}, tasks, budget);
        detail::add_cgp_row(whole, {name + ": default", {control}}, tasks, budget,
                            any_cgp_transfer(cgp::automatic()));
        detail::add_cgp_row(whole, {name + ": seeding", {control}}, tasks, budget,
                            any_cgp_transfer(cgp::seeded_start()));
    }
    return detail::by_method(run(whole, options));
}

} // namespace graft::study
