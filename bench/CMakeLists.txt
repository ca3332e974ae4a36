# Every *.cpp here is a Google Benchmark program; the target `benchmarks` builds them all.
find_package(benchmark REQUIRED)
add_custom_target(benchmarks)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(bench_${name} ${source})
    target_compile_definitions(bench_${name} PRIVATE GRAFT_DATA_DIR="${graft_data_dir}")
    target_link_libraries(bench_${name} PRIVATE graft::io benchmark::benchmark)
    add_dependencies(benchmarks bench_${name})
endforeach()

# pagmo is timed beside graft where it is installed (Debian's libpagmo-dev).
find_library(GRAFT_PAGMO pagmo)
if(GRAFT_PAGMO)
    target_compile_definitions(bench_real PRIVATE GRAFT_HAS_PAGMO)
    target_link_libraries(bench_real PRIVATE ${GRAFT_PAGMO})
endif()
