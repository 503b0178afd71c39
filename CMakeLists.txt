cmake_minimum_required(VERSION 3.25)
project(Tessera VERSION 0.1.0 DESCRIPTION "Customer segmentation workbench" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16 CACHE STRING "Files in one translation unit of a unity build")
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts Svg Sql Test)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
include(cmake/Modules.cmake)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
