#pragma once

#include <graft/transfer/archive.hpp>
#include <graft/transfer/parts.hpp>

namespace graft::transfer {

/// Two policies as one. The second is offered the children to which the first gives nothing.
template <class First, class Second>
struct both {
    First first;
    Second second;
    std::uint64_t harvest_interval =
        std::gcd(graft::detail::harvest_interval(first), graft::detail::harvest_interval(second));

    template <space Space>
    void seed(seeding<Space>& task) {
        auto const tickets = task.tickets;
        auto const seed_by = [&](auto& policy, std::size_t which) {
            std::vector<std::optional<std::size_t>> own(tickets.size());
            task.tickets = own;
            detail::seed(policy, task);
            for (std::size_t slot = 0; slot < own.size(); ++slot)
                if (auto const ticket = own[slot]) tickets[slot] = *ticket * 2 + which;
        };
        seed_by(first, 0);
        seed_by(second, 1);
        task.tickets = tickets;
    }

    template <space Space>
    void offer(offering<Space>& slot) const {
        auto& given = slot.given();
        detail::offer(first, slot);
        auto const firsts = std::exchange(given.ticket, std::nullopt);
        if (given.kind == gift::nothing) detail::offer(second, slot);
        if (given.ticket)
            given.ticket = *given.ticket * 2 + 1;
        else if (firsts)
            given.ticket = *firsts * 2;
    }

    void credit(outcome report) {
        bool const seconds = report.ticket % 2 == 1;
        report.ticket /= 2;
        seconds ? detail::credit(second, report) : detail::credit(first, report);
    }

    void learn() {
        detail::learn(first);
        detail::learn(second);
    }

    template <space Space>
    void harvest(harvesting<Space> const& task) {
        if (detail::wants(first, task)) detail::harvest(first, task);
        if (detail::wants(second, task)) detail::harvest(second, task);
    }

    bool compares_parents() const {
        return graft::detail::compares_parents(first) || graft::detail::compares_parents(second);
    }
    auto state() { return std::tie(first, second); }
};

template <class First, class Second>
both(First, Second) -> both<First, Second>;

} // namespace graft::transfer
