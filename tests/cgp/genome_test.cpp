// Gates, grids, text, mutation and simulation, without the engine.

#include <support/circuits.hpp>
#include <support/scratch_file.hpp>

#include <graft/cgp/implant.hpp>
#include <graft/cgp/modules.hpp>
#include <graft/cgp/simulator.hpp>
#include <graft/cgp/weighted_mutation.hpp>
#include <graft/problems/circuits.hpp>

using namespace graft;
using namespace graft::cgp;
using support::table_of;

namespace {

ports ports_of(std::size_t inputs, std::size_t outputs) {
    return {"t", numbered("x", inputs), numbered("y", outputs)};
}

circuit_space random_space(std::size_t inputs, rng& random) {
    constexpr std::array sets{"nand", "and,or,xor,andn", "not,and,one", "mux,maj,not,xor,zero,lut01101000",
                              "buf,not"};
    layout shape{1 + random.below(90), 1 + random.below(3), {}, gates_named(random.pick(sets))};
    if (random.chance(0.4)) shape.levels_back = 1 + random.below(4);
    return {ports_of(inputs, 1 + random.below(5)), shape};
}

edit random_edit(grid const& shape, rng& random) {
    edit move;
    for (auto count = 1 + random.below(random.chance(0.2) ? 60 : 3); count > 0; --count)
        move.add(shape.random_change(random));
    return move;
}

std::vector<double> naive_errors(circuit const& genome, truth_table const& wanted) {
    auto const actual = table_of(genome, wanted.names());
    std::vector<double> errors(wanted.outputs());
    for (std::size_t i = 0; i < errors.size(); ++i) {
        std::map<bool, std::size_t> rows, wrong; // by the wanted value
        for (std::size_t row = 0; row < wanted.rows(); ++row)
            if (auto const value = wanted.at(row, i)) {
                ++rows[*value];
                wrong[*value] += value != actual.at(row, i) ? 1 : 0;
            }
        for (bool const value : {false, true}) {
            bool const is_rare = rows[value] > 0 && 31 * rows[value] <= rows[!value];
            errors[i] += static_cast<double>(wrong[value] * (is_rare ? rows[!value] / rows[value] : 1));
        }
    }
    return errors;
}

std::vector<signal_id> naive_gates(circuit const& genome) {
    std::set<signal_id> reached;
    for (auto at = genome.signals(); at-- > genome.inputs();)
        if (at >= genome.first_output() || reached.contains(static_cast<signal_id>(at)))
            for (std::size_t i = 0; i < genome[at].does().arity; ++i) reached.insert(genome[at][i]);
    return {reached.lower_bound(static_cast<signal_id>(genome.inputs())), reached.end()};
}

/// By the definition of a grid, apart from `grid::allows`.
bool is_valid(circuit const& genome, grid const& shape) {
    auto const& [columns, rows, levels_back, gates] = shape.shape();
    bool valid = genome.inputs() == shape.inputs() && genome.nodes() == columns * rows &&
                 genome.outputs() == shape.outputs() && !genome.has_open_output();
    for (auto at = genome.inputs(); valid && at < genome.first_output(); ++at) {
        valid = std::ranges::count(gates, genome[at].does()) > 0;
        for (std::size_t i = 0; i < shape.arity(); ++i) {
            if (genome[at][i] < genome.inputs()) continue;
            auto const own = (at - genome.inputs()) / rows;
            auto const read = (genome[at][i] - genome.inputs()) / rows;
            valid = valid && read < own && own - read <= levels_back.value_or(columns);
        }
    }
    return valid;
}

/// How often each gene of `parent` is drawn, per child.
std::map<std::pair<int, int>, double> draws(auto mutation, circuit_space const& space,
                                            population<circuit> const& parent) {
    if constexpr (requires { mutation.prepare(parent, space); }) mutation.prepare(parent, space);
    rng random(1);
    breeding<circuit_space> context{space, parent, 0, 0, random};
    std::map<std::pair<int, int>, double> shares;
    for (int child = 0; child < 20'000; ++child) {
        edit move;
        mutation(move, context);
        for (auto const next : move.changes()) shares[{next.at, next.gene}] += 1.0 / 20'000;
    }
    return shares;
}

} // namespace

