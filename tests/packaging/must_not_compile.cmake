# Passes if the command after `--` refuses SOURCE with the text that its first line expects.
file(READ ${SOURCE} text)
if(NOT text MATCHES "^// expect: ([^\n]+)")
    message(FATAL_ERROR "${SOURCE} must start with \"// expect: TEXT\"")
endif()
set(expected "${CMAKE_MATCH_1}")

foreach(i RANGE ${CMAKE_ARGC})
    list(APPEND arguments ${CMAKE_ARGV${i}})
endforeach()
list(FIND arguments -- dashes)
math(EXPR first "${dashes} + 1")
list(SUBLIST arguments ${first} -1 command)

set(ENV{LC_ALL} C) # plain quotes in diagnostics
execute_process(COMMAND ${command} ${SOURCE} RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
string(FIND "${output}" "${expected}" place)
if(status EQUAL 0)
    message(FATAL_ERROR "${SOURCE} compiles")
elseif(place EQUAL -1)
    message(FATAL_ERROR "${SOURCE} fails without saying \"${expected}\":\n${output}")
endif()
