#include <support/abc.hpp>
#include <support/circuits.hpp>

#include <graft/cgp/export.hpp>
#include <graft/io/truth_tables.hpp>

using namespace graft;
using namespace graft::cgp;
using names = std::vector<std::string>;

namespace {

constexpr std::size_t inputs = 6; // so that a word holds all rows

/// Every gate of every arity, wired at random, each with an output. Further outputs are an input, a node that
/// has an output already, and open.
circuit every_gate(std::uint64_t seed) {
    rng random(seed);
    gate_set gates;
    for (unsigned arity = 0; arity <= gate::most_inputs; ++arity)
        for (unsigned table = 0; table < 1U << (1U << arity); ++table) {
            std::string name = "lut";
            for (unsigned row = 0; row < 1U << arity; ++row) name += "01"[table >> row & 1U];
            gates.push_back(gate_named(name));
        }
    std::vector<node> nodes;
    std::vector<signal_id> outputs;
    auto const earlier = [&] {
        return static_cast<signal_id>(random.below(inputs + (random.chance(0.5) ? nodes.size() : 0)));
    };
    for (auto const does : gates) {
        nodes.push_back(node(random.pick(gates), {earlier(), earlier(), earlier()})); // inner or inactive
        nodes.push_back(node(does, {earlier(), earlier(), earlier()}));
        outputs.push_back(static_cast<signal_id>(inputs + nodes.size() - 1));
    }
    outputs.insert(outputs.end(), {2, outputs.back(), circuit::open});
    return {inputs, nodes, outputs};
}

/// The first ports have the given names, and the others are numbered.
ports ports_of(circuit const& genome, names const& first_inputs = {}, names const& first_outputs = {}) {
    ports result{"sample", numbered("x", genome.inputs()), numbered("y", genome.outputs())};
    std::ranges::copy(first_inputs, result.inputs.begin());
    std::ranges::copy(first_outputs, result.outputs.begin());
    return result;
}

ports awkward_ports(circuit const& genome) {
    auto result =
        ports_of(genome, {"a b", "a_b", "a#b", "end\\", "é\"*/", "same"},
                 {"same", "", "$true", "wire", "1'b0", "f(x;y)", "/*", "//", "`x", "?\?/", "a\nb", "a_b_2"});
    result.name = "2 */ \"odd\"\n.end";
    return result;
}

bool abc_proves(std::string const& extension, std::string const& text, truth_table const& table) {
    return support::proven_equivalent(scratch_file(text, "circuit." + extension).path,
                                      scratch_file(support::pla_text(table), "specification.pla").path);
}

truth_table read_blif(std::string const& text) {
    auto table = io::read_truth_table(scratch_file(text, "circuit.blif").path);
    table.rename("sample");
    return table;
}

/// A half adder with an inner gate, an inactive one and an open output.
circuit small_circuit() {
    std::array const nodes{node(gate_named("xor"), {0, 1}), node(gate_named("nor"), {0, 1}),
                           node(gate_named("or"), {0, 1}), node(gate_named("andn"), {4, 2})};
    return {2, nodes, std::array<signal_id, 3>{2, 5, circuit::open}};
}

ports const small_ports{"half", {"A[0]", "b"}, {"xor", "n4", "z"}};

} // namespace

TEST_CASE("ABC proves the BLIF and Verilog of every gate, and matches the ports by name") {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        auto const genome = every_gate(seed);
        auto const given = ports_of(genome, {"A[0]", "and", "module", "n8", "u1/a.b", "n10"},
                                    {"xor", "not", "n12", "logic", "0", "a\\b", "input", "n8_2", "q'"});
        auto const table = support::table_of(genome, given);
        CHECK(abc_proves("blif", to_blif(genome, given), table));
        CHECK(abc_proves("v", to_verilog(genome, given), table));
        CHECK(read_blif(to_blif(genome, given)) == table);
    }
}

TEST_CASE("ABC tells a circuit with one wrong gate from its specification") {
    auto genome = small_circuit();
    auto const table = support::table_of(genome, small_ports);
    genome.apply(std::array{change{4, change::gate_gene, change::value_of(gate_named("xor"))}});
    CHECK_FALSE(abc_proves("blif", to_blif(genome, small_ports), table));
    CHECK_FALSE(abc_proves("v", to_verilog(genome, small_ports), table));
    CHECK_THROWS(abc_proves("blif", to_blif(genome, ports_of(genome)), table)); // other names get no verdict
}

TEST_CASE("a name that a format cannot hold is changed, and stays unique") {
    auto const genome = every_gate(4);
    auto const in_blif = ports_of(
        genome, {"a_b_3", "a_b", "a_b_4", "end_", "é\"*/", "same"},
        {"same_2", "_", "_true", "wire", "1'b0", "f(x;y)", "/*", "//", "`x", "?\?/", "a_b_5", "a_b_2"});
    auto const blif = to_blif(genome, awkward_ports(genome));
    CHECK(blif.starts_with(".model 2_*/_\"odd\"_.end\n"));
    CHECK(read_blif(blif) == support::table_of(genome, in_blif));

    auto const in_verilog = ports_of(
        genome, {"a_b_3", "a_b", "a_b_4", "end\\", "____/", "same"},
        {"same_2", "_", "$true", "_wire", "_1'b0", "f_x_y_", "/_", "_/", "_x", "?\?/", "a_b_5", "a_b_2"});
    CHECK(abc_proves("v", to_verilog(genome, awkward_ports(genome)), support::table_of(genome, in_verilog)));
}

