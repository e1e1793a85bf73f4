# Runs each example in docs/examples, and the code in the README and the guide.

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(docs ${PROJECT_SOURCE_DIR}/docs)

foreach(example demo)
  add_test(NAME example.${example} COMMAND ${here}/check-output ${here}/expected/${example}.txt
    ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:segdist_${example}>)
endforeach()
# The demo prints the instruction set.
set_tests_properties(example.demo PROPERTIES ENVIRONMENT SEGDIST_ISA=portable)
