#pragma once

#include <graft/io/history/deck_outline.hpp>
#include <graft/io/history/output_arrays.hpp>

#include <map>
#include <utility>

namespace graft::io::history {

/// The maps in a run's restart files, as far as the observations need them.
class restart_output {
public:
    /// `stem` is the path of the output files without their extension.
    restart_output(std::filesystem::path const& stem, deck_outline const& deck, field_record const& record)
        : size_(deck.size()) {
        std::set<std::string> keys;
        std::set<double> moments;
        for (auto const& quantity : record.quantities) {
            if (!quantity.is_map) continue;
            keys.insert(quantity.key);
            for (auto const& row : quantity.rows) moments.insert(row.moment);
        }
        if (keys.empty()) return;
        if (keys.contains("SOIL")) keys.insert({"SWAT", "SGAS"});
        read_active_cells(stem);
        for (auto const& file : output_files(stem, "UNRST", 'X'))
            read_snapshots(file, deck.start(), keys, moments);
    }

    /// Appends the value in each row's cell, or NaN if that is inactive.
    void sample(observed const& quantity, std::vector<double>& values) const {
        for (auto const& row : quantity.rows) {
            auto const found = snapshots_.lower_bound(row.moment - same_moment);
            if (found == snapshots_.end() || found->first > row.moment + same_moment)
                throw simulation_failure(quantity.about(row) + "the simulator wrote no maps for " +
                                         date_text(row.moment) + "; does RPTRST ask for that report step?");
            auto const map = found->second.find(quantity.key);
            if (map == found->second.end() || map->second.size() != active_count_)
                throw bad_input(quantity.about() + "the deck outputs no map " + excerpt(quantity.key) +
                                "; ask for it with RPTRST");
            auto const [i, j, k] = row.cell;
            auto const active = active_index_[i - 1 + (size_[0] * (j - 1 + size_[1] * (k - 1)))];
            values.push_back(active == inactive ? std::nan("") : map->second[active]);
            if (active != inactive && !std::isfinite(values.back()))
                throw simulation_failure("the simulator's " + quantity.key + " is not finite");
        }
    }

private:
    using snapshot = std::map<std::string, std::vector<double>>;
    static constexpr auto inactive = std::numeric_limits<std::size_t>::max();

    /// The output has the last word, as the simulator also drops cells without pore volume.
    void read_active_cells(std::filesystem::path const& stem) {
        auto const cells = size_[0] * size_[1] * size_[2];
        std::vector<double> flags(cells, 1);
        output_arrays arrays(stem.string() + ".EGRID");
        while (arrays.next() && arrays.name() != "ENDGRID")
            if (arrays.name() == "ACTNUM") flags = arrays.numbers();
        arrays.expect(arrays.name() == "ENDGRID" && flags.size() == cells);
        for (double const flag : flags) active_index_.push_back(flag > 0 ? active_count_++ : inactive);
    }

    void read_snapshots(std::filesystem::path const& file, double start, std::set<std::string> const& keys,
                        std::set<double> const& moments) {
        snapshot maps;
        double moment = 0;
        bool is_wanted = false;
        for (output_arrays arrays(file); arrays.next();) {
            if (arrays.name() == "DOUBHEAD") {
                moment = start + arrays.numbers(1)[0];
                auto const near = moments.lower_bound(moment - same_moment);
                is_wanted = near != moments.end() && *near <= moment + same_moment;
                maps.clear();
            } else if (is_wanted && keys.contains(arrays.name())) {
                maps[arrays.name()] = arrays.numbers();
                if (arrays.name() == "PRESSURE" || arrays.name() == "SWAT" || arrays.name() == "SGAS")
                    arrays.expect(maps[arrays.name()].size() == active_count_);
            } else if (is_wanted && arrays.name() == "ENDSOL") {
                if (keys.contains("SOIL")) maps.try_emplace("SOIL", oil_saturation(maps));
                snapshots_.try_emplace(moment, std::exchange(maps, {}));
            }
        }
    }

    std::vector<double> oil_saturation(snapshot const& maps) const {
        std::vector<double> oil(active_count_, 1);
        for (auto const* const other : {"SWAT", "SGAS"})
            if (maps.contains(other)) std::ranges::transform(oil, maps.at(other), oil.begin(), std::minus{});
        return oil;
    }

    grid_index size_;
    std::vector<std::size_t> active_index_;
    std::size_t active_count_ = 0;
    std::map<double, snapshot> snapshots_;
};

} // namespace graft::io::history
