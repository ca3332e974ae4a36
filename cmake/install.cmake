# Installs the headers, and the files that find_package(graft) reads.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(graft_package_dir ${CMAKE_INSTALL_DATADIR}/cmake/graft)

install(DIRECTORY include/graft TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(TARGETS graft EXPORT graft-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT graft-targets NAMESPACE graft:: DESTINATION ${graft_package_dir})
if(TARGET graft_io)
    install(TARGETS graft_io EXPORT graft-io-targets)
    install(EXPORT graft-io-targets NAMESPACE graft:: DESTINATION ${graft_package_dir})
endif()

write_basic_package_version_file(graft-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/graft-config.cmake ${PROJECT_BINARY_DIR}/graft-config-version.cmake
        DESTINATION ${graft_package_dir})
