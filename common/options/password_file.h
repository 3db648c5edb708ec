/* The file behind --password-file. */
#pragma once

#include "common/base/problem.h"

#include <stddef.h>

/* In bytes, with the closing zero. */
#define PASSWORD_SIZE 256

/* Reads the file's one line, without a byte-order mark, line ending or blanks around it. A password that is
 * empty or does not fit `size` is refused. No message repeats the contents. */
bool password_file_read(const char *path, char *password, size_t size, Problem *problem);
