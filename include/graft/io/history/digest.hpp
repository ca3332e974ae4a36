#pragma once

#include <graft/core/random.hpp>
#include <graft/io/history/observations.hpp>

#include <string_view>

namespace graft::io::history {

/// Tells cases apart by what they hold, wherever their files lie.
class digest {
public:
    void add(double number) { key_ = subkey(key_, std::bit_cast<std::uint64_t>(number)); }

    void add(std::string_view text) {
        key_ = subkey(key_, text.size());
        for (char const c : text) key_ = subkey(key_, static_cast<unsigned char>(c));
    }

    void add(field_record const& record) {
        add(record.last_day_of_history);
        for (auto const& quantity : record.quantities) {
            add(quantity.key + ' ' + std::to_string(quantity.objective));
            for (auto const& row : quantity.rows) {
                add(row.moment);
                add(row.value);
                for (auto const index : row.cell) key_ = subkey(key_, index);
            }
        }
    }

    std::string text() const { return std::to_string(key_); }

private:
    std::uint64_t key_ = 0;
};

} // namespace graft::io::history
