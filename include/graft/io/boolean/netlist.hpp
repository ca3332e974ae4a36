#pragma once

#include <graft/io/boolean/cube.hpp>

#include <unordered_map>

namespace graft::io::boolean {

/// Named signals, each an input or a sum of products of others, defined in any order.
class netlist {
public:
    struct net {
        std::string_view name;
        std::size_t line = 0; ///< of its driver, or else of its first use
        bool driven = false;
        std::optional<std::size_t> input;
        std::vector<std::size_t> operands;
        std::vector<std::string> products; ///< a 0, 1 or - for each operand
        bool inverted = false;
        std::uint64_t value = 0;
    };

    net& operator[](std::size_t id) { return nets_[id]; }
    std::size_t use(std::string_view name, std::size_t line) {
        auto const [entry, is_new] = ids_.try_emplace(name, nets_.size());
        if (is_new) nets_.push_back({name, line});
        limit{limits::lines.most, "signals"}.check(nets_.size());
        return entry->second;
    }
    std::size_t drive(std::string_view name, std::size_t line) {
        auto const id = use(name, line);
        auto& driven = nets_[id];
        if (std::exchange(driven.driven, true))
            throw bad_input(excerpt(name) + " is already driven on line " + number_text(driven.line));
        driven.line = line;
        return id;
    }
    std::optional<std::size_t> gate_named(std::string_view name) const {
        auto const entry = ids_.find(name);
        if (entry == ids_.end() || nets_[entry->second].input) return {};
        return entry->second;
    }

    /// Orders the signals for `evaluate`. Refuses one without a driver, and a loop.
    void sort(std::string const& file) {
        enum class mark : char { unseen, open, done };
        std::vector<mark> marks(nets_.size(), mark::unseen);
        std::vector<std::pair<std::size_t, std::size_t>> path; // signals, and the next operand of each
        auto const enter = [&](std::size_t id) {
            auto const& next = nets_[id];
            if (!next.driven || marks[id] == mark::open)
                throw bad_input(place(file, next.line) + ": " + excerpt(next.name) +
                                (next.driven ? " depends on itself in a loop"
                                             : " is neither an input nor the output of a .names"));
            if (marks[id] == mark::done) return;
            marks[id] = mark::open;
            path.emplace_back(id, 0);
        };
        for (std::size_t root = 0; root < nets_.size(); ++root)
            for (enter(root); !path.empty();) {
                auto& [id, operand] = path.back();
                if (operand < nets_[id].operands.size()) {
                    enter(nets_[id].operands[operand++]);
                    continue;
                }
                marks[id] = mark::done;
                order_.push_back(id);
                path.pop_back();
            }
    }

    /// Gives every signal its values in the 64 rows of one word of a truth table.
    void evaluate(std::size_t word) {
        for (auto const id : order_) {
            auto& next = nets_[id];
            next.value = next.input ? cgp::truth_table::input_word(*next.input, word) : value_of(next);
        }
    }

private:
    std::uint64_t value_of(net const& gate) const {
        std::uint64_t sum = 0;
        for (auto const& literals : gate.products) {
            auto product = ~std::uint64_t{0};
            for (std::size_t i = 0; i < literals.size(); ++i) {
                auto const operand = nets_[gate.operands[i]].value;
                if (literals[i] != '-') product &= literals[i] == '1' ? operand : ~operand;
            }
            sum |= product;
        }
        return gate.inverted ? ~sum : sum;
    }

    std::vector<net> nets_;
    std::unordered_map<std::string_view, std::size_t> ids_;
    std::vector<std::size_t> order_;
};

} // namespace graft::io::boolean
