# How graft's own tests, examples and benchmarks are built. Nothing here reaches a consumer.
option(GRAFT_WARNINGS_AS_ERRORS "Treat warnings in graft's own programs as errors" OFF)
set(GRAFT_SANITIZE "" CACHE STRING "Sanitizers for graft's own programs: address,undefined or thread")
set(GRAFT_DATA_DIR ../shared/data CACHE PATH "Public benchmark files; tests that need them skip without")
cmake_path(ABSOLUTE_PATH GRAFT_DATA_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR} NORMALIZE
           OUTPUT_VARIABLE graft_data_dir)

include(${CMAKE_CURRENT_LIST_DIR}/joined.cmake)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
    endif()
    if(CMAKE_CXX_FLAGS_RELEASE STREQUAL "-O3 -DNDEBUG")
        set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
    if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
        set(CMAKE_CXX_COMPILER_LAUNCHER "")
    endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

set(graft_warnings
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wcast-qual
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2
    # Settings are aggregates, and naming only some of their fields is how they are meant to be used.
    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 reports an overlap inside its own "literal" + std::string.
    list(APPEND graft_warnings -Wno-restrict)
endif()
if(GRAFT_WARNINGS_AS_ERRORS)
    list(APPEND graft_warnings -Werror)
endif()
add_compile_options(${graft_warnings})

if(GRAFT_SANITIZE)
    # Optimising instrumented code takes longer than the tests take without it.
    add_compile_options(-fsanitize=${GRAFT_SANITIZE} -fno-sanitize-recover=all -O0 -g1 -UNDEBUG
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${GRAFT_SANITIZE})
    add_compile_definitions(GRAFT_SANITIZED _GLIBCXX_ASSERTIONS)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        # Instrumented code misleads g++'s flow analysis.
        add_compile_options(-Wno-maybe-uninitialized)
    endif()
endif()
