find_library(CMOCKA_LIBRARY cmocka REQUIRED)

set(skip_code 77)
add_library(segdist_test_harness STATIC harness.c)
target_compile_definitions(segdist_test_harness PRIVATE SKIP_CODE=${skip_code})
target_link_libraries(segdist_test_harness PUBLIC segdist_test_support ${CMOCKA_LIBRARY} ${CMAKE_DL_LIBS})

set(instruction_sets portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  list(APPEND instruction_sets avx2)
  if(NOT SEGDIST_INTERNAL_NO_AVX512)
    list(APPEND instruction_sets avx512)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  list(APPEND instruction_sets neon)
endif()

function(add_test_program topic)
  add_executable(test_${topic} test_${topic}.c)
  target_link_libraries(test_${topic} PRIVATE segdist_test_harness segdist::segdist)
endfunction()

foreach(topic IN ITEMS
    allocation base batch cast classic cliffs edits fenv floats frame frame_curves frame_rules frame_smooth
    frame_smooth_rules giving_way index index_arguments index_shapes joins known_faults known_index_faults options pair
    passing_over path path_arguments path_rules point region region_arguments region_contact region_known_faults replay
    same_bits search shape shape_arguments shape_cases shape_large shape_slips stack sweep sweep_arguments thread_failure
    threads)
  add_test_program(${topic})
  foreach(isa IN LISTS instruction_sets)
    add_test(NAME ${topic}.${isa} COMMAND test_${topic})
    set_tests_properties(${topic}.${isa} PROPERTIES ENVIRONMENT SEGDIST_ISA=${isa} SKIP_RETURN_CODE ${skip_code})
  endforeach()
endforeach()
target_compile_definitions(test_replay PRIVATE KEPT_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/../fuzz/kept")

add_test_program(dispatch)
foreach(request IN ITEMS unknown portable avx2 avx512 neon)
  add_test(NAME dispatch.${request} COMMAND test_dispatch)
  set_tests_properties(dispatch.${request} PROPERTIES ENVIRONMENT SEGDIST_ISA=${request})
endforeach()

foreach(topic IN ITEMS endurance large)
  add_test_program(${topic})
  add_test(NAME ${topic} COMMAND test_${topic})
  set_tests_properties(${topic} PROPERTIES LABELS large SKIP_RETURN_CODE ${skip_code})
endforeach()

add_subdirectory(../internal internal)
