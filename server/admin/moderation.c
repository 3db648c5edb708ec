/* The commands that deal with people. */
#include "server/admin/arguments.h"
#include "server/admin/call.h"
#include "server/clients/admission.h"
#include "server/clients/broadcast.h"
#include "server/clients/player_name.h"

#include <string.h>

/* How long a ban or mute by name also covers new keys at the player's address. */
#define NEW_KEYS_SECONDS ((int64_t)24 * 3600)

#define BEYOND_CALLER "You are an admin for a time, so you cannot make or change a grant that outlasts yours."

static const char *const verdicts[SANCTION_KIND_COUNT] = {"banned", "muted", "an admin"};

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

/* A sanction with only its kind, subject and name. */
static Sanction sanction_on(const Who *who, SanctionKind kind) {
    Sanction sanction = {.kind = kind};
    text_copy(sanction.name, sizeof sanction.name, who->player ? who->player->hello.name : "");
    text_copy(sanction.subject, sizeof sanction.subject,
              who->player ? public_key_fingerprint(&who->player->key).text : who->text);
    return sanction;
}

static bool take_reason(const char *text, char reason[REASON_SIZE], Problem *problem) {
    text_copy(reason, REASON_SIZE, text);
    return strlen(text) < REASON_SIZE ||
           problem_set(problem, "That reason is too long; the most is %d bytes.", REASON_SIZE - 1);
}

/* Reads WHO [TIME] [REASON]. A mistyped time must not become the reason for a sanction that never ends. */
static bool read_sanction(const Call *call, SanctionKind kind, Who *who, Sanction *sanction, int64_t *seconds,
                          Problem *problem) {
    const char *rest = who_read(call->server, call->argument, who, problem);
    if (!rest) {
        return false;
    }
    *sanction = sanction_on(who, kind);
    *seconds = FOR_EVER;
    const char *after_time = duration_read(rest, seconds);
    const char *reason = after_time ? after_time : rest;
    if (kind == SANCTION_ADMIN && reason[0]) {
        return problem_set(problem, "\"%.200s\" is neither part of a player's name nor a time.", reason);
    }
    if (!after_time && duration_is_suggested(rest)) {
        return problem_set(problem,
                           "The time in \"%.200s\" is not clear. Write it before the reason, as in 1h30m, "
                           "7 days or forever.",
                           rest);
    }
    return take_reason(reason, sanction->reason, problem);
}

/* Otherwise an admin for a time could stay one, under their own key or another, or unseat a lasting admin. */
static bool outlasts_caller(const Call *call, const Sanction *sanction) {
    return sanction && sanction->kind == SANCTION_ADMIN && sanction->until > call->admin_until;
}

/* A new key costs nothing, so strangers at the player's address are covered too. */
static void cover_new_keys(Sanction *sanction, const RemoteClient *player, int64_t now) {
    if (sanction->kind != SANCTION_ADMIN && !origin_is_this_machine(player->origin)) {
        text_copy(sanction->address, sizeof sanction->address, ip_group_text(player->origin.address.ip).text);
        sanction->new_keys_until = MIN(sanction->until, now + NEW_KEYS_SECONDS);
    }
}

static void tell_the_muted(Server *server, const Who *who) {
    for (size_t i = 0; i < server->clients.count; i++) {
        const RemoteClient *client = server->clients.items[i];
        bool is_meant = remote_client_is_in_game(client) && who_includes(who, client);
        Permissions permissions = is_meant ? permissions_of(server, client) : (Permissions){0};
        if (permissions.muted) {
            broadcast_tell(server, client, broadcast_mute_text(&permissions.terms).text);
        }
    }
}

