#pragma once

#include <graft/tree/data/model.hpp>

/// A model as a formula, as C and as a Graphviz drawing.
namespace graft::tree {
namespace detail {

inline std::string brief(float number) {
    std::array<char, 32> buffer{};
    return {buffer.data(),
            std::to_chars(buffer.data(), buffer.data() + buffer.size(), number, std::chars_format::general, 6)
                .ptr};
}

/// A node for people: a function's name, or a whole leaf.
inline std::string caption(node const& one, formulas const& language) {
    auto const& [does, op, index] = language.meaning_of(one);
    if (does == formulas::role::constant) return brief(from_payload<float>(one.payload));
    if (does == formulas::role::label) return language.target.classes[index];
    if (does == formulas::role::function || does == formulas::role::prior) return language.words()[one].name;
    auto const& [column, level, zero_is_missing, origin] = language.features[index];
    bool const is_plain = !number_in<double>(column.substr(0, 1)) &&
                          column.find_first_of(" +-*/()[]<>=,^") == std::string::npos;
    auto name = is_plain ? column : '`' + column + '`';
    if (origin != 0) name = '(' + name + addend_text(-origin) + ')';
    if (level) return '[' + name + (level->empty() ? " is missing" : " = " + *level) + ']';
    return does == formulas::role::feature
               ? name
               : '[' + name + " > " + brief(from_payload<reading>(one.payload).threshold) + ']';
}

/// `binding` is how tightly the surroundings bind: 0 for not at all, 1 like a sum, 2 like a product, 3 more.
inline std::string infix(subtree tree, formulas const& language, int binding) {
    auto name = caption(tree[0], language);
    if (tree.size() == 1) return name;
    std::vector<subtree> parts;
    for_each_argument(tree, [&](subtree next) { parts.push_back(next); });
    auto const part = [&](std::size_t i, int within) { return infix(parts[i], language, within); };
    auto const bracketed = [&](int own, std::string const& text) {
        return own < binding ? '(' + text + ')' : text;
    };
    if (name == "add") {
        auto const second = part(1, 1);
        return bracketed(1,
                         part(0, 1) + (second.starts_with('-') ? " - " + second.substr(1) : " + " + second));
    }
    if (name == "sub") return bracketed(1, part(0, 1) + " - " + part(1, 2));
    if (name == "mul") return bracketed(2, (part(0, 2) == "1" ? "" : part(0, 2) + " * ") + part(1, 2));
    if (name == "div") return bracketed(2, part(0, 2) + " / " + part(1, 3));
    if (name == "or") return bracketed(1, part(0, 1) + " or " + part(1, 1));
    if (name == "and") return bracketed(2, part(0, 2) + " and " + part(1, 2));
    if (name == "not") return "not " + part(0, 3);
    if (name == "if" && language.kind == form::decision)
        return bracketed(0, "if " + part(0, 0) + " then " + part(1, 1) + " else " + part(2, 0));
    if (name == "sqrt" || name == "log") return name + "(|" + part(0, 0) + "|)";
    auto text = name + '(' + part(0, 0);
    for (std::size_t i = 1; i < parts.size(); ++i) text += ", " + part(i, 0);
    return text + ')';
}

/// Every byte that could end the literal, or begin an escape or a trigraph, is written in octal.
inline std::string c_string(std::string const& text) {
    std::string out = "\"";
    for (unsigned char const c : text) {
        if (c >= ' ' && c < 127 && c != '"' && c != '\\' && c != '?')
            out += static_cast<char>(c);
        else
            out += {'\\', static_cast<char>('0' + c / 64), static_cast<char>('0' + c / 8 % 8),
                    static_cast<char>('0' + c % 8)};
    }
    return out + '"';
}

inline std::string c_float(float number) {
    auto const text = number_text(number);
    return text + (text.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

inline std::string c_expression(subtree tree, formulas const& language, std::set<kernel::column_op>& used) {
    auto const& [does, op, index] = language.meaning_of(tree[0]);
    auto const call = [&used](kernel::column_op which, std::string const& arguments) {
        used.insert(which);
        return "graft_" + std::string(info(which).name) + '(' + arguments + ')';
    };
    if (does == formulas::role::constant) return c_float(from_payload<float>(tree[0].payload));
    if (does == formulas::role::label) return c_float(static_cast<float>(index));
    if (tree.size() > 1) {
        std::string arguments;
        for_each_argument(tree, [&](subtree next) {
            arguments += (arguments.empty() ? "" : ", ") + c_expression(next, language, used);
        });
        return call(op, arguments);
    }
    auto const [fill, threshold] = from_payload<reading>(tree[0].payload);
    auto const input = "x[" + number_text(index) + ']';
    auto const& source = language.features[index];
    auto const value =
        call(kernel::column_op::fill,
             (source.zero_is_missing && source.origin == 0 ? input + " == 0 ? NAN : " + input : input) +
                 ", " + c_float(fill));
    return does == formulas::role::feature
               ? value
               : call(kernel::column_op::above, value + ", " + c_float(threshold));
}

} // namespace detail

/// One line, with numbers to six digits. A comparison in square brackets is 1 if it holds, and else 0.
inline std::string to_formula(model const& fitted) {
    auto const& language = fitted.language();
    auto const& classes = language.target.classes;
    auto const branches = fitted.trees().branches();
    auto text = detail::infix(branches[0], language, 0);
    if (classes.empty() || language.kind == form::decision) return text + addend_text(language.target.origin);
    if (branches.size() == 1)
        return classes[1] + " if " + text + (language.kind == form::arithmetic ? " > 0" : "") + ", else " +
               classes[0];
    text = (language.kind == form::logical ? "the first that holds of " : "the highest of ") + classes[0] +
           ": " + text;
    for (std::size_t c = 1; c < branches.size(); ++c)
        text += "; " + classes[c] + ": " + detail::infix(branches[c], language, 0);
    return text;
}

/// A C99 file with `graft_predict(x)`, which gives a value or a place in `graft_classes`.
inline std::string to_c(model const& fitted) {
    auto const& language = fitted.language();
    auto const& classes = language.target.classes;
    std::set<kernel::column_op> used;
    std::string body = "    float const outputs[] = {\n";
    auto const branches = fitted.trees().branches();
    for (auto const branch : branches)
        body += "        " + detail::c_expression(branch, language, used) + ",\n";
    body += "    };\n    (void)x;\n";
    if (branches.size() > 1)
        body += "    int best = 0;\n    for (int i = 1; i < " + number_text(branches.size()) +
                "; ++i)\n        if (outputs[i] > outputs[best]) best = i;\n    return best;\n";
    else
        body += classes.empty()
                    ? "    return (double)outputs[0]" + addend_text(language.target.origin) + ";\n"
                : classes.size() == 2 ? "    return outputs[0] > 0;\n"
                                      : "    return (int)outputs[0];\n";

    std::string text = "/* A model made by graft. x[i] is the input that graft_inputs[i] names: NAN if it is "
                       "missing, and for a name\n"
                       "   such as \"colour=red\", 1 or 0. Compile with -ffp-contract=off and without "
                       "-ffast-math, and link with -lm. */\n"
                       "#include <math.h>\n\nchar const* const graft_inputs[] = {";
    for (auto const& input : language.features) text += detail::c_string(input.name()) + ", ";
    text += "0};\nchar const* const graft_classes[] = {";
    for (auto const& label : classes) text += detail::c_string(label) + ", ";
    text += "0};\n\n";
    for (auto const op : used) {
        auto const& [name, arity, in_c] = info(op);
        text.append("static float graft_")
            .append(name)
            .append("(")
            .append(std::string_view("float a, float b, float c").substr(0, 9 * arity - 2));
        text.append(") { return ").append(in_c).append("; }\n");
    }
    return text + '\n' + (classes.empty() ? "double" : "int") + " graft_predict(float const* x) {\n" + body +
           "}\n";
}

inline std::string to_dot(model const& fitted) {
    auto const& language = fitted.language();
    auto const& nodes = fitted.trees().nodes;
    std::ostringstream out;
    out.imbue(std::locale::classic());
    out << "digraph model {\n    ordering=out;\n";
    auto const box = [&](std::string const& id, std::string label, char const* shape) {
        for (auto at = label.find('&'); at != std::string::npos; at = label.find('&', at + 1))
            label.insert(at + 1, "amp;");
        out << "    " << id << " [label=" << std::quoted(label) << ", shape=" << shape << "];\n";
    };
    auto const branches = fitted.trees().branches();
    for (std::size_t c = 0; c < branches.size(); ++c) {
        box("out" + number_text(c), branches.size() > 1 ? language.target.classes[c] : language.target.column,
            "plaintext");
        out << "    out" << c << " -> n" << branches[c].data() - nodes.data() << ";\n";
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        box('n' + number_text(i), detail::caption(nodes[i], language), nodes[i].size > 1 ? "ellipse" : "box");
        for_each_argument(fitted.trees().at(i), [&](subtree next) {
            out << "    n" << i << " -> n" << next.data() - nodes.data() << ";\n";
        });
    }
    return out.str() + "}\n";
}

} // namespace graft::tree
