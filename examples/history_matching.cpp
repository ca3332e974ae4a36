// Recovers a reservoir's permeabilities and porosities from what its wells and maps show, with Lex-DE.
//
//     example_history_matching [SPE1_YEARLY.DATA | CASE_FILE [EVALUATIONS]]

#include <graft/io/history_matching.hpp>
#include <graft/real.hpp>

#include <iomanip>
#include <iostream>

namespace io = graft::io;

io::history_match match_for(std::filesystem::path const& file) {
    if (file.empty()) return io::builtin_history_match();
    if (!io::has_flow()) {
        std::cerr << "OPM Flow is not installed, so this runs on the built-in model.\n";
        return io::builtin_history_match();
    }
    bool const is_deck = boost::iequals(file.extension().string(), ".DATA");
    return is_deck ? io::spe1_history_match(file) : io::read_history_match(file);
}

/// The misfits have different units, so take the row whose worst ratio to the lowest of its kind is least.
std::size_t most_even(graft::scores const& misfits) {
    std::vector<double> worst(misfits.size());
    for (std::size_t i = 0; i < misfits.cases().size(); ++i) {
        double lowest = misfits.row(0)[i];
        for (std::size_t row = 0; row < worst.size(); ++row) lowest = std::min(lowest, misfits.row(row)[i]);
        for (std::size_t row = 0; row < worst.size(); ++row)
            worst[row] = std::max(worst[row], misfits.row(row)[i] / lowest);
    }
    return std::ranges::min_element(worst) - worst.begin();
}

int main(int count, char** arguments) try {
    auto const match = match_for(count > 1 ? arguments[1] : "");
    auto const evaluations = graft::number_in<std::size_t>(count > 2 ? arguments[2] : "1000");
    graft::require(evaluations.has_value(), "the evaluations must be a whole number");

    graft::task const task{match.name, match.space(), match.problem()};
    auto const found = graft::real::make_lexde({.population = 20, .evaluations = evaluations}).solve(task);

    auto const& x = found.front.genomes[most_even(found.front.errors)];
    auto const misfits = task.problem.outputs_at(x).value();

    std::cout << std::left << std::setprecision(3) << match.name << " on " << match.simulator_name
              << ": the most even of " << found.front.size() << " non-dominated models\n\n";
    for (std::size_t i = 0; i < match.objectives.size(); ++i) {
        std::cout << std::setw(20) << match.objectives[i] << " history " << std::setw(10) << misfits[i];
        if (match.has_forecast[i]) std::cout << " forecast " << misfits[match.objectives.size() + i];
        std::cout << '\n';
    }
    std::cout << std::setprecision(4) << '\n';
    for (std::size_t i = 0; i < x.size(); ++i) {
        std::cout << std::setw(20) << match.parameters[i].name << " found   " << std::setw(10)
                  << match.values(x)[i];
        if (match.truth) std::cout << " truth    " << match.values(*match.truth)[i];
        std::cout << '\n';
    }
} catch (std::exception const& fault) {
    std::cerr << fault.what() << '\n';
    return 1;
}
