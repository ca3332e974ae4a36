#pragma once

#include <graft/linear.hpp>
#include <graft/real.hpp>

/// Small tasks, and one solver of each kind that the engine must serve.
namespace support {

/// Match a hidden bit string; each bit is a case. It can score a flip without looking at the other bits.
struct hidden_bits {
    graft::linear::bits target;

    std::size_t cases() const { return target.size(); }
    void evaluate(graft::linear::bits const& genome, graft::evaluation& request) const {
        for (std::size_t i = 0; i < request.cases.size(); ++i)
            request.errors[i] = genome.at(request.cases[i]) != target[request.cases[i]] ? 1 : 0;
        request.work = request.cases.size();
    }
    static void evaluate_move(graft::linear::bits const& /*parent*/, graft::linear::flip move,
                              graft::evaluation& request) {
        request.errors[move.position] = 1 - request.errors[move.position];
        request.work = 1;
    }
};

/// Tasks with another `variant` differ from each other in two bits at most.
inline auto bits_task(std::size_t variant = 0, std::size_t length = 60) {
    graft::rng random(7);
    graft::linear::bit_strings const space{length};
    auto target = space.create(random);
    target[variant % length] ^= 1U;
    return graft::task{"bits " + std::to_string(variant), space, hidden_bits{target}};
}

inline auto sphere_task(std::size_t variant = 0) {
    auto const distance = [centre = 1 + 1e-3 * static_cast<double>(variant)](graft::real::point const& x) {
        double sum = 0;
        for (auto const variable : x) sum += (variable - centre) * (variable - centre);
        return sum;
    };
    return graft::task{"sphere " + std::to_string(variant), graft::real::box(8, -5, 5),
                       graft::minimise{distance, 1e-6}};
}

/// A user's own genome: not a sequence, and known to graft only through its space.
struct rectangle {
    std::int64_t width = 0;
    std::int64_t height = 0;
    bool operator==(rectangle const&) const = default;
};

struct rectangles {
    using genome = rectangle;
    static rectangle create(graft::rng& random) { return {random.between(1, 20), random.between(1, 20)}; }
    static std::string print(rectangle r) { return std::to_string(r.width) + 'x' + std::to_string(r.height); }
    static rectangle parse(std::string_view text) {
        auto const x = text.find('x');
        return {graft::number_in<std::int64_t>(text.substr(0, x)).value(),
                graft::number_in<std::int64_t>(text.substr(x + 1)).value()};
    }
};

inline auto rectangle_task(std::size_t variant = 0) {
    auto const error = [width = 150 + static_cast<std::int64_t>(variant)](rectangle r, std::size_t side) {
        return std::abs(side == 0 ? r.width - width : r.height - 90);
    };
    return graft::task{"rectangle " + std::to_string(variant), rectangles{}, graft::by_case{2, error}};
}

// Each kind has `solver(settings, transfer rate)` and `task(variant)`.

struct ga_kind {
    static auto solver(graft::settings const& s, double rate) {
        return graft::linear::make_ga(s, graft::transfer::positional_archive<graft::linear::bits>(rate));
    }
    static auto task(std::size_t variant) { return bits_task(variant); }
};
struct sampler_kind {
    static auto solver(graft::settings const& s, double rate) {
        return graft::linear::make_umda(s, graft::transfer::naive<graft::linear::bits>(rate));
    }
    static auto task(std::size_t variant) { return bits_task(variant); }
};
struct moves_kind {
    static auto solver(graft::settings const& s, double rate) {
        return graft::linear::make_one_plus_lambda(
            s, graft::transfer::positional_archive<graft::linear::bits>(rate));
    }
    static auto task(std::size_t variant) { return bits_task(variant); }
};
struct de_kind {
    static auto solver(graft::settings const& s, double rate) {
        return graft::real::make_de(s, graft::transfer::naive<graft::real::point>(rate));
    }
    static auto task(std::size_t variant) { return sphere_task(variant); }
};
/// The default transfer, which learns its rate. `rate` only says whether it keeps anything.
struct self_tuning_kind {
    static auto solver(graft::settings const& s, double rate) {
        auto policy = graft::transfer::automatic<graft::real::point>();
        if (rate == 0) policy.pieces.capacity = 0;
        return graft::real::make_de(s, policy);
    }
    static auto task(std::size_t variant) { return sphere_task(variant); }
};
struct own_genome_kind {
    static auto solver(graft::settings const& s, double rate) {
        auto const resize = [](rectangle& r, graft::rng& random) {
            (random.chance(0.5) ? r.width : r.height) += random.between(-3, 3);
        };
        return graft::solver(s, graft::vary::breed{graft::select::lexicase{}, resize}, graft::survive::plus{},
                             graft::transfer::naive<rectangle>(rate));
    }
    static auto task(std::size_t variant) { return rectangle_task(variant); }
};

} // namespace support

#define EVERY_SOLVER_KIND                                                                                    \
    support::ga_kind, support::sampler_kind, support::moves_kind, support::de_kind,                          \
        support::own_genome_kind, support::self_tuning_kind