TEST_CASE("gates are what their names say") {
    std::map<std::string, gate> const known{
        {"zero", gate::of([] { return false; })},
        {"not", gate::of([](bool a) { return !a; })},
        {"and", gate::of([](bool a, bool b) { return a && b; })},
        {"or", gate::of([](bool a, bool b) { return a || b; })},
        {"nand", gate::of([](bool a, bool b) { return !a || !b; })},
        {"nor", gate::of([](bool a, bool b) { return !a && !b; })},
        {"xor", gate::of([](bool a, bool b) { return a != b; })},
        {"xnor", gate::of([](bool a, bool b) { return a == b; })},
        {"andn", gate::of([](bool a, bool b) { return a && !b; })},
        {"orn", gate::of([](bool a, bool b) { return a || !b; })},
        {"mux", gate::of([](bool a, bool b, bool select) { return select ? b : a; })},
        {"maj", gate::of([](bool a, bool b, bool c) { return a == b ? a : c; })},
        {"xor3", gate::of([](bool a, bool b, bool c) { return (a != b) != c; })},
        {"lut0010", gate::of([](bool a, bool b) { return !a && b; })}};
    for (auto const& [name, function] : known) {
        CHECK(gate_named(name) == function);
        CHECK(name_of(function) == name);
    }
    CHECK(gates_named("AND, lut0001;and") == gate_set(3, known.at("and")));
    CHECK(refusal([] { gates_named("and,nad"); }).starts_with("'nad' is no gate"));
    CHECK(refusal([] { gates_named("lut011"); }).starts_with("'lut011' is no gate"));
}

TEST_CASE("a move's errors and size are those of its child, row by row, on every SIMD tier") {
    rng random(1);
    for (std::size_t trial = 0; trial < 44; ++trial) {
        auto const space = random_space(1 + trial % 11, random);
        truth_table wanted(ports_of(space.inputs(), space.outputs()));
        for (std::size_t i = 0; i < wanted.outputs(); ++i) {
            auto const ones = random.pick(std::array{0.5, 0.5, 0.02, 0.98});
            for (std::size_t row = 0; row < wanted.rows(); ++row)
                if (random.chance(0.8)) wanted.set(row, i, random.chance(ones));
        }
        std::vector<simulator> machines;
        for (auto const tier : {kernel::tier::portable, kernel::tier::avx2, kernel::tier::avx512})
            if (tier <= kernel::best_tier())
                machines.emplace_back(wanted, space.nodes(), space.arity(), tier);

        std::array parents{space.create(random), space.create(random)};
        std::array known{naive_errors(parents[0], wanted), naive_errors(parents[1], wanted)};
        for (std::size_t step = 0; step < (space.inputs() > 8 ? 12 : 80); ++step) {
            auto const p = random.chance(0.15) ? 1U : 0U;
            auto const move = random_edit(space, random);
            auto child = parents[p];
            move.apply(child);
            REQUIRE(is_valid(child, space));
            REQUIRE(std::ranges::equal(child.gates(), naive_gates(child)));
            auto const expected = naive_errors(child, wanted);
            for (auto& machine : machines) {
                auto errors = known[p];
                machine.score(parents[p], move, errors);
                REQUIRE(errors == expected);
                if (step % 3 == 0) REQUIRE(machine.count_gates(parents[p], move) == child.gates().size());
                if (step % 5 != 0) continue;
                machine.score(parents[1 - p], errors);
                REQUIRE(errors == known[1 - p]);
            }
            if (random.chance(0.6)) continue;
            parents[p] = child;
            known[p] = expected;
        }
    }
}

TEST_CASE("a connection reaches every input and every node within the levels back") {
    grid const shape(2, 1, {.columns = 4, .rows = 2, .levels_back = 2});
    std::map<int, std::set<int>> reach;
    rng random(1);
    for (int i = 0; i < 5000; ++i)
        if (auto const next = shape.random_change(random); next.gene != change::gate_gene)
            reach[next.at].insert(next.value);
    CHECK(reach[3] == std::set{0, 1});
    CHECK(reach[4] == std::set{0, 1, 2, 3});
    CHECK(reach[9] == std::set{0, 1, 4, 5, 6, 7});
    CHECK(reach[10].size() == 10);
    for (signal_id at = 0; at < 13; ++at)
        for (std::uint16_t gene = 0; gene < 3; ++gene)
            for (signal_id from = 0; from < 13; ++from)
                REQUIRE(shape.allows({at, gene, from}) ==
                        (gene < (at < 10 ? 2 : 1) && reach[at].contains(from)));

    CHECK(refusal([] { grid(2, 1, {.columns = 8001, .rows = 2}); }) == "nodes: must be between 1 and 16000");
    CHECK(refusal([] { grid(2, 1, {.gates = {}}); }).starts_with("gates:"));
    CHECK(refusal([] { grid(2, 1, {.gates = {{0xe8, 2}}}); }).starts_with("gates:"));
    CHECK(refusal([] {
              circuit(1, std::array{node(wire, {1})}, std::array<signal_id, 1>{1});
          }).starts_with("a node may read"));
}

