#include <support/circuits.hpp>
#include <support/data.hpp>
#include <support/scratch_file.hpp>

#include <graft/io/truth_tables.hpp>
#include <graft/problems/circuits.hpp>

#include <functional>

using namespace graft;
using cgp::truth_table;
using names = std::vector<std::string>;

namespace {

truth_table read(std::string const& extension, std::string_view text) {
    return io::read_truth_table(scratch_file(text, "table." + extension).path);
}

/// Each output's column from row 0 on, with `-` for a don't-care.
std::string columns(truth_table const& table) {
    std::string text;
    for (std::size_t i = 0; i < table.outputs(); ++i) {
        if (i > 0) text += ' ';
        for (std::size_t row = 0; row < table.rows(); ++row)
            text += table.at(row, i) ? "01"[*table.at(row, i) ? 1 : 0] : '-';
    }
    return text;
}

struct sample {
    char const* text;
    char const* expected;
};

void check_columns(std::string const& extension, std::string const& header,
                   std::initializer_list<sample> samples) {
    for (auto const& next : samples) {
        INFO(std::string(next.text));
        CHECK(columns(read(extension, header + next.text)) == next.expected);
    }
}

void check_refusals(std::string const& extension, std::string const& header,
                    std::initializer_list<sample> samples) {
    for (auto const& next : samples) {
        scratch_file const file(header + next.text, "table." + extension);
        check_message(refusal([&] { io::read_truth_table(file.path); }), file.path, next.expected);
    }
}

/// a and not b, and a xor b, in each format.
std::vector<std::pair<std::string, std::string>> const clean_files{
    {"plu", ".i 2\n.o 2\n.ilb a b\n.ob p q\n.p 1\n10 12 2 6\n.e\n"},
    {"pla", ".i 2\n.o 2\n.ilb a b\n.ob p q\n.type fd\n.p 2\n10 11\n01 01\n.e\n"},
    {"tt", ".model m\n.i 2\n.o 2\n.ilb a b\n.ob p q\n00 00\n01 11\n10 01\n11 00\n.end\n"},
    {"blif", ".model m\n.inputs a b\n.outputs p q\n.names a b p\n10 1\n.names a b q\n00 0\n11 0\n.end\n"}};

} // namespace

TEST_CASE("a truth table's format and name come from its file's name") {
    for (auto const& [extension, text] : clean_files)
        for (auto const& suffix :
             {extension, boost::to_upper_copy(extension), extension + ".gz", extension + ".GZ"}) {
            auto const table = read(suffix, text);
            CHECK(table.names() == cgp::ports{scratch_path("table").filename(), {"a", "b"}, {"p", "q"}});
            CHECK(columns(table) == "0100 0110");
        }
    for (auto const* extension : {"txt", "gz"})
        check_refusals(extension, "",
                       {{"", ": the name of a truth table's file must end in .plu, .pla, .tt or"}});
    check_message(refusal([] { io::read_truth_table("absent.pla"); }), "absent.pla", ": No such file");
}

TEST_CASE("a truth table reads the same as people type and save it") {
    for (auto const& file : clean_files) {
        auto const& text = file.second;
        auto const with = [&](char const* from, char const* to) {
            return boost::replace_all_copy(text, from, to);
        };
        auto const in_quotes = '"' + boost::replace_all_copy(with("\n", "\"\n\""), " ", "\",\"") + '"';
        auto const capitals = boost::replace_all_copy(boost::replace_all_copy(with(".i", ".I"), ".e", ".E"),
                                                      "type fd", "TYPE FD");
        auto const clean = read(file.first, text);
        for (auto const& variant :
             {with(" ", "\t"), with(" ", ","), with(" ", "; "), with(" ", "\xC2\xA0"), with("\n", "\r\n"),
              with("\n", ",,\n\n,,\n  "), with("\n", " # a remark \\\n"), with(" ", " \\\n"), in_quotes,
              capitals, '"' + with("\n", "\"\n\"") + '"', "\xEF\xBB\xBF" + text,
              "2 gates, as of 2024\n-----\n" + text, text + "Thanks!\n",
              text.substr(0, text.rfind("\n.e"))}) {
            INFO(variant);
            CHECK(read(file.first, variant) == clean);
        }
    }
}

