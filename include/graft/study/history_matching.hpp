#pragma once

#include <graft/io/simulated_task.hpp>
#include <graft/real/indicators.hpp>
#include <graft/study/real_rows.hpp>

namespace graft::study {
namespace detail {

/// Judges the fronts of a history match. A misfit counts in multiples of that of a reference: the truth,
/// whose misfit is the noise, or else the middle of the box.
class match_judge {
public:
    explicit match_judge(io::history_match match) : match_(std::move(match)), space_(match_.space()) {
        real::point middle;
        space_.repair(middle);
        reference_ = match_.misfits(match_.truth.value_or(middle));
        for (auto& misfit : reference_) misfit = misfit > 0 ? misfit : 1;
    }

    real::point weights() const {
        real::point all(match_.objectives.size());
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i] = 1 / (reference_[i] * static_cast<double>(all.size()));
        return all;
    }

    real::figures operator()(io::simulator const& outside, result<real::point> const& found) const {
        auto const& front = found.front.genomes;
        auto const misfit = [&](real::point const& x, bool forecast) {
            auto const known = outside.outputs_at(x);
            return relative(known ? *known : match_.misfits(x), forecast);
        };
        auto const mean_misfit = [&](bool forecast) {
            double sum = 0;
            for (auto const& x : front) sum += misfit(x, forecast);
            return sum / static_cast<double>(front.size());
        };
        real::figures all{{"fit of the best", misfit(found.best, false)},
                          {"fit of the set", mean_misfit(false)}};
        if (std::ranges::count(match_.has_forecast, true) > 0)
            all.insert(all.end(), {{"forecast of the best", misfit(found.best, true)},
                                   {"forecast of the set", mean_misfit(true)}});
        all.emplace_back("spread of the set", real::spread(in_widths(front)));
        if (!match_.truth) return all;
        auto const truth = in_widths({*match_.truth})[0];
        all.insert(all.end(),
                   {{"distance of the best to the truth", real::distance_to(in_widths({found.best}), truth)},
                    {"distance of the set to the truth", real::distance_to(in_widths(front), truth)}});
        return all;
    }

private:
    std::vector<real::point> in_widths(std::vector<real::point> const& points) const {
        return real::scaled(points, space_.lower(), space_.upper());
    }

    /// The mean over the objectives, in the history or in the forecast period.
    double relative(real::point const& outputs, bool forecast) const {
        double sum = 0;
        double count = 0;
        for (std::size_t i = 0, at = forecast ? match_.objectives.size() : 0; i < match_.objectives.size();
             ++i, ++at) {
            if (forecast && !match_.has_forecast[i]) continue;
            sum += outputs[at] / reference_[at];
            count += 1;
        }
        return sum / count;
    }

    io::history_match match_;
    real::box space_;
    real::point reference_;
};

} // namespace detail

/// The comparison of He's first case study, at population 20 and by default the 1,500 simulations of his
/// smaller field. Each run keeps a journal of its simulations in the study's folder.
inline plan history_matching(io::history_match const& match, scale const& size, run_options const& options,
                             std::optional<std::uint64_t> simulations = {}) {
    auto const budget = simulations.value_or(size.quick ? 40 : 1500);
    auto whole =
        size.empty_plan("history-matching",
                        match.name + " on " + match.simulator_name + ", with " + number_text(budget) +
                            " simulations a run at population 20. The set is the non-dominated set of all "
                            "that a run evaluated, and the best is its member with the lowest fit. Fit and "
                            "forecast are means over the objectives of the misfit, in multiples of that of " +
                            (match.truth ? "the truth" : "the middle of the box") +
                            "; the fit is also the weighted sum. Distances are in widths of the box.",
                        5);
    auto const judge = std::make_shared<detail::match_judge const>(match);
    auto const add = [&](std::string const& name, real::algorithm (*make)(settings const&)) {
        row about{name};
        if (!whole.methods.empty()) whole.methods.front().about.controls.push_back(name);
        add_real_row(whole, about, 1, [=](std::size_t, std::uint64_t seed) {
            auto const outside =
                match.problem({.journal = detail::file_for(options, name, '-' + number_text(seed) + ".csv"),
                               .interrupt = options.saving.interrupt});
            auto job = io::task_of(match, outside);
            job.problem.weights = judge->weights();
            job.problem.measures = [=](result<real::point> const& found) { return (*judge)(outside, found); };
            return real_trial{make({.population = 20,
                                    .evaluations = budget,
                                    .front = front_of::all_evaluated,
                                    .seed = seed}),
                              {job}};
        });
    };
    add("Lex-DE", [](settings const& s) -> real::algorithm { return real::make_lexde(s); });
    add("NSGA-II", [](settings const& s) -> real::algorithm { return real::make_nsga2(s); });
    add("RVEA", [](settings const& s) -> real::algorithm { return real::make_rvea(s); });
    add("weighted sum (CMA-ES)", [](settings const& s) -> real::algorithm { return real::make_cmaes(s); });
    return whole;
}

} // namespace graft::study
