#include "../commands.hpp"

#include <graft/io/push_json.hpp>

#include <boost/algorithm/string/case_conv.hpp>

#include <iostream>

using namespace graft;

namespace {

template <class Number>
Number limit_in(io::json const& row, std::string const& key, Number otherwise, Number most) {
    if (!row.contains(key)) return otherwise;
    if (!row[key].is_number_unsigned() || row[key].get<std::uint64_t>() > most)
        throw bad_input(key + ": must be a whole number from 0 to " + number_text(most));
    return row[key].get<Number>();
}

push::program program_in(io::json const& row) {
    std::string const key = row.contains("program") || !row.contains("genome") ? "program" : "genome";
    return at_place(key, [&]() -> push::program {
        require(row.contains(key) && row[key].is_string(), "must be there, as a string");
        auto const source = row[key].get<std::string>();
        if (key == "program") return {cli::full_language(), source};
        return {cli::full_language(), push::parse_genome(*cli::full_language(), source)};
    });
}

std::vector<push::value> inputs_in(io::json const& row) {
    auto const listed = row.value("inputs", io::json::array());
    require(listed.is_array(), "inputs: must be a list of literals in program text");
    std::vector<push::value> inputs;
    for (auto const& input : listed)
        inputs.push_back(at_place("input_" + number_text(inputs.size()), [&] {
            return push::parse_value(input.is_string() ? input.get<std::string>() : input.dump());
        }));
    return inputs;
}

/// Other keys may hold notes, but a slip in one of ours would change the result in silence.
void refuse_misspelt_keys(io::json const& row) {
    for (std::string const known : {"program", "genome", "inputs", "step_limit", "length_limit"}) {
        kernel::edit_target const spelling(from_utf8(known));
        for (auto const& entry : row.items())
            if (!row.contains(known) &&
                spelling.levenshtein(from_utf8(boost::to_lower_copy(entry.key()))) <= 2)
                throw bad_input("the key '" + entry.key() + "' should be '" + known + "'");
    }
}

void run_row(io::json const& row, cli::push_options const& options) {
    refuse_misspelt_keys(row);
    auto const program = program_in(row);
    auto const inputs = inputs_in(row);
    auto const caps =
        push::limits_for(limit_in(row, "step_limit", push::limits{}.steps, push::max_steps),
                         limit_in(row, "length_limit", push::limits{}.length, push::max_length));
    if (options.trace)
        push::trace(program, inputs, caps, 8, [](auto const& state) { std::cerr << state << '\n'; });
    push::snapshot state;
    if (options.machine == push::machine_kind::single) {
        state = push::execute(program, inputs, caps);
    } else {
        push::batched_machine machine(caps, program.lang().stack_count());
        state = push::inspect(machine, program, std::array{push::example{inputs, {}}}).front();
    }
    std::cout << io::to_json(state).dump() << '\n';
}

} // namespace

void cli::run_push(push_options const& options) {
    io::for_each_json_line(options.file, [&](io::json const& row) { run_row(row, options); });
}
