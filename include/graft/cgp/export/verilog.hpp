#pragma once

#include <graft/cgp/export/expression.hpp>
#include <graft/cgp/export/names.hpp>

namespace graft::cgp {

namespace detail {

/// Those of Verilog and SystemVerilog, each between blanks.
inline constexpr std::string_view verilog_keywords =
    " accept_on alias always always_comb always_ff always_latch and assert assign assume automatic before "
    "begin bind bins binsof bit break buf bufif0 bufif1 byte case casex casez cell chandle checker class "
    "clocking cmos config const constraint context continue cover covergroup coverpoint cross deassign "
    "default defparam design disable dist do edge else end endcase endchecker endclass endclocking "
    "endconfig endfunction endgenerate endgroup endinterface endmodule endpackage endprimitive endprogram "
    "endproperty endsequence endspecify endtable endtask enum event eventually expect export extends extern "
    "final first_match for force foreach forever fork forkjoin function generate genvar global highz0 "
    "highz1 if iff ifnone ignore_bins illegal_bins implements implies import incdir include initial inout "
    "input inside instance int integer interconnect interface intersect join join_any join_none large let "
    "liblist library local localparam logic longint macromodule matches medium modport module nand negedge "
    "nettype new nexttime nmos nor noshowcancelled not notif0 notif1 null or output package packed "
    "parameter pmos posedge primitive priority program property protected pull0 pull1 pulldown pullup "
    "pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase randsequence rcmos real realtime ref "
    "reg reject_on release repeat restrict return rnmos rpmos rtran rtranif0 rtranif1 s_always s_eventually "
    "s_nexttime s_until s_until_with scalared sequence shortint shortreal showcancelled signed small soft "
    "solve specify specparam static string strong strong0 strong1 struct super supply0 supply1 "
    "sync_accept_on sync_reject_on table tagged task this throughout time timeprecision timeunit tran "
    "tranif0 tranif1 tri tri0 tri1 triand trior trireg type typedef union unique unique0 unsigned until "
    "until_with untyped use uwire var vectored virtual void wait wait_order wand weak weak0 weak1 while "
    "wildcard wire with within wor xnor xor ";

/// An escaped identifier may hold any visible ASCII. But a preprocessor acts on a backtick, a quote or a
/// comment in it, and ABC cannot read or match `#(),;`, or the names `wire` and `1'b0`.
inline std::string verilog_name(std::string const& given) {
    auto name = without(" `\"*#(),;", given);
    std::ranges::replace_if(name, [](unsigned char byte) { return byte >= 0x80; }, '_');
    for (auto at = name.find("//"); at != std::string::npos; at = name.find("//", at)) name[at] = '_';
    return name == "wire" || name.starts_with("1'") ? '_' + name : name;
}

inline std::string verilog_identifier(std::string const& name) {
    bool const plain = std::ranges::all_of(name, is_word_character) && name.front() > '9' &&
                       verilog_keywords.find(' ' + name + ' ') == std::string_view::npos;
    return plain ? name : '\\' + name + ' ';
}

} // namespace detail

/// The active gates as a Verilog module of continuous assignments. Every port is one bit.
inline std::string to_verilog(circuit const& genome, ports const& given) {
    auto names = detail::signal_names(genome, given, detail::verilog_name);
    for (auto& name : names)
        if (!name.empty()) name = detail::verilog_identifier(name);

    std::string list, body;
    auto const add_port = [&](char const* direction, std::string const& name) {
        list += (list.empty() ? "" : ", ") + name;
        body += direction + name + ";\n";
    };
    for (std::size_t at = 0; at < genome.inputs(); ++at) add_port("    input ", names[at]);
    auto const outputs = std::span(names).subspan(genome.first_output());
    for (auto const& name : outputs) add_port("    output ", name);
    for (auto const at : genome.gates())
        if (std::ranges::find(outputs, names[at]) == outputs.end()) body += "    wire " + names[at] + ";\n";
    for (auto const at : genome.active())
        if (!detail::is_alias(genome, names, at))
            body += "    assign " + names[at] + " = " +
                    detail::expression_of(genome[at], names, "1'b0", "1'b1") + ";\n";
    return "module " + detail::verilog_identifier(detail::verilog_name(given.name)) + " (" + list + ");\n" +
           body + "endmodule\n";
}

} // namespace graft::cgp
