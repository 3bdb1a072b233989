# Sets `campwatch_options`, the compiler options of all our own code, and how it is linked.

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# Fused multiply-adds round differently, and would part the native results from WebAssembly's.
set(campwatch_options -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
if(EMSCRIPTEN)
    list(APPEND campwatch_options -msimd128 -mnontrapping-fptoint -fwasm-exceptions)
    # Given when compiling only: at link time it would also rebuild Emscripten's system libraries.
    if(CMAKE_BUILD_TYPE STREQUAL "Release")
        list(APPEND campwatch_options -flto)
    endif()
elseif(LINUX AND CMAKE_LINKER_TYPE STREQUAL "LLD" AND DEFINED ENV{CAMPWATCH_CACHE})
    add_link_options("$<$<CONFIG:Release>:-Wl,--thinlto-cache-dir=$ENV{CAMPWATCH_CACHE}/thinlto>")
endif()

# The precompiled header lives outside the build folder. CMake's own would hold this checkout's path, and ccache
# could then share nothing between checkouts.
function(campwatch_precompile)
    separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
    set(command "${CMAKE_CXX_COMPILER}" -std=c++23 ${flags} ${campwatch_options} -isystem "${CAMPWATCH_GLM_DIR}"
        -fpch-instantiate-templates -Xclang -fno-pch-timestamp -x c++-header)
    file(READ "${PROJECT_SOURCE_DIR}/cmake/precompiled.hpp" text)
    string(MD5 key "${command}${text}")
    set(header "$ENV{CAMPWATCH_TOOLCHAIN}/precompiled/${key}.hpp")
    file(LOCK "${header}.lock" GUARD FUNCTION)
    if(NOT EXISTS "${header}.pch")
        file(WRITE "${header}" "${text}")
        execute_process(COMMAND ${command} "${header}" -o "${header}.pch" COMMAND_ERROR_IS_FATAL ANY)
    endif()
    set(campwatch_options ${campwatch_options} "SHELL:-Xclang -include-pch -Xclang \"${header}.pch\"" PARENT_SCOPE)
endfunction()

if(CAMPWATCH_PRECOMPILE AND DEFINED ENV{CAMPWATCH_TOOLCHAIN})
    campwatch_precompile()
endif()
