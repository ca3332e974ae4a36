#pragma once

#include <graft/transfer/archive.hpp>
#include <graft/transfer/parts.hpp>

#include <memory>

namespace graft::transfer {

/// Holds any policy that has `pieces`, for one space, so that the choice can wait until run time.
template <text_space Space>
class any {
public:
    template <class Policy>
        requires requires(Policy p) { p.pieces.capacity; }
    explicit any(Policy policy)
        : harvest_interval(policy.harvest_interval),
          held_(std::make_unique<holder<Policy>>(std::move(policy))) {}
    any(any const& other) : harvest_interval(other.harvest_interval), held_(other.held_->copy()) {}
    any(any&&) noexcept = default;
    any& operator=(any other) noexcept {
        harvest_interval = other.harvest_interval;
        held_.swap(other.held_);
        return *this;
    }
    ~any() = default;

    std::uint64_t harvest_interval;

    void seed(seeding<Space>& task) { held_->seed(task); }
    void offer(offering<Space>& slot) const { held_->offer(slot); }
    void credit(outcome const& report) { held_->credit(report); }
    void learn() { held_->learn(); }
    void harvest(harvesting<Space> const& task) { held_->harvest(task); }
    bool compares_parents() const { return held_->compares_parents(); }

    archive& pieces() { return held_->pieces(); }
    piece const& piece_of(std::size_t ticket) const { return held_->piece_of(ticket); }
    void transcribe(auto& stream, Space const& space) { held_->transcribe(stream, space); }

private:
    using writer = graft::detail::state_writer;
    using reader = graft::detail::state_reader;

    struct interface {
        virtual ~interface() = default;
        virtual std::unique_ptr<interface> copy() const = 0;
        virtual void seed(seeding<Space>&) = 0;
        virtual void offer(offering<Space>&) const = 0;
        virtual void credit(outcome const&) = 0;
        virtual void learn() = 0;
        virtual void harvest(harvesting<Space> const&) = 0;
        virtual bool compares_parents() const = 0;
        virtual archive& pieces() = 0;
        virtual piece const& piece_of(std::size_t) const = 0;
        virtual void transcribe(writer&, Space const&) = 0;
        virtual void transcribe(reader&, Space const&) = 0;
    };

    template <class Policy>
    struct holder final : interface {
        explicit holder(Policy given) : policy(std::move(given)) {}

        std::unique_ptr<interface> copy() const override { return std::make_unique<holder>(policy); }
        void seed(seeding<Space>& task) override { policy.seed(task); }
        void offer(offering<Space>& slot) const override { policy.offer(slot); }
        void credit(outcome const& report) override { policy.credit(report); }
        void learn() override { detail::learn(policy); }
        void harvest(harvesting<Space> const& task) override { policy.harvest(task); }
        bool compares_parents() const override { return policy.compares_parents(); }
        archive& pieces() override { return policy.pieces; }
        piece const& piece_of(std::size_t ticket) const override { return policy.piece_of(ticket); }
        void transcribe(writer& out, Space const& space) override {
            graft::detail::transcribe(out, space, policy);
        }
        void transcribe(reader& in, Space const& space) override {
            graft::detail::transcribe(in, space, policy);
        }

        Policy policy;
    };

    std::unique_ptr<interface> held_;
};

} // namespace graft::transfer
