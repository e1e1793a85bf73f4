# Chooses clang-cl where CMake would choose cl.exe, unless the user has named a toolset or a compiler.
if(CMAKE_GENERATOR MATCHES "^Visual Studio")
  if(NOT CMAKE_GENERATOR_TOOLSET)
    set(CMAKE_GENERATOR_TOOLSET ClangCL)
  endif()
elseif(DEFINED ENV{VCINSTALLDIR} AND NOT DEFINED ENV{CC} AND NOT CMAKE_C_COMPILER)
  # This is another generator, in Visual Studio's developer prompt.
  set(CMAKE_C_COMPILER clang-cl)
  set(CMAKE_CXX_COMPILER clang-cl)
endif()