json_t *call_impose(Call *call) {
    SanctionKind kind = call->kind;
    Server *server = call->server;
    Sanctions *sanctions = &server->sanctions;
    Who who;
    Sanction sanction;
    int64_t seconds;
    Problem problem;
    if (!read_sanction(call, kind, &who, &sanction, &seconds, &problem)) {
        return CALL_FAILED("%s", problem.text);
    }
    int64_t now = server_date(server);
    sanction.until = seconds == FOR_EVER ? FOR_EVER : now + seconds;
    sanctions_drop_expired(sanctions, now);
    const Sanction *earlier = sanctions_find(sanctions, kind, sanction.subject, now);
    Label whom = label_of(sanction.name, sanction.subject);
    if (kind == SANCTION_ADMIN && who.kind == WHO_ADDRESS) {
        return CALL_FAILED("Admins are known by key. Give a player's name or a key's fingerprint.");
    }
    if (outlasts_caller(call, &sanction) || outlasts_caller(call, earlier)) {
        return CALL_FAILED(BEYOND_CALLER);
    }
    if (kind != SANCTION_ADMIN && permissions_admin_until(server, sanction.subject)) {
        return CALL_FAILED("%s is an admin; revoke that first.", whom.text);
    }
    if (!earlier && sanctions->all.count >= SANCTIONS_LIMIT) {
        return CALL_FAILED("The limit of %d bans, mutes and grants is reached; lift some.", SANCTIONS_LIMIT);
    }
    if (who.player) {
        cover_new_keys(&sanction, who.player, now);
    } else if (earlier && who.kind == WHO_KEY) {
        /* Somebody who has gone can be sanctioned again only by key. */
        memcpy(sanction.name, earlier->name, sizeof sanction.name);
        memcpy(sanction.address, earlier->address, sizeof sanction.address);
        sanction.new_keys_until = MIN(earlier->new_keys_until, sanction.until);
    }
    sanctions_put(sanctions, &sanction);

    char gone[48] = "";
    char cover[112] = "";
    who.address.port = 0;
    if (kind == SANCTION_BAN) {
        snprintf(gone, sizeof gone, "; %zu disconnected", admission_remove_banned(server));
    } else if (kind == SANCTION_MUTE) {
        tell_the_muted(server, &who);
    }
    if (sanction.new_keys_until > now) {
        snprintf(cover, sizeof cover, " New keys from %s are %s for %s.", sanction.address, verdicts[kind],
                 duration_text(sanction.new_keys_until - now).text);
    }
    return call_answer_when_stored(call, CALL_DONE("%s is %s for %s%s.%s%s%s", whom.text, verdicts[kind],
                                                   duration_text(seconds).text, gone, cover,
                                                   sanction.reason[0] ? " Reason: " : "", sanction.reason));
}

static bool is_on_address(const Sanction *sanction) {
    return strpbrk(sanction->subject, ".:") != NULL;
}

/* The sanctions, on keys or on addresses, that were aimed at a name. */
typedef struct Namesakes {
    size_t count;
    const Sanction *last;
    char subjects[240]; /* The first few. */
} Namesakes;

static Namesakes namesakes_of(const Sanctions *sanctions, SanctionKind kind, const char *name,
                              bool on_addresses) {
    Namesakes found = {0};
    for (size_t i = 0; i < sanctions->all.count; i++) {
        const Sanction *sanction = sanctions->all.items[i];
        if (sanction->kind == kind && sanction->name[0] && is_on_address(sanction) == on_addresses &&
            text_looks_alike(sanction->name, name)) {
            size_t length = strlen(found.subjects);
            if (found.count < 8) {
                snprintf(found.subjects + length, sizeof found.subjects - length, "%s%s", length ? ", " : "",
                         sanction->subject);
            }
            found.count++;
            found.last = sanction;
        }
    }
    return found;
}

/* Lifts a sanction on a key, and says which address is left under one. Release 0.1.0 sanctioned a player's
 * address separately, tied to the key only by the name, so that goes too once no namesake has a claim to it.
 */
static void lift_from_key(Server *server, const Sanction *lifted, char *note, size_t note_size) {
    Sanctions *sanctions = &server->sanctions;
    SanctionKind kind = lifted->kind;
    sanctions_lift(sanctions, kind, lifted->subject);
    Namesakes addresses = namesakes_of(sanctions, kind, lifted->name, true);
    while (addresses.count > 0 && namesakes_of(sanctions, kind, lifted->name, false).count == 0) {
        sanctions_lift(sanctions, kind, addresses.last->subject);
        addresses = namesakes_of(sanctions, kind, lifted->name, true);
    }
    bool is_held = sanctions_find(sanctions, kind, lifted->address, server_date(server)) != NULL;
    if (is_held || addresses.count > 0) {
        snprintf(note, note_size, " Still %s by address, which may be theirs: %s.", verdicts[kind],
                 is_held ? lifted->address : addresses.subjects);
    }
}

/* Somebody who is here may be muted for where they are, with no sanction of their own. */
static RemoteClient *find_muted(const Server *server, const Who *who) {
    for (size_t i = 0; i < server->clients.count; i++) {
        RemoteClient *client = server->clients.items[i];
        if (who_includes(who, client) && permissions_of(server, client).muted) {
            return client;
        }
    }
    return NULL;
}

