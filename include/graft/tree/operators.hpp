#pragma once

#include <graft/tree/space.hpp>

/// Variations for `vary::breed`. Each keeps types and frozen nodes, and leaves the parent as it was if the
/// child would pass a limit.
namespace graft::tree {

/// Koza's choice of a function nine times in ten, or else the largest subtree of a tournament.
struct node_choice {
    double function_share = 0.9;
    std::size_t tournament = 0;

    /// One of the nodes that pass `test(index)`, which is asked from the last to the first.
    std::optional<std::size_t> operator()(subtree nodes, program_space const& space, rng& random,
                                          auto&& test) const {
        thread_local std::vector<std::uint32_t> found; // terminals in one half, and functions in the other
        found.resize(std::max(found.size(), 2 * nodes.size()));
        std::array<std::uint32_t*, 2> const firsts{found.data(), found.data() + nodes.size()};
        std::array<std::size_t, 2> counts{};
        for (auto i = nodes.size(); i-- > 0;) {
            auto const kind = space.is_function(nodes[i]) && tournament == 0 ? 1U : 0U;
            firsts[kind][counts[kind]] = static_cast<std::uint32_t>(i);
            counts[kind] += test(i) ? 1 : 0;
        }
        if (counts[0] + counts[1] == 0) return {};
        auto const kind = counts[0] == 0 || (counts[1] > 0 && random.chance(function_share)) ? 1U : 0U;
        auto best = firsts[kind][random.below(counts[kind])];
        for (std::size_t round = 1; round < tournament; ++round)
            if (auto const rival = firsts[0][random.below(counts[0])]; nodes[rival].size > nodes[best].size)
                best = rival;
        return best;
    }

    /// A subtree without frozen nodes, of the given type if there is one.
    std::optional<std::size_t> replaceable(program const& trees, program_space const& space, rng& random,
                                           std::optional<type_id> type = {}) const {
        return (*this)(trees.nodes, space, random, [&, frozen = trees.size()](std::size_t i) mutable {
            frozen = trees.nodes[i].frozen ? i : frozen;
            return i + trees.nodes[i].size <= frozen && (!type || space.type_of(trees.nodes[i]) == *type);
        });
    }
};

inline constexpr node_choice any_node{.tournament = 1};

/// Puts `graft` in the place of a subtree, unless the space would not hold the result.
inline bool replace(program& trees, std::size_t index, subtree graft, program_space const& space) {
    thread_local program changed;
    changed.assign_grafted(trees, index, graft);
    if (!space.holds(changed)) return false;
    std::swap(trees, changed);
    return true;
}

/// Gives one node another symbol with the same types, or another payload.
struct point_mutation {
    void operator()(program& trees, auto& context) const { mutate(trees, context.space, context.random); }

    static void mutate(program& trees, program_space const& space, rng& random) {
        if (auto const at =
                any_node(trees.nodes, space, random, [&](std::size_t i) { return !trees.nodes[i].frozen; }))
            redraw(trees, *at, space, random);
    }

    static void redraw(program& trees, std::size_t at, program_space const& space, rng& random) {
        auto const& old = space.words()[trees.nodes[at]];
        auto const is_alike = [&](std::size_t number) {
            return space.words()[number].arguments == old.arguments &&
                   space.words()[number].is_counted == old.is_counted;
        };
        if (auto const next =
                space.grower_for(trees.branch_of(at)).draw(old.result, old.is_function, random, is_alike))
            trees.nodes[at] = {next->symbol, false, trees.nodes[at].size, next->payload};
    }
};

/// Moves one constant a little. A program without any has a point mutation.
struct constant_mutation {
    void operator()(program& trees, auto& context) const {
        auto const nudge_of = [&](std::size_t i) -> auto& {
            return context.space.words()[trees.nodes[i]].payload.nudge;
        };
        auto const at = any_node(trees.nodes, context.space, context.random,
                                 [&](std::size_t i) { return !trees.nodes[i].frozen && nudge_of(i); });
        if (!at) return point_mutation{}(trees, context);
        trees.nodes[*at].payload = nudge_of(*at)(trees.nodes[*at].payload, context.random);
    }
};

/// Takes a subtree from the same branch of a mate. Where every subtree has a frozen node, it is a point
/// mutation.
struct subtree_crossover {
    node_choice choose{};

