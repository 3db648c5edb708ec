#include "server/admin/admin_reply.h"

#include "server/clients/broadcast.h"
#include "server/clients/player_name.h"
#include "server/admin/reply_text.h"

#include <stdarg.h>
#include <string.h>

#define SENTENCE_SIZE 2560

json_t *call_string(const char *text) {
    char safe[2 * SENTENCE_SIZE];
    text_escape(safe, sizeof safe, text);
    return json_string(safe);
}

__attribute__((format(printf, 2, 0))) static json_t *sentence(const char *key, const char *format,
                                                              va_list arguments) {
    char text[SENTENCE_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    return json_pack("{so}", key, call_string(text));
}

json_t *call_done(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *reply = sentence("message", format, arguments);
    va_end(arguments);
    return reply;
}

json_t *call_failed(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    json_t *reply = sentence("error", format, arguments);
    va_end(arguments);
    return reply;
}

void call_log(const Server *server, const Caller *caller, const char *error) {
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
    const RemoteClient *connection = clients_find(&server->clients, caller.ticket);
    if (caller.source == CALL_CONSOLE) {
        /* Through the log, which cannot hold up the tick. A table's rows start with names, so they are
         * marked. */
        const char *margin = strchr(text, '\n') ? "| " : "";
        for (char *rest = text; rest;) {
            log_event(server->log, failed ? LEVEL_WARNING : LEVEL_INFO, "reply", NULL, "%s%s", margin,
                      strsep(&rest, "\n"));
        }
    } else if (connection) {
        broadcast_reply(&server->clients, connection, failed, text);
    }
    free(text);
    json_decref(reply);
}
