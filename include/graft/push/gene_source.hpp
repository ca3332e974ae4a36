#pragma once

#include <graft/push/infer.hpp>
#include <graft/push/method.hpp>

#include <boost/random/discrete_distribution.hpp>

namespace graft::push {

/// Draws new genes: instructions, `close` markers, inputs and constants.
class gene_source {
public:
    /// `task` has been through `infer`.
    gene_source(std::shared_ptr<language const> lang, specification const& task, method const& how)
        : language_(std::move(lang)), genes_(instructions_for(task, *language_)),
          generators_(*task.random_constants) {
        require(how.juggling_weight > 0 && how.juggling_weight <= 1e6, "juggling weight: must be above 0");
        std::vector<double> weights;
        weights.reserve(genes_.size());
        double blocks = 0;
        for (auto const& gene : genes_)
            blocks += weights.emplace_back(juggles(gene) ? how.juggling_weight : 1) * gene.op->opens;
        genes_.push_back(close_item);
        weights.push_back(blocks);

        auto const inputs = task.train.front().inputs.size();
        auto const constants = task.constants->size() + generators_.size();
        auto const rest = 1 - how.input_share.value_or(0) - how.constant_share.value_or(0);
        require(how.input_share.value_or(0) >= 0 && how.constant_share.value_or(0) >= 0 && rest > 0,
                "the shares of inputs and constants must not be negative, and must add up to less than 1");
        auto const whole = std::accumulate(weights.begin(), weights.end(), 0.0) / rest;
        auto const add_weights = [&](std::size_t count, std::optional<double> share) {
            if (count > 0)
                weights.resize(weights.size() + count,
                               share ? whole * *share / static_cast<double>(count) : 1);
        };
        add_weights(inputs, how.input_share);
        add_weights(constants, how.constant_share);
        for (std::size_t i = 0; i < inputs; ++i) genes_.push_back(input_item(i));
        for (auto const& constant : *task.constants) genes_.push_back(language_->literal(constant));
        choice_ = decltype(choice_)(weights);
    }

    item operator()(rng& random) const {
        auto const i = choice_(random);
        if (i >= genes_.size()) return language_->literal(generators_[i - genes_.size()](random));
        auto gene = genes_[i];
        if (gene.op->variants > 0) gene.payload = random.below(gene.op->variants);
        return gene;
    }

    /// All but the random constants. An instruction with variants is there once.
    std::span<item const> genes() const { return genes_; }

private:
    static bool juggles(item gene) {
        return std::ranges::any_of(std::array{"_yank", "_shove", "_dup_times"}, [&](std::string_view part) {
            return gene.op->name.find(part) != std::string_view::npos;
        });
    }

    static item named(language const& lang, std::string const& name) {
        if (code const found = lang.find(name)) return *found;
        throw bad_input("unknown instruction '" + name + "'");
    }

    static std::vector<item> instructions_for(specification const& task, language const& lang) {
        std::vector<item> chosen;
        if (task.instructions) {
            for (auto const& name : *task.instructions) chosen.push_back(named(lang, name));
        } else {
            auto const stacks = detail::with_core_stacks(*task.stacks);
            for (auto const& known : lang.instructions())
                if (stacks.includes(known.op->stacks)) chosen.push_back(known);
        }
        for (auto const& name : task.without) std::erase(chosen, named(lang, name));
        require(!chosen.empty(), "the task has no instructions");
        return chosen;
    }

    std::shared_ptr<language const> language_;
    std::vector<item> genes_;
    std::vector<random_constant> generators_;
    boost::random::discrete_distribution<std::size_t> choice_;
};

} // namespace graft::push