    void operator()(program& trees, auto& mating) const {
        auto const& space = mating.space;
        auto const at = choose.replaceable(trees, space, mating.random);
        if (!at) return point_mutation{}(trees, mating);
        program const& mate = mating.mate();
        std::size_t root = 0;
        for (auto branch = trees.branch_of(*at); branch > 0; --branch) root += mate.nodes[root].size;
        auto const donor = mate.at(root);
        auto const from =
            choose(donor, space, mating.random, [&, type = space.type_of(trees.nodes[*at])](std::size_t i) {
                return space.type_of(donor[i]) == type;
            });
        if (!from) return;
        thread_local program graft;
        graft.nodes.assign(&donor[*from], &donor[*from] + donor[*from].size);
        graft.set_frozen(false);
        replace(trees, *at, graft.nodes, space);
    }
};

/// Replaces a subtree by a random one, with the same exception.
struct subtree_mutation {
    node_choice choose{};
    initialiser fresh{.method = growth::grow, .least_depth = 0, .most_depth = 3};

    void operator()(program& trees, auto& context) const {
        program_space::check(fresh);
        auto const at = choose.replaceable(trees, context.space, context.random);
        if (!at) return point_mutation{}(trees, context);
        auto const& maker = context.space.grower_for(trees.branch_of(*at));
        auto const type = context.space.type_of(trees.nodes[*at]);
        if (!maker.can_make(type)) return;
        program graft;
        maker.append(graft, type, fresh, context.random);
        replace(trees, *at, graft.nodes, context.space);
    }
};

/// Replaces a function by one of its arguments that has its type.
struct shrink_mutation {
    void operator()(program& trees, auto& context) const {
        auto const is_thawed = [](node const& one) { return !one.frozen; };
        auto const at = any_node(trees.nodes, context.space, context.random, [&](std::size_t i) {
            return trees.nodes[i].size > 1 && !trees.nodes[i].frozen;
        });
        if (!at) return;
        auto const whole = trees.at(*at);
        std::vector<subtree> heirs;
        for_each_argument(whole, [&](subtree next) {
            if (context.space.type_of(next[0]) == context.space.type_of(whole[0]) &&
                std::all_of(whole.begin(), next.begin(), is_thawed) &&
                std::all_of(next.end(), whole.end(), is_thawed))
                heirs.push_back(next);
        });
        if (!heirs.empty()) replace(trees, *at, context.random.pick(heirs), context.space);
    }
};

/// Puts a new function above a node. Its other arguments are small random trees.
struct insert_mutation {
    initialiser fresh{.method = growth::grow, .least_depth = 0, .most_depth = 2};

    void operator()(program& trees, auto& context) const {
        auto const& space = context.space;
        auto const at = any_node(trees.nodes, space, context.random,
                                 [&](std::size_t i) { return !trees.nodes[i].frozen; });
        if (!at) return;
        auto const type = space.type_of(trees.nodes[*at]);
        auto const takes_it = [&](std::size_t number) {
            return std::ranges::count(space.words()[number].arguments, type) > 0;
        };
        if (auto const root =
                space.grower_for(trees.branch_of(*at)).draw(type, true, context.random, takes_it))
            wrap(trees, *at, *root, space, context.random);
    }

    void wrap(program& trees, std::size_t at, node root, program_space const& space, rng& random) const {
        program_space::check(fresh);
        auto const& arguments = space.words()[root].arguments;
        auto kept = random.below(arguments.size());
        while (arguments[kept] != space.type_of(trees.nodes[at])) kept = random.below(arguments.size());
        program graft;
        graft.append(root, [&] {
            for (std::size_t i = 0; i < arguments.size(); ++i)
                i == kept ? graft.append(trees.at(at))
                          : space.grower_for(trees.branch_of(at)).append(graft, arguments[i], fresh, random);
        });
        replace(trees, at, graft.nodes, space);
    }
};

} // namespace graft::tree