TEST_CASE("mutations draw genes at their rates") {
    // Node 2 serves both outputs, node 3 only the second, and node 4 neither. Their fitness is 1 and 1/2.
    circuit_space space(ports_of(2, 2), {.columns = 3});
    space.worst_errors = {4, 6};
    auto const nand = gate_named("nand");
    population<circuit> const parent{
        {circuit(2, std::array{node(nand, {0, 1}), node(nand, {2, 0}), node(nand, {3, 3})},
                 std::array<signal_id, 2>{2, 3})},
        {{0, 3}}};
    auto const check = [&](auto const& mutation, std::array<double, 5> const& by_signal) {
        auto shares = draws(mutation, space, parent);
        for (int at = 2; at < 7; ++at)
            for (int const gene : {0, 1, 3})
                CHECK(std::abs(shares[{at, gene}] - (at >= 5 && gene > 0 ? 0 : by_signal.at(at - 2))) <
                      0.012);
    };
    check(probabilistic_mutation(0.3), {0.3, 0.3, 0.3, 0.3, 0.3});
    check(probabilistic_mutation(1), {1, 1, 1, 1, 1});
    check(point_mutation(0.2), {2 / 11.0, 2 / 11.0, 2 / 11.0, 2 / 11.0, 2 / 11.0});
    check(weighted_mutation({weighting::constant, 0.5, 0.1}), {0.5, 0.5, 0.5, 0.5, 0.5});
    check(weighted_mutation({weighting::linear, 0.5, 0.1}), {0.2, 0.3, 0.5, 0.1, 0.3});
    check(weighted_mutation({weighting::linear, 0.5, 0.1, 0, false}), {0.2, 0.3, 0.5, 0.5, 0.3});
    auto const fall = [](double fitness) { return 0.1 + 0.4 * std::exp(-2 * fitness); };
    check(weighted_mutation({weighting::exponential, 0.5, 0.1, 2}),
          {fall(0.75), fall(0.5), 0.5, fall(1), fall(0.5)});
    CHECK(refusal([] { weighted_mutation({.most = 0.1, .least = 0.2}); }).starts_with("weighted mutation"));
}

TEST_CASE("a node that serves more than 64 tasks is weighted by all of them") {
    circuit const fan(1, std::array{node(wire, {0})}, std::vector<signal_id>(100, 1));
    std::vector<double> fitness(100);
    std::fill_n(fitness.begin(), 60, 1);
    std::vector<double> rates;
    weighted_mutation({weighting::linear, 1}).find_rates(fan, fitness, rates);
    CHECK(rates[1] == doctest::Approx(0.4));
}

TEST_CASE("single-active mutation changes one active gene") {
    rng random(2);
    for (int trial = 0; trial < 200; ++trial) {
        auto const space = random_space(3, random);
        population<circuit> const parent{{space.create(random)}, {}};
        breeding<circuit_space> context{space, parent, 0, 0, random};
        edit move;
        single_active_mutation{}(move, context);
        auto const& before = parent.genomes[0];
        auto after = before;
        move.apply(after);
        int changed = 0;
        for (auto const at : before.active())
            for (std::size_t gene = 0; gene < 4; ++gene)
                if ((gene == 3 || gene < before[at].does().arity) && before[at][gene] != after[at][gene])
                    ++changed;
        REQUIRE(changed == 1);
    }
}

