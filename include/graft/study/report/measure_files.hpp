#pragma once

#include <graft/study/report/csv_files.hpp>

/// The columns of fronts.csv and measures.csv. docs/statistics.md describes them.
namespace graft::study::detail {

/// It has a column for each objective of the task that has the most.
inline std::string fronts_csv(results const& study) {
    using values = std::vector<std::optional<double>>;
    std::size_t widest = 0;
    for (auto const& run : study.runs)
        for (auto const& errors : run.front) widest = std::max(widest, errors.size());
    csv_writer<record, values, std::string_view> out(
        [](auto& file, record const& run, values const& errors, std::string_view const& genome) {
            run_columns(file, run);
            for (std::size_t i = 0; i < errors.size(); ++i)
                file.column("objective_" + number_text(i + 1), errors[i]);
            file.column("genome", genome);
        },
        {record{}, values(widest), ""});
    for (auto const& run : study.runs)
        for (std::size_t i = 0; i < run.front.size(); ++i) {
            if (!is_usable(run.front[i])) continue;
            values errors(run.front[i].begin(), run.front[i].end());
            errors.resize(widest);
            out.add_line(run, errors, i < run.front_genomes.size() ? run.front_genomes[i] : std::string());
        }
    return std::move(out).text();
}

/// A line of measures.csv, on one run, on a method's runs, or on a comparison.
struct measure_line {
    std::string_view scope;
    measure_contrast figures;
    std::optional<std::uint64_t> seed{};
    std::optional<std::size_t> runs{};
    std::optional<double> sd{};
};

inline std::string measures_csv(summary const& all) {
    csv_writer<measure_line> out([](auto& file, measure_line const& line) {
        auto const& one = line.figures;
        bool const compared = line.scope == "comparison";
        bool const tested = compared && !one.is_coverage;
        file.column("method", one.method);
        task_columns(file, one.task);
        file.column("measure", one.measure);
        file.column("scope", line.scope);
        file.column("seed", line.seed);
        file.column("value", one.value);
        file.column("sd", line.sd);
        file.column("runs", line.runs);
        file.column("control", only_if(compared, one.control));
        file.column("control_value", only_if(compared, one.control_value));
        file.column("difference", only_if(compared, one.value - one.control_value));
        file.column("a12", only_if(tested, one.a12));
        file.column("mann_whitney_p", only_if(tested, one.mann_whitney.raw));
        file.column("mann_whitney_p_holm", only_if(tested, one.mann_whitney.holm));
    });
    auto const add = [&](std::string const& method, task_column const& task, measure const& one) {
        auto const figures = [&](double value) {
            return measure_contrast{method, {}, task, one.name, value};
        };
        for (auto const& [seed, value] : one.by_seed) out.add_line({"run", figures(value), seed});
        auto const [mean, sd] = moments_of(one.values());
        out.add_line({"mean", figures(mean), {}, one.by_seed.size(), sd});
    };
    for (auto const& task : all.measures)
        for (auto const* method : all.on(task.task))
            for (auto const& one : task.by_method.at(method->method)) add(method->method, task.task, one);
    for (auto const& one : all.measure_contrasts) out.add_line({"comparison", one});
    return std::move(out).text();
}

} // namespace graft::study::detail
