// expect: this type needs state()
#include "setup.hpp"

struct policy {
    int successes = 0;
    void credit(graft::outcome const&) { ++successes; }
};
int main() {
    auto ga = make_ga({}, policy{});
    ga.start(job).save();
}
