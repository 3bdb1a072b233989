cmake_minimum_required(VERSION 3.25)
project(fight LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(CAMPWATCH_GIT "" CACHE STRING "A git URL to fetch Campwatch from. Without one, an installed Campwatch is used.")
set(CAMPWATCH_TAG main CACHE STRING "The tag or commit to fetch")

if(CAMPWATCH_GIT)
    include(FetchContent)
    FetchContent_Declare(campwatch GIT_REPOSITORY "${CAMPWATCH_GIT}" GIT_TAG "${CAMPWATCH_TAG}")
    FetchContent_MakeAvailable(campwatch)
else()
    find_package(campwatch 2.0 REQUIRED)
endif()

add_executable(fight fight.cpp)
target_link_libraries(fight PRIVATE campwatch::core)
