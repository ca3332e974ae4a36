#include <support/data.hpp>
#include <support/scratch_file.hpp>

#include <graft/io/data_table.hpp>
#include <graft/tree/data/sample.hpp>

using namespace graft;

namespace {

/// Each column as `name: cell cell ...`, with `#` before one of text.
std::string contents(std::string_view text, std::optional<bool> header = {}) {
    scratch_file const file(text);
    std::string all;
    for (auto const& column : io::read_data_table(file.path, {header}).columns) {
        all += (column.is_text() ? "#" : "") + column.name + ':';
        for (auto const value : column.values) all += ' ' + (std::isnan(value) ? "?" : column.text_of(value));
        all += '\n';
    }
    return all;
}

} // namespace

TEST_CASE("a table reads the same however it was saved") {
    for (auto const* const text :
         {"age,skin colour,y\n1.5,Dark red,no\n?,none,yes\n3,Dark red,no",
          "\xEF\xBB\xBFPatients, 2020\r\n\r\nage;skin colour;y\r\n1,5;Dark "
          "red;no\r\n;;\r\n;none;yes\r\n3;DARK RED;No\r\n",
          "Patients,,\nage,skin colour,y\n1.50, Dark red ,no\n-,none,yes\n+3,dark red,no\n",
          "\"\",\"age\",\"skin colour\",\"y\"\n\"1\",1.5,\"Dark "
          "red\",\"no\"\n\"2\",NA,\"none\",\"yes\"\n\"3\",3,\"Dark red\",\"no\"\n",
          "# exported\nage\tskin colour\ty\t\n1.5\tDark red\tno\t\n#N/A\tnone\tyes\t\nage\tskin "
          "colour\ty\t\n3\tDark red\tno\t\n"}) {
        INFO(std::string(text));
        CHECK(contents(text) == "age: 1.5 ? 3\n#skin colour: Dark red none Dark red\n#y: no yes no\n");
    }
}

TEST_CASE("a header is told from a first row of data") {
    CHECK(contents("1,a\n2,b\n") == "c1: 1 2\n#c2: a b\n");
    CHECK(contents("? 1\n2 3\n4 5\n") == "c1: ? 2 4\nc2: 1 3 5\n");
    CHECK(contents("x,a\ny,a\n") == "#c1: x y\n#c2: a a\n");
    CHECK(contents("x,a\ny,a\n", true) == "#x: y\n#a: a\n");
    CHECK(contents("\"a\" \"y\"\n\"1\" 5 0\n\"2\" 6 1\n") == "a: 5 6\ny: 0 1\n");
    CHECK(contents("0,1,2\n5,6,7\n") == "0: 5\n1: 6\n2: 7\n");
    CHECK(contents("2019,y\n1,0\n") == "2019: 1\ny: 0\n");
    CHECK(contents("n,y\n1.0,0\n3+,1\n1,1\n") == "#n: 1 3+ 1\ny: 0 1 1\n");
}

TEST_CASE("a damaged table is refused at its line, and a slip among numbers by its column") {
    auto const cause = [](std::string const& text) { return refusal([&] { contents(text); }); };
    CHECK(cause("a,b,c\n1,2,3\n4,5\n6,7,8\n").ends_with(":3: the table has 3 columns, but this row has 2"));
    CHECK(cause("a,A\n1,2\n").ends_with(":1: two columns are named \"A\""));
    CHECK(cause("a,b\n1,\"2\n3,4\n").find(":2: a quoted cell") != std::string::npos);
    CHECK(cause("a;b\n1,234;2\n").find("fraction or thousands") != std::string::npos);
    CHECK(cause("a,b\n").ends_with("no rows"));
    std::string text = "kg,y\n";
    for (int i = 0; i < 30; ++i)
        text += (i == 20 ? "7O" : std::to_string(i)) + ',' + std::to_string(i % 2) + '\n';
    scratch_file const file(text);
    auto const data = io::read_data_table(file.path);
    check_message(refusal([&] { tree::features_of(data, {}, {"y"}); }), file.path,
                  ": column 'kg' seems to hold numbers or dates, but \"7O\"");
    std::vector<std::size_t> clean(20); // as where the slip falls among the test rows
    std::iota(clean.begin(), clean.end(), 0U);
    CHECK_THROWS_AS(tree::features_of(data.with_rows(clean), {}, {"y"}), bad_input);
}

TEST_CASE("the public tables load as they are, and only COVID's has a column that gives the answer away" *
          doctest::test_suite("data")) {
    if (support::skip_without("classification")) return;
    struct known {
        char const* file;
        std::size_t rows, columns, text_columns, classes;
        std::optional<std::ptrdiff_t> gaps{};
        char const* target = "";
    };
    for (auto const& [file, rows, columns, text_columns, classes, gaps, target] :
         {known{"heart/processed.cleveland.data", 303, 14, 0, 5, 6},
          {"heart/processed.hungarian.data", 294, 14, 0, 2, 782},
          {"heart/processed.switzerland.data", 123, 14, 0, 5, 273},
          {"heart/processed.va.data", 200, 14, 0, 5, 698},
          {"pima-indians-diabetes.csv", 768, 9, 0, 2, 0},
          {"sonar.csv", 208, 61, 1, 2, 0},
          {"ionosphere.csv", 351, 35, 1, 2, 0},
          {"wine.csv", 178, 14, 0, 3, 0},
          {"german.csv", 1000, 21, 13, 2, 0},
          {"covid/covid_testing_deid.csv", 15524, 17, 9, 3, {}, "result"},
          {"nsl-kdd/KDDTrain+_first5000.txt", 5000, 43, 4, 3, 0, "2"}}) {
        INFO(std::string(file));
        auto const data = io::read_data_table(support::data_path("classification") / file);
        CHECK(data.rows() == rows);
        CHECK(data.columns.size() == columns);
        CHECK(std::ranges::count(data.columns, true, &tree::table::column::is_text) == text_columns);
        std::ptrdiff_t missing = 0;
        for (auto const& column : data.columns)
            missing += std::ranges::count_if(column.values, [](double value) { return std::isnan(value); });
        CHECK(missing == gaps.value_or(missing));
        tree::goal const wanted{.target = target};
        auto const labels = tree::labels::of(data, wanted);
        CHECK(labels.classes.size() == classes);
        auto const features = tree::features_of(data, wanted, labels);
        auto const suspect = tree::giveaway({data, features, labels, {}});
        CHECK((suspect ? features[*suspect].column : "") == (wanted.target == "result" ? "ct_result" : ""));
    }
    CHECK(io::read_data_table(support::data_path("classification/nsl-kdd/field-names.csv")).rows() == 41);
    CHECK(io::read_data_table(support::data_path("classification/nsl-kdd/label-groups.csv")).rows() == 24);
}
