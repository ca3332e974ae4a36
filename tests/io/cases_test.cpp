#include <support/scratch_file.hpp>

#include <graft/io.hpp>

#include <random>

using namespace graft;
using namespace std::literals;

namespace {

using cases = std::vector<push::example>;
using integers = std::vector<std::int64_t>;
using strings = std::vector<std::u32string>;

io::case_format typed(std::string_view types) { return {.types = io::parse_signature(types)}; }

cases read(std::string_view text, io::case_format const& format = {}) {
    return io::read_cases(scratch_file(text).path, format);
}

/// The values of a column of CSV cells, beside an output of zeros.
std::vector<push::value> column(std::vector<std::string> const& cells, io::case_format const& format = {}) {
    std::string text = "input1,output1\n";
    for (auto const& cell : cells) text += cell + ",0\n";
    std::vector<push::value> inputs;
    for (auto const& example : read(text, format)) inputs.push_back(example.inputs[0]);
    return inputs;
}

std::vector<push::value> values(auto const&... each) { return {push::value(each)...}; }

void check_refused(std::string const& text, std::string const& expected, io::case_format const& format = {}) {
    CAPTURE(text);
    scratch_file const file(text);
    check_message(refusal([&] { io::read_cases(file.path, format); }), file.path, expected);
}

} // namespace

TEST_CASE("every way of saving the same cases reads alike") {
    cases const expected{{values(1, 2.5, U"é, b"s), values(true)}, {values(-3, 4.0, U" "s), values(false)}};
    for (std::string const text : {
             "input1,input2,input3,output1\n1,2.5,\"é, b\",true\n-3,4, ,false\n",
             "\xEF\xBB\xBFInput_1,INPUT 2,input3 ,Output\r\n+1, 25e-1 ,\"é, b\",TRUE\r\n-3,4., ,False",
             "sep=;\ninput1;input2;input3;output1\n1;2,5;é, b;true\n-3;4; ;false\n",
             "input0\tinput1\tinput2\toutput0\n1\t2.5\té, b\ttrue\n-3\t4\t \tfalse\n",
             "input1, input2, input3, output1\n1, 2.5, \"é, b\", true\n-3, 4,  , false\n",
             "Made by,me,,\n\ninput1,input2,input3,output1,\n1,2.5,\"é, b\",true,\n,,,,\n  \n-3,4, "
             ",false\n,,,\n",
             ",output1,input3,note,input2,input1\n0,true,\"é, b\",x,2.5,1\n1,false, ,y,4,-3\n",
             "n,x,text,answer\n\"1\",\"2.5\",\"é, b\",\"true\"\n\"-3\",\"4\",\" \",\"false\"\n",
             R"({"input1": 1, "input2": 2.5, "input3": "\u00e9, b", "output1": true}

                {"output1": false, "input3": " ", "input2": 4, "input1": -3, "note": null})",
             R"({"z": 1, "y": 2.5, "x": "é, b", "answer": true}
                {"z": -3, "y": 4, "x": " ", "answer": false})",
         }) {
        CAPTURE(text);
        CHECK(read(text) == expected);
        CHECK(io::read_cases(scratch_file(text, "cases.gz").path) == expected);
    }
}

TEST_CASE("vectors") {
    CHECK(column({"[]", "[1 -2]", "\"[ 3, 4 ]\""}) == values(integers{}, integers{1, -2}, integers{3, 4}));
    CHECK(column({"[1]", "[1 2.5 3]"}) == values(std::vector{1.0}, std::vector{1.0, 2.5, 3.0}));
    CHECK(column({"[true False]", "[]"}) == values(std::vector{true, false}, std::vector<bool>{}));
    CHECK(column({R"("[""a b"" ""\t\""\\n""]")", R"("['', 'é]']")"}) ==
          values(strings{U"a b", U"\t\"\\n"}, strings{U"", U"é]"}));
}

TEST_CASE("a column is text where the file shows that it is") {
    CHECK(column({"1", "2", "Fizz", "4", "Buzz"}) == values(U"1"s, U"2"s, U"Fizz"s, U"4"s, U"Buzz"s));
    CHECK(column({"\"007\"", "\"12\""}) == values(U"007"s, U"12"s));
    CHECK(column({"NA", "", " a ", "b", "true"}) == values(U"NA"s, U""s, U" a "s, U"b"s, U"true"s));
    CHECK(read("input1,output1\n,\na,b\n")[0] == push::example{values(U""s), values(U""s)});
}