TEST_CASE("in BLIF an output that is an input may share its name") {
    circuit const genome(2, {}, std::array<signal_id, 2>{0, 0});
    CHECK(to_blif(genome, {"m", {"a", "b"}, {"a", "b"}}) ==
          ".model m\n.inputs a b\n.outputs a b_2\n.names a b_2\n1 1\n.end\n");
}

TEST_CASE("the C export compiles as C99 and as C++, and computes the table") {
    auto const genome = every_gate(5);
    auto const table = support::table_of(genome, ports_of(genome));
    auto program = to_c(genome, awkward_ports(genome)) +
                   to_c(circuit(1, {}, std::array{circuit::open}), {"int", {"x"}, {"y"}}) +
                   "#include <inttypes.h>\n#include <stdio.h>\nint main(void) {\nuint64_t const in[] = {";
    for (std::size_t i = 0; i < inputs; ++i) program += number_text(truth_table::input_word(i, 0)) + "U,";
    program += "};\nuint64_t out[" + number_text(table.outputs()) + R"(];
        circuit_2_____odd___end(in, out);
        for (size_t i = 0; i < sizeof out / sizeof *out; ++i) printf("%" PRIu64 " ", out[i]);
        return 0;
    })" + '\n';
    std::string expected;
    for (std::size_t i = 0; i < table.outputs(); ++i) expected += number_text(table.ones(i)[0]) + ' ';

    scratch_file const source(program, "circuit.c");
    scratch_file const binary("", "circuit");
    for (std::string const compiler : {"cc -std=c99", "c++ -x c++"})
        CHECK(support::output_of(compiler + " -Wall -Wextra -pedantic -Werror '" + source.path.string() +
                                 "' -o '" + binary.path.string() + "' && '" + binary.path.string() + "'") ==
              expected);
}

TEST_CASE("exports are readable, and hold only the active gates") {
    CHECK(to_blif(small_circuit(), small_ports) == R"(.model half
.inputs A[0] b
.outputs xor n4 z
.names A[0] b xor
10 1
01 1
.names A[0] b n4_2
10 1
01 1
11 1
.names n4_2 xor n4
10 1
.names z
.end
)");
    CHECK(to_verilog(small_circuit(), small_ports) == R"(module half (\A[0] , b, \xor , n4, z);
    input \A[0] ;
    input b;
    output \xor ;
    output n4;
    output z;
    wire n4_2;
    assign \xor  = \A[0]  ^ b;
    assign n4_2 = \A[0]  | b;
    assign n4 = n4_2 & ~\xor ;
    assign z = 1'b0;
endmodule
)");
    CHECK(to_c(small_circuit(), small_ports) == R"(#include <stdint.h>

void circuit_half(uint64_t const* in, uint64_t* out) {
    uint64_t const n0 = in[0]; /* A[0] */
    uint64_t const n1 = in[1]; /* b */
    uint64_t const n2 = n0 ^ n1;
    uint64_t const n4 = n0 | n1;
    uint64_t const n5 = n4 & ~n2;
    out[0] = n2; /* xor */
    out[1] = n5; /* n4 */
    out[2] = 0; /* z */
}
)");
    CHECK(to_dot(small_circuit(), {"a \"half\"", {"\\N", "&lt;"}, {"é", "a\nb", "z"}}) ==
          R"(digraph "a \"half\"" {
    rankdir=LR;
    node [shape=box];
    {
        rank=source;
        node [shape=plaintext];
        n0 [label="\\N"];
        n1 [label="&amp;lt;"];
    }
    {
        rank=sink;
        node [shape=plaintext];
        n6 [label="é"];
        n7 [label="a_b"];
        n8 [label="z"];
    }
    n2 [label="xor"];
    n4 [label="or"];
    n5 [label="andn"];
    n0 -> n2;
    n1 -> n2;
    n0 -> n4;
    n1 -> n4;
    n4 -> n5 [label=a];
    n2 -> n5 [label=b];
    n2 -> n6;
    n5 -> n7;
    zero [label="zero"];
    zero -> n8;
}
)");
}

TEST_CASE("an export refuses ports of another size") {
    for (auto const to_text : {to_blif, to_verilog, to_c, to_dot}) {
        CHECK(refusal([&] { to_text(small_circuit(), {"m", {"a"}, {"x", "y", "z"}}); }) ==
              "the circuit's inputs and outputs number 2 and 3, but their names 1 and 3");
        CHECK(refusal([&] { to_text(small_circuit(), {"m", {"a", "b"}, {}}); }).ends_with("2 and 0"));
    }
}
