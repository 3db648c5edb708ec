gloam_library(gloam_content gloam_base)
# A row leaves out whatever is zero.
target_compile_options(gloam_content PRIVATE -Wno-missing-field-initializers)