json_t *call_lift(Call *call) {
    SanctionKind kind = call->kind;
    Server *server = call->server;
    Sanctions *sanctions = &server->sanctions;
    int64_t now = server_date(server);
    sanctions_drop_expired(sanctions, now);
    Who who = who_parse(server, call->argument);
    Sanction meant = sanction_on(&who, kind);
    Label whom = label_of(meant.name, meant.subject);
    bool is_absent = who.kind == WHO_NAME && !who.player;
    const Sanction *found = is_absent ? NULL : sanctions_find(sanctions, kind, meant.subject, now);
    RemoteClient *here = kind == SANCTION_MUTE && who.kind != WHO_ADDRESS ? find_muted(server, &who) : NULL;
    if (!found && !here && who.kind == WHO_NAME) {
        Namesakes named = namesakes_of(sanctions, kind, who.text, false);
        named = named.count > 0 ? named : namesakes_of(sanctions, kind, who.text, true);
        if (named.count > 1) {
            return CALL_FAILED("%zu rulings are on somebody named %s. Give one of: %s. `rulings` lists them.",
                               named.count, player_name_quoted(who.text).text, named.subjects);
        }
        found = named.last;
    }
    if (outlasts_caller(call, found)) {
        return CALL_FAILED(BEYOND_CALLER);
    }
    char note[320] = "";
    bool is_lifted = found || here;
    if (found) {
        meant = *found;
        whom = label_of(is_on_address(&meant) ? "" : meant.name, meant.subject);
        if (is_on_address(&meant)) {
            sanctions_lift(sanctions, kind, meant.subject);
        } else {
            lift_from_key(server, &meant, note, sizeof note);
        }
    }
    if (kind == SANCTION_ADMIN && permissions_is_fixed_admin(server, meant.subject)) {
        return CALL_FAILED("%s is an admin by the server's settings or its data folder.", whom.text);
    }
    if (who.kind == WHO_ADDRESS) {
        is_lifted |= sanctions_admit_new_keys(sanctions, kind, who.text, now);
    }
    if (here) {
        admission_vouch(server, here);
        if (permissions_of(server, here).muted) {
            return CALL_FAILED("%s is still muted, with everybody at %s. Unmute that address.", whom.text,
                               ip_group_text(here->origin.address.ip).text);
        }
    }
    if (!is_lifted) {
        return CALL_FAILED("%s is not %s. `rulings` lists those who are.",
                           is_absent ? player_name_quoted(who.text).text : whom.text, verdicts[kind]);
    }
    return call_answer_when_stored(call, CALL_DONE("%s is no longer %s.%s", whom.text, verdicts[kind], note));
}

json_t *call_kick(Call *call) {
    Server *server = call->server;
    Who who;
    SanctionTerms terms = {0};
    Problem problem;
    const char *reason = who_read(server, call->argument, &who, &problem);
    if (!reason || !take_reason(reason, terms.reason, &problem)) {
        return CALL_FAILED("%s", problem.text);
    }
    const char *after_time = duration_read(reason, &(int64_t){0});
    if (after_time && !after_time[0]) {
        return CALL_FAILED("A kick takes no time. To keep somebody out for a while, use `ban`.");
    }
    Sanction meant = sanction_on(&who, SANCTION_BAN);
    size_t before = server->clients.count;
    for (size_t i = before; i-- > 0;) {
        RemoteClient *client = server->clients.items[i];
        if (client->stage != STAGE_ADMIN && who_includes(&who, client)) {
            admission_expel(server, client, DISCONNECT_KICKED, &terms);
            if (who.player) {
                break;
            }
        }
    }
    size_t kicked = before - server->clients.count;
    if (kicked == 0) {
        return CALL_FAILED(NOBODY_MATCHES, who.address.port ? address_text(who.address).text : who.text);
    }
    return CALL_DONE("%s is kicked; %zu disconnected%s", label_of(meant.name, meant.subject).text, kicked,
                     sanction_text(&terms).text);
}

json_t *call_say(Call *call) {
    if (strlen(call->argument) >= CHAT_SIZE) {
        return CALL_FAILED("That is too long; the most is %d bytes.", CHAT_SIZE - 1);
    }
    broadcast_chat(call->server, NULL, NULL, call->argument);
    return CALL_DONE("Said to %zu.", call->server->admitted);
}
