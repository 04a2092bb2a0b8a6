file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c ../dialects/*.c)
set(handlers ${CMAKE_CURRENT_SOURCE_DIR}/jit/interpreter/handlers.c)
list(REMOVE_ITEM sources ${handlers})
add_library(frit_objects OBJECT ${sources})
target_include_directories(frit_objects PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(frit_objects PUBLIC frit_runtime frit_lapack frit_fft static_llvm :libxxhash.a)
embed_runtimes(aot/embedded.c)

add_library(frit_handlers STATIC)
add_for_each_isa(frit_handlers ${handlers})
target_include_directories(frit_handlers PRIVATE . ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_options(frit_handlers PRIVATE -fno-strict-aliasing -g0)
target_link_libraries(frit_objects PUBLIC frit_handlers)

# LLVM's static destructors crash a compile that is in flight at exit, so none is registered.
target_link_options(frit_objects INTERFACE
                    LINKER:--gc-sections,--wrap=__cxa_atexit,-z,nodelete,-Bsymbolic)

# A fork waits for any C++ static variable that is being set up.
target_link_options(frit_objects INTERFACE
                    LINKER:--wrap=__cxa_guard_acquire,--wrap=__cxa_guard_release)

add_library(frit SHARED)
target_link_libraries(frit PRIVATE frit_objects)
target_include_directories(frit INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_options(frit PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(frit PROPERTIES SOVERSION 0)
