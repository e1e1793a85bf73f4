find_package(Threads REQUIRED)

# Each program links one of the two libraries itself.
file(GLOB support CONFIGURE_DEPENDS *.c)
list(FILTER support EXCLUDE REGEX "/(exact|oracle|values)\\.c$")
add_library(segdist_test_support STATIC ${support})
target_include_directories(segdist_test_support PUBLIC .)
target_compile_features(segdist_test_support PUBLIC c_std_11)
target_compile_definitions(segdist_test_support PUBLIC _GNU_SOURCE)
target_compile_options(segdist_test_support PUBLIC
  "SHELL:-fno-fast-math -ffp-contract=off" -Wall -Wextra -Wpedantic -Wshadow)
target_link_libraries(segdist_test_support PUBLIC segdist_oracle Threads::Threads)
