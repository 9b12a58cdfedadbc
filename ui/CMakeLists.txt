add_library(impetus_ui STATIC)
impetus_target(impetus_ui FOLDERS . HEAVY <QtWidgets> <ranges> ${scene_header})
target_link_libraries(impetus_ui PUBLIC impetus::core Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg GIF::GIF PkgConfig::libzip)
target_compile_definitions(impetus_ui PUBLIC IMPETUS_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE resources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/lessons/*"
     "${PROJECT_SOURCE_DIR}/resources/icons/*.svg" "${PROJECT_SOURCE_DIR}/resources/languages/*.po")
qt_add_resources(impetus_ui resources PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${resources})

set(page "${PROJECT_SOURCE_DIR}/web/page")
qt_add_resources(impetus_ui page PREFIX /page BASE "${page}" FILES "${page}/frame.html" "${page}/page.html" "${page}/page.css")
set(IMPETUS_SOURCE_URL "$ENV{IMPETUS_SOURCE_URL}" CACHE STRING "Where this release's source is published, for web pages to link to")
target_compile_definitions(impetus_ui PRIVATE IMPETUS_SOURCE_URL="${IMPETUS_SOURCE_URL}")
