#pragma once

#include <graft/push/gene_source.hpp>
#include <graft/push/input_mapping.hpp>
#include <graft/push/program.hpp>

namespace graft::push {

/// The Plushy genomes of one task.
class plushy_space {
public:
    using genome = push::genome;
    static constexpr bool position_free = true;

    /// `task` has been through `infer`.
    plushy_space(std::shared_ptr<language const> lang, specification const& task, method const& how)
        : language_(lang), source_(std::move(lang), task, how), inputs_(task.train.front().inputs.size()),
          shortest_(task.shortest_initial), longest_initial_(task.longest_initial),
          longest_(task.longest_genome), mapping_(*language_, input_types(task), source_.genes()) {
        require(shortest_ <= longest_initial_,
                "genome lengths: the shortest initial one exceeds the longest");
        require(longest_ >= 1 && longest_ <= max_points,
                "genome lengths: the longest must be between 1 and 10000");
        if (task.instructions || !task.without.empty()) {
            forbidden_.assign(language_->instructions().size() + 1, task.instructions ? 1 : 0);
            for (auto const& name : task.without) forbidden_[language_->find(name)->op->number] = 1;
            for (auto const& gene : source_.genes()) forbidden_[gene.op->number] = 0;
        }
        for (auto const input : input_types(task)) signature_.append(language_->name_of(input)).append(" ");
        signature_ += "->";
        for (auto const answer : *task.answer_from) signature_.append(" ").append(language_->name_of(answer));
    }

    genome create(rng& random) const {
        genome genes(std::min(shortest_ + random.below(longest_initial_ - shortest_ + 1), longest_));
        for (auto& gene : genes) gene = source_(random);
        return genes;
    }
    item random_gene(rng& random) const { return source_(random); }

    /// Drops the instructions that the task forbids, cuts off an overlong tail, and wraps inputs that the
    /// task lacks round to those that it has.
    void repair(genome& genes) const {
        std::erase_if(genes, [this](item gene) {
            return gene.op->number < forbidden_.size() && forbidden_[gene.op->number] != 0;
        });
        if (genes.size() > longest_) genes.resize(longest_);
        for (auto& gene : genes)
            if ((gene.op == &detail::input_op) & (gene.payload >= inputs_) && inputs_ > 0)
                gene.payload %= inputs_;
    }

    /// Fits a piece of a task with that signature to this one.
    void adapt(genome& genes, std::string_view signature, rng& random) const {
        mapping_(genes, signature, random);
    }

    /// The first position and the size of each instruction with all its blocks, and of each run of two or
    /// more genes between those.
    static std::vector<std::pair<std::size_t, std::size_t>> blocks(genome const& genes) {
        std::vector<std::pair<std::size_t, std::size_t>> found;
        std::vector<std::pair<std::size_t, std::size_t>>
            open; // where each began, and the blocks that it is owed
        std::size_t run = 0;
        for (std::size_t at = 0; at <= genes.size(); ++at) {
            bool const closes = at == genes.size() || genes[at].kind() == item_kind::close;
            if (!closes && genes[at].op->opens == 0) continue;
            if (at - run > 1) found.emplace_back(run, at - run);
            run = at + 1;
            if (!closes) {
                open.emplace_back(at, genes[at].op->opens);
            } else if (at < genes.size() && !open.empty() && --open.back().second == 0) {
                found.emplace_back(open.back().first, run - open.back().first);
                open.pop_back();
            }
        }
        for (auto const& [first, owed] : open) found.emplace_back(first, genes.size() - first);
        return found;
    }

    static std::string print(genome const& genes) { return to_text(genes); }
    genome parse(std::string_view source) const { return parse_genome(*language_, source); }
    std::string const& signature() const { return signature_; }

    program program_of(genome genes) const { return {language_, std::move(genes)}; }
    gene_source const& source() const { return source_; }
    std::size_t inputs() const { return inputs_; }

private:
    std::vector<type> input_types(specification const& task) const {
        std::vector<type> types;
        std::ranges::transform(task.train.front().inputs, std::back_inserter(types),
                               [this](value const& input) { return language_->type_of(input); });
        return types;
    }

    std::shared_ptr<language const> language_;
    gene_source source_;
    std::size_t inputs_, shortest_, longest_initial_, longest_;
    input_mapping mapping_;
    std::vector<std::uint8_t> forbidden_; ///< by instruction number
    std::string signature_;
};

} // namespace graft::push
