# Cross-compiles for 64-bit Windows. TESSERA_WINDOWS is the folder of scripts/windows/libraries.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(host x86_64-w64-mingw32)
set(CMAKE_C_COMPILER ${host}-gcc-posix)
set(CMAKE_CXX_COMPILER ${host}-g++-posix)
set(CMAKE_Fortran_COMPILER ${host}-gfortran-posix)
set(CMAKE_RC_COMPILER ${host}-windres)
# GCC does not align the stack for AVX on Windows (GCC bug 54412).
set(CMAKE_CXX_FLAGS_INIT "-Wa,-muse-unaligned-vector-move -Wa,-mbig-obj")
set(CMAKE_FIND_ROOT_PATH $ENV{TESSERA_WINDOWS}/prefix /usr/${host})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
# moc and rcc come from Debian's own Qt, which has the same version.
set(QT_HOST_PATH /usr CACHE PATH "")
file(GLOB host_cmake /usr/lib/*-linux-gnu/cmake)
set(QT_HOST_PATH_CMAKE_DIR ${host_cmake} CACHE PATH "")
