# The *_test.cpp files of each folder make one doctest program; the target `suites` builds them all.
find_package(doctest REQUIRED)
add_custom_target(suites)

add_library(test_main OBJECT main.cpp)
target_include_directories(test_main PUBLIC .)
target_compile_definitions(test_main PUBLIC GRAFT_DATA_DIR="${graft_data_dir}" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(test_main PUBLIC graft::io doctest::doctest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
if(support_sources)
    add_library(test_support STATIC ${support_sources})
    target_include_directories(test_support PRIVATE $<TARGET_PROPERTY:test_main,INTERFACE_INCLUDE_DIRECTORIES>)
    target_compile_definitions(test_support PRIVATE $<TARGET_PROPERTY:test_main,INTERFACE_COMPILE_DEFINITIONS>)
    target_link_libraries(test_support PRIVATE graft::io doctest::doctest)
    target_link_libraries(test_main INTERFACE test_support)
endif()

# Keeps the files in the list named `files` that match `pattern`.
function(keep_matching files pattern)
    foreach(file IN LISTS ${files})
        file(STRINGS ${file} found REGEX "${pattern}" LIMIT_COUNT 1)
        if(found STREQUAL "")
            list(REMOVE_ITEM ${files} ${file})
        endif()
    endforeach()
    set(${files} ${${files}} PARENT_SCOPE)
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${test_sources})
if(GRAFT_SANITIZE STREQUAL thread)
    keep_matching(test_sources "[Tt]hread")
endif()

list(TRANSFORM test_sources REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
# The program is a thin layer on the library, and slow to build and run under a sanitizer.
if(NOT TARGET graft_program OR GRAFT_SANITIZE)
    list(REMOVE_ITEM folders cli)
endif()

foreach(folder IN LISTS folders)
    set(sources ${test_sources})
    list(FILTER sources INCLUDE REGEX "^${folder}/")
    joined_unit(unit ${folder}_tests APART SOURCES ${sources})
    add_executable(test_${folder} ${unit})
    target_link_libraries(test_${folder} PRIVATE test_main)
    add_dependencies(suites test_${folder})
    add_test(NAME ${folder} COMMAND test_${folder} --test-suite-exclude=data)
    set(tests ${folder})

    # Cases in the suite "data" are a test of their own, which ctest lists as skipped without the files.
    keep_matching(sources "(test_suite|TEST_SUITE[A-Z_]*)\\(\"data\"")
    if(sources)
        add_test(NAME ${folder}/data COMMAND test_${folder} --test-suite=data)
        list(APPEND tests ${folder}/data)
    endif()
    set_tests_properties(${tests} PROPERTIES LABELS suite TIMEOUT 900 SKIP_RETURN_CODE 77)
endforeach()

if(TARGET test_cli)
    set_tests_properties(cli push PROPERTIES COST 100) # the longest start first
    target_compile_definitions(test_cli PRIVATE GRAFT_PROGRAM="$<TARGET_FILE:graft_program>")
    add_dependencies(test_cli graft_program)
endif()

add_subdirectory(packaging)
