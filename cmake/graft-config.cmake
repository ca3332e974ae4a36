# Defines graft::graft, and graft::io where nlohmann-json and zlib are found.
include(CMakeFindDependencyMacro)
find_dependency(Boost 1.74 CONFIG)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/graft-targets.cmake)

find_package(nlohmann_json 3.10 QUIET)
find_package(ZLIB QUIET)
if(nlohmann_json_FOUND AND ZLIB_FOUND)
    include(${CMAKE_CURRENT_LIST_DIR}/graft-io-targets.cmake OPTIONAL)
endif()

foreach(graft_component IN LISTS graft_FIND_COMPONENTS)
    if(TARGET graft::${graft_component})
        set(graft_${graft_component}_FOUND TRUE)
    elseif(graft_FIND_REQUIRED_${graft_component})
        set(graft_FOUND FALSE)
        set(graft_NOT_FOUND_MESSAGE
            "There is no graft::${graft_component}. The one component, io, needs nlohmann-json and zlib.")
    endif()
endforeach()
