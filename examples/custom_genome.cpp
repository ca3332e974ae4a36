// A genome of your own, with transfer: the gains of a controller, tuned for one load after another.

#include <graft/graft.hpp>

#include <boost/random/normal_distribution.hpp>

#include <iostream>
#include <sstream>

struct gains {
    double proportional = 0;
    double derivative = 0;
};

struct controllers {
    using genome = gains;

    static gains create(graft::rng& random) { return {random.unit(), random.unit()}; }
    // Text is how genomes reach archives and saved states.
    static std::string print(gains g) {
        return graft::number_text(g.proportional) + ' ' + graft::number_text(g.derivative);
    }
    static gains parse(std::string_view text) {
        gains g;
        graft::require(!(std::istringstream(std::string(text)) >> g.proportional >> g.derivative).fail(),
                       "not two gains");
        return g;
    }
};

/// How far a mass strays from its goal over five seconds.
double tracking_error(gains g, double mass) {
    double error = 0;
    for (double time = 0, position = 0, speed = 0; time < 5; time += 0.01) { // NOLINT(*-loop-counter)
        speed += 0.01 * (g.proportional * (1 - position) - g.derivative * speed) / mass;
        position += 0.01 * speed;
        error += 0.01 * std::abs(1 - position);
    }
    return error;
}

int main() {
    auto const nudge = [](gains& child, graft::rng& random) {
        (random.chance(0.5) ? child.proportional : child.derivative) +=
            boost::random::normal_distribution(0.0, 1.0)(random);
    };
    graft::solver solver({.population = 20}, graft::vary::breed{graft::select::tournament(3), nudge},
                         graft::survive::plus{}, graft::transfer::naive<gains>());
    for (double const mass : {1.0, 1.1, 1.2}) {
        auto const objective = [mass](gains g) { return tracking_error(g, mass); };
        auto const found = solver.solve(graft::task{"mass", controllers{}, graft::minimise{objective, 0.25}});
        std::cout << "mass " << mass << ": " << controllers::print(found.best) << " after "
                  << found.spent.evaluations << " evaluations\n";
    }
}
