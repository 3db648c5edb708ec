/* The settings file. Only the option machinery needs this; programs use options.h. */
#pragma once

#include "common/options/options.h"

/* Sets the options that a file's text names. None may have been given yet. */
bool option_file_parse(const Command *command, void *options, const char *text, size_t size, const char *path,
                       Problem *problem);

/* An option's `key = value` lines, each after `prefix`. */
void option_file_write(const OptionSpec *spec, const void *options, const char *prefix, FILE *out);
