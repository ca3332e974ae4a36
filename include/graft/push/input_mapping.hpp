#pragma once

#include <graft/core/random.hpp>
#include <graft/core/sampling.hpp>
#include <graft/push/genome.hpp>
#include <graft/push/language.hpp>

#include <boost/container/small_vector.hpp>

#include <set>

namespace graft::push {

/// Fits the inputs of another task's code to this task's, by type. Where the task has no input of a type, a
/// conversion is put in, as `str_length` makes an int of a string, or the code's own conversions are taken
/// out.
class input_mapping {
public:
    input_mapping(language const& lang, std::vector<type> const& inputs, std::span<item const> instructions) {
        for (std::size_t i = 0; i < lang.stack_count(); ++i) {
            auto const stack = static_cast<type>(i);
            auto& routes = types_.emplace_back(stack, std::string(lang.name_of(stack))).routes;
            if (auto const same = inputs_of(stack, inputs); !same.empty()) {
                routes.push_back({same});
                continue;
            }
            for (auto const other : std::set(inputs.begin(), inputs.end())) {
                routes.push_back({inputs_of(other, inputs), {}, other});
                for (auto const& gene : instructions)
                    if (converts(gene, other, stack)) routes.push_back({inputs_of(other, inputs), gene});
            }
        }
        for (std::size_t i = 0; i < inputs.size(); ++i) any_.inputs.push_back(i);
    }

    /// An input becomes the same one wherever it occurs, and inputs of one type stay distinct while the task
    /// has enough. Half of the time they keep their order. Without a signature, they may become any input.
    void operator()(genome& genes, std::string_view signature, rng& random) const {
        auto const is_input = [](item gene) { return gene.kind() == item_kind::input; };
        if (any_.inputs.empty() || std::ranges::none_of(genes, is_input)) return;
        auto const types = types_in(signature);
        bool const in_order = random.chance(0.5);
        few<std::pair<known_type const*, route>> chosen;
        for (std::size_t at = 0; at < genes.size(); ++at) {
            if (!is_input(genes[at])) continue;
            std::size_t const input = genes[at].payload;
            auto const* const wanted = input < types.size() ? types[input] : nullptr;
            auto way = std::ranges::find_if(chosen, [&](auto const& entry) { return entry.first == wanted; });
            if (way == chosen.end()) way = chosen.emplace(way, wanted, draw(wanted, in_order, random));
            auto const& [targets, converter, unconverted] = way->second;
            auto const rank =
                wanted ? static_cast<std::size_t>(std::count(
                             types.begin(), types.begin() + static_cast<std::ptrdiff_t>(input), wanted))
                       : input;
            genes[at].payload = targets[rank % targets.size()];
            if (converter) genes.insert(genes.begin() + static_cast<std::ptrdiff_t>(++at), *converter);
        }
        for (auto const& entry : chosen)
            if (auto const to = entry.second.unconverted)
                std::erase_if(genes, [&](item gene) { return converts(gene, entry.first->stack, *to); });
    }

private:
    template <class T>
    using few = boost::container::small_vector<T, 8>;

    /// One way to get values of a type: from these inputs, perhaps through an instruction.
    struct route {
        few<std::size_t> inputs{};
        std::optional<item> converter{};
        std::optional<type> unconverted{}; ///< the inputs' own type, if they are used as they are
    };
    struct known_type {
        known_type(type id, std::string given) : stack(id), name(std::move(given)) {}
        type stack;
        std::string name;
        std::vector<route> routes;
    };

    static bool converts(item gene, type from, type to) {
        return gene.op->pure && gene.op->pure->arity == 1 && gene.op->in[0] == from && gene.op->out == to;
    }

    static few<std::size_t> inputs_of(type stack, std::vector<type> const& inputs) {
        few<std::size_t> found;
        for (std::size_t i = 0; i < inputs.size(); ++i)
            if (inputs[i] == stack) found.push_back(i);
        return found;
    }

    /// The types of a signature's inputs; null for those that the language lacks.
    few<known_type const*> types_in(std::string_view signature) const {
        few<known_type const*> found;
        signature = signature.substr(0, signature.find("->"));
        for (std::size_t first = 0;
             (first = signature.find_first_not_of(" \t", first)) != std::string_view::npos;) {
            auto const word = signature.substr(first, signature.find_first_of(" \t", first) - first);
            auto const known = std::ranges::find(types_, word, &known_type::name);
            found.push_back(known == types_.end() ? nullptr : &*known);
            first += word.size();
        }
        return found;
    }

    route draw(known_type const* wanted, bool in_order, rng& random) const {
        auto way = wanted ? random.pick(wanted->routes) : any_;
        if (!in_order) shuffle(way.inputs, random);
        return way;
    }

    std::vector<known_type> types_;
    route any_;
};

} // namespace graft::push
