# Writes rules_digest.c, with one digest of the contents of FILES.
foreach(file ${FILES})
  file(SHA256 ${file} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA256 digest "${digests}")
file(WRITE rules_digest.c "const char rules_digest[] = \"${digest}\";\n")
