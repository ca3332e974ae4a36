#pragma once

#include <graft/hyper/ant_colony.hpp>
#include <graft/study/packing.hpp>
#include <graft/study/timetabling.hpp>

namespace graft::study {

/// Singh and Pillay's comparison, with graft's own settings and instances, and in three more domains.
inline plan ant_transfer(instance_folder const& data, scale const& size) {
    auto whole = size.empty_plan(
        "ant-transfer",
        "Ants build a rule for several small instances, and their pheromone map starts the search on each "
        "large one. "
        "The films are MobStory, Shaw2020 and generated ones, named by their numbers of scenes.",
        20);
    auto const add = [&](std::string const& domain, std::vector<hyper::instance> small,
                         std::vector<hyper::instance> large) {
        for (auto& job : large) job.target = -HUGE_VAL;
        add_hyper_rows(whole, size, domain, hyper::ant_colony{}, {{"small", {std::move(small), 6000}}},
                       {std::move(large), 1500});
    };
    rng random(1);
    std::vector<hyper::instance> short_films, long_films = data.read({"MobStory", "Shaw2020"}, {"scenes"});
    while (short_films.size() < 8) short_films.emplace_back("film", problems::random_scenes(25, 12, random));
    for (std::size_t const scenes : {60, 80, 100, 120})
        long_films.emplace_back("film of " + number_text(scenes),
                                problems::random_scenes(scenes, 30, random));
    add("scenes", short_films, long_films);
    add("QAP",
        data.read({"nug12.dat", "had12.dat", "tai12a.dat", "nug20.dat", "tai20a.dat", "scr20.dat",
                   "rou20.dat", "had20.dat"},
                  {"qap"}),
        data.read({"nug30.dat", "kra30a.dat", "ste36a.dat", "tho40.dat", "sko42.dat", "tai50a.dat"},
                  {"qap"}));
    add("packing", easier_packings(data), hard_packings(data));
    add("TSP",
        data.read({"eil51.tsp", "berlin52.tsp", "st70.tsp", "eil76.tsp", "kroA100.tsp", "rd100.tsp",
                   "ch150.tsp", "kroA200.tsp"}),
        data.read({"a280.tsp", "pcb442.tsp", "rat575.tsp", "gr666.tsp", "rat783.tsp", "pr1002.tsp"}));
    for (auto const& [kind, small, large] : timetables_in(data)) add(kind, small, large);
    return whole;
}

} // namespace graft::study
