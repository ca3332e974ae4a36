#pragma once

#include <graft/transfer/reinforcement.hpp>
#include <graft/tree/space.hpp>

namespace graft::hyper {

/// How much ants like each link from one component of a rule to the next, at each place of their path. A path
/// is a formula in prefix order.
class pheromone_map {
public:
    pheromone_map() = default;
    /// With fewer layers than a path has places, the last layer serves the rest.
    pheromone_map(std::size_t components, std::size_t layers, double level)
        : components_(components), layers_(layers), levels_(layers * (components + 1) * components, level) {}

    bool empty() const { return levels_.empty(); }

    /// A path of up to `longest` components. Each link's odds are its level plus `curiosity`.
    tree::program walk(tree::vocabulary const& words, std::size_t longest, double curiosity,
                       rng& random) const {
        tree::program path;
        std::size_t owed = 1; // components, for the path to be a whole formula
        transfer::wheel odds;
        auto const extend = [&](auto const& again) -> void {
            odds.clear();
            for (std::size_t to = 0; to < components_; ++to)
                odds.add(path.size() + owed + words[to].arguments.size() > longest
                             ? 0
                             : words[to].weight * (levels_[link(path, path.size(), to)] + curiosity));
            auto const next = words.drawn(static_cast<std::uint16_t>(odds.pick(random)), random);
            owed += words[next].arguments.size() - 1;
            path.append(next, [&] {
                for (auto left = words[next].arguments.size(); left > 0; --left) again(again);
            });
        };
        extend(extend);
        return path;
    }

    void evaporate(double share) {
        for (auto& level : levels_) level = level < 1e-9 ? 0 : level * (1 - share);
    }
    void deposit(tree::program const& path, double amount) {
        for (std::size_t at = 0; at < path.size(); ++at)
            levels_[link(path, at, path.nodes[at].symbol)] += amount;
    }

    /// `0:>sub=0.91 1:sub>gap=0.88`: a layer, a link and its level, for all but the faintest.
    std::string print(tree::vocabulary const& words) const {
        std::string text;
        for (std::size_t i = 0; i < levels_.size(); ++i)
            if (levels_[i] >= 0.005)
                text += (text.empty() ? "" : " ") + name_of(i, words) + '=' +
                        number_text(std::round(levels_[i] * 1e3) / 1e3);
        return text;
    }

    /// Replaces the levels with those of a text. False, and no change, unless this map has all of its links.
    bool read(std::string_view text, tree::vocabulary const& words) {
        std::map<std::string, std::size_t> links;
        for (std::size_t i = 0; i < levels_.size(); ++i) links[name_of(i, words)] = i;
        std::vector<double> levels(levels_.size());
        std::istringstream entries{std::string(text)};
        for (std::string entry; entries >> entry;) {
            auto const sign = entry.rfind('=');
            auto const found = links.find(entry.substr(0, sign));
            auto const level = number_in<double>(entry.substr(sign + 1)).value_or(-1);
            if (found == links.end() || !(level >= 0 && level < 1e9)) return false;
            levels[found->second] = level;
        }
        levels_ = std::move(levels);
        return true;
    }

    auto state() { return std::tie(components_, layers_, levels_); }

private:
    /// A path starts from a component of its own, after the others.
    std::size_t link(tree::program const& path, std::size_t at, std::size_t to) const {
        auto const from = at == 0 ? components_ : path.nodes[at - 1].symbol;
        return (std::min(at, layers_ - 1) * (components_ + 1) + from) * components_ + to;
    }

    std::string name_of(std::size_t index, tree::vocabulary const& words) const {
        auto const row = index / components_, from = row % (components_ + 1);
        auto const word = [&](std::size_t symbol) {
            return words[symbol].name.empty() ? "#" : words[symbol].name;
        };
        return number_text(row / (components_ + 1)) + ':' + (from == components_ ? "" : word(from)) + '>' +
               word(index % components_);
    }

    std::size_t components_ = 0, layers_ = 0;
    std::vector<double> levels_;
};

} // namespace graft::hyper
