#pragma once

#include <graft/cgp/node.hpp>

#include <utility>

namespace graft::cgp::detail {

/// Sorts signals. Its loops have no branch that depends on the members, as those cannot be predicted.
class signal_set {
    struct group {
        std::uint64_t bits = 0;
        std::size_t first = 0;
    };

public:
    /// Gives the members in rising order, then `signals`. It must not be asked for more.
    class reader {
    public:
        explicit reader(group const* groups) : group_(groups), rest_(groups->bits) {}

        [[gnu::always_inline]] std::size_t operator()() {
            auto const member = group_->first + static_cast<std::size_t>(__builtin_ctzll(rest_));
            rest_ &= rest_ - 1;
            auto const spent = std::uint64_t{0} - static_cast<std::uint64_t>(rest_ == 0);
            rest_ |= group_[1].bits & spent;
            group_ += spent & 1U;
            return member;
        }

    private:
        group const* group_;
        std::uint64_t rest_;
    };

    static constexpr std::size_t words_at_once = 4;

    /// Makes room for the signals below `signals`.
    void resize(std::size_t signals) {
        end_ = signals;
        words_.resize((signals / 64 / words_at_once + 1) * words_at_once);
        groups_.resize(words_.size() + 1);
    }

    void insert(std::size_t member) { words_[member / 64] |= std::uint64_t{1} << member % 64; }
    std::vector<std::uint64_t>& words() { return words_; }

    /// Leaves the set empty.
    [[gnu::always_inline]] reader take() {
        insert(end_);
        auto* next = groups_.data();
        auto* const words = words_.data();
        for (std::size_t i = 0, last = end_ / 64; i <= last; ++i) {
            auto const bits = std::exchange(words[i], 0);
            *next = {bits, i * 64};
            next += bits != 0 ? 1 : 0;
        }
        return reader(groups_.data());
    }

private:
    std::size_t end_ = 0;
    std::vector<std::uint64_t> words_;
    std::vector<group> groups_;
};

} // namespace graft::cgp::detail
