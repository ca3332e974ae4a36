// Evolves a 2-bit adder, then larger ones from its parts, and prints the last as Verilog.

#include <graft/cgp.hpp>
#include <graft/problems/circuits.hpp>

#include <iostream>

int main() {
    namespace cgp = graft::cgp;
    auto solver = cgp::make_solver({.patience = 20'000, .seed = 1}, cgp::automatic(),
                                   {.gates = cgp::gates_named("and,or,nand,nor")});
    for (std::size_t bits = 2; bits <= 5; ++bits) {
        auto const found = solver.solve(graft::problems::circuits::adder(bits));
        if (!found.solved_after) return 1;
        std::cout << "// " << found.task << ": correct after " << found.solved_after->evaluations
                  << " evaluations, shrunk to " << found.gates << " gates\n";
        if (bits == 5) std::cout << cgp::to_verilog(found.best, found.names);
    }
}
