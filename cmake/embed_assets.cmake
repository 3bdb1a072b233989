# Writes the source file OUTPUT, which defines assets() from the files PATHS under the folder ASSETS.
# For the program and the page, the files under the folder INDEXES are assets too. For the page, those that KEPT does
# not list are not compiled in, but copied to the folder CONTENT under their hashes, and named in download_list().
cmake_minimum_required(VERSION 3.25)
set(header "core/content/assets.hpp")
set(function assets)
if(INDEXES)
    set(header "cli/assets.hpp")
    set(function cli::embedded_assets)
    file(GLOB_RECURSE indexes RELATIVE "${INDEXES}" "${INDEXES}/*")
    list(APPEND PATHS ${indexes})
    list(SORT PATHS)
endif()
if(CONTENT)
    set(header "web/downloads.hpp")
    set(function web::embedded_assets)
    file(REMOVE_RECURSE "${CONTENT}")
    file(MAKE_DIRECTORY "${CONTENT}")
endif()

set(count 0)
set(downloads "")
set(texts "")
set(rows "")
foreach(path IN LISTS PATHS)
    set(source "${ASSETS}/${path}")
    if(NOT EXISTS "${source}")
        set(source "${INDEXES}/${path}")
    endif()
    # As tools/editions.mjs has it.
    file(SHA256 "${source}" hash)
    string(SUBSTRING "${hash}" 0 16 hash)
    if(CONTENT AND NOT path IN_LIST KEPT)
        file(COPY_FILE "${source}" "${CONTENT}/${hash}.json")
        string(APPEND downloads "${hash}${path}\n")
        continue()
    endif()
    math(EXPR count "${count} + 1")
    if(NOT seen_${hash})
        set(seen_${hash} TRUE)
        file(READ "${source}" text)
        string(APPEND texts "constexpr auto text_${hash} = R\"asset(${text})asset\"sv;\n")
    endif()
    string(APPEND rows "    {\"${path}\", text_${hash}, \"${hash}\"},\n")
endforeach()
if(CONTENT)
    string(APPEND texts "std::string_view campwatch::web::download_list() { return R\"(${downloads})\"sv; }\n")
endif()
file(WRITE "${OUTPUT}.new" "#include \"${header}\"

#include <array>

using namespace std::string_view_literals;

${texts}
std::span<const campwatch::Asset> campwatch::${function}() {
    static constexpr std::array<Asset, ${count}> embedded{{\n${rows}}};
    return embedded;
}
")
file(COPY_FILE "${OUTPUT}.new" "${OUTPUT}" ONLY_IF_DIFFERENT)