TEST_CASE("signals keep their names, or are numbered in the order of the file") {
    auto const odd = read("pla", ".i 3\n.o 1\n.ilb RESET# m[1,2] \"é\" # three\n111 1#one\n").names();
    CHECK(odd.inputs == names{"RESET#", "m[1,2]", "\"é\""});
    CHECK(odd.outputs == names{"y0"});
    auto const unnamed = read("tt", ".i 2\n.o 1\n00 0\n01 0\n10 1\n11 -\n");
    CHECK(unnamed.names().inputs == names{"x0", "x1"});
    CHECK(columns(unnamed) == "010-");
}

TEST_CASE("a faulty header is refused with its line and cause") {
    for (auto const* extension : {"plu", "pla", "tt"})
        check_refusals(extension, "",
                       {{"", ":1: the file lacks .i or .o"},
                        {".i 1\n.o 1\n", ":2: the file has no rows"},
                        {"1 1\n.i 1\n.o 1\n", ":1: a row comes before .i and .o"},
                        {".i 21\n", ":1: 21 inputs are too many to enumerate: the limit is 20"},
                        {".i 1\n.o 99999999999\n", ":2: 99999999999 outputs are too many: the limit is 1000"},
                        {".i 0\n", ":1: a truth table needs an input and an output"},
                        {".i -1\n", ":1: .i must be followed by one whole number"},
                        {".i 1\n.i 1\n", ":2: .i is given twice"},
                        {".inputs a\n", ":1: \".inputs\" is not a keyword"},
                        {".i 2\n.o 1\n.ilb a\n", ":3: .ilb has 1 name, but .i is 2"},
                        {".i 1\n.o 2\n.ob y y\n", ":3: .ob has \"y\" twice"},
                        {".i 1\n.o 1\n1 1\n.ob y\n", ":4: \".ob\" must come before the row on line 3"},
                        {".i 1\n.o 1\n.p 2\n1 1\n", ":3: .p announces 2 rows, but the file has 1"},
                        {".i 1\n.o 1\n.t 0\n1 1\n", ":3: .t announces 0 rows, but the file has 1"},
                        {".i 1\n.o 1\n1 1\n.e\n0 1\n", ":5: the file goes on after its .e"},
                        {".i 1\n.o 1\n1 \\", ":3: the file is cut short after a backslash"}});
}

TEST_CASE("a PLU line packs up to 32 rows") {
    check_columns("plu", ".i 2\n.o 1\n",
                  {{".t 1\n0010 0012 0008\n", "0001"},
                   {"10 12 4294967287\n", "1110"}, // the bits above the 4 rows do not count
                   {"5 3 8\n", "1000"},
                   {"2 0 1\n2 3 2\n", "1001"},
                   {"1 0 1\n1 1 0\n1 0 1\n", "-1-0"}});
    // The 16 unused bits would otherwise say that row 0 is 0.
    check_columns("plu", ".i 5\n.o 1\n",
                  {{"43690 52428 61680 65280 0 1\n", "1000000000000000----------------"}});
    check_refusals("plu", ".i 2\n.o 1\n",
                   {{"10 12\n", ":3: the line has 2 numbers for 2 inputs and 1 output"},
                    {"10 12 4294967296\n", ":3: \"4294967296\" is not a decimal number from 0 to 4294967295"},
                    {"10 12 0x8\n", ":3: \"0x8\" is not a decimal number"},
                    {"10 12 8\n10 12 9\n", ":4: the same inputs make \"y0\" both 0 and 1"},
                    {".type fr\n10 12 8\n", ":3: .type belongs in a PLA file"}});
}

