#include "server/admin/call.h"
#include "server/clients/broadcast.h"
#include "server/clients/permissions.h"
#include "server/clients/player_name.h"

#include <stdarg.h>
#include <string.h>

#define SENTENCE_SIZE 2560

typedef struct CommandRow {
    const char *name, *usage, *help;
    CallHandler *handler;
    SanctionKind kind;
    Rank rank;
} CommandRow;

static const CommandRow commands[] = {
#define ADMIN_COMMAND(handler, name, usage, help, kind, rank) {name, usage, help, call_##handler, kind, rank},
#include "common/protocol/admin_commands.def"
#undef ADMIN_COMMAND
};

json_t *call_string(const char *text) {
    char safe[2 * SENTENCE_SIZE];
    text_escape(safe, sizeof safe, text);
    return json_string(safe);
}

json_t *call_sentence(const char *key, const char *format, ...) {
    char text[SENTENCE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return json_pack("{so}", key, call_string(text));
}

/* Logs that a command was given or, with an error, that it failed. */
static void call_log(const Server *server, const Caller *caller, const char *error) {
    const char *key = caller->key.text;
    QuotedName player = player_name_quoted(caller->name);
    log_event(server->log, error ? LEVEL_WARNING : LEVEL_INFO, error ? "command_failed" : "command",
              FIELDS(TEXT_FIELD("admin", caller->name), TEXT_FIELD("key", key),
                     TEXT_FIELD("command", caller->command), TEXT_FIELD(error ? "error" : NULL, error)),
              "%scommand from %s%s%s: %s%s%s", error ? "failed " : "",
              caller->source == CALL_CHAT ? player.text : caller->name, key[0] ? ", key " : "", key,
              caller->command, error ? ": " : "", error ? error : "");
}

void call_answer(Server *server, Caller caller, json_t *reply) {
    bool failed = json_object_get(reply, "error") != NULL;
    if (failed) {
        call_log(server, &caller, json_string_value(json_object_get(reply, "error")));
    }
    char *text = caller.wants_json ? json_dumps(reply, JSON_COMPACT) : reply_text(reply);
    const RemoteClient *client = clients_find(server, caller.ticket);
    if (caller.source == CALL_CONSOLE) {
        /* Through the log, which cannot hold up the tick. A table's rows start with names, so they are
         * marked. */
        const char *margin = strchr(text, '\n') ? "| " : "";
        for (char *rest = text; rest;) {
            log_event(server->log, failed ? LEVEL_WARNING : LEVEL_INFO, "reply", NULL, "%s%s", margin,
                      text_split(&rest, '\n'));
        }
    } else if (client) {
        broadcast_reply(server, client, failed, text);
    }
    free(text);
    json_decref(reply);
}

json_t *call_help(Call *call) {
    json_t *rows = json_array();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const CommandRow *row = &commands[i];
        if (row->rank > call->rank) {
            continue;
        }
        json_t *form = json_sprintf("%s%s%s", row->name, row->usage[0] ? " " : "", row->usage);
        json_array_append_new(rows, json_pack("{so ss}", "command", form, "does", row->help));
    }
    return json_pack("{so}", "commands", rows);
}

/* Returns what follows the name, or NULL. Case does not matter, and a space does for a hyphen. */
static const char *after_name(const char *line, const char *name) {
    for (; *name; name++, line++) {
        if (!text_equal_any_case_n(line, name, 1) && !(*name == '-' && (*line == ' ' || *line == '_'))) {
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
        if (row->rank > call->rank) {
            return CALL_FAILED("Only an admin can give `%s`. `help` lists what a moderator can.", row->name);
        }
        if (argument[0] ? !row->usage[0] : row->usage[0] && row->usage[0] != '[') {
            return CALL_FAILED("Write it as: %s%s%s", row->name, row->usage[0] ? " " : "", row->usage);
        }
        /* A backup holds the key that is always an admin's. */
        if (row->handler == call_backup && argument[0] && call->admin_until != FOR_EVER) {
            return CALL_FAILED("You are an admin for a time, so you cannot choose where the keys are copied. "
                               "Give `backup` alone.");
        }
        text_copy(call->argument, sizeof call->argument, argument);
        call->kind = row->kind;
        return row->handler(call);
    }
    return CALL_FAILED("There is no command \"%.*s\". `help` lists them.", (int)strcspn(line, " "), line);
}

static void run(Call *call, const char *name, const char *typed) {
    Caller *caller = &call->caller;
    text_copy(caller->name, sizeof caller->name, name);
    text_clean(caller->command, sizeof caller->command, typed + (typed[0] == '/'));
    invitation_secret_hide(&call->server->invitation.secret, caller->command);
    call_log(call->server, caller, NULL);
    json_t *reply = dispatch(call, caller->command);
    if (reply) {
        call_answer(call->server, *caller, reply);
    }
}

void admin_run(Server *server, RemoteClient *admin, const AdminCommand *command) {
    bool is_program = admin->stage == STAGE_ADMIN;
    Call call = {.server = server,
                 .caller = {.source = is_program ? CALL_PROGRAM : CALL_CHAT,
                            .ticket = admin->ticket,
                            .wants_json = command->wants_json,
                            .key = public_key_fingerprint(&admin->key)}};
    call.rank = permissions_rank(server, call.caller.key.text);
    call.admin_until = permissions_admin_until(server, call.caller.key.text);
    run(&call, is_program ? "gloam-admin" : admin->hello.name, command->line);
}

void admin_run_locally(Server *server, const char *source, const char *line) {
    run(&(Call){.server = server, .caller.source = CALL_CONSOLE, .rank = RANK_ADMIN, .admin_until = FOR_EVER},
        source, line);
}
