/* One command from an admin, and the way back for its answer. */
#pragma once

#include "server/core/state.h"

#include <jansson.h>

#define WAITING_CALLS_LIMIT 64

typedef enum CallSource { CALL_CONSOLE, CALL_PROGRAM, CALL_CHAT } CallSource;

typedef struct Caller {
    CallSource source;
    uint64_t ticket; /* Of the connection, unless it is the console. */
    bool wants_json;
    char name[NAME_SIZE]; /* These three are for the log. */
    Fingerprint key;      /* Empty for the console. */
    char command[COMMAND_SIZE];
} Caller;

typedef struct Call {
    Server *server;
    Caller caller;
    int64_t admin_until;         /* When the caller stops being an admin, or FOR_EVER. */
    char argument[COMMAND_SIZE]; /* All that followed the command's name. */
} Call;

/* Returns the reply: an object, which has `error` if it failed. NULL means that the answer comes later. */
typedef json_t *CallHandler(Call *call);

#define ADMIN_COMMAND(handler, ...) CallHandler call_##handler;
#include "common/protocol/admin_commands.def"
#undef ADMIN_COMMAND

/* A reply of one sentence. */
json_t *call_done(const char *format, ...) __attribute__((format(printf, 1, 2)));
json_t *call_failed(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A string from any bytes. */
json_t *call_string(const char *text);

/* Logs that a command was given or, with an error, that it failed. */
void call_log(const Server *server, const Caller *caller, const char *error);

/* Takes over the reply. A caller who has gone is not missed. */
void call_answer(Server *server, Caller caller, json_t *reply);
