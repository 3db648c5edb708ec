#include "server/admin/admin.h"

#include "server/admin/admin_reply.h"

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
        /* A backup holds the key that is always an admin's. */
        if (row->handler == call_backup && argument[0] && call->admin_until != FOR_EVER) {
            return call_failed("You are an admin for a time, so you cannot choose where the keys are copied. "
                               "Give `backup` alone.");
        }
        text_copy(call->argument, sizeof call->argument, argument);
        return row->handler(call);
    }
    return call_failed("There is no command \"%.*s\". `help` lists them.", (int)strcspn(line, " "), line);
}

int64_t admin_until(const Server *server, const Fingerprint *key) {
    const Sanction *grant = sanctions_find(&server->sanctions, SANCTION_ADMIN, key->text, host_date(server));
    return host_is_fixed_admin(server, key) ? FOR_EVER : grant ? grant->until : 0;
}

static void run(Call *call, const char *name, const char *typed) {
    Caller *caller = &call->caller;
    text_copy(caller->name, sizeof caller->name, name);
    text_clean(caller->command, sizeof caller->command, typed + (typed[0] == '/'));
    call_log(call->server, caller, NULL);
    json_t *reply = dispatch(call, caller->command);
    if (reply) {
        call_answer(call->server, *caller, reply);
    }
}

void admin_take_command(void *owner, RemoteClient *admin, const AdminCommand *command) {
    bool is_program = admin->stage == STAGE_ADMIN;
    Call call = {.server = owner,
                 .caller = {.source = is_program ? CALL_PROGRAM : CALL_CHAT,
                            .ticket = admin->ticket,
                            .wants_json = command->wants_json,
                            .key = public_key_fingerprint(&admin->key)}};
    call.admin_until = admin_until(owner, &call.caller.key);
    run(&call, is_program ? "gloam-admin" : admin->hello.name, command->line);
}

void admin_run_locally(Server *server, const char *source, const char *line) {
    run(&(Call){.server = server, .caller.source = CALL_CONSOLE, .admin_until = FOR_EVER}, source, line);
}
