#pragma once

#include <graft/push/gene_source.hpp>
#include <graft/push/program.hpp>

namespace graft::push {

/// The Plushy genomes of one task.
class plushy_space {
public:
    using genome = push::genome;

    /// `task` has been through `infer`.
    plushy_space(std::shared_ptr<language const> lang, specification const& task, method const& how)
        : language_(lang), source_(std::move(lang), task, how), inputs_(task.train.front().inputs.size()),
          shortest_(task.shortest_initial), longest_initial_(task.longest_initial),
          longest_(task.longest_genome) {
        require(shortest_ <= longest_initial_,
                "genome lengths: the shortest initial one exceeds the longest");
        require(longest_ >= 1 && longest_ <= max_points,
                "genome lengths: the longest must be between 1 and 10000");
        if (task.instructions || !task.without.empty()) {
            forbidden_.assign(language_->instructions().size() + 1, task.instructions ? 1 : 0);
            for (auto const& name : task.without) forbidden_[language_->find(name)->op->number] = 1;
            for (auto const& gene : source_.genes()) forbidden_[gene.op->number] = 0;
        }
        for (auto const& input : task.train.front().inputs)
            signature_.append(language_->name_of(language_->type_of(input))).append(" ");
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

    /// Redraws every input of a transferred piece, each by itself, as in He's code.
    void adapt(genome& genes, rng& random) const {
        for (auto& gene : genes)
            if (gene.kind() == item_kind::input) gene.payload = random.below(inputs_);
    }

    static std::string print(genome const& genes) { return to_text(genes); }
    genome parse(std::string_view source) const { return parse_genome(*language_, source); }
    std::string const& signature() const { return signature_; }

    program program_of(genome genes) const { return {language_, std::move(genes)}; }
    gene_source const& source() const { return source_; }

private:
    std::shared_ptr<language const> language_;
    gene_source source_;
    std::size_t inputs_, shortest_, longest_initial_, longest_;
    std::vector<std::uint8_t> forbidden_; ///< by instruction number
    std::string signature_;
};

} // namespace graft::push
