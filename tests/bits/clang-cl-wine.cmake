# clang-cl and lld-link for Microsoft's ABI, on Debian. Wine's headers and import libraries stand in for the Windows
# SDK and Visual C++'s, so this is for testing only.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER clang-cl-14)
set(CMAKE_CXX_COMPILER clang-cl-14)
set(CMAKE_LINKER lld-link-14)
set(CMAKE_AR llvm-lib-14)
set(CMAKE_RC_COMPILER llvm-rc-14)

# Wine's fenv.h lacks FE_DFL_ENV, which the hash names but does not use here.
set(headers /usr/include/wine/wine)
set(CMAKE_C_FLAGS_INIT "/GS- -D_UCRT -DFE_DFL_ENV=0 /imsvc${headers}/msvcrt /imsvc${headers}/windows")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")

set(CMAKE_TRY_COMPILE_CONFIGURATION Release)
set(CMAKE_C_STANDARD_LIBRARIES "" CACHE STRING "")
set(CMAKE_CXX_STANDARD_LIBRARIES "" CACHE STRING "")
set(link_flags "/manifest:no /nodefaultlib /libpath:/usr/lib/x86_64-linux-gnu/wine/x86_64-windows")
string(APPEND link_flags " libucrtbase.a libwinecrt0.a libkernel32.a libntdll.a")
set(CMAKE_EXE_LINKER_FLAGS_INIT "${link_flags}")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "${link_flags} /entry:DllMainCRTStartup")
