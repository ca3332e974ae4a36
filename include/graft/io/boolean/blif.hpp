#pragma once

#include <graft/io/boolean/netlist.hpp>

namespace graft::io::boolean {

/// Refuses a keyword, unless it only annotates a netlist.
inline void skip_blif_keyword(std::string const& keyword) {
    if (is_one_of(keyword, {".latch", ".mlatch", ".clock", ".start_kiss"}))
        throw bad_input(keyword + " makes the circuit sequential, so it has no truth table");
    if (is_one_of(keyword, {".subckt", ".gate", ".search", ".blackbox"}))
        throw bad_input(keyword + " needs logic that is defined elsewhere: flatten the netlist to .names");
    if (!is_one_of(keyword.starts_with(".default_") ? keyword.substr(9) : keyword.substr(1),
                   {"area", "attr", "cname", "delay", "input_arrival", "input_drive", "max_input_load",
                    "output_load", "output_required", "param", "wire", "wire_load_slope"}))
        throw bad_input(excerpt(keyword) + " is not a keyword of this format");
}

/// One combinational model, and after `.exdc` a second netlist whose outputs are 1 where the model's are
/// free.
class blif_model {
public:
    blif_model(std::string const& file, std::string_view text) {
        std::size_t last_line = 1;
        bool const ended = for_each_statement(file, text, [&](statement const& next) {
            last_line = next.line;
            next.keyword.empty() ? add_row(next.arguments) : add(next);
        });
        at_line(file, last_line, [&] {
            require(!names_.inputs.empty() && !outputs_.empty(), "the file lacks .inputs or .outputs");
            require(ended || !gate_ || !current()[*gate_].products.empty(),
                    "the file is cut short after .names");
        });
        logic_.sort(file);
        free_.sort(file);
        for (auto const& name : names_.outputs) free_outputs_.push_back(free_.gate_named(name));
        at_line(file, exdc_line_, [&] {
            require(exdc_line_ == 0 ||
                        std::ranges::any_of(free_outputs_, [](auto id) { return id.has_value(); }),
                    "no .names after .exdc drives an output of the model");
        });
    }

    cgp::truth_table table() {
        cgp::truth_table table(names_);
        constexpr auto all = ~std::uint64_t{0};
        for (std::size_t word = 0; word < table.words(); ++word) {
            logic_.evaluate(word);
            free_.evaluate(word);
            for (std::size_t i = 0; i < table.outputs(); ++i)
                table.set_word(word, i, all, logic_[outputs_[i]].value,
                               free_outputs_[i] ? ~free_[*free_outputs_[i]].value : all);
        }
        return table;
    }

private:
    netlist& current() { return exdc_line_ == 0 ? logic_ : free_; }

    void add(statement const& next) {
        gate_.reset();
        if (next.keyword == ".names")
            add_gate(next);
        else if (next.keyword == ".inputs" || next.keyword == ".outputs")
            add_ports(next);
        else if (next.keyword == ".model")
            require(outputs_.empty(), "the file has a second .model");
        else if (next.keyword == ".exdc")
            require(std::exchange(exdc_line_, next.line) == 0, ".exdc is given twice");
        else
            skip_blif_keyword(next.keyword);
    }

    void add_ports(statement const& next) {
        bool const are_inputs = next.keyword == ".inputs";
        auto& side = are_inputs ? names_.inputs : names_.outputs;
        if (auto const count = side.size() + next.arguments.size(); exdc_line_ == 0)
            cgp::truth_table::check_size(are_inputs ? count : 0, are_inputs ? 0 : count);
        for (auto const name : next.arguments) {
            bool const known = std::ranges::find(side, name) != side.end();
            if (exdc_line_ != 0) {
                if (known) continue;
                throw bad_input(excerpt(name) + " is not among the " + next.keyword + " above .exdc");
            }
            if (known) throw bad_input(next.keyword + " has " + excerpt(name) + " twice");
            if (are_inputs)
                for (auto* const nets : {&logic_, &free_})
                    (*nets)[nets->drive(name, next.line)].input = side.size();
            else
                outputs_.push_back(logic_.use(name, next.line));
            side.emplace_back(name);
        }
    }

    void add_gate(statement const& next) {
        require(!next.arguments.empty(), ".names lacks the name of its output");
        std::vector<std::size_t> operands;
        for (auto const name : std::span(next.arguments).first(next.arguments.size() - 1))
            operands.push_back(current().use(name, next.line));
        gate_ = current().drive(next.arguments.back(), next.line);
        current()[*gate_].operands = std::move(operands);
    }

    void add_row(words const& line) {
        require(gate_.has_value(), "a row does not follow a .names");
        auto& gate = current()[*gate_];
        cube next(line, gate.operands.size(), 1);
        next.allow("01-", "01");
        bool const inverted = next.outputs == "0";
        require(gate.products.empty() || gate.inverted == inverted,
                "a .names mixes rows that end in 0 and in 1");
        gate.inverted = inverted;
        gate.products.push_back(std::move(next.inputs));
    }

    cgp::ports names_;
    netlist logic_, free_;
    std::vector<std::size_t> outputs_;
    std::vector<std::optional<std::size_t>> free_outputs_;
    std::optional<std::size_t> gate_; ///< the one whose rows come next
    std::size_t exdc_line_ = 0;
};

inline cgp::truth_table read_blif(std::string const& file, std::string_view text) {
    return blif_model(file, text).table();
}

} // namespace graft::io::boolean
