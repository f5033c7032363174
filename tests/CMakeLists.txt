find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC support ../src)
target_link_libraries(test_support PUBLIC knightwalk_static PkgConfig::cmocka ${KNIGHTWALK_DEPENDENCIES})
target_compile_definitions(test_support PUBLIC
  KNIGHTWALK_BUILD_DIR="${PROJECT_BINARY_DIR}" KNIGHTWALK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each test_*.c is a program. Those under cli/ may call the command's parts, or run it.
file(GLOB test_sources CONFIGURE_DEPENDS test_*.c cli/test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  if(source MATCHES "/cli/[^/]*$")
    target_link_libraries(${name} PRIVATE knightwalk_cli)
    add_dependencies(${name} knightwalk_command)
  endif()
  add_test(NAME ${name} COMMAND ${name})
endforeach()
add_subdirectory(fuzz)

target_link_options(test_faults PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
target_link_libraries(test_threads PRIVATE pthread)
