# Builds and runs consumer/ in WORK, taking the graft at GRAFT in one WAY: first as a machine without
# nlohmann-json and zlib would, then with them.
function(run)
    execute_process(COMMAND ${ARGV} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${WORK})
set(configure ${CMAKE_COMMAND} -G ${GENERATOR} -DCMAKE_CXX_COMPILER=${COMPILER} --no-warn-unused-cli)

if(WAY STREQUAL find_package)
    run(${configure} -S ${GRAFT} -B ${WORK}/graft
        -DGRAFT_BUILD_TESTS=OFF -DGRAFT_BUILD_EXAMPLES=OFF -DGRAFT_BUILD_BENCH=OFF)
    run(${CMAKE_COMMAND} --install ${WORK}/graft --prefix ${WORK}/prefix)
endif()

foreach(without_io ON OFF)
    run(${configure} -S ${CMAKE_CURRENT_LIST_DIR}/consumer -B ${WORK}/build -DWAY=${WAY} -DGRAFT=${GRAFT}
        -DCMAKE_PREFIX_PATH=${WORK}/prefix -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_CXX_FLAGS=
        -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=${without_io} -DCMAKE_DISABLE_FIND_PACKAGE_ZLIB=${without_io})
    run(${CMAKE_COMMAND} --build ${WORK}/build --parallel 1)
    run(${WORK}/build/uses_core)
    if(NOT without_io)
        run(${WORK}/build/uses_io)
    endif()

    file(READ ${WORK}/build/compile_commands.json commands)
    if(commands MATCHES " (-(m|W|O|fsanitize)[^ ]*)")
        message(FATAL_ERROR "graft passes ${CMAKE_MATCH_1} on to its consumers")
    endif()
endforeach()
