# The library again with its internal names visible, so that LLVM is linked once for all tests.
add_library(frit_internal SHARED)
target_link_libraries(frit_internal PRIVATE frit_objects)
target_link_options(frit_internal PRIVATE
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/internal.map)
target_include_directories(frit_internal INTERFACE
                           $<TARGET_PROPERTY:frit_objects,INTERFACE_INCLUDE_DIRECTORIES>)

# Each FOLDER/NAME_test.c is a cmocka program, and the test FOLDER.NAME.
function(add_c_tests folder library)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.c)
  foreach(source ${sources})
    string(REGEX REPLACE ".*/(.*)_test.c" "${folder}.\\1" name ${source})
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE ${library} cmocka m pthread)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()

add_c_tests(unit frit_internal)
add_c_tests(api frit)
target_compile_definitions(api.custom_call PRIVATE TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
add_subdirectory(headers)

function(extract_c_blocks page output)
  set(page ${PROJECT_SOURCE_DIR}/docs/${page})
  add_custom_command(OUTPUT ${output} DEPENDS ${page} VERBATIM
                     COMMAND sed -n -e "/^```c/,/^```/!d" -e "/^```/d" -e "w ${output}" ${page})
endfunction()

extract_c_blocks(routines.md routines_example.c)
add_executable(docs.routines routines_example.c)
set_target_properties(docs.routines PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(docs.routines PRIVATE frit)
add_test(NAME docs.routines COMMAND docs.routines)
set_tests_properties(docs.routines PROPERTIES PASS_REGULAR_EXPRESSION "^3 6\n$")

# The guide's test includes the guide's blocks of C.
extract_c_blocks(c-guide.md c_guide.inc)
target_sources(api.guide PRIVATE c_guide.inc)
target_include_directories(api.guide PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME lit
         COMMAND ${LLVM_TOOLS_DIR}/lit --verbose --succinct ${CMAKE_CURRENT_SOURCE_DIR}/lit
                 -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${LLVM_TOOLS_DIR}
                 -Dpython=${Python_EXECUTABLE})

# Runs Python, with these arguments, on the package in the build tree.
function(add_python_test name)
  if(FRIT_PYTHON)
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B ${ARGN}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    # pytest gives 5 when it skips a whole file, as it does without JAX or Dask.
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 5
                         ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
  endif()
endfunction()

# Each python/test_NAME.py is the test python.NAME.
file(GLOB sources CONFIGURE_DEPENDS python/test_*.py)
foreach(source ${sources})
  string(REGEX REPLACE ".*/test_(.*).py" "python.\\1" name ${source})
  add_python_test(${name} -m pytest --quiet ${source})
endforeach()
add_subdirectory(process)

if(FRIT_SANITIZE MATCHES fuzzer)
  add_subdirectory(fuzz)
else()
  # Only compiled, so that they keep up with the code and the linter knows their flags.
  file(GLOB sources CONFIGURE_DEPENDS fuzz/*.c)
  add_library(fuzzers OBJECT ${sources})
  target_link_libraries(fuzzers PRIVATE frit_objects)
endif()

if(NOT FRIT_SANITIZE)
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${PROJECT_BINARY_DIR})
endif()
