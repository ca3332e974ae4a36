// expect: an observer needs an on_... hook
#include "setup.hpp"

int main() {
    make_ga({}).solve(job, [](int generation) { return generation > 3; });
}
