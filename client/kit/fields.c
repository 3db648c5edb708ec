#include "client/kit/fields.h"

#include "client/kit/script_words.h"

static const char *life_choice(int number) {
    static const char *const names[LIFE_COUNT + 1] = {[LIFE_ALIVE] = "alive",
                                                      [LIFE_FALLEN] = "fallen",
                                                      [LIFE_DEAD] = "dead",
                                                      [LIFE_WAITING] = "waiting",
                                                      [LIFE_SPECTATING] = "spectating"};
    return names[number];
}

static const char *goal_choice(int number) {
    static const char *const names[GOAL_COUNT + 1] = {
        [GOAL_NONE] = "none",   [GOAL_VAULT] = "vault", [GOAL_KEY] = "key",
        [GOAL_CHEST] = "chest", [GOAL_HOLE] = "hole",   [GOAL_REVIVE] = "revive"};
    return names[number];
}

static const char *connection_choice(int number) {
    static const char *const names[] = {[CLIENT_CONNECTING] = "connecting",
                                        [CLIENT_JOINED] = "joined",
                                        [CLIENT_RECONNECTING] = "reconnecting",
                                        [CLIENT_ENDED] = "ended",
                                        NULL};
    return names[number];
}

const char *field_disconnect_choice(int number) {
    return number < DISCONNECT_COUNT ? disconnect_reason_name((DisconnectReason)number) : NULL;
}

/* Name, its value from `state` and `view`, and any other members of its Field. */
#define FIELD_ROWS(NUMBER, TEXT)                                                                             \
    NUMBER(health, view->status.vitals.health, .need = FIELD_OF_OWN_HERO)                                    \
    NUMBER(full_health, view->status.sheet.full_health, .need = FIELD_OF_OWN_HERO)                           \
    NUMBER(flask, view->status.vitals.flask, .need = FIELD_OF_OWN_HERO)                                      \
    NUMBER(ammo, view->body.ammo, .need = FIELD_OF_OWN_HERO)                                                 \
    NUMBER(depth, view->body.position.depth, .need = FIELD_OF_OWN_HERO)                                      \
    NUMBER(x, (int32_t)position_cell(view->body.position).x, .need = FIELD_OF_OWN_HERO)                      \
    NUMBER(y, (int32_t)position_cell(view->body.position).y, .need = FIELD_OF_OWN_HERO)                      \
    NUMBER(heading, (view->body.heading * 90 + ANGLE_QUARTER / 2) / ANGLE_QUARTER % 360,                     \
           .need = FIELD_OF_OWN_HERO)                                                                        \
    NUMBER(level, view->status.sheet.level, .need = FIELD_OF_OWN_HERO)                                       \
    NUMBER(experience, view->status.sheet.experience, .need = FIELD_OF_OWN_HERO)                             \
    NUMBER(score, view->status.sheet.score, .need = FIELD_OF_OWN_HERO)                                       \
    NUMBER(treasure, view->status.sheet.treasure, .need = FIELD_OF_OWN_HERO)                                 \
    NUMBER(kills, view->status.sheet.kills, .need = FIELD_OF_OWN_HERO)                                       \
    NUMBER(shots, (int64_t)state->counts.shots, .need = FIELD_ALWAYS)                                        \
    NUMBER(hits, (int64_t)state->counts.hits, .need = FIELD_ALWAYS)                                          \
    NUMBER(corrections, (int64_t)state->counts.corrections, .need = FIELD_ALWAYS)                            \
    TEXT(life, life_choice((int)view->status.life), .choice = life_choice, .need = FIELD_WHILE_JOINED)       \
    TEXT(goal, goal_choice((int)view->status.goal.kind), .choice = goal_choice, .need = FIELD_OF_OWN_HERO)   \
    TEXT(name, state->welcome.name, .choice = NULL)                                                          \
    TEXT(party, state->welcome.party, .choice = NULL)                                                        \
    TEXT(connection, connection_choice((int)state->phase), .choice = connection_choice)                      \
    TEXT(disconnect, disconnect_reason_name(state->disconnect_reason), .choice = field_disconnect_choice)

#define READER(name, member, value)                                                                          \
    static FieldValue read_##name(const ClientState *state, const View *view) {                              \
        (void)state, (void)view;                                                                             \
        return (FieldValue){.member = (value)};                                                              \
    }
#define NUMBER_READER(name, value, ...) READER(name, number, value)
#define TEXT_READER(name, value, ...) READER(name, text, value)
FIELD_ROWS(NUMBER_READER, TEXT_READER)

#define NUMBER_ROW(name, value, ...) {#name, read_##name, __VA_ARGS__},
#define TEXT_ROW(name, value, ...) {#name, read_##name, .is_text = true, __VA_ARGS__},
const Field fields[] = {FIELD_ROWS(NUMBER_ROW, TEXT_ROW)};
const size_t field_count = COUNT_OF(fields);

const Field *field_named(const char *name) {
    for (size_t i = 0; i < field_count; i++) {
        if (words_match(fields[i].name, name)) {
            return &fields[i];
        }
    }
    return NULL;
}

bool field_read(const Field *field, const ClientState *state, const View *view, FieldValue *value) {
    *value = field->read(state, view);
    return field->need == FIELD_ALWAYS ||
           (state->phase == CLIENT_JOINED && (view->is_own || field->need == FIELD_WHILE_JOINED));
}
