#pragma once

#include <graft/tree/data/design.hpp>

namespace graft::tree::detail {

/// The operands of the sums and differences at the top of a tree, up to 16.
inline void split_terms(subtree tree, formulas const& language, std::vector<subtree>& terms) {
    terms.assign(1, tree);
    for (std::size_t i = 0; i < terms.size() && terms.size() < 16;) {
        auto const whole = terms[i];
        if (language.is(whole[0], kernel::column_op::add) || language.is(whole[0], kernel::column_op::sub)) {
            terms[i] = whole.subspan(1, whole[1].size);
            terms.push_back(whole.subspan(1 + whole[1].size));
        } else {
            ++i;
        }
    }
}

/// How much of the target a tree's terms leave unexplained, when least squares weighs them together with the
/// features themselves. The features' part of that is solved once, so a tree costs only products with its
/// terms.
class term_scorer {
public:
    struct scratch {
        subtree_cache cache;
        std::vector<subtree> terms{};
        std::vector<kernel::column> values{};
        std::vector<std::uint64_t> hashes{}; ///< of the terms; the features and the targets have even keys
        std::vector<double> deviations{}, overlaps{}, row{}, gains{};
        cholesky factored{};
    };

    term_scorer(formulas const& language, sample const& rows, bool linear, kernel::tier simd) {
        design base(language, rows, simd);
        if (linear) base.add_features();
        ridge_ = std::max(base.least_ridge(), 1e-6 * rows.mass);
        targets_ = base.targets;
        explained_.resize(targets_.size());
        auto const factored = base.factor(base.settle(0));
        basis_.reserve(base.terms.size());
        for (std::size_t i = 0; i < base.terms.size(); ++i) {
            auto& next = basis_.emplace_back(std::move(base.terms[i].values));
            std::vector<kernel::column const*> columns{&next};
            std::vector weights{1 / factored.at(i, i)};
            for (std::size_t k = 0; k < i; ++k) {
                columns.push_back(&basis_[k]);
                weights.push_back(-factored.at(i, k) / factored.at(i, i));
            }
            combine(columns, weights, rows.rows(), next, base.steps);
            for (std::size_t output = 0; output < targets_.size(); ++output)
                explained_[output].push_back(base.dot(next, targets_[output]));
        }
    }

    std::size_t features() const { return basis_.size(); }

    /// The share of the variance, averaged over the outputs. NaN if a term overflows.
    double unexplained(subtree tree, formulas const& language, sample const& rows,
                       kernel::column_program& steps, scratch& own) const {
        split_terms(tree, language, own.terms);
        while (own.values.size() < own.terms.size()) own.values.push_back(rows.blank());
        own.hashes.clear();
        for (std::size_t i = 0; i < own.terms.size(); ++i) {
            steps.output(language.compile(own.terms[i], rows.inputs, steps, &own.cache), own.values[i]);
            own.hashes.push_back(own.cache.hash());
        }
        steps.run(rows.rows());

        own.factored.clear();
        own.deviations.clear();
        own.overlaps.clear();
        for (std::size_t i = 0; i < own.terms.size(); ++i) {
            auto const raw = centre_and_weigh(own.values[i], rows, steps);
            if (!std::isfinite(raw.mean) || std::isinf(raw.deviation)) return NAN;
            if (!raw.varies()) continue;
            std::swap(own.values[own.deviations.size()], own.values[i]);
            own.hashes[own.deviations.size()] = own.hashes[i];
            own.deviations.push_back(raw.deviation);
            take_in_last(steps.simd(), own);
        }

        double explained = 0;
        for (std::size_t output = 0; output < targets_.size(); ++output) {
            own.gains.clear();
            for (std::size_t i = 0; i < own.deviations.size(); ++i)
                own.gains.push_back(product(own, i, targets_[output], 4 * output, steps.simd()) /
                                        own.deviations[i] -
                                    shared(own, i, explained_[output].data()));
            own.factored.forward(own.gains);
            explained += cholesky::squared_length(own.gains) + cholesky::squared_length(explained_[output]);
        }
        return 1 - explained / rows.mass / static_cast<double>(targets_.size());
    }

private:
    static double product(scratch& own, std::size_t term, kernel::column const& other, std::uint64_t key,
                          kernel::tier simd) {
        auto const compute = [&] { return kernel::dot(own.values[term], other, simd); };
        return other.size() <= 256 ? compute() : own.cache.product(own.hashes[term], key, compute);
    }

    /// What the features account for of the product of a term with another column.
    double shared(scratch const& own, std::size_t term, double const* other) const {
        auto const* const first = own.overlaps.data() + term * basis_.size();
        return std::transform_reduce(first, first + basis_.size(), other, 0.0);
    }

    void take_in_last(kernel::tier simd, scratch& own) const {
        auto const last = own.deviations.size() - 1;
        for (std::size_t k = 0; k < basis_.size(); ++k)
            own.overlaps.push_back(product(own, last, basis_[k], 4 * k + 2, simd) / own.deviations[last]);
        own.row.clear();
        for (std::size_t i = 0; i <= last; ++i)
            own.row.push_back(product(own, last, own.values[i], own.hashes[i], simd) / own.deviations[i] /
                                  own.deviations[last] -
                              shared(own, i, own.overlaps.data() + last * basis_.size()));
        own.row[last] += ridge_;
        own.factored.add_row(own.row, ridge_);
    }

    double ridge_;
    std::vector<kernel::column> targets_;
    std::vector<kernel::column> basis_;          ///< the features, times the inverse of their ridged factor
    std::vector<std::vector<double>> explained_; ///< each target's products with those
};

} // namespace graft::tree::detail
