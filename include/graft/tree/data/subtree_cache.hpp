#pragma once

#include <graft/kernel/columns.hpp>
#include <graft/tree/program.hpp>

namespace graft::tree {

/// Keeps the columns of subtrees that recur, as they do throughout a population. It serves one thread and one
/// table, and changes no result.
class subtree_cache {
public:
    explicit subtree_cache(std::size_t rows)
        : rows_(kernel::padded(rows)),
          slots_(std::bit_floor(std::clamp<std::size_t>(1'000'000 / rows_, 2, 512))), sightings_(4096),
          products_(1U << 14U) {}

    /// Hashes every subtree of a tree that is about to be compiled.
    void begin(subtree tree) {
        first_ = tree.data();
        hashes_.resize(tree.size());
        for (auto i = tree.size(); i-- > 0;) {
            auto hash = mixed(tree[i].payload, tree[i].symbol);
            for (auto next = i + 1; next < i + tree[i].size; next += tree[next].size)
                hash = mixed(hash, hashes_[next]);
            hashes_[i] = hash | 1U;
        }
    }

    /// That of the tree which was begun last. It is odd.
    std::uint64_t hash() const { return hashes_[0]; }

    /// What `compute()` gives for two keys, such as hashes, unless that is remembered.
    double product(std::uint64_t a, std::uint64_t b, auto const& compute) {
        auto const key = mixed(std::min(a, b), std::max(a, b)) | 1U;
        auto& known = products_[(key >> 8U) & (products_.size() - 1)];
        if (known.first != key) known = {key, compute()};
        return known.second;
    }

    /// The subtree's column, or else what `compile()` gives, which is kept if it has been seen often of late.
    kernel::operand obtain(node const* root, kernel::column_program& steps, auto const& compile) {
        auto const hash = hashes_[root - first_];
        auto& [held, last_run, values] = slots_[(hash >> 32U) & (slots_.size() - 1)];
        if (held != hash) {
            auto& seen = sightings_[(hash >> 8U) & (sightings_.size() - 1)];
            seen = {hash, seen.first == hash ? seen.second + 1 : 1};
            bool const recurs = seen.second >= 3;
            auto const result = compile();
            if (!recurs || last_run == steps.runs()) return result; // the steps so far may read the slot
            values.resize(rows_);
            steps.output(result, values);
            held = hash;
        }
        last_run = steps.runs();
        return kernel::column_program::input(values);
    }

private:
    static std::uint64_t mixed(std::uint64_t a, std::uint64_t b) {
        auto const product = static_cast<__uint128_t>(a ^ 0xa0761d6478bd642fU) * (b ^ 0xe7037ed1a0b428dbU);
        return static_cast<std::uint64_t>(product >> 64U) ^ static_cast<std::uint64_t>(product);
    }

    struct slot {
        std::uint64_t hash = 0;
        std::uint64_t last_run = ~std::uint64_t{0};
        kernel::column values{};
    };

    std::size_t rows_;
    std::vector<slot> slots_;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> sightings_; ///< hashes, and how often they came
    std::vector<std::pair<std::uint64_t, double>> products_;
    std::vector<std::uint64_t> hashes_;
    node const* first_ = nullptr;
};

} // namespace graft::tree
