# What the library asks of the system. None of it depends on the instruction set, so each test runs once.

# The static library lets a test call an internal function. The support code calls it too, so it comes later.
add_library(segdist_after_support INTERFACE)
target_link_libraries(segdist_after_support INTERFACE segdist_test_support segdist::segdist_static)

foreach(topic IN ITEMS cancellation huge_pages signals software_fma)
  add_executable(test_${topic} test_${topic}.c)
  target_include_directories(test_${topic} PRIVATE ../unit ../../src)
  target_link_libraries(test_${topic} PRIVATE segdist_test_harness segdist_after_support)
  add_test(NAME platform.${topic} COMMAND test_${topic})
endforeach()
