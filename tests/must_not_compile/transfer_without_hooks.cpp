// expect: a transfer policy needs at least one of
#include "setup.hpp"

struct policy {
    void offers(graft::offering<bit_strings>&) const {}
};
int main() { make_ga({}, policy{}).solve(job); }
