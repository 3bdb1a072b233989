# Fills the folder SITE from the repository at ROOT, the folder MODULES, which tools/split-module.mjs fills, and the
# folder CONTENT, which holds what the page downloads.
file(REMOVE_RECURSE "${SITE}")
file(GLOB files "${ROOT}/shell" "${ROOT}/assets/fonts" "${ROOT}/LICENSE" "${ROOT}/NOTICES.md" "${MODULES}/*")
file(COPY ${files} "${CONTENT}" DESTINATION "${SITE}" PATTERN "*.d.ts" EXCLUDE)
file(GLOB extras RELATIVE "${SITE}" "${SITE}/content/*.extras.wasm")
configure_file("${ROOT}/index.html" "${SITE}/index.html" @ONLY)
file(COPY "${ROOT}/js/calls.js" DESTINATION "${SITE}/js")
