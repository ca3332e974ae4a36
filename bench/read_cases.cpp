// How fast files of 200,000 cases load, from the path to the typed values.
#include <graft/io.hpp>

#include <benchmark/benchmark.h>

#include <fstream>
#include <random>

namespace {

constexpr int rows = 200'000;

/// A case of an integer, a float, ten integers and a sentence, and a boolean answer.
std::string make_row(std::mt19937& random, bool as_json) {
    auto const integer = std::to_string(random() % 1'000'000);
    auto const real = std::to_string(static_cast<double>(random()) / 1e6);
    std::string vector = "[0";
    for (int i = 1; i < 10; ++i) vector += (as_json ? "," : " ") + std::to_string(random() % 1000);
    vector += ']';
    auto const sentence = "\"a few words, and then " + integer + '"';
    if (!as_json) return integer + ',' + real + ',' + vector + ',' + sentence + ",true\n";
    return R"({"input1":)" + integer + R"(,"input2":)" + real + R"(,"input3":)" + vector + R"(,"input4":)" +
           sentence + ",\"output1\":true}\n";
}

void read_cases(benchmark::State& state, std::string const& extension) {
    auto const path = std::filesystem::temp_directory_path() /
                      ("graft-cases-" + std::to_string(std::random_device{}()) + extension);
    bool const as_json = extension == ".jsonl";
    std::mt19937 random(1);
    std::string text = as_json ? "" : "input1,input2,input3,input4,output1\n";
    for (int row = 0; row < rows; ++row) text += make_row(random, as_json);
    std::ofstream(path) << text;

    while (state.KeepRunning()) benchmark::DoNotOptimize(graft::io::read_cases(path));
    state.SetItemsProcessed(state.iterations() * rows);
    state.SetBytesProcessed(state.iterations() * std::ssize(text));
    remove(path);
}

} // namespace

BENCHMARK_CAPTURE(read_cases, csv, ".csv")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_cases, json_lines, ".jsonl")->Unit(benchmark::kMillisecond);

BENCHMARK_MAIN();
