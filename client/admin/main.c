#include "client/admin/exchange.h"
#include "common/options/options.h"

#include <stdlib.h>
#include <string.h>

#define LINE_SIZE ((size_t)1 << 20)

typedef struct AdminOptions {
#define OPTIONS_FILE "client/admin/options.def"
#include "common/options/option_fields.h"
} AdminOptions;

static const OptionSpec specs[] = {
#define OPTIONS_FILE "client/admin/options.def"
#define OPTIONS_TYPE AdminOptions
#include "common/options/option_specs.h"
};

static const char *const command_names[] = {
#define ADMIN_COMMAND(handler, name, usage, help, ...) name,
#include "common/protocol/admin_commands.def"
#undef ADMIN_COMMAND
};

static const char description[] = "WHO is a player's name, a key's fingerprint, an address or a range such "
                                  "as 203.0.113.0/24. The commands are:\n"
#define ADMIN_COMMAND(handler, name, usage, help, ...) "\n  " name " " usage "\n      " help
#include "common/protocol/admin_commands.def"
#undef ADMIN_COMMAND
    ;

/* A name with a hyphen may be written as two words. */
static bool starts_command(const char *word) {
    size_t length = strcspn(word, " -_");
    for (size_t i = 0; i < COUNT_OF(command_names); i++) {
        const char *name = command_names[i];
        bool is_first_word = (!word[length] || word[length] == ' ') && length == strcspn(name, "-") &&
                             text_equal_any_case_n(word, name, length);
        if (is_first_word || text_equal_any_case(word, name)) {
            return true;
        }
    }
    return false;
}

static bool join_words(const OptionList *words, size_t first, char line[COMMAND_SIZE]) {
    size_t length = 0;
    for (size_t i = first; i < words->count && length < COMMAND_SIZE; i++) {
        length += (size_t)snprintf(line + length, COMMAND_SIZE - length, "%s%s", i > first ? " " : "",
                                   words->items[i]);
    }
    return length < COMMAND_SIZE;
}

/* The server may be anybody's, so its words do not reach the terminal raw. */
static void print_answer(char *answer, FILE *out) {
    char *safe = allocate(LINE_SIZE, 1);
    while (answer) {
        text_escape(safe, LINE_SIZE, text_split(&answer, '\n'));
        fprintf(out, "%s\n", safe);
    }
    free(safe);
}

static int administer(const void *values, const Invocation *invocation) {
    const AdminOptions *options = values;
    const OptionList *words = &options->words;
    bool has_address = !starts_command(words->items[0]);
    bool is_plain_address = strpbrk(words->items[0], ".:") != NULL;
    if (has_address && is_plain_address && words->count == 1) {
        return command_misused(invocation->command, "give a command after the address, such as status");
    }
    if (has_address && !is_plain_address && (words->count == 1 || !starts_command(words->items[1]))) {
        return command_misused(invocation->command, "there is no command \"%s\"", words->items[0]);
    }
    AdminCommand command = {.wants_json = options->json};
    if (!join_words(words, has_address, command.line)) {
        return command_misused(invocation->command, "a command may have at most %d bytes", COMMAND_SIZE - 1);
    }
    Credentials credentials;
    Problem problem;
    bool failed = false;
    char *answer =
        credentials_find(has_address ? words->items[0] : NULL, options->data_dir, &credentials, &problem)
            ? exchange_run(&credentials, &command, &failed, &problem)
            : NULL;
    if (!answer) {
        return command_failed(invocation->command, &problem);
    }
    print_answer(answer, failed && !options->json ? stderr : stdout);
    free(answer);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

static const Command program = {.name = "gloam-admin",
                                .summary = "Send a command to a Gloam server",
                                .description = description,
                                COMMAND_OPTIONS(AdminOptions, specs),
                                .reads_environment = true,
                                .run = administer};

int main(int argc, char **argv) {
    return command_main(&program, argc, argv);
}
