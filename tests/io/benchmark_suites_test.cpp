#include <support/scratch_file.hpp>

#include <graft/io.hpp>
#include <support/data.hpp>

#include <map>
#include <numeric>
#include <set>

using namespace graft;
namespace fs = std::filesystem;

namespace {

using type_table = std::map<std::string, std::string>;

type_table const psb1{{"checksum", "str->str"},
                      {"collatz-numbers", "int->int"},
                      {"compare-string-lengths", "str,str,str->bool"},
                      {"count-odds", "vector_int->int"},
                      {"digits", "int->str"},
                      {"double-letters", "str->str"},
                      {"even-squares", "int->str"},
                      {"for-loop-index", "int,int,int->str"},
                      {"grade", "int,int,int,int,int->str"},
                      {"last-index-of-zero", "vector_int->int"},
                      {"median", "int,int,int->int"},
                      {"mirror-image", "vector_int,vector_int->bool"},
                      {"negative-to-zero", "vector_int->vector_int"},
                      {"number-io", "int,float->float"},
                      {"pig-latin", "str->str"},
                      {"replace-space-with-newline", "str->str,int"},
                      {"scrabble-score", "str->int"},
                      {"small-or-large", "int->str"},
                      {"smallest", "int,int,int,int->int"},
                      {"string-differences", "str,str->str"},
                      {"string-lengths-backwards", "vector_str->str"},
                      {"sum-of-squares", "int->int"},
                      {"super-anagrams", "str,str->bool"},
                      {"syllables", "str->str"},
                      {"vector-average", "vector_float->float"},
                      {"vectors-summed", "vector_int,vector_int->vector_int"},
                      {"wallis-pi", "int->float"},
                      {"word-stats", "str->str"},
                      {"x-word-lines", "str,int->str"}};

/// The problems whose sampled files return values where the official ones print them.
type_table const psb1_returned{{"digits", "int->vector_int"},
                               {"even-squares", "int->vector_int"},
                               {"for-loop-index", "int,int,int->vector_int"},
                               {"string-lengths-backwards", "vector_str->vector_int"},
                               {"word-stats", "str->vector_int,int,float"}};

type_table const psb2{{"basement", "vector_int->int"},
                      {"bouncing-balls", "float,float,int->float"},
                      {"bowling", "str->int"},
                      {"camel-case", "str->str"},
                      {"coin-sums", "int->int,int,int,int"},
                      {"cut-vector", "vector_int->vector_int,vector_int"},
                      {"dice-game", "int,int->float"},
                      {"find-pair", "vector_int,int->int,int"},
                      {"fizz-buzz", "int->str"},
                      {"fuel-cost", "vector_int->int"},
                      {"gcd", "int,int->int"},
                      {"indices-of-substring", "str,str->vector_int"},
                      {"leaders", "vector_int->vector_int"},
                      {"luhn", "vector_int->int"},
                      {"mastermind", "str,str->int,int"},
                      {"middle-character", "str->str"},
                      {"paired-digits", "str->int"},
                      {"shopping-list", "vector_float,vector_float->float"},
                      {"snow-day", "int,float,float,float->float"},
                      {"solve-boolean", "str->bool"},
                      {"spin-words", "str->str"},
                      {"square-digits", "int->str"},
                      {"substitution-cipher", "str,str,str->str"},
                      {"twitter", "str->str"},
                      {"vector-distance", "vector_float,vector_float->float"}};

std::string problem_of(fs::path const& file) {
    auto const name = file.filename().string();
    return name.substr(0, name.rfind('-'));
}

/// Reads a file and checks that it has a case for each line, all of the `expected` types.
std::vector<push::example> read_checked(fs::path const& file, std::string const& expected,
                                        io::case_format const& format = {}) {
    auto cases = io::read_cases(file, format);
    std::set<std::string> seen;
    for (auto const& example : cases) {
        io::signature types;
        for (auto const& v : example.inputs) types.inputs.push_back(static_cast<push::type>(v.index()));
        for (auto const& v : example.outputs) types.outputs.push_back(static_cast<push::type>(v.index()));
        seen.insert(to_string(types));
    }
    CHECK(seen == std::set{expected});
    auto const text = io::read_text(file);
    auto const lines = std::ranges::count(text, '\n') + (text.ends_with('\n') ? 0 : 1);
    CHECK(std::ssize(cases) == lines - (text.starts_with("input") ? 1 : 0));
    return cases;
}

/// The rows of a problem's three PSB2 files whose first output is not what `answer` makes of the inputs.
template <class... Inputs>
int wrong_answers(std::string const& problem, auto answer) {
    int wrong = 0;
    for (auto const* part : {"-edge.csv", "-train.csv", "-test.csv"}) {
        io::case_format const format{io::parse_signature(psb2.at(problem)), false};
        for (auto const& example : io::read_cases(support::data_path("psb2") / (problem + part), format)) {
            auto input = example.inputs.begin();
            std::tuple<Inputs...> const inputs{std::get<Inputs>(*input++)...};
            wrong += example.outputs[0] == push::value(std::apply(answer, inputs)) ? 0 : 1;
        }
    }
    return wrong;
}

} // namespace

