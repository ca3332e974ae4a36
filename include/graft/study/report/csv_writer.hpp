#pragma once

#include <graft/core/observers.hpp>
#include <graft/study/report/figures.hpp>

namespace graft::study::detail {

/// Makes a CSV file whose first column is the format's version. A function names and fills the other columns
/// of a line in one go, so that the header cannot drift from the values.
template <class... Parts>
class csv_writer {
public:
    using layout = void (*)(csv_writer&, Parts const&...);

    /// The header is that of a line of `sample`.
    explicit csv_writer(layout columns, std::tuple<Parts...> const& sample = {}) : columns_(columns) {
        std::apply([this](Parts const&... parts) { add_line(parts...); }, sample);
        in_header_ = false;
    }

    void add_line(Parts const&... parts) {
        text_ += in_header_ ? "format" : number_text(report_format);
        columns_(*this, parts...);
        text_ += '\n';
    }

    void column(std::string_view name, auto const& value) {
        text_ += ',';
        text_ += in_header_ ? std::string(name) : field(value);
    }

    std::string text() && { return std::move(text_); }

private:
    template <class Value>
    static std::string field(std::optional<Value> const& value) {
        return value ? field(*value) : "";
    }

    template <class Value>
    static std::string field(Value const& value) {
        if constexpr (std::is_same_v<Value, bool>) {
            return value ? "true" : "false";
        } else if constexpr (std::is_floating_point_v<Value>) {
            if (std::isnan(value)) return "NaN";
            if (std::isinf(value)) return value > 0 ? "Inf" : "-Inf";
            return number_text(value);
        } else if constexpr (std::is_integral_v<Value>) {
            return number_text(value);
        } else {
            return csv_text(value);
        }
    }

    layout columns_;
    std::string text_;
    bool in_header_ = true;
};

/// A field that is left empty unless it `applies`.
template <class Value>
std::optional<Value> only_if(bool applies, Value const& value) {
    return applies ? std::optional(value) : std::nullopt;
}

} // namespace graft::study::detail
