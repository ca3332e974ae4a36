#pragma once

#include <graft/study/plan.hpp>

namespace graft::study {

struct run_options {
    /// Every run is kept under it, so that a study that was stopped goes on, and one that has grown runs only
    /// what is new.
    std::filesystem::path folder;
    std::size_t threads = 1; ///< changes no result
    checkpoint_options saving{};
    std::function<void(record const&, std::size_t done, std::size_t all)> on_run{}; ///< one call at a time
};

namespace detail {

/// Any name gives a plain file name, and the checksum keeps like ones apart.
inline std::filesystem::path file_for(run_options const& options, std::string const& name,
                                      std::string const& ending = {}) {
    auto plain = name.substr(0, 40);
    std::ranges::replace_if(plain, [](char c) { return !std::isalnum(c, std::locale::classic()); }, '_');
    return options.folder / "runs" /
           (plain + '-' + graft::detail::state_checksum(name + "\n\n").substr(0, 9) + ending);
}

/// Makes the study's folder, and names it if `work` is interrupted.
auto in_folder(run_options const& options, auto&& work) {
    require(!options.folder.empty(), "study: needs a folder");
    std::error_code fault;
    std::filesystem::create_directories(options.folder / "runs", fault);
    if (fault) throw bad_input(options.folder.string() + ": cannot be written: " + fault.message());
    try {
        return work();
    } catch (interrupted const&) {
        throw interrupted("interrupted; the study is saved in " + options.folder.string());
    }
}

/// Runs a plan stage by stage, and within a stage all methods and seeds at once.
class runner {
public:
    runner(plan const& whole, run_options const& options)
        : plan_(whole), options_(options), workers_(options.threads), tracks_(whole.methods.size()) {
        require(whole.runs >= 1 && whole.runs <= 1'000'000, "runs: must be between 1 and 1000000");

        for (auto const& method : whole.methods) {
            check(method);
            all_ += method.stages * whole.runs;
        }
    }

    results operator()() {
        for (std::size_t stage = 0; done_ < all_; ++stage) run_stage(stage);
        results found{plan_.name, plan_.description, {}, {}};
        for (std::size_t m = 0; m < tracks_.size(); ++m) {
            found.rows.push_back(plan_.methods[m].about);
            std::ranges::move(tracks_[m].records, std::back_inserter(found.runs));
        }
        return found;
    }

private:
    /// One method's progress.
    struct track {
        std::vector<record> records;
        std::vector<finished_run> last, next; ///< by seed
        std::size_t best = 0;                 ///< of `last`
    };

    void check(plan::method const& method) const {
        at_place(method.about.method, [&] {
            require(method.stages > 0, "it has no tasks");
            require(method.options.sources.empty() || method.options.sources.size() == method.stages,
                    "sources: needs an entry for each task");
            for (auto const& control : method.about.controls)
                if (std::ranges::none_of(plan_.methods,
                                         [&](auto const& m) { return m.about.method == control; }))
                    throw bad_input("the study has no method named '" + control + "'");
            for (std::size_t stage = 0; stage < method.stages; ++stage)
                method.perform({.stage = stage, .seed = plan_.first_seed, .check_only = true});
        });
    }

    void run_stage(std::size_t stage) {
        std::vector<std::size_t> active;
        for (std::size_t m = 0; m < tracks_.size(); ++m) {
            auto const& how = plan_.methods[m].options;
            if (stage < plan_.methods[m].stages) {
                active.push_back(m);
                if (stage > 0 && how.teaches(stage) && !how.teaches(stage - 1)) tracks_[m].last.clear();
            }
            tracks_[m].next.assign(stage < plan_.methods[m].stages ? plan_.runs : 0, {});
        }
        workers_.for_each(active.size() * plan_.runs, [&](std::size_t, std::size_t i) {
            run_one(active[i % active.size()], stage, i / active.size());
        });
        for (auto const m : active) {
            auto& [records, last, next, best] = tracks_[m];
            auto const& how = plan_.methods[m].options;
            if (how.is_reported(stage))
                for (auto const& done : next) records.push_back(done.run);
            if (!how.teaches(stage)) continue;
            last = std::move(next);
            auto const standing = [pool = how.pool](finished_run const& done) {
                auto const& run = done.run;
                return std::tuple(pool == pooling::test && !run.success(), !run.solved, std::isnan(run.error),
                                  std::isnan(run.error) ? 0 : run.error, done.length);
            };
            best = static_cast<std::size_t>(std::ranges::min_element(last, {}, standing) - last.begin());
        }
    }

    void run_one(std::size_t m, std::size_t stage, std::size_t i) {
        if (options_.saving.interrupt && *options_.saving.interrupt) throw interrupted("interrupted");
        auto const& method = plan_.methods[m];
        auto& own = tracks_[m];
        bool const pooled = method.options.pool != pooling::none;
        trial wanted{.stage = stage,
                     .seed = plan_.first_seed + i,
                     .is_last = stage + 1 == method.stages || !method.options.teaches(stage),
                     .heir_of = own.last.empty() ? nullptr : &own.last[pooled ? own.best : i],
                     .file = file_for(options_, method.about.method,
                                      '-' + number_text(stage) + '-' + number_text(plan_.first_seed + i)),
                     .saving = options_.saving};
        wanted.saving.label = method.options.label;
        auto& run = (own.next[i] = method.perform(wanted)).run;
        run.method = method.about.method;
        run.source_cost = wanted.heir_of ? wanted.heir_of->run.source_cost : method.options.archive_cost;
        for (std::size_t j = 0; j < own.last.size() && method.transfers; ++j)
            if (pooled || j == i) run.source_cost += own.last[j].run.cost();

        std::scoped_lock const lock(mutex_);
        ++done_;
        if (options_.on_run) options_.on_run(run, done_, all_);
    }

    plan const& plan_;
    run_options const& options_;
    thread_pool workers_;
    std::vector<track> tracks_;
    std::size_t all_ = 0, done_ = 0;
    std::mutex mutex_;
};

} // namespace detail

/// Throws `interrupted` if `options.saving.interrupt` is set, once the runs under way have saved their state.
inline results run(plan const& whole, run_options const& options) {
    return detail::in_folder(options, [&] { return detail::runner(whole, options)(); });
}

} // namespace graft::study
