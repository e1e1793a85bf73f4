# Runs each example in docs/examples, and the code in the README and the guide.

option(SEGDIST_REQUIRE_OPTIONAL_TOOLS "Fail to configure if SDL2, Xvfb or Mono is missing" OFF)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(docs ${PROJECT_SOURCE_DIR}/docs)

foreach(example demo geofence planner_cycle snap_to_roads)
  add_test(NAME example.${example} COMMAND ${here}/check-output ${here}/expected/${example}.txt
    ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:segdist_${example}>)
endforeach()
# The demo prints the instruction set.
set_tests_properties(example.demo PROPERTIES ENVIRONMENT SEGDIST_ISA=portable)

add_test(NAME example.figures COMMAND ${here}/check-figures ${docs}/figures
  ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:segdist_figures>)

# add_recipe_test(<name> <page>...): recipes/<name>.c includes the pages' C blocks as "<name>_blocks.h", and runs them.
function(add_recipe_test name)
  set(all "")
  foreach(page IN LISTS ARGN)
    execute_process(COMMAND ${here}/c-blocks ${docs}/${page} OUTPUT_VARIABLE blocks COMMAND_ERROR_IS_FATAL ANY)
    string(APPEND all "${blocks}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${docs}/${page})
  endforeach()
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}_blocks.h "${all}")
  add_executable(recipes_${name} recipes/${name}.c)
  target_include_directories(recipes_${name} PRIVATE ../unit ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(recipes_${name} PRIVATE segdist_test_harness segdist::segdist)
  add_test(NAME recipes.${name} COMMAND recipes_${name})
endfunction()

add_recipe_test(region guide/analyst.md)
add_recipe_test(trajectories guide/trajectories.md)
add_recipe_test(frame guide/planner.md)
add_recipe_test(smooth guide/planner.md)
add_recipe_test(editor guide.md guide/editor.md)
add_recipe_test(drawing guide/editor.md)
add_test(NAME example.drawing_recipes
  COMMAND ${here}/check-copy ${docs}/guide/editor.md 8 ${docs}/examples/drawing_recipes.h)
add_recipe_test(lattice)
target_include_directories(recipes_lattice PRIVATE ${docs}/examples/lattice_planner)

# The rest need a library that this machine's own, unsanitized programs can load.
if(CMAKE_CROSSCOMPILING OR CMAKE_C_FLAGS MATCHES "-fsanitize")
  return()
endif()

add_test(NAME example.lattice_planner
  COMMAND ${here}/check-planner ${docs}/planner.svg $<TARGET_FILE:segdist_lattice_planner>)

set(compile ${CMAKE_C_COMPILER} -std=c99 -Wall -Wextra -Wpedantic -Werror -I${PROJECT_SOURCE_DIR}/include)
add_test(NAME example.readme
  COMMAND ${here}/check-readme ${PROJECT_SOURCE_DIR}/README.md $<TARGET_FILE:segdist::segdist> ${compile})
add_test(NAME example.guide COMMAND ${here}/check-snippets ${docs}/guide.md ${compile})

# add_optional_test(<name> PACKAGES <Debian names> IF <condition> COMMAND <command>)
function(add_optional_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PACKAGES" "IF;COMMAND")
  if(${arg_IF})
    add_test(NAME ${name} COMMAND ${arg_COMMAND})
    set_tests_properties(${name} PROPERTIES LABELS optional-tools TIMEOUT 120
      ENVIRONMENT LD_LIBRARY_PATH=$<TARGET_FILE_DIR:segdist::segdist>)
  elseif(SEGDIST_REQUIRE_OPTIONAL_TOOLS)
    message(SEND_ERROR "${name} needs ${arg_PACKAGES}")
  else()
    message(STATUS "Leaving out ${name}, which needs ${arg_PACKAGES}")
  endif()
endfunction()

find_program(XVFB Xvfb)
find_program(XDOTOOL xdotool)
find_program(XWD xwd)
add_optional_test(example.hover PACKAGES "libsdl2-dev xvfb xdotool x11-apps"
  IF TARGET segdist_hover AND XVFB AND XDOTOOL AND XWD
  COMMAND ${here}/check-hover $<TARGET_FILE:segdist_hover>)

find_program(MCS mcs)
find_program(MONO mono)
add_optional_test(example.hit_test PACKAGES mono-mcs
  IF MCS AND MONO
  COMMAND ${here}/check-csharp ${here}/expected/hit_test.txt ${docs}/examples/HitTest.cs ${MCS} ${MONO})
