#pragma once

#include <graft/study/report.hpp>

#include <doctest/doctest.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

/// Writes a study's reports and reads them back.
namespace written_reports {

using files = std::map<std::string, std::string>;
using csv_line = std::map<std::string, std::string>;

inline bool has(std::string const& text, std::string_view part) {
    return text.find(part) != std::string::npos;
}

/// A path for reports, which does not exist yet and is removed afterwards.
struct report_folder {
    std::filesystem::path const root =
        std::filesystem::temp_directory_path() / ("graft-report-" + std::to_string(getpid()));
    std::filesystem::path const path = root / "nested";

    ~report_folder() {
        std::error_code ignored;
        remove_all(root, ignored);
    }
};

inline files reports_of(graft::study::results const& measured) {
    report_folder const folder;
    write_reports(measured, folder.path);
    files written;
    for (auto const& entry : std::filesystem::directory_iterator(folder.path)) {
        std::ostringstream text;
        text << std::ifstream(entry.path(), std::ios::binary).rdbuf();
        written[entry.path().filename()] = text.str();
    }
    return written;
}

/// Requires every line to have as many fields as the header.
inline std::vector<csv_line> parse_csv(std::string const& text) {
    std::vector<std::vector<std::string>> lines{{""}};
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"' && !(quoted && text[i + 1] == '"'))
            quoted = !quoted;
        else if (!quoted && text[i] == ',')
            lines.back().emplace_back();
        else if (!quoted && text[i] == '\n')
            lines.push_back({""});
        else
            lines.back().back() += text[text[i] == '"' ? ++i : i];
    }
    std::vector<csv_line> named(lines.size() - 2);
    for (std::size_t i = 0; i < named.size(); ++i) {
        REQUIRE(lines[i + 1].size() == lines[0].size());
        for (std::size_t field = 0; field < lines[0].size(); ++field)
            named[i][lines[0][field]] = lines[i + 1][field];
    }
    return named;
}

} // namespace written_reports
