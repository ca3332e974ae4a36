#include "../other_studies.hpp"

#include <graft/study/diagnosis.hpp>
#include <graft/study/tags.hpp>

using namespace graft;

std::optional<study::results> cli::tree_study(study_options const& given, study::scale const& size,
                                              study::run_options const& options) {
    if (given.name == "tags") return study::run(study::tags(size), options);
    if (given.name != "diagnosis" && given.name != "classifiers") return {};
    if (!given.data) throw bad_input(given.name + ": needs --data, the folder of the tables");
    return study::run(given.name == "diagnosis" ? study::diagnosis(*given.data, size)
                                                : study::classifiers(*given.data, size),
                      options);
}
