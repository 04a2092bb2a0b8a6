# The reference libraries, by path: Debian's alternatives could put one that starts threads in their
# place. The linker takes from them only what our own BLAS does not define.
find_library(REFERENCE_LAPACK lapack/liblapack.a REQUIRED)
find_library(REFERENCE_BLAS blas/libblas.a REQUIRED)

add_library(frit_lapack STATIC lapack.c drivers.c)
foreach(precision s d c z)
  set(library frit_blas_${precision})
  add_library(${library} STATIC blas.c tridiagonal.c)
  target_include_directories(${library} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${library} PRIVATE -DPRECISION=${precision})
  add_for_each_isa(${library} matrix.c)
  target_link_libraries(frit_lapack PRIVATE ${library})
endforeach()
target_link_libraries(frit_lapack PRIVATE frit_runtime ${REFERENCE_LAPACK} ${REFERENCE_BLAS})
