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
        std::size_t watchers = 0; // a bit for each
        auto const gives = [&](auto const& policy, std::size_t which) {
            detail::offer(policy, slot);
            auto const ticket = std::exchange(given.ticket, std::nullopt);
            if (ticket && given.kind == gift::nothing) watchers |= 1U << which;
            if (ticket && given.kind != gift::nothing) given.ticket = *ticket * 2 + which;
            return given.kind != gift::nothing;
        };
        if (!gives(first, 0) && !gives(second, 1) && watchers != 0) given.ticket = watchers;
    }

    void credit(outcome report) {
        auto const told = report.transferred ? 1U << report.ticket % 2 : report.ticket;
        report.ticket = report.transferred ? report.ticket / 2 : 3; // 3 tells both parts of a nested pair
        if ((told & 1U) != 0) detail::credit(first, report);
        if ((told & 2U) != 0) detail::credit(second, report);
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
