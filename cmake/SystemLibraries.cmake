# What the library links to: system_libraries for CMake, and system_flags for pkg-config.
set(system_libraries "")
set(system_flags "")

# Microsoft's C library has the mathematical functions in it.
if(NOT CMAKE_C_SIMULATE_ID STREQUAL "MSVC")
  list(APPEND system_libraries m)
  list(APPEND system_flags -lm)
endif()

# src/platform/threads.c decides whether there are threads. Only a Unix keeps them in a library of their own.
# Under Emscripten, -pthread changes the whole program, so it is the user's to give.
set(links_threads OFF)
if(UNIX AND NOT CMAKE_SYSTEM_NAME MATCHES "^(Emscripten|WASI)$")
  find_package(Threads)
  if(Threads_FOUND)
    set(links_threads ON)
    list(PREPEND system_libraries Threads::Threads)
    list(APPEND system_flags -pthread)
  endif()
endif()
list(JOIN system_flags " " system_flags)
