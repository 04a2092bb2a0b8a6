# The flags of each rt_isa, by architecture.
set(isas_x86_64 baseline avx2 avx512)
set(isas_aarch64 baseline)
set(isa_flags_avx2 -march=x86-64-v3)
set(isa_flags_avx512 -march=x86-64-v4 -mprefer-vector-width=512)

# Adds the sources to the library once for each instruction set, with the library's own options.
function(add_for_each_isa library)
  if(FRIT_SANITIZE) # checks in code that is unrolled this far take minutes to optimise
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -O0)
  endif()
  foreach(isa ${isas_${CMAKE_SYSTEM_PROCESSOR}})
    add_library(${library}_${isa} OBJECT ${ARGN})
    target_include_directories(${library}_${isa} PRIVATE
                               $<TARGET_PROPERTY:${library},INCLUDE_DIRECTORIES>)
    target_compile_options(${library}_${isa} PRIVATE
                           $<TARGET_PROPERTY:${library},COMPILE_OPTIONS> ${isa_flags_${isa}})
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${library}_${isa}>)
  endforeach()
endfunction()
