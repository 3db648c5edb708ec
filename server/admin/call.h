/* One command from an admin, and the way back for its answer. */
#pragma once

#include "server/admin/admin.h"
#include "server/clients/permissions.h"

#include <jansson.h>

#define WAITING_CALLS_LIMIT 64
#define ROWS_PER_CHAT_PAGE 10

typedef enum CallSource { CALL_CONSOLE, CALL_PROGRAM, CALL_CHAT } CallSource;

typedef struct Caller {
    CallSource source;
    uint64_t ticket; /* Of the client, unless it is the console. */
    bool wants_json;
    char name[NAME_SIZE]; /* These three are for the log. */
    Fingerprint key;      /* Empty for the console. */
    char command[COMMAND_SIZE];
} Caller;

typedef struct Call {
    Server *server;
    Caller caller;
    Rank rank;
    int64_t admin_until;         /* When the caller stops being an admin, or FOR_EVER. */
    SanctionKind kind;           /* That the command imposes or lifts. */
    char argument[COMMAND_SIZE]; /* All that followed the command's name. */
} Call;

/* Returns the reply: an object, which has `error` if it failed. NULL means that the answer comes later. */
typedef json_t *CallHandler(Call *call);

#define ADMIN_COMMAND(handler, ...) CallHandler call_##handler;
#include "common/protocol/admin_commands.def"
#undef ADMIN_COMMAND

/* A reply of one sentence. */
json_t *call_sentence(const char *key, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define CALL_DONE(...) call_sentence("message", __VA_ARGS__)
#define CALL_FAILED(...) call_sentence("error", __VA_ARGS__)

/* A string from any bytes. */
json_t *call_string(const char *text);

/* Takes over the reply. A caller who has gone is not missed. */
void call_answer(Server *server, Caller caller, json_t *reply);

/* Ends a command that has changed stored state, and takes over its reply. The answer waits until it is known
 * whether the change is stored, and says so in `stored`. If the disk fails or stalls, it is an error that
 * says that the change is in force but not stored. */
json_t *call_answer_when_stored(const Call *call, json_t *reply);

/* Ends a command that the store must answer. Takes over `failure`, to which the cause is added. */
json_t *call_ask_scores(const Call *call, const ScoresQuery *query, json_t *failure);
json_t *call_scores_reply(const Server *server, const ScoresPage *page);

/* A reply's form for people, for the caller to free. A `message` or `error` is shown alone. Otherwise each
 * member is a line, or a table if it is a list of objects. There is no final newline. */
char *reply_text(json_t *reply);
