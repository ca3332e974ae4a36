// A transfer policy of your own, with state. It splices in the tail of the last solution, and does so more
// often while that pays.

#include <graft/problems/synthesis.hpp>
#include <graft/push.hpp>

#include <iostream>

namespace push = graft::push;

struct splice_last_solution {
    push::genome last;
    double rate = 0.1;

    void offer(graft::offering<push::plushy_space>& slot) const {
        if (last.empty() || !slot.random.chance(rate)) return;
        auto& child = slot.make_child(/*ticket=*/0);
        child.insert(child.begin() + slot.random.between(0, std::ssize(child)),
                     last.begin() + slot.random.between(0, std::ssize(last) - 1), last.end());
    }
    void credit(graft::outcome const& report) {
        rate = std::clamp(rate * (report.improved ? 1.01 : 0.999), 0.02, 0.3);
    }
    void harvest(graft::harvesting<push::plushy_space> const& task) {
        if (task.solved) last = task.best;
    }
    auto state() { return std::tie(last, rate); }
};

int main() {
    namespace psb = graft::problems::synthesis;
    auto solver = push::make_solver<push::type::string>({.executions = 5'000'000}, splice_last_solution{});
    for (auto const& task : {psb::median(), psb::median_string_length()}) {
        auto const found = solver.solve(task);
        std::cout << found.task << ": error " << found.error << " after " << found.spent.executions
                  << " executions and " << found.spent.transfers << " splices\n";
    }
}
