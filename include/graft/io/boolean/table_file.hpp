#pragma once

#include <graft/io/boolean/cube.hpp>

#include <map>

namespace graft::io::boolean {

/// A PLU, PLA or TT file: a header of `.i`, `.o` and the like, and then rows.
class table_file {
public:
    /// Reads the header. `text` must outlive this.
    table_file(std::string file, std::string_view text) : file_(std::move(file)), text_(text) {
        std::size_t last_row = 0;
        for_each_statement(file_, text_, [&](statement const& next) {
            last_line_ = next.line;
            if (next.keyword.empty()) {
                require(has(".i") && has(".o"), "a row comes before .i and .o have given its size");
                last_row = next.line;
            } else if (last_row == 0 || next.keyword == ".p") {
                add_to_header(next);
            } else {
                throw bad_input(excerpt(next.keyword) + " must come before the row on line " +
                                number_text(last_row));
            }
        });
        at_end([&] { require(has(".i") && has(".o"), "the file lacks .i or .o"); });
        names_ = {"", names_at(".ilb", ".i", "x"), names_at(".ob", ".o", "y")};
        at_end([&] { require(last_row > 0 || has(".p"), "the file has no rows"); });
    }

    cgp::ports const& names() const { return names_; }
    bool has(std::string const& keyword) const { return header_.contains(keyword); }

    // These put the file and the line in front of any fault of `action`.

    /// Calls `action(statement)` if the header has the keyword.
    void at(std::string const& keyword, auto const& action) const {
        if (auto const found = header_.find(keyword); found != header_.end())
            at_line(file_, found->second.line, [&] { action(found->second); });
    }
    void at_end(auto const& action) const { at_line(file_, last_line_, action); }
    /// Calls `action(words)`, and then checks the number of rows against `.p`.
    void for_each_row(auto const& action) const {
        std::size_t rows = 0;
        for_each_statement(file_, text_, [&](statement const& next) {
            if (!next.keyword.empty()) return;
            action(next.arguments);
            ++rows;
        });
        at(".p", [&](statement const& promise) {
            if (count_in(promise) != rows)
                throw bad_input(promise.keyword + " announces " + counted(count_in(promise), "row") +
                                ", but the file has " + number_text(rows));
        });
    }

private:
    static std::size_t count_in(statement const& given) {
        if (given.arguments.size() == 1)
            if (auto const count = number_in<std::size_t>(given.arguments[0])) return *count;
        throw bad_input(given.keyword + " must be followed by one whole number");
    }

    void add_to_header(statement const& next) {
        auto const& keyword = next.keyword;
        if (is_one_of(keyword, {".mv", ".label", ".kiss", ".symbolic", ".symbolic-output", ".pair"}))
            throw bad_input(keyword + " needs multiple-valued variables, which are not supported");
        require(keyword != ".phase", ".phase complements outputs, which is not supported");
        if (!is_one_of(keyword, {".i", ".o", ".p", ".t", ".ilb", ".ob", ".type", ".model", ".name"}))
            throw bad_input(excerpt(keyword) + " is not a keyword of this format");
        if (!header_.emplace(keyword == ".t" ? ".p" : keyword, next).second)
            throw bad_input(keyword + " is given twice");
        if (keyword != ".i" && keyword != ".o") return;
        auto const count = count_in(next);
        require(count > 0, "a truth table needs an input and an output");
        cgp::truth_table::check_size(keyword == ".i" ? count : 0, keyword == ".o" ? count : 0);
    }

    std::vector<std::string> names_at(std::string const& list, std::string const& size,
                                      char const* stem) const {
        auto names = cgp::numbered(stem, count_in(header_.at(size)));
        at(list, [&](statement const& given) {
            if (given.arguments.size() != names.size())
                throw bad_input(list + " has " + counted(given.arguments.size(), "name") + ", but " + size +
                                " is " + number_text(names.size()));
            for (std::set<std::string_view> seen; auto const name : given.arguments)
                if (!seen.insert(name).second) throw bad_input(list + " has " + excerpt(name) + " twice");
            names.assign(given.arguments.begin(), given.arguments.end());
        });
        return names;
    }

    std::string file_;
    std::string_view text_;
    std::map<std::string, statement> header_;
    std::size_t last_line_ = 1;
    cgp::ports names_;
};

/// Fills in a row of a file that lists rows one by one. It may be listed again, with the same value.
inline void set_once(cgp::truth_table& table, std::size_t row, std::size_t output, bool value) {
    if (table.at(row, output) == !value)
        throw bad_input("the same inputs make " + excerpt(table.names().outputs[output]) + " both 0 and 1");
    table.set(row, output, value);
}

} // namespace graft::io::boolean
