#include "commands.hpp"

#include <graft/transfer/archive_file.hpp>

#include <iostream>

using namespace graft;

void cli::merge_archives(archive_options const& options) {
    transfer::archive all;
    for (auto const& file : options.files) all.merge(transfer::load_archive(file));
    all.prune(options.capacity.value_or(all.size()));
    std::cout << transfer::archive_text(all);
}
