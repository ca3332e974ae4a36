#pragma once

#include <graft/core/numbers.hpp>
#include <graft/core/random.hpp>
#include <graft/study/results.hpp>

#include <cmath>

/// Results with the shape of a real study, made without running one.
namespace made_up {

struct shape {
    std::vector<std::string> methods{"plain", "archive", "adaptive"}; ///< the first is the others' control
    std::vector<std::string> tasks{"median", "smallest", "grade"};
    std::uint64_t seeds = 12;
    std::uint64_t outside_sources = 0; ///< tasks that were learned from but are not in the study
    bool solvable = true;
};

inline constexpr std::uint64_t population = 100;
inline constexpr std::uint64_t cases = 50;
inline constexpr std::uint64_t most_generations = 300;

/// The higher the `pace`, the sooner the error falls.
inline void search(graft::study::record& run, double pace, bool solvable, graft::rng& random) {
    run.error = 2000 + 3000 * random.unit();
    auto& spent = run.spent;
    while (!run.solved && spent.generations < most_generations) {
        ++spent.generations;
        spent.evaluations += population;
        spent.executions += population * cases;
        if (spent.generations > 1) {
            run.children_by_period.resize(graft::study::period_of(spent.generations) + 1);
            run.children_by_period.back() += population;
            if (!random.chance(pace)) continue;
        }
        run.error = solvable ? std::floor(run.error * random.unit()) : run.error * random.unit();
        run.solved = solvable && run.error == 0;
        run.found_at = spent.generations;
        run.curve.push_back({spent.executions, run.error});
    }
    if (run.solved) run.refinement_executions = 20 * cases;
    if (solvable) run.test_failures = run.solved && random.chance(0.9) ? 0 : 7;
}

inline void draw_on(std::vector<std::string> const& sources, graft::study::record& run, graft::rng& random) {
    for (int i = 0; i < 8 && !sources.empty(); ++i) {
        auto const source = random.below(random.below(sources.size()) + 1);
        auto const variant = random.below(random.below(12) + 1);
        graft::study::piece_use piece{"in1 " + graft::number_text(variant) + " integer_lt exec_if",
                                      sources[source]};
        for (auto const children : run.children_by_period)
            piece.by_period.push_back(random.below(children / (12 + variant * piece.by_period.size()) + 1));
        auto& use = run.sources[piece.source];
        for (auto const children : piece.by_period) use.children += children;
        use.leaders += std::min<std::uint64_t>(random.below(3), use.children - use.leaders);
        run.pieces.push_back(std::move(piece));
    }
}

inline graft::study::results study(shape const& wanted = {}) {
    graft::study::results made{"A made-up study", "Later methods improve faster on later tasks."};
    graft::rng random(1);
    for (auto const& method : wanted.methods) {
        auto const skill = static_cast<double>(made.rows.size()) / static_cast<double>(wanted.methods.size());
        made.rows.push_back({method});
        if (skill > 0) made.rows.back().controls = {wanted.methods.front()};
        std::vector<std::string> sources;
        sources.reserve(wanted.outside_sources + wanted.tasks.size());
        for (std::uint64_t i = 0; i < wanted.outside_sources; ++i)
            sources.push_back("practice " + graft::number_text(i));
        for (std::uint64_t stage = 0; stage < wanted.tasks.size(); ++stage) {
            for (std::uint64_t seed = 1; seed <= wanted.seeds; ++seed) {
                graft::study::record run{
                    .method = method, .task = wanted.tasks[stage], .stage = stage, .seed = seed};
                search(run, 0.022 * (1 + skill * static_cast<double>(stage)), wanted.solvable, random);
                run.best = "in1 in2 integer_min";
                if (skill > 0) {
                    run.source_cost = sources.size() * 1'000'000;
                    draw_on(sources, run, random);
                }
                made.runs.push_back(std::move(run));
            }
            sources.push_back(wanted.tasks[stage]);
        }
    }
    return made;
}

/// Names that mean something to HTML, SVG, LaTeX, a spreadsheet or a terminal.
inline std::vector<std::string> awkward_names() {
    return {"</title></style></svg><script>alert('x')</script>&amp;\"",
            "[1em] \\input{x} $a_b^c$ & 5% #1 ~ } {",
            "*a|b -- ,, ?` \"q\" ^^M",
            "=SUM(A1),\"two\"\nlines\r\n\nmore\ttab",
            std::string("\x1b[31mred\a\x7f") + '\0' + "\xc2\x9b\xe2\x80" + "\xae \xff\xc3",
            "caf\xc3\xa9 \xc3\xbe \xe4\xb8\xad \xf0\x9f\x8c\xb1",
            std::string(3000, 'w'),
            ""};
}

} // namespace made_up
