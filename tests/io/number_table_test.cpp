#include <graft/io/number_table.hpp>

#include <support/scratch_file.hpp>

namespace io = graft::io;
using point = std::vector<double>;

TEST_CASE("a table of numbers has names, lines and perhaps a single column") {
    scratch_file const file("Well 7\n\nPressure\n1.5\n\n2e3\n");
    auto const table = io::read_numbers(file.path);
    CHECK(table.column("PRESSURE") == 0);
    CHECK(table.rows == std::vector<point>{{1.5}, {2000}});
    CHECK(table.lines == std::vector<std::size_t>{4, 6});
}
