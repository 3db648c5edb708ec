#include "client/kit/fields.h"

#include "client/kit/script_words.h"

/* Defines a Field's `choice` from the words for an enum's values, in their order. */
#define CHOICES(function, count, ...)                                                                        \
    static const char *function(int number) {                                                                \
        static const char *const words[] = {__VA_ARGS__};                                                    \
        _Static_assert(COUNT_OF(words) == (count), "every value needs a word for scripts");                  \
        return number < (count) ? words[number] : NULL;                                                      \
    }

CHOICES(life_choice, LIFE_COUNT, "alive", "fallen", "dead", "waiting", "wisp", "spectating")
CHOICES(goal_choice, GOAL_COUNT, "none", "vault", "key", "chest", "hole", "revive", "beacon", "ember",
        "keeper", "seal", "lantern", "fire")
CHOICES(connection_choice, CLIENT_ENDED + 1, "connecting", "joined", "reconnecting", "ended")
CHOICES(phase_choice, JOURNEY_PHASE_COUNT, "none", "camp", "depth", "over")
CHOICES(hall_choice, HALL_STAGE_COUNT, "none", "gathering", "fight", "ending", "open")
CHOICES(torch_choice, TORCH_STATE_COUNT, "burning", "snuffed", "planted")
CHOICES(action_choice, HAND_ACTION_COUNT, "none", "ready", "unready", "buy_oil", "revive", "kindle",
        "take_up", "put_down", "plant", "relight", "share_oil", "recall", "take_weapon")

CHOICES(flag_choice, 2, "no", "yes")

/* "none", and then the weapons' names. */
static const char *weapon_choice(int number) {
    for (ThingKind kind = THING_NONE; kind < THING_KIND_COUNT && number > 0; kind++) {
        if (thing_is(kind, CATEGORY_WEAPON) && --number == 0) {
            return thing_row(kind)->name;
        }
    }
    return number == 0 ? "none" : NULL;
}

static const char *weapon_name(ThingKind kind) {
    return kind == THING_NONE ? "none" : thing_row(kind)->name;
}

const char *field_mode_choice(int number) {
    return number < MODE_COUNT ? mode_rules((Mode)number)->name : NULL;
}

const char *field_disconnect_choice(int number) {
    return number < DISCONNECT_COUNT ? disconnect_reason_name((DisconnectReason)number) : NULL;
}

static const char *calling_name(ThingKind calling) {
    return calling != THING_NONE ? thing_row(calling)->name : "none";
}

static const char *calling_choice(int number) {
    return number == 0 || calling_at(number - 1) != THING_NONE ? calling_name(calling_at(number - 1)) : NULL;
}

static bool has_camps(const Rules *rules) {
    return rules->has_camps;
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
    NUMBER(fuel, (view->status.journey.fuel_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND,                \
           .need = FIELD_OF_OWN_HERO, .applies = rules_are_dark)                                             \
    NUMBER(cooldown, (view->body.ability_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND,                   \
           .need = FIELD_OF_OWN_HERO, .applies = has_camps)                                                  \
    NUMBER(sight, (view->status.journey.sight_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND,              \
           .need = FIELD_OF_OWN_HERO, .applies = has_camps)                                                  \
    TEXT(calling, calling_name(build_calling(&view->status.build)), .choice = calling_choice,                \
         .need = FIELD_OF_OWN_HERO, .applies = has_camps)                                                    \
    NUMBER(cards, (int64_t)offer_count(&view->status.offer), .need = FIELD_OF_OWN_HERO)                      \
    NUMBER(shots, (int64_t)state->counts.shots, .need = FIELD_ALWAYS)                                        \
    NUMBER(hits, (int64_t)state->counts.hits, .need = FIELD_ALWAYS)                                          \
    NUMBER(corrections, (int64_t)state->counts.corrections, .need = FIELD_ALWAYS)                            \
    TEXT(weapon, weapon_name(view->status.stats.weapon), .choice = weapon_choice, .need = FIELD_OF_OWN_HERO) \
    TEXT(stowed, weapon_name(view->status.stats.stowed.kind), .choice = weapon_choice,                       \
         .need = FIELD_OF_OWN_HERO, .applies = has_camps)                                                    \
    TEXT(life, life_choice((int)view->status.life), .choice = life_choice, .need = FIELD_WHILE_JOINED)       \
    TEXT(goal, goal_choice((int)view->status.goal.kind), .choice = goal_choice, .need = FIELD_OF_OWN_HERO)   \
    TEXT(torch, torch_choice(view->status.journey.torch), .choice = torch_choice, .need = FIELD_OF_OWN_HERO, \
         .applies = rules_are_dark)                                                                          \
    TEXT(action, action_choice(view->status.journey.action), .choice = action_choice,                        \
         .need = FIELD_OF_OWN_HERO, .applies = has_camps)                                                    \
    TEXT(phase, phase_choice(view->status.journey.phase), .choice = phase_choice,                            \
         .need = FIELD_WHILE_JOINED, .applies = has_camps)                                                   \
    TEXT(hall, hall_choice(view->status.journey.hall), .choice = hall_choice, .need = FIELD_WHILE_JOINED,    \
         .applies = has_camps)                                                                               \
    NUMBER(warden_health,                                                                                    \
           (view->status.journey.warden_health * 100 + WARDEN_FULL_HEALTH - 1) / WARDEN_FULL_HEALTH,         \
           .need = FIELD_WHILE_JOINED, .applies = has_camps)                                                 \
    TEXT(won, flag_choice(view->status.journey.has_won), .choice = flag_choice, .need = FIELD_WHILE_JOINED,  \
         .applies = has_camps)                                                                               \
    TEXT(mode, field_mode_choice((int)view->status.mode), .choice = field_mode_choice,                       \
         .need = FIELD_WHILE_JOINED)                                                                         \
    TEXT(name, state->welcome.name, .choice = NULL)                                                          \
    TEXT(party, state->welcome.party, .choice = NULL)                                                        \
    TEXT(leader, state->roster.leader, .need = FIELD_OF_PARTY)                                               \
    TEXT(locked, flag_choice(state->roster.is_locked), .choice = flag_choice, .need = FIELD_OF_PARTY)        \
    NUMBER(members, state->roster.members, .need = FIELD_OF_PARTY)                                           \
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

const char *field_absence(const Field *field, const ClientState *state, const View *view) {
    if (field->need != FIELD_ALWAYS && state->phase != CLIENT_JOINED) {
        return "the player is not connected";
    }
    if (field->need == FIELD_OF_PARTY && state->roster.size == 0) {
        return "the player has not been told of a party";
    }
    if (field->applies && !field->applies(mode_rules(view->status.mode))) {
        return "this mode has none";
    }
    return field->need == FIELD_OF_OWN_HERO && !view->is_own ? "the player is watching somebody else" : NULL;
}

bool field_read(const Field *field, const ClientState *state, const View *view, FieldValue *value) {
    *value = field->read(state, view);
    return !field_absence(field, state, view);
}
