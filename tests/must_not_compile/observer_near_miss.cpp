// expect: the hook must be void on_generation(progress const&)
#include "setup.hpp"

struct observer {
    void on_start(graft::progress const&) {}
    void on_generation(graft::progress&) {}
};
int main() { make_ga({}).solve(job, observer{}); }
