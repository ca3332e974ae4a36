#pragma once

#include <graft/study/report/figures.hpp>
#include <graft/study/report/html_style.hpp>
#include <graft/study/report/series.hpp>

namespace graft::study::detail {

/// A page that has no script and fetches nothing. `body` is markup, whose charts have so many `series`.
inline std::string html_page(std::string_view title, std::size_t series, std::string const& body) {
    auto const head = R"(<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="graft-format" )" +
                      attribute("content", number_text(report_format)) + ">\n" +
                      element("title", html_text(title)) +
                      element("style", html_style + highlight_style(series));
    auto const page = element("head", head) + '\n' + element("body", element("h1", html_text(title)) + body);
    return "<!DOCTYPE html>\n" + element("html", page, attribute("lang", "en")) + '\n';
}

} // namespace graft::study::detail
