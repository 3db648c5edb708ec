/* The commands that deal with people. */
#include "server/host/admin.h"
#include "server/host/call.h"
#include "server/host/duration.h"
#include "server/host/upkeep.h"
#include "server/host/who.h"
#include "server/net/admission.h"
#include "server/net/news.h"
#include "server/net/player_name.h"

#include <string.h>

/* How long a ban or mute by name also covers new keys at the player's address. */
#define NEW_KEYS_SECONDS ((int64_t)24 * 3600)

static const char *const verdicts[RULING_KIND_COUNT] = {"banned", "muted", "an admin"};

/* A player and their key, or a key or an address alone. */
typedef struct Label {
    char text[sizeof(QuotedName) + sizeof(Fingerprint) + 8];
} Label;

static Label label_of(const char *name, const char *subject) {
    Label label;
    if (name[0]) {
        snprintf(label.text, sizeof label.text, "%s (key %.26s)", player_name_quoted(name).text, subject);
    } else {
        text_copy(label.text, sizeof label.text, subject);
    }
    return label;
}

/* A ruling with only its kind, subject and name. */
static Ruling ruling_on(const Who *who, RulingKind kind) {
    Ruling ruling = {.kind = kind};
    text_copy(ruling.name, sizeof ruling.name, who->player ? who->player->hello.name : "");
    text_copy(ruling.subject, sizeof ruling.subject,
              who->player ? public_key_fingerprint(&who->player->key).text : who->text);
    return ruling;
}

static bool take_reason(const char *text, char reason[REASON_SIZE], Problem *problem) {
    text_copy(reason, REASON_SIZE, text);
    return strlen(text) < REASON_SIZE ||
           problem_set(problem, "That reason is too long; the most is %d bytes.", REASON_SIZE - 1);
}

/* Reads WHO [TIME] [REASON]. A mistyped time must not become the reason for a ruling that never ends. */
static bool read_ruling(const Call *call, RulingKind kind, Who *who, Ruling *ruling, int64_t *seconds,
                        Problem *problem) {
    const char *rest = who_read(&call->server->hub, call->argument, who, problem);
    if (!rest) {
        return false;
    }
    *ruling = ruling_on(who, kind);
    *seconds = FOR_EVER;
    const char *after_time = duration_read(rest, seconds);
    const char *reason = after_time ? after_time : rest;
    if (kind == RULING_ADMIN && reason[0]) {
        return problem_set(problem, "\"%.200s\" is neither part of a player's name nor a time.", reason);
    }
    if (!after_time && duration_is_suggested(rest)) {
        return problem_set(problem,
                           "The time in \"%.200s\" is not clear. Write it before the reason, as in 1h30m, "
                           "7 days or forever.",
                           rest);
    }
    return take_reason(reason, ruling->reason, problem);
}

/* Otherwise an admin for a time could stay one, under their own key or another, or unseat a lasting admin. */
static bool outlasts_caller(const Call *call, const Ruling *ruling) {
    return ruling && ruling->kind == RULING_ADMIN && ruling->until > call->admin_until;
}

static json_t *beyond_caller(void) {
    return call_failed(
        "You are an admin for a time, so you cannot make or change a grant that outlasts yours.");
}

/* A new key costs nothing, so strangers at the player's address are covered too. */
static void cover_new_keys(Ruling *ruling, const Connection *player, int64_t now) {
    if (ruling->kind != RULING_ADMIN && !ip_is_loopback(player->address.ip)) {
        text_copy(ruling->address, sizeof ruling->address, ip_text(player->address.ip).text);
        ruling->new_keys_until = MIN(ruling->until, now + NEW_KEYS_SECONDS);
    }
}

static void tell_the_muted(Hub *hub, const Who *who) {
    for (size_t i = 0; i < hub->connections.count; i++) {
        const Connection *connection = hub->connections.items[i];
        if ((connection->player || connection->stage == STAGE_WATCHING) && who_includes(who, connection)) {
            news_tell_if_muted(hub, connection);
        }
    }
}

