#pragma once

#include <graft/core/error.hpp>
#include <graft/problems/reservoir_pressure.hpp>

#include <cmath>
#include <numbers>
#include <utility>

namespace graft::problems {

/// A flat layer of rock, full of oil. One well injects water at a fixed rate, and the others produce at a
/// fixed pressure. Cells are square, and numbered row by row.
struct reservoir {
    std::size_t columns = 0, rows = 0;
    std::vector<double> permeability; ///< of each cell, in mD
    std::vector<double> porosity;
    std::size_t injector = 0;
    std::vector<std::size_t> producers;

    double cell_width = 60, thickness = 40, well_radius = 0.1; ///< m
    double water_viscosity = 0.5, oil_viscosity = 2;           ///< cP
    double injection_rate = 1500;                              ///< m3/day
    double producer_pressure = 150;                            ///< bar

    double pore_volume(std::size_t cell) const {
        return porosity[cell] * cell_width * cell_width * thickness;
    }
};

/// Incompressible flow of water and oil with quadratic relative permeabilities, without gravity or
/// capillarity. The pressure is implicit and the saturation explicit and upwind (IMPES).
class water_flood {
public:
    explicit water_flood(reservoir rock)
        : rock_(checked(std::move(rock))), saturation_(rock_.porosity.size()), pressure_(saturation_),
          produced_(saturation_), network_(saturation_.size(), rock_.columns) {
        auto const add_face = [this](std::size_t a, std::size_t b) {
            double const harmonic_mean = 2 / (1 / rock_.permeability[a] + 1 / rock_.permeability[b]);
            faces_.push_back({a, b, darcy * rock_.thickness * harmonic_mean});
        };
        for (std::size_t cell = 0; cell < saturation_.size(); ++cell) {
            if ((cell + 1) % rock_.columns != 0) add_face(cell, cell + 1);
            if (cell + rock_.columns < saturation_.size()) add_face(cell, cell + rock_.columns);
        }
        constexpr int samples = 200;
        for (int i = 0; i < samples; ++i)
            steepest_ = std::max(
                steepest_, samples * (water_share((i + 1.0) / samples) - water_share(1.0 * i / samples)));
        solve_pressure();
    }

    /// Moves the water along the present flow, in as many steps as stability needs, then updates the flow.
    void advance(double days) {
        require(days > 0 && days < 1e6, "reservoir: a step must be above 0 and under a million days");
        move_water(days);
        solve_pressure();
    }

    std::vector<double> const& saturation() const { return saturation_; } ///< of water
    std::vector<double> const& pressure() const { return pressure_; }     ///< bar

    /// At the bottom of the well, in bar.
    double injector_pressure() const {
        return pressure_[rock_.injector] + (rock_.injection_rate / well_conductance(rock_.injector));
    }
    double water_cut(std::size_t producer) const {
        return water_share(saturation_[rock_.producers.at(producer)]);
    }
    /// In m3/day.
    double oil_rate(std::size_t producer) const {
        return produced_[rock_.producers.at(producer)] * (1 - water_cut(producer));
    }
    /// By all wells so far, in m3.
    double water_produced() const { return water_produced_; }

private:
    static constexpr double darcy = 0.00852702; ///< m3/day from mD m bar / cP

    struct face {
        std::size_t first, second;
        double transmissibility;
        double conductance = 0;
        double flow = 0; ///< from the first to the second
    };

    static reservoir checked(reservoir rock) {
        auto const cells = rock.columns * rock.rows;
        auto const positive = [](double x) { return x > 0 && std::isfinite(x); };
        require(rock.permeability.size() == cells && rock.porosity.size() == cells &&
                    std::ranges::all_of(rock.permeability, positive) &&
                    std::ranges::all_of(rock.porosity, positive),
                "reservoir: each cell needs a positive permeability and porosity");
        require(!rock.producers.empty() && std::max(rock.injector, std::ranges::max(rock.producers)) < cells,
                "reservoir: needs an injector and a producer, inside the grid");
        require(
            std::ranges::all_of(std::initializer_list<double>{rock.thickness, rock.well_radius,
                                                              rock.water_viscosity, rock.oil_viscosity,
                                                              rock.injection_rate,
                                                              rock.cell_width - (6 * rock.well_radius)},
                                positive),
            "reservoir: sizes, viscosities and the rate must be positive, and cells much wider than wells");
        return rock;
    }

