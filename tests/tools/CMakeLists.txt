foreach(tool IN ITEMS check_map measure_error)
  add_executable(${tool} ${tool}.c)
  target_link_libraries(${tool} PRIVATE segdist_test_support segdist::segdist)
endforeach()

add_test(NAME check_map COMMAND check_map ${CMAKE_CURRENT_SOURCE_DIR}/village.xy 50)
add_test(NAME measure_error COMMAND measure_error 2000)
