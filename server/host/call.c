#include "server/host/call.h"

#include "server/host/reply_text.h"
#include "server/net/news.h"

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

void call_answer(Server *server, Caller caller, json_t *reply) {
    bool failed = json_object_get(reply, "error") != NULL;
    char *text = caller.wants_json ? json_dumps(reply, JSON_COMPACT) : reply_text(reply);
    const Connection *connection = hub_find(&server->hub, caller.ticket);
    if (caller.source == CALL_CONSOLE) {
        /* Through the log, which cannot hold up the tick. */
        for (char *rest = text; rest;) {
            log_event(server->log, failed ? LEVEL_WARNING : LEVEL_INFO, "reply", NULL, "%s",
                      strsep(&rest, "\n"));
        }
    } else if (connection) {
        news_reply(&server->hub, connection, failed, text);
    }
    free(text);
    json_decref(reply);
}
