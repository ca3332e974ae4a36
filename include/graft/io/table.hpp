#pragma once

#include <graft/io/table_header.hpp>
#include <graft/io/text_file.hpp>

#include <memory>
#include <span>
#include <utility>

namespace graft::io {

/// The cells of a CSV file under its header, untrimmed. They view text that the table owns.
/// Blank lines are left out. A full row of empty cells is kept, as only the caller knows if it is data.
class table {
public:
    /// Parses `text` as `read_text` returns it; `file` is for messages.
    table(std::string file, std::string text, name_test is_known = nullptr)
        : file_(std::move(file)), text_(std::make_unique<std::string>(std::move(text))) {
        auto const header = detail::find_header(file_, *text_, is_known);
        form_ = header.form;
        auto rest = std::string_view(*text_).substr(header.offset);
        header_line_ = 1 + count_lines(std::string_view(*text_).substr(0, header.offset));

        for (auto line = header_line_; !rest.empty();) {
            auto const start = cells_.size();
            auto const before = rest;
            at_line(file_, line, [&] {
                require(detail::take_record(rest, form_, cells_),
                        "a quoted cell is not closed, or text follows it; write a quote inside it as \"\"");
                limits::cells.check(cells_.size());
            });
            auto const first_line = line;
            line += count_lines(before.substr(0, before.size() - rest.size()));
            for (auto& c : std::span(cells_).subspan(start)) undouble_quotes(c);
            if (names_.empty())
                accept_header();
            else
                accept_row(start, first_line);
        }
    }

    std::string const& file() const { return file_; }
    char separator() const { return form_.separator; }
    std::vector<std::string> const& names() const { return names_; }
    std::size_t header_line() const { return header_line_; }

    std::size_t size() const { return lines_.size(); }
    std::size_t line(std::size_t row) const { return lines_[row]; }
    std::span<cell const> operator[](std::size_t row) const {
        return std::span(cells_).subspan(row * names_.size(), names_.size());
    }

private:
    static std::size_t count_lines(std::string_view text) {
        return static_cast<std::size_t>(std::ranges::count(text, '\n'));
    }

    void undouble_quotes(cell& c) {
        if (!c.quoted || c.text.find('"') == std::string_view::npos) return;
        auto* const out = text_->data() + (c.text.data() - text_->data());
        std::size_t kept = 0;
        for (std::size_t i = 0; i < c.text.size(); ++i) {
            out[kept] = c.text[i];
            if (out[kept++] == '"') ++i;
        }
        c.text = {out, kept};
    }

    /// Unnamed columns at the end are padding.
    void accept_header() {
        padded_width_ = cells_.size();
        while (cells_.size() > 1 && !detail::is_filled(cells_.back())) cells_.pop_back();
        for (auto const& c : cells_) names_.emplace_back(detail::trimmed(c.text));
        cells_.clear();
    }

    void accept_row(std::size_t start, std::size_t line) {
        auto const row = std::span(cells_).subspan(start);
        auto const width = names_.size();
        if (row.size() >= width && row.size() <= padded_width_ &&
            std::ranges::none_of(row.subspan(width), detail::is_filled)) {
            cells_.resize(start + width);
            lines_.push_back(line);
        } else if (std::ranges::none_of(row, detail::is_filled)) {
            cells_.resize(start);
        } else {
            throw bad_input(place(file_, line) + ": the header on line " + std::to_string(header_line_) +
                            " names " + std::to_string(width) + " columns, but this row has " +
                            std::to_string(row.size()) +
                            (row.size() > width ? "; quote any cell that holds the separator" : ""));
        }
    }

    std::string file_;
    std::unique_ptr<std::string> text_;
    dialect form_;
    std::vector<std::string> names_;
    std::size_t header_line_ = 0;
    std::size_t padded_width_ = 0;
    std::vector<cell> cells_;
    std::vector<std::size_t> lines_;
};

/// Reads a file, gzipped or not, whose cells are separated by commas, semicolons or tabs.
inline table read_table(std::filesystem::path const& path, name_test is_known = nullptr) {
    return {path.string(), read_text(path), is_known};
}

} // namespace graft::io
