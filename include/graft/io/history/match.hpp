#pragma once

#include <graft/io/history/digest.hpp>
#include <graft/io/history/parameter.hpp>
#include <graft/io/simulator.hpp>
#include <graft/real/box.hpp>

#include <optional>

namespace graft::io {

/// The search for the parameters with which a reservoir model repeats what was observed.
struct history_match {
    std::string name, simulator_name;
    std::vector<parameter> parameters;
    std::vector<std::string> objectives;
    std::vector<bool> has_forecast;   ///< of each objective: whether anything was observed after the history
    std::optional<real::point> truth; ///< in search coordinates, if known
    std::string identity;             ///< changes with all that the outputs depend on
    std::vector<std::string> files;   ///< that it was read from

    /// From search coordinates to each objective's root mean square misfit over the history, then to each
    /// one's over the forecast period, which is 0 without `has_forecast`.
    io::model model;

    /// The search coordinates: the parameters, or the log10 of those on a log scale.
    real::box space() const {
        real::point lower, upper;
        for (auto const& p : parameters) {
            lower.push_back(p.coordinate(p.lower));
            upper.push_back(p.coordinate(p.upper));
        }
        return {lower, upper};
    }

    /// In the deck's units.
    real::point values(real::point const& x) const {
        auto all = values_of(parameters, x);
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i] = std::clamp(all[i], parameters[i].lower, parameters[i].upper); // of rounding
        return all;
    }

    /// The model's outputs from one simulation, outside any search.
    std::vector<double> misfits(real::point const& x, simulator_options const& options = {}) const {
        return model(x, workplace(options));
    }

    /// Each objective's misfit over the forecast period, or NaN if nothing of it was observed then. It is
    /// simulated unless `known` has it.
    std::vector<double> forecast_at(real::point const& x, io::simulator const& known) const {
        auto const kept = known.outputs_at(x);
        auto outputs = kept ? *kept : misfits(x);
        outputs.erase(outputs.begin(), outputs.begin() + std::ssize(objectives));
        for (std::size_t i = 0; i < outputs.size(); ++i)
            if (!has_forecast[i]) outputs[i] = std::nan("");
        return outputs;
    }

    /// The misfits over the forecast period are its extras, which no search sees.
    io::simulator problem(simulator_options options = {}) const {
        options.objectives = options.extras = objectives.size();
        options.constraints = 0;
        options.variables = parameters.size();
        options.identity = identity + options.identity;
        return {model, std::move(options)};
    }
};

namespace history {

/// From the parameters' values to a value for each observation.
using predictor = io::model;

/// Gives `match`, which has its names and parameters, the rest. `sum` already holds what defines `predict`.
inline history_match completed(history_match match, field_record record, predictor predict, digest sum = {}) {
    match.objectives = record.objectives;
    auto const counts = record.counts();
    for (auto const count : std::span(counts).subspan(record.objectives.size()))
        match.has_forecast.push_back(count > 0);

    sum.add(match.simulator_name);
    sum.add(record);
    for (auto const& p : match.parameters)
        sum.add(p.name + (p.scale == parameter::scaling::log ? " log" : " linear"));
    match.identity = "history match " + sum.text();

    match.model = [parameters = match.parameters,
                   record = std::make_shared<field_record const>(std::move(record)),
                   predict = std::move(predict)](std::span<double const> x, workplace const& place) {
        return record->misfits(predict(values_of(parameters, x), place));
    };
    return match;
}

} // namespace history
} // namespace graft::io