TEST_CASE("text keeps a circuit's function, and ports go by name") {
    rng random(3);
    for (int trial = 0; trial < 100; ++trial) {
        auto const space = random_space(4, random);
        auto const names = ports_of(4, space.outputs());
        auto const genome = space.create(random);
        auto const read = space.parse(space.print(genome));
        REQUIRE(table_of(read, names) == table_of(genome, names));
        REQUIRE(space.print(read) == space.print(genome));
    }
    circuit_space const space({"t", {"B[0]", "A[0]", "a0", "é"}, {"S[0]", "s1"}}, {});
    CHECK(space.signature() == "b0 a0 a0_2 _3 -> s0 s1");
    CHECK(space.print(space.parse("%x = AND(a0, cin); carry=%x  S1 = b0")) == "%0=and(a0,?0) s1=b0 ?0=%0");
    for (auto const& [text, cause] :
         std::map<std::string, std::string>{{"", "a circuit's text is empty"},
                                            {"%0=and(a0,b0)", "a circuit needs an output"},
                                            {"s0=%0", "%0 is read before"},
                                            {"s0=a0 s0=b0", "s0 is defined twice"},
                                            {"%0=and(a0) s0=%0", "a name is missing"},
                                            {"%0=not(a0,b0) s0=%0", "')' is missing"},
                                            {"%0=xor(a0,b0) s0=%0", "the gate 'xor' is not among"},
                                            {"input_0 int_add", "'=' is missing"}})
        CHECK(refusal([&, &given = text] { space.parse(given); }).starts_with(cause));
}

TEST_CASE("a smaller circuit set into a larger keeps computing its outputs") {
    circuit_space const small(ports_of(3, 2), {.columns = 20});
    circuit_space const large(ports_of(5, 3), {.columns = 40, .rows = 2});
    rng random(4);
    for (int trial = 0; trial < 50; ++trial) {
        auto const source = small.create(random);
        auto seeded = large.parse(small.print(source));
        large.repair(seeded);
        REQUIRE(is_valid(seeded, large));
        auto const wanted = table_of(source, ports_of(3, 2));
        auto const actual = table_of(seeded, ports_of(5, 3));
        for (std::size_t i = 0; i < 64; ++i) REQUIRE(actual.at(i / 2, i % 2) == wanted.at(i / 2 % 8, i % 2));
    }
}

TEST_CASE("repairs and implants give valid circuits, whatever the piece") {
    rng random(5);
    int implanted = 0;
    for (int trial = 0; trial < 400; ++trial) {
        auto const from = random_space(1 + random.below(5), random);
        auto space = random_space(1 + random.below(5), random);
        if (trial % 4 == 0)
            space = {ports_of(from.inputs(), from.outputs()), {from.nodes(), 1, 2, space.shape().gates}};
        auto piece = from.create(random);
        auto host = space.create(random);
        if (auto const move = implant{}.into(host, piece, space, random)) {
            move->apply(host);
            REQUIRE(is_valid(host, space));
            ++implanted;
        }
        auto const valid = host;
        space.repair(host);
        REQUIRE(host == valid);
        space.repair(piece);
        REQUIRE(is_valid(piece, space));
    }
    CHECK(implanted > 40);
}

TEST_CASE("the modules of an adder of NANDs are its sum, its carry and its exclusive-or") {
    circuit_space const space(problems::circuits::adder(1).names(), {.gates = gates_named("nand")});
    auto const adder =
        space.parse("%0=nand(a0,b0) %1=nand(a0,%0) %2=nand(b0,%0) %3=nand(%1,%2) %4=nand(%3,cin) "
                    "%5=nand(%3,%4) %6=nand(cin,%4) %7=nand(%5,%6) %8=nand(%0,%4) s0=%7 s1=%8");
    REQUIRE(table_of(adder, problems::circuits::adder(1).names()) == problems::circuits::adder(1));
    std::map<std::string, std::size_t> gates_by_function;
    for (auto const& piece : modules{.most = 20}.of(adder)) {
        auto const table = table_of(piece, ports_of(piece.inputs(), piece.outputs()));
        std::string function;
        for (std::size_t row = 0; row < table.rows(); row += 8)
            function += table.at(row, 2) == true ? '1' : '0';
        gates_by_function[function] = piece.gates().size();
    }
    CHECK(gates_by_function["01101001"] == 8);
    CHECK(gates_by_function["00010111"] == 6);
    CHECK(gates_by_function["0110"] == 4);
    CHECK(modules{.most = 2}.of(adder).size() == 2);
}
