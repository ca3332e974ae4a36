#pragma once

#include <graft/core/error.hpp>
#include <graft/transfer/archive.hpp>
#include <graft/transfer/choosers.hpp>
#include <graft/transfer/injectors.hpp>

namespace graft::transfer {

/// The usual schedule: each child uses the archive with this probability.
class at_rate {
public:
    explicit at_rate(double rate) : rate_(rate) {
        require(rate >= 0 && rate <= 1, "transfer rate: must be between 0 and 1");
    }
    bool operator()(std::uint64_t /*generation*/, rng& random) const { return random.chance(rate_); }

private:
    double rate_;
};

/// The usual mapping: the task's space reads the piece. One that it cannot read stays in the archive, unused.
struct if_readable {
    template <text_space Space>
    std::optional<typename Space::genome> operator()(piece const& stored, Space const& space) const {
        try {
            return space.parse(stored.text);
        } catch (bad_input const&) {
            return std::nullopt;
        }
    }
};

/// A transfer policy put together from what to keep, which piece to use, how, when, and a mapping between
/// tasks.
template <class Genome, class Extractor, chooser Chooser, class Injector, class Schedule = at_rate,
          class Mapping = if_readable>
class composed {
public:
    composed(Extractor what, Chooser which, Injector how, Schedule when, Mapping mapping = {})
        : what_(std::move(what)), which_(std::move(which)), how_(std::move(how)), when_(std::move(when)),
          mapping_(std::move(mapping)) {}

    /// What earlier tasks have left. Changes take effect when the next task starts.
    archive pieces;

    template <text_space Space>
    void seed(seeding<Space>& task) {
        usable_.clear();
        for (std::size_t i = 0; i < pieces.size(); ++i)
            if (auto genes = mapping_(pieces[i], task.space))
                usable_.push_back({std::move(*genes), pieces[i].at, i});
        which_.reset(usable_.size());
    }

    template <text_space Space>
    void offer(offering<Space>& slot) const {
        if (usable_.empty() || !when_(slot.generation, slot.random)) return;
        auto const ticket = which_.pick(slot.random);
        how_(slot, usable_[ticket], ticket);
    }

    void credit(outcome const& report) { which_.credit(report); }

    template <text_space Space>
    void harvest(harvesting<Space> const& task) {
        std::string signature;
        if constexpr (graft::detail::has_signature<Space>) signature = task.space.signature();
        what_(task, [&](Genome const& genes, std::size_t at) {
            pieces.push_back({task.space.print(genes), std::string(task.task), signature, at});
        });
    }

    /// The piece that a ticket of the present task stands for.
    piece const& piece_of(std::size_t ticket) const { return pieces.at(usable_.at(ticket).index); }
    Chooser const& choice() const { return which_; }

    auto state() { return std::tie(pieces, usable_, which_); }

private:
    Extractor what_;
    Chooser which_;
    Injector how_;
    Schedule when_;
    Mapping mapping_;
    std::vector<imported<Genome>> usable_;
};

/// Composes a policy for `Genome`, and deduces the types of its parts.
template <class Genome, class... Parts>
auto compose(Parts... parts) {
    return composed<Genome, Parts...>(std::move(parts)...);
}

} // namespace graft::transfer