TEST_CASE("an ambiguous file is refused with the flag that settles it") {
    check_refused("x,y\n1,2\n007,3\n",
                  ":3: x is \"007\", with a leading zero, so it may be text or a number; "
                  "correct it, or read the column as str with --types 'str->int'");
    CHECK(column({"007"}, typed("str->int")) == values(U"007"s));
    CHECK(column({"007"}, typed("int->int")) == values(7));

    check_refused("x,y\na\\nb,1\n", ":2: x is \"a\\nb\", where \\n may be a newline or two characters; "
                                    "say which with --escapes yes or --escapes no");
    CHECK(column({R"(a\nb\t\)"}, {.escapes = true}) == values(U"a\nb\\t\\"s));
    CHECK(column({R"(a\nb)"}, {.escapes = false}) == values(U"a\\nb"s));

    check_refused("x;y\n1,234;1\n", ":2: x is \"1,234\", which may be text or a value in another notation");
    CHECK(read("x;y\n1,250;1\n", typed("float->int"))[0].inputs == values(1.25));
    CHECK(read("x;y\n1,250;0,5\n")[0].inputs == values(1.25));
    check_refused("x;y\n1.000;1\n", ":2: x is \"1.000\", which cannot be read as int", typed("int->int"));
    check_refused("x;y\n1.200;0,5\n", ":2: x is \"1.200\", which may be");

    check_refused("x,y\n1,1\n9223372036854775808,1\n",
                  ":3: x is \"9223372036854775808\", a whole number beyond");
    CHECK(column({"9223372036854775807"}) == values(INT64_MAX));
    check_refused(R"({"x": 99999999999999999999, "y": 1})", ":1: x is of type float, a whole number beyond");
    check_refused("x,y\n[],1\n", ":2: x is \"[]\" and empty in every row");
    check_refused("x,y\na,b\n,\n", ":3: the last row is blank");
    CHECK(read("x,y\na,b\n,\n", typed("str->str")).size() == 2);
}

TEST_CASE("a slip in a column of numbers does not turn it into text") {
    for (std::string const slip :
         {"", "n/a", "NaN", "#DIV/0!", "about 3", "(3)", "−3", "1 200", "oops", "true"})
        check_refused("x,y\n1,1\n2,2\n" + slip + ",3\n", ":4: x is \"" + slip + '"');
    for (std::string const slip : {"[1 x]", "[1 2", "[01]", "[[1]]", "[1 true]", "[1,5 2,5]", "3"})
        check_refused("x;y\n[1];1\n[2];2\n" + slip + ";3\n", ":4: x is \"" + slip + '"');
}

TEST_CASE("given types") {
    push::example const expected{values(U'é', true, 12, std::vector{U'a'}), values(U"5"s, U"true"s)};
    auto const format = typed("char, bool, int, vector_char -> stdout, str");
    CHECK(read("a,b,c,d,output1,output2\né,1,12.0,['a'],5,true\n", format) == cases{expected});
    CHECK(read(R"({"a": "é", "b": 1, "c": 12.0, "d": ["a"], "output1": 5, "output2": true})", format) ==
          cases{expected});

    auto const flat = io::read_case_files({scratch_file("output1,input1,output2\n1,2,3\n").path},
                                          typed("stdout,float,int"));
    CHECK(to_string(flat.types) == "float->stdout,int");
    CHECK(flat.cases[0] == cases{{values(2.0), values(U"1"s, 3)}});

    check_refused("x,y\n1.5,1\n", ":2: x is \"1.5\", which cannot be read as int", typed("int->int"));
    check_refused("x,y\nab,1\n", ":2: x is \"ab\", which cannot be read as char", typed("char->int"));
    check_refused("x,y\n1,1\n", ": --types 'int,int->int' does not match the columns x->y",
                  typed("int,int->int"));
    check_refused("x,y\n1,1\n", ": --types gives x a type that it cannot have", typed("stdout->int"));
    for (auto const* text : {"", "int,", "integer->int", "int->", "code->int", "int-", "int->int->int"})
        CHECK(refusal([&] { io::parse_signature(text); }).starts_with("--types: "));
}

