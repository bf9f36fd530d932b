# A folder uses only those above it here. tests/layout_test.py holds the includes to that.
find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(pugixml REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(RapidJSON REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

tickcheck_library(support FOLDERS support)
target_include_directories(tickcheck_support SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
tickcheck_library(model FOLDERS model model/play USES support)
tickcheck_library(generate FOLDERS generate generate/play USES model)

# The reference is not linked here: a judge that shared an engine's geometry would share its bugs.
tickcheck_library(checks FOLDERS checks checks/contact checks/judging checks/flight checks/play checks/tunneling USES generate)

tickcheck_library(runner FOLDERS runner runner/advice runner/play USES checks PACKAGES ${CMAKE_THREAD_LIBS_INIT})
target_link_libraries(tickcheck_runner PUBLIC rapidcheck)

tickcheck_library(formats
  FOLDERS formats formats/level formats/tiled formats/ldtk formats/capture formats/import formats/play
  USES model
  PACKAGES OpenSSL::Crypto pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)

add_subdirectory(engines)

tickcheck_library(report FOLDERS report report/pages USES runner formats PACKAGES pugixml::pugixml)
file(GLOB web_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/report/pages/web
     report/pages/web/*.js report/pages/web/*.css report/pages/web/*.html)
tickcheck_embed_files(tickcheck_report web_file ${CMAKE_CURRENT_SOURCE_DIR}/report/pages/web ${web_files})

tickcheck_library(app
  FOLDERS app app/compare app/doctor app/game_doctor app/loops app/play
  USES report host reference
  PACKAGES $<BUILD_INTERFACE:CLI11::CLI11>)
set(kits ${CMAKE_CURRENT_SOURCE_DIR}/engines/kits)
file(GLOB kit_files CONFIGURE_DEPENDS RELATIVE ${kits} ${kits}/[Tt]ickcheck* ${kits}/*/[Tt]ickcheck*)
tickcheck_embed_files(tickcheck_app starter_text ${kits} ${kit_files})
target_compile_definitions(tickcheck_app PRIVATE TICKCHECK_VERSION="${PROJECT_VERSION}")
# CLI11 takes longer to optimise than all the commands together, and runs once.
set_source_files_properties(app/flags.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

tickcheck_program(tickcheck SOURCES app/main/tickcheck.cpp USES app engines)
tickcheck_subject_main(check_main app/main/subject.cpp app)

# The names that users link. GoogleTest is used only in a header, so a user's suite brings its own.
foreach(name IN ITEMS properties gtest subject)
  add_library(tickcheck_${name} INTERFACE)
  add_library(tickcheck::${name} ALIAS tickcheck_${name})
  target_link_libraries(tickcheck_${name} INTERFACE tickcheck_report)
endforeach()
include(cmake/add_engine.cmake)
