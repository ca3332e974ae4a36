#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <numeric>
#include <span>
#include <tuple>
#include <vector>

namespace graft {

using case_id = std::uint32_t;

/// The cases 0 to `count` - 1.
inline std::vector<case_id> first_cases(std::size_t count) {
    std::vector<case_id> ids(count);
    std::iota(ids.begin(), ids.end(), case_id{0});
    return ids;
}

/// The one order on errors: lower is better, and NaN is worst.
inline bool better(double a, double b) { return a < b || (std::isnan(b) && !std::isnan(a)); }

/// The errors of a population: a row per member, a column per case, and each row's total for ranking.
class scores {
public:
    scores() = default;
    scores(std::initializer_list<std::vector<double>> rows) : scores(std::vector(rows)) {}
    explicit scores(std::vector<std::vector<double>> const& rows) {
        auto const all = first_cases(rows.empty() ? 0 : rows.front().size());
        reset(rows.size(), all);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            std::copy_n(rows[i].begin(), std::min(rows[i].size(), all.size()), row(i).begin());
            add_up(i);
        }
    }

    /// Makes room for `members` rows on the given cases; their contents are unspecified.
    void reset(std::size_t members, std::span<case_id const> cases) {
        cases_.assign(cases.begin(), cases.end());
        errors_.resize(members * cases.size());
        totals_.resize(members);
    }

    std::size_t size() const { return totals_.size(); }
    /// The problem's cases that the columns stand for.
    std::span<case_id const> cases() const { return cases_; }
    std::span<double> row(std::size_t i) { return {errors_.data() + i * cases_.size(), cases_.size()}; }
    std::span<double const> row(std::size_t i) const {
        return {errors_.data() + i * cases_.size(), cases_.size()};
    }
    double total(std::size_t i) const { return totals_[i]; }
    std::span<double const> totals() const { return totals_; }

    /// Brings the total of row `i` up to date.
    void add_up(std::size_t i) {
        auto const errors = row(i);
        totals_[i] = std::reduce(errors.begin(), errors.end());
    }

    void set_total(std::size_t i, double total) { totals_[i] = total; }

    void copy_row(std::size_t to, scores const& source, std::size_t from) {
        if (cases_.size() == 1) // spares a call
            errors_[to] = source.errors_[from];
        else
            std::ranges::copy(source.row(from), row(to).begin());
        totals_[to] = source.totals_[from];
    }

    void append_row(scores const& source, std::size_t from) {
        reset(size() + 1, source.cases());
        copy_row(size() - 1, source, from);
    }
    std::vector<std::vector<double>> rows() const {
        std::vector<std::vector<double>> all(size());
        for (std::size_t i = 0; i < size(); ++i) all[i].assign(row(i).begin(), row(i).end());
        return all;
    }

    /// The first row with the best total.
    std::size_t best() const {
        return static_cast<std::size_t>(std::min_element(totals_.begin(), totals_.end(), better) -
                                        totals_.begin());
    }

    /// Orders rows by total, and equal ones by position.
    auto ranking() const {
        return [this](std::size_t a, std::size_t b) {
            return better(totals_[a], totals_[b]) || (!better(totals_[b], totals_[a]) && a < b);
        };
    }

    /// The `count` best rows, best first.
    std::vector<std::size_t> leaders(std::size_t count) const {
        std::vector<std::size_t> rows(size());
        std::iota(rows.begin(), rows.end(), std::size_t{0});
        auto const last = rows.begin() + static_cast<std::ptrdiff_t>(std::min(count, size()));
        std::partial_sort(rows.begin(), last, rows.end(), ranking());
        rows.erase(last, rows.end());
        return rows;
    }

    auto state() { return std::tie(cases_, errors_, totals_); }

private:
    std::vector<case_id> cases_;
    std::vector<double> errors_;
    std::vector<double> totals_;
};

template <class Genome>
struct population {
    std::vector<Genome> genomes;
    scores errors;

    std::size_t size() const { return genomes.size(); }
    void add(Genome genome, scores const& source, std::size_t row) {
        genomes.push_back(std::move(genome));
        errors.append_row(source, row);
    }
    auto state() { return std::tie(genomes, errors); }
};

} // namespace graft
