#pragma once

#include <graft/core/error.hpp>
#include <graft/core/random.hpp>

#include <array>
#include <bitset>
#include <cmath>

/// The world of Koza's lawnmower, and of the dirt-sensing, obstacle-avoiding robot (DSOAR).
namespace graft::problems {

struct offset {
    std::uint8_t x = 0, y = 0;

    bool operator==(offset const&) const = default;
};

/// A torus 8 cells wide, and a robot on it that starts at (0, 0), facing along x.
class robot_floor {
public:
    static constexpr std::size_t width = 8;
    static constexpr std::size_t most_rows = 16;

    /// The robot stops for good after `limit` moves or `limit` turns: by default, 100 for every 64 cells.
    explicit robot_floor(std::size_t rows = 8, std::size_t limit = 0)
        : rows_(static_cast<std::uint8_t>(rows)),
          moves_(static_cast<std::uint16_t>(limit > 0 ? limit : rows * 25 / 2)), turns_(moves_) {
        require(rows >= 1 && rows <= most_rows && limit <= 65'535,
                "floor: needs 1 to 16 rows, and a limit of at most 65535");
        for (std::size_t cell = 0; cell < width * rows; ++cell) dirt_.set(cell);
    }

    /// With as many obstacles as the square root of its area, none of them at the start.
    static robot_floor with_obstacles(std::size_t rows, std::uint64_t layout) {
        robot_floor made(rows);
        auto const cells = width * rows;
        for (rng random(layout); made.obstacles_.count() < static_cast<std::size_t>(std::sqrt(cells));)
            made.obstacles_.set(1 + random.below(cells - 1));
        made.dirt_ &= ~made.obstacles_;
        return made;
    }

    std::size_t rows() const { return rows_; }
    offset position() const { return at_; }
    /// The free cells that are not yet mown or mopped. The first is among them.
    std::size_t dirty_cells() const { return dirt_.count(); }
    bool dirt_ahead() const { return dirt_[cell_of(ahead())]; }
    bool obstacle_ahead() const { return obstacles_[cell_of(ahead())]; }

    offset random_offset(rng& random) const {
        return {static_cast<std::uint8_t>(random.below(width)),
                static_cast<std::uint8_t>(random.below(rows_))};
    }
    offset sum(offset a, offset b) const {
        return {static_cast<std::uint8_t>((a.x + b.x) % width),
                static_cast<std::uint8_t>((a.y + b.y) % rows_)};
    }

    void turn_left() {
        if (!is_running()) return;
        --turns_;
        facing_ = (facing_ + 1U) & 3U;
    }
    /// Steps ahead, and cleans there.
    void step() { move_to(ahead(), ahead()); }
    /// Jumps, and cleans where it lands.
    void jump(offset by) { move_to(sum(at_, by), sum(at_, by)); }
    /// The fault of the `frog` in Spector's taggp: it cleans the cell that its argument names.
    void jump_and_clean_argument(offset by) { move_to(sum(at_, by), sum({}, by)); }

    bool operator==(robot_floor const&) const = default;

private:
    static std::size_t cell_of(offset place) { return place.y * width + place.x; }
    bool is_running() const { return moves_ > 0 && turns_ > 0; }
    offset ahead() const {
        std::array<offset, 4> const steps{
            {{1, 0}, {0, 1}, {width - 1, 0}, {0, static_cast<std::uint8_t>(rows_ - 1)}}};
        return sum(at_, steps[facing_]);
    }
    /// A move onto an obstacle does nothing, and costs nothing.
    void move_to(offset place, offset cleaned) {
        if (!is_running() || obstacles_[cell_of(place)]) return;
        --moves_;
        at_ = place;
        dirt_[cell_of(cleaned)] = false;
    }

    std::bitset<width * most_rows> dirt_, obstacles_;
    offset at_;
    std::uint8_t rows_, facing_ = 0;
    std::uint16_t moves_, turns_; ///< that are left
};

} // namespace graft::problems