TEST_CASE("a training file and its test file settle their types together") {
    scratch_file const train("input1,input2,input3,output1\n[],1,007,2\n", "train.csv");
    scratch_file const test(R"({"input1": ["a"], "input2": 0.5, "input3": "1", "output1": 3})", "test.jsonl");
    auto const both = io::read_train_and_test(train.path, test.path);
    CHECK(both.types == io::parse_signature("vector_str,float,str->int"));
    CHECK(both.train == cases{{values(strings{}, 1.0, U"007"s), values(2)}});
    CHECK(both.test == cases{{values(strings{U"a"}, 0.5, U"1"s), values(3)}});

    scratch_file const other("input1,output1\n1,2\n");
    check_message(refusal([&] { io::read_train_and_test(train.path, other.path); }), other.path,
                  ": the columns are input1->output1, but");
}

TEST_CASE("a malformed CSV file gets its place and cause") {
    check_refused("", ": the file holds no cases");
    check_refused("x,y\n", ": the file holds no cases");
    check_refused("x\n1\n", ":1: found no header");
    check_refused("1,2\n3,4\n", ":1: \"1\" is a value, not a name");
    check_refused("x,y\n\"a\nb\",1\n2\n", ":4: the header on line 1 names 2 columns, but this row has 1");
    check_refused("x,y\n[1, 2],3\n", ":2: the header on line 1 names 2 columns, but this row has 3; quote");
    check_refused("x,y\n1,2\n\"a,3\n", ":3: a quoted cell is not closed");
    check_refused("x,y\n\"a\"b,3\n", ":2: a quoted cell is not closed, or text follows it");
    check_refused("input1,input3,output1\n", ":1: there is input3 but no input2");
    check_refused("input,input1,output1\n", ":1: two columns are input1");
    check_refused("input1,input2\n", ":1: there is no column output1");
    check_refused("output1,output2\n", ":1: there is no column input1");
    check_refused("input1,inptu2,output1\n", ":1: cannot tell if the column \"inptu2\"");
    check_refused(",x,y\n", ":1: column 1 has no name");
}

TEST_CASE("a malformed JSON Lines file gets its place and cause") {
    auto const second_line = [](std::string const& line, std::string const& expected) {
        check_refused("{\"x\": 1, \"y\": 2}\n" + line, ":2: " + expected);
    };
    second_line(R"({"x": 1, "y": })", "bad JSON at byte 15: unexpected '}'");
    second_line("[1, 2]", "JSON Lines has one {...} object on each line");
    second_line(R"({"x": 1})", "the key \"y\" is missing");
    second_line(R"({"x": 1, "y": 2, "input2": 3})", "the key \"input2\" is not in the first case");
    second_line(R"({"x": 1, "x": 3, "y": 2})", "a key occurs twice");
    second_line(R"({"x": null, "y": 2})", "x: null is no value");
    second_line(R"({"x": [[1]], "y": 2})", "x: values cannot be nested");
    second_line(R"({"x": [1, "a"], "y": 2})", "x: the elements of a vector differ in type");
    second_line(R"({"x": "1", "y": 2})", "x is \"1\", but the column's other values are of type int");
    second_line(R"({"x": 1e999, "y": 2})", "a number is too large");
    second_line("{\"x\": " + std::string(100'000, '['), "exceeds the limit of 64 levels");
}

TEST_CASE("a damaged file loads with one type in each column, or gets one line") {
    std::mt19937 random(1);
    constexpr auto signs = ",;\t\n\r\"'\\[]{}: .-0en\0\xC3"sv;
    for (auto const& clean :
         {"input1,input2,input3,output1\n1,[1 2],\"a,b\",2.5\n2,[],c,3\n"s, "x;y\n['a', 'b\\n'];2,5\n[];1\n"s,
          "{\"x\": [1], \"y\": \"a\"}\n{\"x\": [2.5], \"y\": \"\\u00e9\"}\n"s}) {
        for (int trial = 0; trial < 1000; ++trial) {
            auto text = clean;
            for (int edit = 0; edit <= trial % 3; ++edit)
                text.replace(random() % text.size(), random() % 2, random() % 2,
                             signs[random() % signs.size()]);
            CAPTURE(text);
            scratch_file const file(text);
            auto const message = refusal([&] {
                auto const loaded = io::read_cases(file.path);
                CHECK(loaded.front().inputs[0].index() == loaded.back().inputs[0].index());
                CHECK(loaded.front().outputs[0].index() == loaded.back().outputs[0].index());
            });
            if (!message.empty()) check_message(message, file.path, ":");
        }
    }
}