static json_t *rule(Call *call, RulingKind kind) {
    Server *server = call->server;
    Rulings *rulings = &server->rulings;
    Who who;
    Ruling ruling;
    int64_t seconds;
    Problem problem;
    if (!read_ruling(call, kind, &who, &ruling, &seconds, &problem)) {
        return call_failed("%s", problem.text);
    }
    int64_t now = clock_unix_seconds();
    ruling.until = seconds == FOR_EVER ? FOR_EVER : now + seconds;
    rulings_drop_expired(rulings, now);
    const Ruling *earlier = rulings_find(rulings, kind, ruling.subject, now);
    Label whom = label_of(ruling.name, ruling.subject);
    Fingerprint key;
    if (kind == RULING_ADMIN && who.kind == WHO_ADDRESS) {
        return call_failed("Admins are known by key. Give a player's name or a key's fingerprint.");
    }
    if (outlasts_caller(call, &ruling) || outlasts_caller(call, earlier)) {
        return beyond_caller();
    }
    if (kind != RULING_ADMIN && fingerprint_parse(ruling.subject, &key) && admin_until(server, &key)) {
        return call_failed("%s is an admin; revoke that first.", whom.text);
    }
    if (!earlier && rulings->all.count >= RULINGS_LIMIT) {
        return call_failed("The limit of %d bans, mutes and grants is reached; lift some.", RULINGS_LIMIT);
    }
    if (who.player) {
        cover_new_keys(&ruling, who.player, now);
    } else if (earlier && who.kind == WHO_KEY) {
        /* Somebody who has gone can be ruled on again only by key. */
        memcpy(ruling.name, earlier->name, sizeof ruling.name);
        memcpy(ruling.address, earlier->address, sizeof ruling.address);
        ruling.new_keys_until = MIN(earlier->new_keys_until, ruling.until);
    }
    rulings_put(rulings, &ruling);

    char gone[48] = "";
    char cover[112] = "";
    who.address.port = 0;
    if (kind == RULING_BAN) {
        snprintf(gone, sizeof gone, "; %zu disconnected", admission_remove_banned(&server->hub));
    } else if (kind == RULING_MUTE) {
        tell_the_muted(&server->hub, &who);
    }
    if (ruling.new_keys_until > now) {
        snprintf(cover, sizeof cover, " New keys from %s are %s for %s.", ruling.address, verdicts[kind],
                 duration_text(ruling.new_keys_until - now).text);
    }
    return upkeep_answer_when_stored(call, call_done("%s is %s for %s%s.%s%s%s", whom.text, verdicts[kind],
                                                     duration_text(seconds).text, gone, cover,
                                                     ruling.reason[0] ? " Reason: " : "", ruling.reason));
}

static bool is_on_address(const Ruling *ruling) {
    return ip_parse(ruling->subject, &(uint32_t){0});
}

/* The rulings, on keys or on addresses, that were aimed at a name. */
typedef struct Namesakes {
    size_t count;
    const Ruling *last;
    char subjects[240]; /* The first few. */
} Namesakes;

static Namesakes namesakes_of(const Rulings *rulings, RulingKind kind, const char *name, bool on_addresses) {
    Namesakes found = {0};
    for (size_t i = 0; i < rulings->all.count; i++) {
        const Ruling *ruling = rulings->all.items[i];
        if (ruling->kind == kind && ruling->name[0] && is_on_address(ruling) == on_addresses &&
            text_looks_alike(ruling->name, name)) {
            size_t length = strlen(found.subjects);
            if (found.count < 8) {
                snprintf(found.subjects + length, sizeof found.subjects - length, "%s%s", length ? ", " : "",
                         ruling->subject);
            }
            found.count++;
            found.last = ruling;
        }
    }
    return found;
}

/* Lifts a ruling on a key, and says which address is left under one. Release 0.1.0 ruled on a player's
 * address separately, tied to the key only by the name, so that goes too once no namesake has a claim to it.
 */
static void lift_from_key(Rulings *rulings, const Ruling *lifted, char *note, size_t note_size) {
    RulingKind kind = lifted->kind;
    rulings_lift(rulings, kind, lifted->subject);
    Namesakes addresses = namesakes_of(rulings, kind, lifted->name, true);
    while (addresses.count > 0 && namesakes_of(rulings, kind, lifted->name, false).count == 0) {
        rulings_lift(rulings, kind, addresses.last->subject);
        addresses = namesakes_of(rulings, kind, lifted->name, true);
    }
    bool is_held = rulings_find(rulings, kind, lifted->address, clock_unix_seconds()) != NULL;
    if (is_held || addresses.count > 0) {
        snprintf(note, note_size, " Still %s by address, which may be theirs: %s.", verdicts[kind],
                 is_held ? lifted->address : addresses.subjects);
    }
}

/* Somebody who is here may be muted for where they are, with no ruling of their own. */
static Connection *find_muted(const Hub *hub, const Who *who) {
    for (size_t i = 0; i < hub->connections.count; i++) {
        Connection *connection = hub->connections.items[i];
        if (who_includes(who, connection) && admission_standing(hub, connection).muted) {
            return connection;
        }
    }
    return NULL;
}

