#pragma once

#include <graft/core/error.hpp>
#include <graft/core/transfer_hooks.hpp>

/// Extractors for genomes that are sequences.
namespace graft::transfer {
namespace detail {

template <class Genome>
void keep_stretch(Genome const& genes, std::size_t first, std::size_t size, auto const& keep) {
    auto const begin = genes.begin() + static_cast<std::ptrdiff_t>(first);
    keep(Genome(begin, begin + static_cast<std::ptrdiff_t>(size)), first);
}

} // namespace detail

/// Where even partitioning puts the genes that are left over.
enum class remainder : std::uint8_t {
    spread, ///< as in the text of He's thesis: 13 genes in 5 parts are 3, 3, 3, 2, 2
    last    ///< as in its code: 2, 2, 2, 2, 5
};

/// Even partitioning: cuts the best genome into parts. A shorter one gives a part per gene.
struct even_parts {
    std::size_t parts = 5;
    remainder rest = remainder::spread;

    void operator()(auto const& task, auto const& keep) const {
        require(parts > 0, "even partitioning: needs at least one part");
        auto const length = task.best.size();
        auto const count = std::min(parts, length);
        for (std::size_t i = 0, first = 0; i < count; ++i) {
            auto size = length / count + (rest == remainder::spread && i < length % count ? 1 : 0);
            if (i + 1 == count) size = length - first;
            detail::keep_stretch(task.best, first, size, keep);
            first += size;
        }
    }
};

/// Stretches of the best genome, each of a random length and at a random place.
struct random_fragments {
    std::size_t count = 10;
    std::size_t shortest = 2;
    std::size_t longest = 8;

    void operator()(auto const& task, auto const& keep) const {
        require(shortest > 0 && shortest <= longest, "random fragments: the range of lengths is empty");
        for (std::size_t i = 0; i < count && !task.best.empty(); ++i) {
            auto const size =
                std::min(shortest + task.random.below(longest - shortest + 1), task.best.size());
            detail::keep_stretch(task.best, task.random.below(task.best.size() - size + 1), size, keep);
        }
    }
};

/// Stretches of the best genome that split no block. The space's `blocks(genome)` gives each one's first
/// position and size.
struct block_fragments {
    void operator()(auto const& task, auto const& keep) const {
        for (auto const& [first, size] : task.space.blocks(task.best))
            detail::keep_stretch(task.best, first, size, keep);
    }
};

/// Sub-solutions: the longest stretches that a task's best genome shares with that of an earlier task. Where
/// position has a meaning they must stand at the same place.
class common_parts {
public:
    explicit common_parts(std::size_t shortest = 2) : shortest_(std::max<std::size_t>(shortest, 1)) {}

    template <text_space Space>
    void operator()(harvesting<Space> const& task, auto const& keep) {
        if (!task.ended) return;
        genes_as_text own;
        for (auto const& gene : task.best) own.push_back(task.space.print(typename Space::genome{gene}));
        std::size_t covered = 0;
        for (std::size_t first = 0; first < own.size(); ++first) {
            auto const size = longest_match(own, first, graft::detail::position_free<Space>);
            if (size < shortest_ || first + size <= covered) continue;
            detail::keep_stretch(task.best, first, size, keep);
            covered = first + size;
        }
        earlier_.push_back(std::move(own));
    }

    auto state() { return std::tie(earlier_); }

private:
    using genes_as_text = std::vector<std::string>;

    std::size_t longest_match(std::span<std::string const> own, std::size_t first, bool anywhere) const {
        auto const rest = own.subspan(first);
        std::ptrdiff_t longest = 0;
        for (std::span<std::string const> const other : earlier_)
            for (auto at = anywhere ? 0 : first; at < other.size() && (anywhere || at == first); ++at)
                longest =
                    std::max(longest, std::ranges::mismatch(rest, other.subspan(at)).in1 - rest.begin());
        return static_cast<std::size_t>(longest);
    }

    std::size_t shortest_;
    std::vector<genes_as_text> earlier_;
};

/// One piece that sums up the last population. Where position has a
/// meaning, it holds each position's median gene; elsewhere, `size` genes at their frequencies, for
/// `as_gene_source`.
struct gene_statistics {
    std::size_t size = 200;

    template <class Space>
    void operator()(harvesting<Space> const& task, auto const& keep) const {
        auto const& genomes = task.survivors.genomes;
        typename Space::genome summary;
        std::vector<std::ranges::range_value_t<typename Space::genome>> genes;
        if constexpr (graft::detail::position_free<Space>) {
            for (auto const& genome : genomes) genes.insert(genes.end(), genome.begin(), genome.end());
            while (summary.size() < size && !genes.empty()) summary.push_back(task.random.pick(genes));
        } else {
            for (std::size_t at = 0;; ++at, genes.clear()) {
                for (auto const& genome : genomes)
                    if (at < genome.size()) genes.push_back(genome[at]);
                if (genes.empty()) break;
                auto const middle = genes.begin() + std::ssize(genes) / 2;
                std::ranges::nth_element(genes, middle);
                summary.push_back(*middle);
            }
        }
        keep(summary, 0);
    }
};

} // namespace graft::transfer