TEST_CASE("each official PSB1 CSV file equals its JSON twin" * doctest::test_suite("data")) {
    if (support::skip_without("psb1")) return;
    int pairs = 0;
    for (auto const& listed : fs::directory_iterator(support::data_path("psb1/official"))) {
        auto const& file = listed.path();
        if (file.stem().extension() != ".csv") continue;
        CAPTURE(file);
        ++pairs;
        auto const twin = file.parent_path() / (file.stem().stem().string() + ".json.gz");
        auto const unaided = refusal([&] { io::read_cases(file); });
        if (io::read_text(twin).empty()) {
            check_message(unaided, file, ": the file holds no cases");
            continue;
        }
        auto const& types = psb1.at(problem_of(file));
        auto const truth = read_checked(twin, types);
        CHECK(read_checked(file, types, {.escapes = true}) == truth);
        if (unaided.empty())
            CHECK(io::read_cases(file) == truth);
        else
            CHECK(unaided.find("--escapes") != std::string::npos);
    }
    CHECK(pairs == 34);
}

TEST_CASE("sampled PSB1 files load with no flag" * doctest::test_suite("data")) {
    if (support::skip_without("psb1")) return;
    int files = 0;
    for (auto const& listed : fs::directory_iterator(support::data_path("psb1/sampled"))) {
        auto const& file = listed.path();
        CAPTURE(file);
        auto const problem = problem_of(file);
        read_checked(file, (psb1_returned.contains(problem) ? psb1_returned : psb1).at(problem));
        ++files;
    }
    CHECK(files == 50);
}

TEST_CASE("PSB2 files load with no flag, or name the one they need" * doctest::test_suite("data")) {
    if (support::skip_without("psb2")) return;
    for (auto const& [problem, types] : psb2) {
        for (std::string const part : {"-edge.csv", "-train.csv", "-test.csv"}) {
            auto const file = support::data_path("psb2") / (problem + part);
            CAPTURE(file);
            auto const unaided = refusal([&] { io::read_cases(file); });
            io::case_format format;
            if (io::read_text(file).find("\\n") != std::string::npos) {
                CHECK(unaided.find("--escapes") != std::string::npos);
                format.escapes = false;
            } else if (problem == "paired-digits" && part != "-edge.csv") {
                CHECK(unaided.ends_with("--types 'str->int'"));
                format.types = io::parse_signature(types);
            } else if (problem == "square-digits" && part != "-edge.csv") {
                read_checked(file, "int->int"); // every answer is also an ordinary integer
                format.types = io::parse_signature(types);
            }
            read_checked(file, types, format);
        }
    }
}

TEST_CASE("PSB2 answers follow from the inputs as read" * doctest::test_suite("data")) {
    if (support::skip_without("psb2")) return;
    using integer = std::int64_t;
    using text = std::u32string;

    CHECK(wrong_answers<integer, integer>("gcd", [](integer a, integer b) { return std::gcd(a, b); }) == 0);
    CHECK(wrong_answers<std::vector<integer>>("fuel-cost", [](auto const& masses) {
              integer sum = 0;
              for (auto const mass : masses) sum += (mass / 3) - 2;
              return sum;
          }) == 0);
    CHECK(wrong_answers<text>("paired-digits", [](text const& digits) {
              integer sum = 0;
              for (std::size_t i = 1; i < digits.size(); ++i)
                  sum += digits[i] == digits[i - 1] ? digits[i] - U'0' : 0;
              return sum;
          }) == 0);
    CHECK(wrong_answers<integer>("square-digits", [](integer n) {
              std::string squares;
              for (char const digit : std::to_string(n))
                  squares += std::to_string((digit - '0') * (digit - '0'));
              return from_utf8(squares);
          }) == 0);
    CHECK(wrong_answers<text>("twitter", [](text const& tweet) -> text {
              if (tweet.empty()) return U"You didn't type anything";
              if (tweet.size() > 140) return U"Too many characters";
              return from_utf8("Your tweet has " + std::to_string(tweet.size()) + " characters");
          }) == 0);
    // The test file itself has lost one answer, "NA".
    CHECK(wrong_answers<text>("middle-character", [](text const& s) {
              return s.substr((s.size() - 1) / 2, 2 - (s.size() % 2));
          }) == 1);
}
