#include "server/host/admin.h"

#include "server/host/call.h"

#include <string.h>
#include <strings.h>

typedef struct CommandRow {
    const char *name, *usage, *help;
    CallHandler *handler;
} CommandRow;

static const CommandRow commands[] = {
#define ADMIN_COMMAND(handler, name, usage, help) {name, usage, help, call_##handler},
#include "common/protocol/admin_commands.def"
#undef ADMIN_COMMAND
};

json_t *call_help(Call *call) {
    (void)call;
    json_t *rows = json_array();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const CommandRow *row = &commands[i];
        json_t *form = json_sprintf("%s%s%s", row->name, row->usage[0] ? " " : "", row->usage);
        json_array_append_new(rows, json_pack("{so ss}", "command", form, "does", row->help));
    }
    return json_pack("{so}", "commands", rows);
}

/* Returns what follows the name, or NULL. Case does not matter, and a space does for a hyphen. */
static const char *after_name(const char *line, const char *name) {
    for (; *name; name++, line++) {
        if (strncasecmp(line, name, 1) != 0 && !(*name == '-' && (*line == ' ' || *line == '_'))) {
            return NULL;
        }
    }
    return *line == '\0' || *line == ' ' ? line + strspn(line, " ") : NULL;
}

static json_t *dispatch(Call *call, const char *line) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const CommandRow *row = &commands[i];
        const char *argument = after_name(line, row->name);
        if (!argument) {
            continue;
        }
        if (argument[0] ? !row->usage[0] : row->usage[0] && row->usage[0] != '[') {
            return call_failed("Write it as: %s%s%s", row->name, row->usage[0] ? " " : "", row->usage);
        }
        text_copy(call->argument, sizeof call->argument, argument);
        return row->handler(call);
    }
    return call_failed("There is no command \"%.*s\". `help` lists them.", (int)strcspn(line, " "), line);
}

static void run(Server *server, Caller caller, const char *name, const char *key, const char *typed) {
    char line[COMMAND_SIZE];
    text_clean(line, sizeof line, typed + (typed[0] == '/'));
    log_event(server->log, LEVEL_INFO, "command",
              FIELDS(TEXT_FIELD("admin", name), TEXT_FIELD("key", key), TEXT_FIELD("command", line)),
              "command from %s%s%s: %s", name, key[0] ? ", key " : "", key, line);
    json_t *reply = dispatch(&(Call){.server = server, .caller = caller}, line);
    if (reply) {
        call_answer(server, caller, reply);
    }
}

void admin_take_command(void *owner, Connection *admin, const AdminCommand *command) {
    bool is_program = admin->stage == STAGE_ADMIN;
    run(owner, (Caller){is_program ? CALL_PROGRAM : CALL_CHAT, admin->ticket, command->wants_json},
        is_program ? "gloam-admin" : admin->hello.name, public_key_fingerprint(&admin->key).text,
        command->line);
}

void admin_run_locally(Server *server, const char *source, const char *line) {
    run(server, (Caller){.source = CALL_CONSOLE}, source, "", line);
}
