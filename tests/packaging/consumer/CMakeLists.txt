cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(WAY STREQUAL find_package)
    find_package(graft 0.1 REQUIRED)
elseif(WAY STREQUAL FetchContent)
    include(FetchContent)
    FetchContent_Declare(graft SOURCE_DIR ${GRAFT})
    FetchContent_MakeAvailable(graft)
else()
    add_subdirectory(${GRAFT} graft)
endif()

if(TARGET suites OR TARGET benchmarks OR TARGET graft_program OR CMAKE_BUILD_TYPE)
    message(FATAL_ERROR "graft's own programs or settings reached its consumer")
endif()

add_executable(uses_core uses_core.cpp)
target_link_libraries(uses_core PRIVATE graft::graft)

if(NOT CMAKE_DISABLE_FIND_PACKAGE_ZLIB)
    add_executable(uses_io uses_io.cpp)
    target_link_libraries(uses_io PRIVATE graft::io)
endif()
