# Limits the shared library's exports to the functions in src/segdist.map, in each linker's own way.
set(version_script ${PROJECT_SOURCE_DIR}/src/segdist.map)

if(WIN32)
  # MSVC users of a MinGW build make an import library from this file, so it is installed too.
  file(STRINGS ${version_script} functions REGEX "^ +segdist_[a-z0-9_]+;$")
  string(REGEX MATCHALL "segdist_[a-z0-9_]+" functions "${functions}")
  list(JOIN functions "\n" functions)
  set(module_definition ${PROJECT_BINARY_DIR}/segdist.def)
  file(GENERATE OUTPUT ${module_definition} CONTENT "LIBRARY $<TARGET_FILE_NAME:segdist>\nEXPORTS\n${functions}\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_script})
  target_sources(segdist PRIVATE ${module_definition})
elseif(NOT APPLE) # Apple's linker has no version scripts, and exports only what SEGDIST_API makes visible.
  set_property(TARGET segdist PROPERTY LINK_DEPENDS ${version_script})
  target_link_options(segdist PRIVATE LINKER:--version-script=${version_script})
endif()
