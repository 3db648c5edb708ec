/* What is written from a command's table. command_main prints each of these on request. */
#pragma once

#include "common/options/option_value.h"

void command_print_help(const Command *command, FILE *out);
void command_print_example_config(const Command *command, FILE *out);

/* These two cover the subcommands as well. */
void command_print_man(const Command *program, FILE *out);
void command_print_completion(const Command *program, FILE *out);

/* Phrases that help and the man page share. */

/* "--port N", or "HOST[:PORT]". */
OptionText option_usage(const OptionSpec *spec);

/* The help, with the range and the default. */
OptionText option_explanation(const Command *command, const OptionSpec *spec);

/* What follows the command's name: "[OPTIONS] --out FILE". */
OptionText command_usage(const Command *command);

/* Where else settings may come from, as sentences. May be empty. */
OptionText command_sources(const Command *command);
