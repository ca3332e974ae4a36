#pragma once

#include <graft/cgp/circuit.hpp>
#include <graft/cgp/truth_table.hpp>

#include <locale>
#include <map>

namespace graft::cgp {

/// Circuits as one line, such as `%0=xor(a0,b0) %1=xor(%0,cin) s0=%1`. Only active gates are written, and
/// ports go by name, so a text means the same in every task that has those names. A port that the task lacks
/// is numbered after the task's own, and written `?0`, `?1`, ...
class notation {
public:
    explicit notation(ports const& given)
        : inputs_(plain_names(given.inputs)), outputs_(plain_names(given.outputs)) {}

    /// Such as `a0 b0 -> p0 p1`.
    std::string signature() const {
        std::string text;
        for (auto const& name : inputs_) text += name + ' ';
        text += "->";
        for (auto const& name : outputs_) text += ' ' + name;
        return text;
    }

    std::string print(circuit const& genome) const {
        auto const gates = genome.gates();
        auto const name = [&](std::size_t at) {
            if (at < genome.inputs()) return port_name(inputs_, at);
            return '%' + number_text(std::ranges::lower_bound(gates, at) - gates.begin());
        };
        std::string text;
        for (auto const at : gates) {
            text += name(at) + '=' + name_of(genome[at].does()) + '(';
            for (std::size_t i = 0; i < genome[at].does().arity; ++i)
                text += (i > 0 ? "," : "") + name(genome[at][i]);
            text += ") ";
        }
        for (std::size_t i = 0; i < genome.outputs(); ++i)
            if (genome.output(i) != circuit::open)
                text += port_name(outputs_, i) + '=' + name(genome.output(i)) + ' ';
        if (!text.empty()) text.pop_back();
        return text;
    }

    /// The circuit has no spare nodes, and outputs that the text does not name are open.
    circuit parse(std::string_view text) const {
        auto const lower = boost::to_lower_copy(std::string(text), std::locale::classic());
        boost::tokenizer<boost::char_separator<char>> const split(
            lower, boost::char_separator<char>(" \t,;", "=()"));
        std::vector<std::string> const words(split.begin(), split.end());
        require(words.size() < circuit::open, "a circuit's text is too long");
        return reading{words.begin(), words.end(), inputs_, outputs_}.whole();
    }

private:
    using name_list = std::vector<std::string>;

    /// `A[0]` becomes `a0`, which is also what the generators call it.
    static name_list plain_names(name_list const& given) {
        name_list plain;
        for (auto name : given) {
            std::erase_if(name, [](char c) { return c != '_' && !std::isalnum(c, std::locale::classic()); });
            boost::to_lower(name, std::locale::classic());
            while (name.empty() || std::ranges::count(plain, name) > 0)
                name += '_' + number_text(plain.size());
            plain.push_back(std::move(name));
        }
        return plain;
    }

    static std::string port_name(name_list const& known, std::size_t i) {
        return i < known.size() ? known[i] : '?' + number_text(i - known.size());
    }

    /// Inputs may be added to the end, so until then gates are numbered down from the highest signal.
    struct reading {
        name_list::const_iterator next, end;
        name_list inputs, outputs;
        std::map<std::string, signal_id> gates{};
        std::vector<node> nodes{};
        std::vector<signal_id> taken = std::vector(outputs.size(), circuit::open);

        circuit whole() {
            require(next != end, "a circuit's text is empty");
            while (next != end) {
                auto const name = word();
                expect("=");
                if (name.starts_with('%'))
                    define_gate(name);
                else
                    define_output(name);
            }
            require(std::ranges::count(taken, circuit::open) < std::ssize(taken),
                    "a circuit needs an output");
            for (auto& made : nodes)
                for (std::size_t i = 0; i < gate::most_inputs; ++i) made.set(i, renumbered(made[i]));
            for (auto& from : taken) from = renumbered(from);
            return {inputs.size(), nodes, taken};
        }

        void define_gate(std::string const& name) {
            auto const does = gate_named(word());
            std::array<signal_id, gate::most_inputs> from{};
            expect("(");
            for (std::size_t i = 0; i < does.arity; ++i) from.at(i) = source();
            expect(")");
            if (!gates.emplace(name, circuit::open - 1 - nodes.size()).second)
                throw bad_input(name + " is defined twice");
            nodes.emplace_back(does, from);
        }
        void define_output(std::string const& name) {
            auto const i = place_of(outputs, name);
            taken.resize(outputs.size(), circuit::open);
            if (std::exchange(taken[i], source()) != circuit::open)
                throw bad_input(name + " is defined twice");
        }

        signal_id source() {
            auto const name = word();
            if (!name.starts_with('%')) return place_of(inputs, name);
            if (!gates.contains(name)) throw bad_input(name + " is read before it is defined");
            return gates.at(name);
        }
        signal_id renumbered(signal_id at) const {
            if (at < inputs.size() || at == circuit::open) return at;
            return static_cast<signal_id>(inputs.size() + circuit::open - 1 - at);
        }
        static signal_id place_of(name_list& known, std::string const& name) {
            auto const place = std::ranges::find(known, name) - known.begin();
            if (place == std::ssize(known)) known.push_back(name);
            return static_cast<signal_id>(place);
        }

        std::string word() {
            require(next != end && next->find_first_of("=()") == std::string::npos,
                    "a name is missing; write a circuit like '%0=and(a0,b0) p0=%0'");
            return *next++;
        }
        void expect(std::string const& sign) {
            if (next == end || *next++ != sign)
                throw bad_input("'" + sign + "' is missing; write a circuit like '%0=and(a0,b0) p0=%0'");
        }
    };

    name_list inputs_, outputs_;
};

} // namespace graft::cgp