TEST_CASE("a PLA's type says what its output symbols mean") {
    for (auto const* cubes : {"00 1\n10 0\n01 -\n11 ~\n", "00|4\n1 0 3\n012\n"}) {
        CHECK(columns(read("pla", std::string(".i 2\n.o 1\n") + cubes)) == "10-0");
        for (auto const [type, expected] :
             {sample{"f", "1000"}, {"fd", "10-0"}, {"fr", "10--"}, {"fdr", "10--"}})
            CHECK(columns(read("pla", std::string(".i 2\n.o 1\n.type ") + type + '\n' + cubes)) == expected);
    }
    check_columns("pla", ".i 2\n.o 1\n",
                  {{"1- 1\n21 1\n11 0\n.p 3\n", "0111"},
                   {"11 -\n1- 1\n", "010-"},
                   {".type fr\n1- 1\n-- -\n", "-1-1"},
                   {".type fdr\n1- 1\n11 -\n0- 0\n", "010-"},
                   {".p 0\n", "0000"}});
    check_refusals("pla", ".i 2\n.o 1\n",
                   {{".type fr\n1- 1\n-1 0\n", ":5: the same inputs make \"y0\" both 0 and 1"},
                    {".type fdr\n1- 0\n-1 -\n", ":5: the same inputs make \"y0\" both 0 and a don't-care"},
                    {".type esop\n11 1\n", ":3: .type must be f, fd, fr or fdr"},
                    {".mv 3 2 1\n", ":3: .mv needs multiple-valued variables"},
                    {".phase 0\n", ":3: .phase complements outputs"},
                    {".p 1\na b out\n11 1\n", ":4: \"a b out\" is not a row of 2 inputs and 1 output"},
                    {"1 11\n", ":3: \"1 11\" is not a row of 2 inputs and 1 output"},
                    {"1x 1\n", ":3: the input part \"1x\" has a symbol that is not in \"01-2\""},
                    {"11 x\n", ":3: the output part \"x\" has a symbol"}});
}

TEST_CASE("a table of many words survives being written as a PLA") {
    auto table = problems::circuits::multiplier(4);
    table.set(200, 3, {});
    auto again = read("pla", support::pla_text(table));
    again.rename("mul4");
    CHECK(again == table);
}

TEST_CASE("a TT file lists every row") {
    check_refusals("tt", ".i 2\n.o 1\n00 0\n01 1\n10 1\n",
                   {{"", ":5: the table has only 3 of its 4 rows"},
                    {"10 1\n.end\n", ":6: the table has only 3 of its 4 rows"},
                    {"11", ":6: \"11\" is not a row of 2 inputs and 1 output"},
                    {"10 0\n", ":6: the same inputs make \"y0\" both 0 and 1"},
                    {"1- 1\n", ":6: the input part \"1-\" has a symbol that is not in \"01\""}});
    check_refusals("tt", "", {{".i 1\n.o 1\n.type fr\n0 0\n1 1\n", ":3: .type belongs in a PLA file"}});
}

TEST_CASE("a BLIF netlist is evaluated in the order of its dependencies") {
    check_columns(
        "blif", ".inputs a\n.inputs b\n.outputs y\n",
        {{".names t b y\n1- 1\n-1 1\n.names a t#not\n1 0\n", "1011"},
         {".outputs one zero none b\n.names a a y\n10 1\n.names one\n1\n.names zero\n 0\n.names none\n.end\n",
          "0000 1111 0000 0000 0011"},
         {".default_input_arrival 0 0\n.names a y\n1 1\n.attr src \"a.v:1\"\n", "0101"},
         {".outputs z\n.names a y\n1 1\n.names b z\n1 1\n.exdc\n.names a b z\n11 1\n", "0101 001-"},
         {".names a t\n1 1\n.names t y\n1 1\n"
          ".exdc\n.inputs b\n.outputs y\n.names t y\n1 1\n.names b t\n0 1\n",
          "--01"}});
}

TEST_CASE("a BLIF netlist may be very deep") {
    constexpr int depth = 50'001;
    std::string text = ".inputs n0\n.outputs n" + number_text(depth) + '\n';
    for (int i = depth; i > 0; --i)
        text += ".names n" + number_text(i - 1) + " n" + number_text(i) + "\n0 1\n";
    CHECK(columns(read("blif", text)) == "10");
}

