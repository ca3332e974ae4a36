// expect: this type needs state()
#include "setup.hpp"

struct cooling {
    int generations = 0;
    void prepare(graft::scores const&) { ++generations; }
    std::size_t pick(graft::rng&) const { return 0; }
};
int main() {
    graft::solver solver({}, graft::vary::breed{cooling{}, graft::linear::flip_bits{}},
                         graft::survive::plus{});
    solver.start(job).save();
}
