#pragma once

#include <graft/transfer/parts.hpp>

/// What to keep of a task, whatever its genome. An extractor calls `keep(genome, position)` for each piece.
namespace graft::transfer {

/// The best genome, whether it solves the task or not.
struct best_solution {
    void operator()(auto const& task, auto const& keep) const { keep(task.best, 0); }
};

struct last_population {
    void operator()(auto const& task, auto const& keep) const {
        for (auto const& genome : task.survivors.genomes) keep(genome, 0);
    }
};

/// The best genome, and the `count` best of the last population.
struct leaders {
    std::size_t count = 10;

    void operator()(auto const& task, auto const& keep) const {
        keep(task.best, 0);
        for (auto const row : task.survivors.errors.leaders(count)) keep(task.survivors.genomes[row], 0);
    }
};

struct best_of_each_generation {
    static constexpr std::uint64_t harvest_interval = 1;

    void operator()(auto const& task, auto const& keep) const {
        if (!task.ended) keep(task.survivors.genomes[task.survivors.errors.best()], 0);
    }
};

/// Applies an extractor to solved tasks only.
template <class Extractor>
struct if_solved {
    Extractor extract;
    std::uint64_t harvest_interval = graft::detail::harvest_interval(extract);

    void operator()(auto const& task, auto const& keep) {
        if (task.solved) extract(task, keep);
    }
    auto state() { return detail::changing(extract); }
};

template <class Extractor>
if_solved(Extractor) -> if_solved<Extractor>;

/// Keeps what any of the extractors keeps.
template <class... Extractors>
class all_of {
public:
    explicit all_of(Extractors... extractors) : extractors_(std::move(extractors)...) {
        each([&](auto const& part) {
            harvest_interval = std::gcd(harvest_interval, graft::detail::harvest_interval(part));
        });
    }

    std::uint64_t harvest_interval = 0;

    void operator()(auto const& task, auto const& keep) {
        each([&](auto& part) {
            if (detail::wants(part, task)) part(task, keep);
        });
    }
    auto state() {
        return std::apply([](auto&... part) { return std::tuple_cat(detail::changing(part)...); },
                          extractors_);
    }

private:
    void each([[maybe_unused]] auto const& action) {
        std::apply([&](auto&... part) { (action(part), ...); }, extractors_);
    }

    std::tuple<Extractors...> extractors_;
};

} // namespace graft::transfer
