# libFuzzer steers by coverage, so the library and the generators are instrumented in this build. The bytes only
# choose among a generator's cases, so tracing comparisons would cost time and tell it nothing.
get_property(library_targets DIRECTORY ${PROJECT_SOURCE_DIR}/src PROPERTY BUILDSYSTEM_TARGETS)
foreach(target IN LISTS library_targets ITEMS segdist_test_support)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  target_link_options(${target} INTERFACE -fsanitize=fuzzer-no-link)
endforeach()

foreach(subject IN ITEMS segment index path search cast farthest joins edits region shape sweep depth frame smooth)
  add_executable(fuzz_${subject} fuzzer.c)
  target_compile_definitions(fuzz_${subject} PRIVATE TRIAL=trial_${subject})
  target_link_libraries(fuzz_${subject} PRIVATE segdist_test_support segdist::segdist)
  target_link_options(fuzz_${subject} PRIVATE -fsanitize=fuzzer)
endforeach()