    double water_mobility(double s) const { return s * s * water_fluidity_; }
    double mobility(double s) const { return water_mobility(s) + ((1 - s) * (1 - s) * oil_fluidity_); }
    double water_share(double s) const { return water_mobility(s) / mobility(s); }

    /// By Peaceman's formula.
    double well_conductance(std::size_t cell) const {
        return 2 * std::numbers::pi * darcy * rock_.permeability[cell] * rock_.thickness *
               mobility(saturation_[cell]) / std::log(0.198 * rock_.cell_width / rock_.well_radius);
    }

    void solve_pressure() {
        network_.clear();
        for (auto& f : faces_) {
            f.conductance =
                f.transmissibility * (mobility(saturation_[f.first]) + mobility(saturation_[f.second])) / 2;
            network_.link(f.first, f.second, f.conductance);
        }
        for (auto const cell : rock_.producers) network_.drain(cell, well_conductance(cell));
        std::ranges::fill(pressure_, 0.0);
        pressure_[rock_.injector] = rock_.injection_rate;
        network_.solve(pressure_);

        for (auto& f : faces_) f.flow = f.conductance * (pressure_[f.first] - pressure_[f.second]);
        std::ranges::fill(produced_, 0.0);
        for (auto const cell : rock_.producers) produced_[cell] += well_conductance(cell) * pressure_[cell];
        for (auto& p : pressure_) p += rock_.producer_pressure;
    }

    /// No step may carry the fastest saturation across more than one cell.
    std::size_t stable_steps(double days) const {
        auto outflow = produced_;
        for (auto const& f : faces_) outflow[f.flow > 0 ? f.first : f.second] += std::abs(f.flow);
        double turnover = 0;
        for (std::size_t cell = 0; cell < outflow.size(); ++cell)
            turnover = std::max(turnover, outflow[cell] / rock_.pore_volume(cell));
        return 1 + static_cast<std::size_t>(1.01 * steepest_ * turnover * days);
    }

    void move_water(double days) {
        auto const cells = saturation_.size();
        auto const steps = stable_steps(days);
        double const step = days / static_cast<double>(steps);
        std::vector<double> share(cells), gain(cells), filling(cells);
        for (std::size_t cell = 0; cell < cells; ++cell) filling[cell] = step / rock_.pore_volume(cell);
        for (std::size_t taken = 0; taken < steps; ++taken) {
            for (std::size_t cell = 0; cell < cells; ++cell) {
                share[cell] = water_share(saturation_[cell]);
                gain[cell] = -produced_[cell] * share[cell];
                water_produced_ -= step * gain[cell];
            }
            gain[rock_.injector] += rock_.injection_rate;
            for (auto const& f : faces_) {
                double const water = f.flow * share[f.flow > 0 ? f.first : f.second];
                gain[f.first] -= water;
                gain[f.second] += water;
            }
            for (std::size_t cell = 0; cell < cells; ++cell) saturation_[cell] += filling[cell] * gain[cell];
        }
    }

    reservoir rock_;
    double water_fluidity_ = 1 / rock_.water_viscosity, oil_fluidity_ = 1 / rock_.oil_viscosity;
    double steepest_ = 0; ///< slope of the water's share of the flow
    double water_produced_ = 0;
    std::vector<double> saturation_, pressure_, produced_;
    std::vector<face> faces_;
    detail::conductance_network network_;
};

} // namespace graft::problems
