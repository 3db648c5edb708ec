gloam_library(gloam_render gloam_world m Threads::Threads)
target_compile_options(gloam_render PRIVATE -fno-math-errno -fno-trapping-math)

# Compiles the kernel once more, for the instruction set that the remaining arguments switch on.
function(gloam_render_kernel isa)
  file(GLOB sources CONFIGURE_DEPENDS kernel/*.c)
  add_library(gloam_kernel_${isa} OBJECT ${sources})
  target_include_directories(gloam_kernel_${isa} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(gloam_kernel_${isa} PRIVATE KERNEL_ISA=${isa})
  target_compile_options(gloam_kernel_${isa} PRIVATE -fno-math-errno -fno-trapping-math -ffp-contract=fast ${ARGN})
  target_sources(gloam_render PRIVATE $<TARGET_OBJECTS:gloam_kernel_${isa}>)
endfunction()

gloam_render_kernel(baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  gloam_render_kernel(avx2 -mavx2 -mfma)
  gloam_render_kernel(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mfma)
  target_compile_definitions(gloam_render PRIVATE GLOAM_X86_KERNELS)
endif()
