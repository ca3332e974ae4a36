// A transfer policy of your own, with state, as one more row of the thesis's table. It splices in the tail of
// the last solution, and does so more often while that pays. With the argument `full`, this takes half an
// hour.

#include <graft/study.hpp>
#include <graft/study/thesis.hpp>

#include <iostream>

namespace push = graft::push;
namespace study = graft::study;

struct splice_last_solution {
    push::genome last;
    double rate = 0.1;

    void offer(graft::offering<push::plushy_space>& slot) const {
        if (last.empty() || !slot.random.chance(rate)) return;
        auto& child = slot.make_child(/*ticket=*/0);
        child.erase(child.begin() + slot.random.between(0, std::ssize(child)), child.end());
        child.insert(child.end(), last.begin() + slot.random.between(0, std::ssize(last) - 1), last.end());
    }
    void credit(graft::outcome const& report) {
        rate = std::clamp(rate * (report.improved ? 1.01 : 0.999), 0.02, 0.3);
    }
    void harvest(graft::harvesting<push::plushy_space> const& task) {
        if (task.solved) last = task.best;
    }
    auto state() { return std::tie(last, rate); }
};

int main(int argc, char** argv) {
    bool const full = argc > 1 && argv[1] == std::string_view("full");
    study::push_scale const size{{.quick = !full}, push::make_language<push::type::string>()};
    auto plan = size.empty_plan("My policy", "One more row of the thesis's table.", 25);
    study::thesis_table(plan, size)
        .add("EP+ARM", study::any_push_transfer(push::thesis::adaptive_archive()))
        .add("mine", splice_last_solution{}, {.rivals = {"EP+ARM"}});

    std::filesystem::path const folder = full ? "my-policy-results" : "my-policy-quick";
    if (!full) remove_all(folder); // a study goes on from what its folder holds
    auto const results = study::run(plan, {.folder = folder, .threads = 2});
    study::write_reports(results, folder);
    std::cout << study::summary_text(results);
}
