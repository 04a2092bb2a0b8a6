file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(frit_runtime STATIC ${sources})
target_include_directories(frit_runtime PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(frit_runtime PUBLIC m pthread)

# Everything in kernels/ is compiled once for each instruction set.
file(GLOB kernels CONFIGURE_DEPENDS kernels/*.c)
add_for_each_isa(frit_runtime ${kernels})

add_subdirectory(lapack)

add_library(frit_fft STATIC fft/fft.c)
add_for_each_isa(frit_fft fft/kernels/vectors_f32.c fft/kernels/vectors_f64.c)
target_link_libraries(frit_fft PRIVATE frit_runtime)
