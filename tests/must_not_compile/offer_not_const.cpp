// expect: the hook must be offer(offering<Space>&) const
#include "setup.hpp"

struct policy {
    void offer(graft::offering<bit_strings>&) {}
};
int main() { make_ga({}, policy{}).solve(job); }
