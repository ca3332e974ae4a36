#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <iostream>

namespace support {

inline bool data_was_absent = false;

/// The place of a public benchmark file or folder, such as `psb1/sampled`.
inline std::filesystem::path data_path(std::filesystem::path const& name) {
    return std::filesystem::path(GRAFT_DATA_DIR) / name;
}

/// Whether `name` is absent, in which case the test is reported as skipped. A test that reads data is written
///
///     TEST_CASE("..." * doctest::test_suite("data")) {
///         if (support::skip_without("psb1")) return;
///
/// The suite `data` runs apart from the others, so that ctest can list it as skipped.
inline bool skip_without(std::filesystem::path const& name) {
    if (exists(data_path(name))) return false;
    std::cout << "skipped: " << data_path(name) << " is absent; set GRAFT_DATA_DIR\n";
    data_was_absent = true;
    return true;
}

} // namespace support
