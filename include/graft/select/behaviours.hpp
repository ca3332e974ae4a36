#pragma once

#include <graft/core/random.hpp>
#include <graft/core/scores.hpp>

#include <bit>
#include <cstring>
#include <limits>

namespace graft::select::detail {

/// The distinct error vectors of a population, each with the members that have it. Errors are stored in a
/// form that plain `<` and `==` order rightly: -0 is 0, infinity is the largest double, and NaN is infinity.
class behaviours {
public:
    static constexpr double failed = std::numeric_limits<double>::infinity();

    void assign(scores const& errors) {
        cases_ = errors.cases().size();
        rows_.resize(errors.size() * cases_);
        hashes_.clear();
        table_.assign(std::bit_ceil(2 * errors.size()), vacant);
        behaviour_of_.resize(errors.size());
        for (std::size_t member = 0; member < errors.size(); ++member)
            behaviour_of_[member] = insert(errors, member);

        first_member_.assign(size() + 1, 0);
        for (auto const behaviour : behaviour_of_) ++first_member_[behaviour];
        std::partial_sum(first_member_.begin(), first_member_.end(), first_member_.begin());
        members_.resize(errors.size());
        for (auto member = errors.size(); member-- > 0;)
            members_[--first_member_[behaviour_of_[member]]] = member;
    }

    std::size_t size() const { return hashes_.size(); }
    std::size_t cases() const { return cases_; }
    double const* row(std::size_t behaviour) const { return rows_.data() + behaviour * cases_; }
    std::span<std::size_t const> members(std::size_t behaviour) const {
        return {members_.data() + first_member_[behaviour], members_.data() + first_member_[behaviour + 1]};
    }

private:
    static constexpr auto vacant = std::numeric_limits<std::size_t>::max();

    std::size_t insert(scores const& errors, std::size_t member) {
        auto* const fresh = rows_.data() + size() * cases_;
        auto const source = errors.row(member);
        std::uint64_t hash = 0;
        bool const finite = std::isfinite(errors.total(member));
        for (std::size_t i = 0; i < cases_; ++i) {
            auto error = source[i] + 0.0;
            if (!finite)
                error = std::isnan(error) ? failed : std::min(error, std::numeric_limits<double>::max());
            fresh[i] = error;
            hash = std::rotl(hash, 7) + std::bit_cast<std::uint64_t>(error) * 0x9e3779b97f4a7c15U;
        }
        for (auto probe = scramble(hash);; ++probe) {
            auto& entry = table_[probe & (table_.size() - 1)];
            if (entry == vacant) {
                entry = size();
                hashes_.push_back(hash);
                return entry;
            }
            if (hashes_[entry] == hash && std::memcmp(row(entry), fresh, cases_ * sizeof(double)) == 0)
                return entry;
        }
    }

    std::size_t cases_ = 0;
    std::vector<double> rows_;
    std::vector<std::uint64_t> hashes_;
    std::vector<std::size_t> table_, behaviour_of_, first_member_, members_;
};

} // namespace graft::select::detail
