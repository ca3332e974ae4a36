#pragma once

#include <graft/study/report/csv_writer.hpp>
#include <graft/study/runner.hpp>

namespace graft::study {

/// What a setting cost on the tuning seeds.
struct tried_setting {
    std::string label;
    std::uint64_t runs = 0; ///< fewer than all if it was dropped
    std::uint64_t successes = 0;
    std::uint64_t cost = 0;

    auto state() { return std::tie(label, runs, successes, cost); }
};

/// The search for the setting with the least cost per success. A setting is dropped as soon as it has cost
/// too much to win, so a bad one takes no longer than the best before it.
struct sweep {
    struct attempt {
        std::uint64_t cost;
        bool success;
    };

    std::string name;
    std::vector<std::string> labels; ///< one for each setting
    std::uint64_t runs;
    std::uint64_t budget; ///< of a run
    /// Runs a setting with a seed, at a cost of at most `budget`.
    std::function<attempt(std::size_t setting, std::uint64_t seed, std::uint64_t budget)> perform;
    std::uint64_t first_seed = 1001;

    std::vector<tried_setting> tried{};
    std::size_t best = 0; ///< the first setting, if none has a success

    /// Goes on from the file, if there is one.
    void complete(std::filesystem::path const& file, checkpoint_options const& saving) {
        constexpr graft::detail::format layout{"sweep", 1};
        auto const terms = std::tuple(labels, runs, budget, first_seed);
        auto saved_terms = terms;
        auto contents = std::tie(saved_terms, tried, best);
        if (std::error_code ignored; std::filesystem::exists(file, ignored))
            at_place(file.string(), [&] {
                graft::detail::unseal_value(read_file(file), contents, layout);
                require(saved_terms == terms, "made with other settings: use another folder");
            });
        for (graft::detail::sparse_clock unsaved; tried.size() < labels.size();) {
            try_next(saving);
            if (tried.size() < labels.size() && unsaved.seconds() < 1) continue;
            write_atomically(file, graft::detail::sealed_value(contents, layout));
            unsaved = {};
        }
    }

private:
    static double per_success(tried_setting const& one) {
        return one.successes == 0 ? HUGE_VAL
                                  : static_cast<double>(one.cost) / static_cast<double>(one.successes);
    }

    void try_next(checkpoint_options const& saving) {
        auto const to_beat = tried.empty() ? HUGE_VAL : per_success(tried[best]);
        tried_setting next{labels[tried.size()]};
        while (next.runs < runs) {
            if (saving.interrupt && *saving.interrupt) throw interrupted("interrupted");
            auto const hoped_for = static_cast<double>(next.successes + runs - next.runs);
            auto const left =
                std::min(to_beat * hoped_for - static_cast<double>(next.cost), static_cast<double>(budget));
            if (left < 1) break;
            auto const [cost, success] =
                perform(tried.size(), first_seed + next.runs, static_cast<std::uint64_t>(left));
            next.cost += cost;
            next.successes += success ? 1 : 0;
            if (!success && left < static_cast<double>(budget)) break;
            ++next.runs;
        }
        if (next.runs == runs && per_success(next) < to_beat) best = tried.size();
        tried.push_back(std::move(next));
    }
};

/// Completes the sweeps, each on one thread, and lists all that they tried in `tuning.csv`.
inline void tune(std::span<sweep> sweeps, run_options const& options) {
    detail::in_folder(options, [&] {
        thread_pool(options.threads).for_each(sweeps.size(), [&](std::size_t, std::size_t i) {
            sweeps[i].complete(detail::file_for(options, "sweep " + sweeps[i].name), options.saving);
        });
    });
    detail::csv_writer<sweep, std::size_t> out([](auto& file, sweep const& one, std::size_t const& i) {
        auto const setting = i < one.tried.size() ? one.tried[i] : tried_setting{};
        file.column("sweep", one.name);
        file.column("setting", setting.label);
        file.column("runs", setting.runs);
        file.column("successes", setting.successes);
        file.column("cost", setting.cost);
        file.column("chosen", i == one.best);
    });
    for (auto const& one : sweeps)
        for (std::size_t i = 0; i < one.tried.size(); ++i) out.add_line(one, i);
    write_atomically(options.folder / "tuning.csv", std::move(out).text());
}

} // namespace graft::study
