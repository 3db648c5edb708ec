/* What is written from a command's table: help, the man page, bash completion and the example settings file.
 */
#pragma once

#include "common/options/options.h"

/* Prints the document that one of the words asks for, and returns whether one did. */
bool option_docs_print(const Invocation *invocation);