TEST_CASE("a BLIF file that has no single truth table is refused with its cause") {
    check_refusals("blif", "", {{".model m\n.inputs a\n", ":2: the file lacks .inputs or .outputs"}});
    check_refusals("blif", ".inputs a b\n.outputs y\n",
                   {{".latch a y 0\n", ":3: .latch makes the circuit sequential"},
                    {".subckt half x=a s=y\n", ":3: .subckt needs logic that is defined elsewhere"},
                    {".gate inv A=a O=y\n", ":3: .gate needs logic that is defined elsewhere"},
                    {".name a y\n", ":3: \".name\" is not a keyword"},
                    {".model other\n", ":3: the file has a second .model"},
                    {".names y\n.end\n.model other\n", ":5: the file goes on after its .e or .end"},
                    {".inputs c d e f g h i j k l m n o p q r s t u\n", ":3: 21 inputs are too many"},
                    {".outputs y\n", ":3: .outputs has \"y\" twice"},
                    {"", ":2: \"y\" is neither an input nor the output of a .names"},
                    {".names a B y\n11 1\n", ":3: \"B\" is neither an input nor the output of a .names"},
                    {".names a t y\n11 1\n.names y t\n1 1\n", ":3: \"y\" depends on itself in a loop"},
                    {".names y\n.names y\n", ":4: \"y\" is already driven on line 3"},
                    {".names b a\n", ":3: \"a\" is already driven on line 1"},
                    {".names\n", ":3: .names lacks the name of its output"},
                    {".names a b y\n", ":3: the file is cut short after .names"},
                    {"11 1\n", ":3: a row does not follow a .names"},
                    {".names a b y\n1 1\n", ":4: \"1 1\" is not a row of 2 inputs and 1 output"},
                    {".names a b y\n11 -\n", ":4: the output part \"-\" has a symbol"},
                    {".names a b y\n11 1\n00 0\n", ":5: a .names mixes rows that end in 0 and in 1"},
                    {".names y\n.exdc\n.exdc\n", ":5: .exdc is given twice"},
                    {".names y\n.exdc\n.inputs c\n", ":5: \"c\" is not among the .inputs above .exdc"},
                    {".names y\n.exdc\n.names z\n1\n", ":4: no .names after .exdc drives an output"}});
}

namespace {

using number = std::uint64_t;

truth_table benchmark(std::string const& name, std::string const& format) {
    return io::read_truth_table(support::data_path("boolean") / format / (name + '.' + format));
}

number low(number value, std::size_t bits) { return value & ((number{1} << bits) - 1); }

number reversed(number value, std::size_t bits) {
    number result = 0;
    for (std::size_t i = 0; i < bits; ++i) result = result << 1U | (value >> i & 1U);
    return result;
}

bool same_function(truth_table const& a, truth_table const& b) {
    return a.inputs() == b.inputs() && columns(a) == columns(b);
}

/// Whether the outputs are `function(inputs)`, with the first column as the lowest bit of each.
bool computes(truth_table const& table, std::function<number(number)> const& function) {
    return table == truth_table(table.names(), function);
}

/// The same with the first column as the highest bit, in the first `rows` rows. The others must be
/// don't-cares.
bool computes_high_bit_first(truth_table const& table, number rows,
                             std::function<number(number)> const& function) {
    truth_table expected(table.names());
    for (number row = 0; row < rows; ++row)
        for (std::size_t i = 0; i < table.outputs(); ++i)
            expected.set(reversed(row, table.inputs()), table.outputs() - 1 - i,
                         (function(row) >> i & 1U) != 0);
    return table == expected;
}

number alu(number operation, number a, number b) {
    return std::array{a & b, a | b, a ^ b, a + b, a - b}[std::min<number>(operation, 4)];
}

} // namespace

TEST_CASE("every Boolean benchmark loads, and its BLIF, PLA and TT files agree" *
          doctest::test_suite("data")) {
    if (support::skip_without("boolean")) return;
    std::size_t files = 0;
    for (std::string const format : {"plu", "pla", "tt"})
        for (auto const& entry :
             std::filesystem::directory_iterator(support::data_path("boolean") / format)) {
            INFO(entry.path());
            auto const table = io::read_truth_table(entry.path());
            auto const& name = table.names().name;
            CHECK((table.dont_cares() > 0) == (format == "plu" && name.starts_with("alu")));
            if (format != "plu") CHECK(table == benchmark(name, "blif"));
            ++files;
        }
    CHECK(files == 30 + 35 + 30);
}

