#pragma once

#include <graft/hyper/pheromone.hpp>
#include <graft/hyper/rule_gp.hpp>

namespace graft::hyper {

struct colony_options {
    std::size_t longest = 11;   ///< path, in components
    bool by_place = true;       ///< a map with a layer for each place of a path; or else with one
    double evaporation = 0.1;   ///< a generation
    double curiosity = 0.02;    ///< what a link without pheromone is worth; one that all the best take has 1
    std::size_t depositors = 5; ///< the best ants, which deposit by rank
};

/// The proposer of `ant_colony`.
class ants {
public:
    explicit ants(colony_options const& how) : how_(how) {
        require(how.longest >= 1 && how.longest <= 200, "ants: a path has from 1 to 200 components");
        require(how.evaporation > 0 && how.evaporation <= 1 && how.curiosity > 0 && how.depositors > 0,
                "ants: evaporation is above 0 and at most 1, and curiosity and depositors are above 0");
    }

    void propose(breeding<tree::program_space>& context, tree::program& path) const {
        path = walk(context.space, context.random);
    }

    void review(reviewing<tree::program_space> const& generation) {
        if (trails_.empty()) trails_ = fresh_map(generation.space);
    }

    void learn(population<tree::program> const& survivors) {
        trails_.evaporate(how_.evaporation);
        auto const best = survivors.errors.leaders(how_.depositors);
        auto const count = static_cast<double>(best.size());
        for (auto rank = count; auto const row : best)
            trails_.deposit(survivors.genomes[row], how_.evaporation * rank-- / (count * (count + 1) / 2));
    }

    tree::program walk(tree::program_space const& space, rng& random) const {
        return trails_.walk(space.words(), how_.longest, how_.curiosity, random);
    }

    pheromone_map const& trails() const { return trails_; }
    /// Takes over a printed map, if the space has its components.
    bool follow(std::string_view map, tree::program_space const& space) {
        auto read = fresh_map(space);
        if (!read.read(map, space.words())) return false;
        trails_ = std::move(read);
        return true;
    }

    auto state() { return std::tie(trails_); }

private:
    pheromone_map fresh_map(tree::program_space const& space) const {
        return {space.words().size(), how_.by_place ? how_.longest : 1, 0.2};
    }

    colony_options how_;
    pheromone_map trails_;
};

/// A task starts from the last pheromone map that fits its domain, by which a share of its first ants walk.
class pheromone_transfer {
public:
    explicit pheromone_transfer(double share = 1) : share_(transfer::detail::checked_rate(share)) {}

    transfer::archive pieces;

    void seed(seeding<tree::program_space>& task) const {
        auto* const colony = task.proposer<ants>();
        require(colony != nullptr, "pheromone transfer: the solver has no ants");
        for (auto index = pieces.size(); share_ > 0 && index-- > 0;) {
            if (pieces[index].signature != signature || !colony->follow(pieces[index].text, task.space))
                continue;
            for (std::size_t slot = 0; slot < task.genomes.size(); ++slot) {
                if (!task.random.chance(share_)) continue;
                task.genomes[slot] = colony->walk(task.space, task.random);
                task.tickets[slot] = index;
            }
            return;
        }
    }

    void harvest(harvesting<tree::program_space> const& task) {
        auto const* const colony = task.proposer<ants>();
        if (colony == nullptr || !task.ended) return;
        if (auto text = colony->trails().print(task.space.words()); !text.empty())
            pieces.add({std::move(text), std::string(task.task), signature});
        pieces.prune(pieces.capacity);
    }

    transfer::piece const& piece_of(std::size_t ticket) const { return pieces[ticket]; }
    auto state() { return std::tie(pieces); }

private:
    static constexpr char const* signature = "pheromone";

    double share_;
};

/// Ants build construction rules from functions and features, after Singh and Pillay.
struct ant_colony {
    colony_options how{};

    static constexpr std::size_t population = 30;

    rule_task task_of(std::string name, std::vector<instance> all) const {
        tree::program_space space(
            rule_words(detail::first_of_one_kind(all).features(), 0), {0}, {how.longest, how.longest},
            {.method = tree::growth::sized, .most_depth = how.longest, .most_size = how.longest});
        return {std::move(name), std::move(space), {{std::move(all)}}};
    }

    ants proposer() const { return ants(how); }
    static survive::generational survival() { return {.elites = 1}; }
    static pheromone_transfer automatic(double share = 1) { return pheromone_transfer(share); }
};

} // namespace graft::hyper