static json_t *lift(Call *call, RulingKind kind) {
    Server *server = call->server;
    Rulings *rulings = &server->rulings;
    int64_t now = clock_unix_seconds();
    rulings_drop_expired(rulings, now);
    Who who = who_parse(&server->hub, call->argument);
    Ruling meant = ruling_on(&who, kind);
    Label whom = label_of(meant.name, meant.subject);
    bool is_absent = who.kind == WHO_NAME && !who.player;
    const Ruling *found = is_absent ? NULL : rulings_find(rulings, kind, meant.subject, now);
    Connection *here = kind == RULING_MUTE && who.kind != WHO_ADDRESS ? find_muted(&server->hub, &who) : NULL;
    if (!found && !here && who.kind == WHO_NAME) {
        Namesakes named = namesakes_of(rulings, kind, who.text, false);
        named = named.count > 0 ? named : namesakes_of(rulings, kind, who.text, true);
        if (named.count > 1) {
            return call_failed("%zu rulings are on somebody named %s. Give one of: %s. `rulings` lists them.",
                               named.count, player_name_quoted(who.text).text, named.subjects);
        }
        found = named.last;
    }
    if (outlasts_caller(call, found)) {
        return beyond_caller();
    }
    char note[320] = "";
    bool is_lifted = found || here;
    if (found) {
        meant = *found;
        whom = label_of(is_on_address(&meant) ? "" : meant.name, meant.subject);
        if (is_on_address(&meant)) {
            rulings_lift(rulings, kind, meant.subject);
        } else {
            lift_from_key(rulings, &meant, note, sizeof note);
        }
    }
    Fingerprint key;
    if (kind == RULING_ADMIN && fingerprint_parse(meant.subject, &key) && host_is_fixed_admin(server, &key)) {
        return call_failed("%s is an admin by the server's settings or its data folder.", whom.text);
    }
    if (who.kind == WHO_ADDRESS) {
        is_lifted |= rulings_admit_new_keys(rulings, kind, who.text, now);
    }
    if (here) {
        admission_vouch(&server->hub, here);
        if (admission_standing(&server->hub, here).muted) {
            return call_failed("%s is still muted, with everybody at %s. Unmute that address.", whom.text,
                               ip_text(here->address.ip).text);
        }
    }
    if (!is_lifted) {
        return call_failed("%s is not %s. `rulings` lists those who are.",
                           is_absent ? player_name_quoted(who.text).text : whom.text, verdicts[kind]);
    }
    return upkeep_answer_when_stored(call,
                                     call_done("%s is no longer %s.%s", whom.text, verdicts[kind], note));
}

json_t *call_ban(Call *call) {
    return rule(call, RULING_BAN);
}

json_t *call_unban(Call *call) {
    return lift(call, RULING_BAN);
}

json_t *call_mute(Call *call) {
    return rule(call, RULING_MUTE);
}

json_t *call_unmute(Call *call) {
    return lift(call, RULING_MUTE);
}

json_t *call_grant(Call *call) {
    return rule(call, RULING_ADMIN);
}

json_t *call_revoke(Call *call) {
    return lift(call, RULING_ADMIN);
}

json_t *call_kick(Call *call) {
    Hub *hub = &call->server->hub;
    Who who;
    Sanction sanction = {0};
    Problem problem;
    const char *reason = who_read(hub, call->argument, &who, &problem);
    if (!reason || !take_reason(reason, sanction.reason, &problem)) {
        return call_failed("%s", problem.text);
    }
    const char *after_time = duration_read(reason, &(int64_t){0});
    if (after_time && !after_time[0]) {
        return call_failed("A kick takes no time. To keep somebody out for a while, use `ban`.");
    }
    Ruling meant = ruling_on(&who, RULING_BAN);
    size_t before = hub->connections.count;
    for (size_t i = before; i-- > 0;) {
        Connection *connection = hub->connections.items[i];
        if (connection->stage != STAGE_ADMIN && who_includes(&who, connection)) {
            admission_expel(hub, connection, FAREWELL_KICKED, &sanction);
            if (who.player) {
                break;
            }
        }
    }
    size_t kicked = before - hub->connections.count;
    if (kicked == 0) {
        who_is_absent(who.address.port ? address_text(who.address).text : who.text, &problem);
        return call_failed("%s", problem.text);
    }
    return call_done("%s is kicked; %zu disconnected%s", label_of(meant.name, meant.subject).text, kicked,
                     sanction_text(&sanction).text);
}

json_t *call_say(Call *call) {
    if (strlen(call->argument) >= CHAT_SIZE) {
        return call_failed("That is too long; the most is %d bytes.", CHAT_SIZE - 1);
    }
    news_chat(&call->server->hub, NULL, NULL, call->argument);
    return call_done("Said to %zu.", call->server->hub.seats_taken);
}
