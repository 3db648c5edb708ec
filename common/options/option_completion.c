/* A program's bash completion. It needs nothing from the bash-completion package. */
#include "common/options/option_docs.h"

#include <string.h>

static bool takes_file(const OptionSpec *spec) {
    return spec->type == OPTION_TYPE_PATH || spec->type == OPTION_TYPE_CONFIG;
}

static void print_value_cases(const Command *command, FILE *out) {
    for (size_t i = 0; i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        if (spec->positional || spec->type == OPTION_TYPE_FLAG) {
            continue;
        }
        fprintf(out, "        --%s) %swords='", spec->name, takes_file(spec) ? "files=1 " : "");
        for (const char *letter = spec->choices; letter && *letter; letter++) {
            fputc(*letter == '|' ? ' ' : *letter, out);
        }
        fputs("' ;;\n", out);
    }
}

static void print_command_case(const Command *command, const char *pattern, FILE *out) {
    fprintf(out, "    %s)\n        case $previous in\n", pattern);
    print_value_cases(command, out);
    fputs("        *)\n            words='--help --version", out);
    bool takes_files = false;
    for (size_t i = 0; i < command->spec_count; i++) {
        const OptionSpec *spec = &command->specs[i];
        if (spec->positional) {
            takes_files |= takes_file(spec);
            continue;
        }
        fprintf(out, " --%s", spec->name);
        if (spec->type == OPTION_TYPE_FLAG && spec->initial[0]) {
            fprintf(out, " --no-%s", spec->name);
        }
    }
    fputs(takes_files ? "'\n            [[ $word == -* ]] || files=1\n" : "'\n", out);
    for (const Command *const *sub = command->subcommands; sub && *sub; sub++) {
        fprintf(out, "            ((COMP_CWORD > 1)) || words+=' %s'\n",
                (*sub)->name + strlen(command->name) + 1);
    }
    fputs("            ;;\n        esac\n        ;;\n", out);
}

void command_print_completion(const Command *program, FILE *out) {
    fprintf(
        out,
        "_complete_%s() {\n"
        "    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words='' files=''\n"
        "    # Bash splits --name=value into three words.\n"
        "    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
        "    [[ $word != = ]] || word=''\n"
        "    case $((COMP_CWORD > 1)):${COMP_WORDS[1]} in\n",
        program->name);
    for (const Command *const *sub = program->subcommands; sub && *sub; sub++) {
        char pattern[80];
        snprintf(pattern, sizeof pattern, "1:%s", (*sub)->name + strlen(program->name) + 1);
        print_command_case(*sub, pattern, out);
    }
    print_command_case(program, "*", out);
    fprintf(out,
            "    esac\n"
            "    if [[ $files ]]; then\n"
            "        compopt -o filenames 2>/dev/null\n"
            "        mapfile -t COMPREPLY < <(compgen -f -- \"$word\")\n"
            "    else\n"
            "        mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
            "    fi\n"
            "}\n"
            "complete -F _complete_%s %s\n",
            program->name, program->name);
}
