#pragma once

#include <graft/core/files.hpp>
#include <graft/io/json_lines.hpp>
#include <graft/tree/data/export.hpp>

/// Models as JSON, in the format `graft model 1`.
namespace graft::io {
namespace detail {

inline constexpr char const* model_format = "graft model 1";
inline constexpr std::array<std::string_view, 3> form_names{"arithmetic", "logical", "decision"};

} // namespace detail

inline void save_model(std::filesystem::path const& path, tree::model const& fitted) {
    auto const& language = fitted.language();
    nlohmann::ordered_json saved{{"format", detail::model_format},
                                 {"form", detail::form_names.at(static_cast<std::size_t>(language.kind))},
                                 {"target", language.target.column},
                                 {"classes", language.target.classes},
                                 {"against_rest", language.target.against_rest},
                                 {"origin", language.target.origin},
                                 {"features", nlohmann::ordered_json::array()},
                                 {"program", fitted.text()}};
    for (auto const& [column, level, zero_is_missing, origin] : language.features) {
        auto& entry = saved["features"].emplace_back(nlohmann::ordered_json{{"column", column}});
        if (level) entry["level"] = *level;
        if (zero_is_missing) entry["zero_is_missing"] = true;
        if (origin != 0) entry["origin"] = origin;
    }
    write_atomically(path, saved.dump(2) + '\n');
}

inline tree::model load_model(std::filesystem::path const& path) {
    auto const text = read_text(path);
    return at_place(path.string(), [&] {
        try {
            auto const saved = nlohmann::json::parse(text);
            require(saved.value("format", "") == detail::model_format, "not of format 'graft model 1'");
            std::vector<tree::feature> features;
            for (auto const& entry : saved.at("features"))
                features.push_back({entry.at("column"),
                                    entry.contains("level") ? std::optional(entry["level"].get<std::string>())
                                                            : std::nullopt,
                                    entry.value("zero_is_missing", false), entry.value("origin", 0.0)});
            auto const kind = std::ranges::find(detail::form_names, saved.at("form").get<std::string>()) -
                              detail::form_names.begin();
            require(kind < std::ssize(detail::form_names), "the form is unknown");
            tree::labels const target{saved.at("target"), saved.at("classes"), saved.at("against_rest"),
                                      saved.at("origin")};
            tree::model fitted(features, target, static_cast<tree::form>(kind),
                               saved.at("program").get<std::string>());
            require(fitted.text() == saved.at("program").get<std::string>(),
                    "the program is not as graft wrote it, or reads a feature that is not listed");
            return fitted;
        } catch (nlohmann::json::exception const&) {
            throw bad_input("not a whole model of format 'graft model 1'");
        }
    });
}

} // namespace graft::io
