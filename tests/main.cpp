#define DOCTEST_CONFIG_IMPLEMENT
#include <support/data.hpp>

int main(int argc, char** argv) {
    constexpr int skipped = 77; // the status that ctest is told means "skipped"
    doctest::Context context(argc, argv);
    if (int const failed = context.run()) return failed;
    return support::data_was_absent ? skipped : 0;
}
