// expect: the hook must be void on_generation(progress const&)
#include "setup.hpp"

struct observer {
    bool on_generation(graft::progress const&) { return true; }
};
int main() { make_ga({}).solve(job, observer{}); }
