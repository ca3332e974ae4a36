#pragma once

#include <graft/core/state.hpp>
#include <graft/hyper/leg.hpp>
#include <graft/hyper/ranker.hpp>

#include <memory>

namespace graft::hyper {

/// Holds any domain, so that one solver can go from one kind of problem to another. The loops of a
/// construction and of a leg are compiled for the domain's own type. Copies share it.
class instance {
public:
    template <domain Domain>
    instance(std::string title, Domain given)
        : name(std::move(title)), held_(std::make_shared<holder<Domain> const>(std::move(given))) {
        if constexpr (graft::detail::has_bound<Domain>) target = as<Domain>()->bound();
    }

    std::string name;
    double target = -HUGE_VAL; ///< a search ends at this cost

    std::span<std::string const> features() const { return held_->features; }
    std::span<std::string const> rules() const { return held_->rules; }
    std::span<std::string const> moves() const { return held_->moves; }
    /// What the first rule builds, and in how many steps.
    scored const& start() const { return held_->start; }
    std::size_t steps() const { return held_->steps; }

    /// Null if it holds another type.
    template <domain Domain>
    Domain const* as() const {
        auto const* const found = dynamic_cast<holder<Domain> const*>(held_.get());
        return found ? &found->given : nullptr;
    }

    score score_of(solution const& values) const { return held_->score_of(values); }
    /// A cost or an error without the fraction that breaks ties.
    double plain(double cost) const { return held_->breaks_ties ? std::floor(cost) : cost; }
    bool is_met_by(double error) const { return plain(error) <= target; }

    /// A builder with the domain's rules.
    builder rule_builder() const { return held_->own; }
    /// Each letter of the plan picks the builder's rule for an equal share of the steps.
    solution build(builder& with, std::span<std::uint8_t const> plan) const {
        return held_->build(with, plan);
    }
    void walk(leg& stretch, scored& from, score const& record) const { held_->walk(stretch, from, record); }

    /// Tells instances apart by what their rules build.
    std::uint64_t fingerprint() const { return held_->fingerprint; }

private:
    struct interface {
        virtual ~interface() = default;
        virtual score score_of(solution const&) const = 0;
        virtual solution build(builder&, std::span<std::uint8_t const>) const = 0;
        virtual void walk(leg&, scored&, score const&) const = 0;

        std::vector<std::string> features, rules, moves;
        builder own;
        scored start;
        std::size_t steps = 0;
        std::uint64_t fingerprint = 0;
        bool breaks_ties = false;
    };

    static std::string checked_name(std::string_view word) {
        require(!word.empty() && word.find_first_of(" \t\n=") == std::string_view::npos,
                "domain: a heuristic's name is one word, without '='");
        return std::string(word);
    }

    template <class Domain>
    struct holder final : interface {
        explicit holder(Domain from) : given(std::move(from)) {
            static_assert(std::size(Domain::rules) <= 256, "graft: a domain has at most 256 rules");
            features.assign(std::begin(Domain::features), std::end(Domain::features));
            auto const words = rule_words(features);
            for (auto const& [word, formula] : Domain::rules) {
                rules.push_back(checked_name(word));
                own.rules.emplace_back().assign(
                    at_place(rules.back(), [&, text = formula] { return parse_rule(text, words); }));
            }
            if constexpr (graft::detail::has_moves<Domain>) {
                static_assert(std::size(Domain::moves) <= 256, "graft: a domain has at most 256 moves");
                for (auto const& one : Domain::moves) moves.push_back(checked_name(one.name));
            }
            breaks_ties = graft::detail::has_breaks_ties<Domain>;
            auto first = own;
            start.values = construct(first, [&] {
                ++steps;
                return 0;
            });
            start.worth = score_of(start.values);
            steps = std::max<std::size_t>(steps - 1, 1);
            fingerprint = graft::detail::running_checksum(graft::detail::sealed_value(start));
            if constexpr (graft::detail::has_fingerprint<Domain>) fingerprint ^= given.fingerprint();
        }

        score score_of(solution const& values) const override { return checked(given.score_of(values)); }

        solution build(builder& with, std::span<std::uint8_t const> plan) const override {
            return construct(with, [&, step = std::size_t{0}]() mutable {
                return plan[std::min(step++ * plan.size() / steps, plan.size() - 1)];
            });
        }

        void walk([[maybe_unused]] leg& stretch, [[maybe_unused]] scored& from,
                  [[maybe_unused]] score const& record) const override {
            if constexpr (graft::detail::has_moves<Domain>) stretch.run(given, from, record);
        }

        solution construct(builder& with, auto next_rule) const {
            auto part = detail::begin_building(given);
            for (;;) {
                auto& ranks = with.rules[next_rule()];
                ranks.ask(with.next, features.size());
                given.list(std::as_const(part), with.next);
                auto const choice = ranks.pick(with.next);
                if (!choice) return std::move(static_cast<solution&>(part));
                given.take(part, *choice);
            }
        }

        Domain given;
    };

    std::shared_ptr<interface const> held_;
};

} // namespace graft::hyper