TEST_CASE("the benchmarks' named signals mean what they say" * doctest::test_suite("data")) {
    if (support::skip_without("boolean")) return;
    for (std::string const name :
         {"add3", "add4", "add5", "add6", "mul3", "mul4", "cmp3", "cmp4", "cmp5", "cmp6"})
        CHECK(same_function(benchmark(name.starts_with("cmp") ? "mcomp" + name.substr(3) : name, "tt"),
                            *problems::circuits::named(name)));
    CHECK(same_function(benchmark("add8", "blif"), problems::circuits::adder(8)));

    auto const demux = benchmark("demux8", "tt");
    CHECK(demux.names().inputs == names{"A", "ADDR[0]", "ADDR[1]", "ADDR[2]"});
    CHECK(computes(demux, [](number row) { return (row & 1U) << (row >> 1U); }));
    for (std::size_t const bits : {3, 4, 5})
        CHECK(computes(benchmark("alu" + number_text(bits), "tt"), [=](number row) {
            auto const result = alu(low(row, 3), low(row >> 3U, bits), row >> (3 + bits));
            return low(result, bits) << 1U | (result >> bits & 1U); // CARRY comes first
        }));
}

TEST_CASE("even parity is even in PLU files and odd in the others" * doctest::test_suite("data")) {
    if (support::skip_without("boolean")) return;
    for (std::size_t bits = 8; bits <= 11; ++bits) {
        auto const name = "epar" + number_text(bits);
        CHECK(same_function(benchmark(name, "plu"), problems::circuits::parity(bits)));
        CHECK(computes(benchmark(name, "tt"), [](number row) { return std::popcount(row) % 2; }));
    }
}

TEST_CASE("the PLU benchmarks put the high bit first" * doctest::test_suite("data")) {
    if (support::skip_without("boolean")) return;
    auto const check = [](std::string const& name, std::function<number(number)> const& function) {
        INFO(name);
        auto const table = benchmark(name, "plu");
        CHECK(computes_high_bit_first(table, table.rows(), function));
    };
    auto const order = [](number a, number b) -> number { return a < b ? 4 : (a == b ? 2 : 1); };
    for (std::size_t bits = 3; bits <= 6; ++bits) {
        auto const size = number_text(bits);
        check("add" + size,
              [=](number row) { return (row >> (bits + 1)) + low(row >> 1U, bits) + (row & 1U); });
        check("mcomp" + size, [=](number row) { return order(row >> bits, low(row, bits)); });
        check("demux" + number_text(1 << bits),
              [=](number row) { return reversed((row & 1U) << (row >> 1U), number{1} << bits); });
        check("icomp" + size, [=](number row) {
            number pairs = 0;
            for (auto i = bits; i-- > 0;)
                for (auto j = i; j-- > 0;) pairs = pairs << 3U | order(row >> i & 1U, row >> j & 1U);
            return pairs;
        });
        if (bits <= 4) check("mul" + size, [=](number row) { return (row >> bits) * low(row, bits); });
    }
}

TEST_CASE("the subtractors of PLU and TT files differ in their top bit" * doctest::test_suite("data")) {
    if (support::skip_without("boolean")) return;
    for (std::size_t const bits : {3, 4}) {
        auto const name = "add_sub" + number_text(bits);
        auto const either = [=](number row, number a, number b, number offset) {
            return row >> 2 * bits == 0 ? low(a, bits) + low(b, bits) : low(a, bits) - low(b, bits) + offset;
        };
        CHECK(computes(benchmark(name, "tt"), [=](number row) { return either(row, row, row >> bits, 0); }));
        CHECK(computes_high_bit_first(benchmark(name, "plu"), 2U << 2 * bits,
                                      [=](number row) { return either(row, row >> bits, row, 1U << bits); }));
    }
}

TEST_CASE("the ALUs of PLU files list five of eight operations" * doctest::test_suite("data")) {
    if (support::skip_without("boolean")) return;
    for (std::size_t const bits : {2, 3, 4}) {
        auto const table = benchmark("alu" + number_text(bits), "plu");
        CHECK(table.outputs() == bits + 1);
        if (bits > 2) CHECK(benchmark("alu" + number_text(bits), "tt").outputs() == bits + 2);
        CHECK(computes_high_bit_first(table, 5U << 2 * bits, [=](number row) {
            auto const operation = row >> 2 * bits;
            auto const a = low(row >> bits, bits);
            auto const b = low(row, bits);
            // The top bit of alu3's difference is a carry, where the others have a borrow.
            return bits == 3 && operation == 4 ? a + low(-b, bits) : alu(operation, a, b);
        }));
    }
}
