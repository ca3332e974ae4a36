#pragma once

#include <graft/core/state.hpp>
#include <graft/core/transfer_hooks.hpp>
#include <graft/transfer/archive.hpp>

#include <memory>

namespace graft::transfer {

/// Holds any composed policy for one space, so that the choice can wait until run time.
template <text_space Space>
class any {
public:
    template <class Policy>
        requires requires(Policy p) { p.pieces; }
    explicit any(Policy policy) : held_(std::make_unique<holder<Policy>>(std::move(policy))) {}

    void seed(seeding<Space>& task) { held_->seed(task); }
    void offer(offering<Space>& slot) const { held_->offer(slot); }
    void credit(outcome const& report) { held_->credit(report); }
    void harvest(harvesting<Space> const& task) { held_->harvest(task); }

    archive& pieces() { return held_->pieces(); }
    void transcribe(auto& stream, Space const& space) { held_->transcribe(stream, space); }

private:
    using writer = graft::detail::state_writer;
    using reader = graft::detail::state_reader;

    struct interface {
        virtual ~interface() = default;
        virtual void seed(seeding<Space>&) = 0;
        virtual void offer(offering<Space>&) const = 0;
        virtual void credit(outcome const&) = 0;
        virtual void harvest(harvesting<Space> const&) = 0;
        virtual archive& pieces() = 0;
        virtual void transcribe(writer&, Space const&) = 0;
        virtual void transcribe(reader&, Space const&) = 0;
    };

    template <class Policy>
    struct holder final : interface {
        explicit holder(Policy given) : policy(std::move(given)) {}

        void seed(seeding<Space>& task) override { policy.seed(task); }
        void offer(offering<Space>& slot) const override { policy.offer(slot); }
        void credit(outcome const& report) override { policy.credit(report); }
        void harvest(harvesting<Space> const& task) override { policy.harvest(task); }
        archive& pieces() override { return policy.pieces; }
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
