#pragma once

#include <graft/core/random.hpp>
#include <graft/core/scores.hpp>
#include <graft/push/language.hpp>

namespace graft::push {

/// One side of a set of cases, their inputs or their answers, as cells.
class case_table {
public:
    /// `side` is `&example::inputs` or `&example::outputs`. Strings and vectors keep their first `length`
    /// elements.
    case_table(language const& lang, std::span<example const> cases, std::vector<value> example::* side,
               std::size_t length)
        : pool_(std::make_shared<detail::value_pool>()), size_(cases.size()) {
        require(!cases.empty(), "there are no cases");
        for (auto const& held : cases.front().*side) types_.push_back(lang.type_of(held));
        for (std::size_t i = 0; i < cases.size(); ++i) {
            auto const& row = cases[i].*side;
            if (!std::ranges::equal(row, types_, {}, [&](value const& held) { return lang.type_of(held); }))
                throw bad_input("case " + std::to_string(i + 1) +
                                ": its types differ from those of the first case");
            for (auto const& held : row) cells_.push_back(pool_->keep(held, length));
        }
    }

    std::size_t size() const { return size_; }
    std::vector<type> const& types() const { return types_; }

    /// The chosen cases, in that order, cut into batches. They are valid while a copy of this table lives.
    std::vector<batch> batches(std::span<case_id const> chosen) const {
        std::vector<batch> result;
        for (std::size_t first = 0; first < chosen.size(); first += batch::capacity) {
            auto& next = result.emplace_back(types_, std::min(batch::capacity, chosen.size() - first));
            for (std::size_t i = 0; i < next.size(); ++i)
                for (std::size_t field = 0; field < types_.size(); ++field)
                    next.set(field, i, cells_.at(chosen[first + i] * types_.size() + field));
        }
        return result;
    }

    /// A hash of the values. Those of users' types are left out, as their padding may differ.
    std::uint64_t fingerprint(std::uint64_t key) const {
        for (std::size_t i = 0; i < cells_.size(); ++i)
            key = hashed(key, types_[i % types_.size()], cells_[i]);
        return key;
    }

    std::vector<case_id> all() const { return first_cases(size_); }

private:
    static std::uint64_t hashed(std::uint64_t key, type stack, cell c) {
        if (stack == type::string)
            for (auto const character : decode<text>(c)) key = subkey(key, character);
        if (is_vector(stack))
            for (auto const element : decode<cells>(c)) key = hashed(key, element_of(stack), element);
        return subkey(key, stack < type::string ? c : detail::length_in(c));
    }

    std::shared_ptr<detail::value_pool> pool_;
    std::size_t size_;
    std::vector<type> types_;
    std::vector<cell> cells_;
};

} // namespace graft::push
