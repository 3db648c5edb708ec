/* What can be asked about a player, as their client knows it. A row here is a field of `expect`, of `observe`
 * and of a failure's account. */
#pragma once

#include "client/core/view.h"

/* A whole number, unless `text` is set. */
typedef struct FieldValue {
    int64_t number;
    const char *text;
} FieldValue;

/* Without it a field has no value, so that nothing stale or somebody else's can meet an expectation. */
typedef enum FieldNeed {
    FIELD_ALWAYS,
    FIELD_WHILE_JOINED,
    FIELD_OF_OWN_HERO, /* Joined, and not watching another player. */
    FIELD_OF_PARTY,    /* Joined, and told of the party. */
} FieldNeed;

typedef struct Field {
    const char *name;
    FieldValue (*read)(const ClientState *state, const View *view);
    bool is_text;
    FieldNeed need;
    bool (*applies)(const Rules *rules); /* Optional: whether a mode has it. */
    const char *(*choice)(int number);   /* Optional: every text that it can have, from 0 until NULL. */
} Field;

extern const Field fields[];
extern const size_t field_count;

/* NULL if there is none. */
const Field *field_named(const char *name);

/* Returns false if it has no value now. A text lasts as long as `state`. */
bool field_read(const Field *field, const ClientState *state, const View *view, FieldValue *value);

/* Why it has no value now, or NULL. */
const char *field_absence(const Field *field, const ClientState *state, const View *view);

/* The choices of the fields `mode` and `disconnect`, which other lines take too. */
const char *field_mode_choice(int number);
const char *field_disconnect_choice(int number);
