/* The commands that deal with people. */
#include "server/admin/safeguards.h"
#include "server/clients/admission.h"
#include "server/clients/broadcast.h"
#include "server/clients/player_name.h"

#include <string.h>

/* How long a ban or mute by name also covers new keys at the player's address. */
#define NEW_KEYS_SECONDS ((int64_t)24 * 3600)

static const char *const verdicts[SANCTION_KIND_COUNT] = {"banned", "muted", "an admin", "a moderator",
                                                          "on the allow-list"};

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
    const Visitor *gone = who->departure ? &who->departure->visitor : NULL;
    const PublicKey *key = who->player ? &who->player->key : gone ? &gone->key : NULL;
    text_copy(sanction.name, sizeof sanction.name,
              who->player ? who->player->hello.name
              : gone      ? gone->name
                          : "");
    text_copy(sanction.subject, sizeof sanction.subject, key ? public_key_fingerprint(key).text : who->text);
    return sanction;
}

static bool take_reason(const char *text, char reason[REASON_SIZE], Problem *problem) {
    text_copy(reason, REASON_SIZE, text);
    return strlen(text) < REASON_SIZE ||
           problem_set(problem, "That reason is too long; the most is %d bytes.", REASON_SIZE - 1);
}

/* Reads WHO [anyway] [TIME] [REASON]. A mistyped time must not become the reason for a sanction that never
 * ends. */
static bool read_sanction(const Call *call, SanctionKind kind, Who *who, Sanction *sanction, int64_t *seconds,
                          bool *insists, Problem *problem) {
    /* Anybody can leave under a friend's name, so that must not earn a rank. */
    WhoScope scope = sanction_gives_rank(kind) ? WHO_IS_HERE : WHO_MAY_HAVE_LEFT;
    const char *rest = who_read(call->server, call->argument, scope, who, problem);
    if (!rest) {
        return false;
    }
    *insists = who->kind == WHO_RANGE && words_after(rest, "anyway");
    rest = *insists ? words_after(rest, "anyway") : rest;
    *sanction = sanction_on(who, kind);
    *seconds = FOR_EVER;
    const char *after_time = duration_read(rest, seconds);
    const char *reason = after_time ? after_time : rest;
    if (sanction_gives_rank(kind) && reason[0]) {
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

/* A new key costs nothing, so strangers at the player's address are covered too. */
static void cover_new_keys(Sanction *sanction, Origin origin, int64_t now) {
    if (sanction_is_penalty(sanction->kind) && !origin_is_this_machine(origin)) {
        text_copy(sanction->address, sizeof sanction->address, ip_group_text(origin.address.ip).text);
        sanction->new_keys_until = MIN(sanction->until, now + NEW_KEYS_SECONDS);
    }
}

static void tell_the_muted(Server *server, const Who *who) {
    for (size_t i = 0; i < server->clients.count; i++) {
        const RemoteClient *client = server->clients.items[i];
        bool is_meant = remote_client_is_in_game(client) &&
                        (who->departure ? public_key_equal(&who->departure->visitor.key, &client->key)
                                        : who_includes(who, client));
        Permissions permissions = is_meant ? permissions_of(server, client) : (Permissions){0};
        if (permissions.muted) {
            broadcast_tell(server, client, broadcast_mute_text(&permissions.terms).text);
        }
    }
}

static void tell_of_rank(Server *server, const Who *who, SanctionKind kind) {
    for (size_t i = 0; i < server->clients.count; i++) {
        RemoteClient *client = server->clients.items[i];
        if (who_includes(who, client)) {
            client->is_exempt = true;
            if (remote_client_is_in_game(client)) {
                Problem line;
                problem_set(&line, "You are now %s. /help lists your commands.", verdicts[kind]);
                broadcast_tell(server, client, line.text);
            }
        }
    }
}

/* The command may have given only a name, which is not enough to know later whom it meant. */
static void log_ruling(const Server *server, const char *event, const Label *whom, const Sanction *sanction) {
    log_event(server->log, LEVEL_INFO, event,
              FIELDS(TEXT_FIELD("ruling", verdicts[sanction->kind]), TEXT_FIELD("subject", sanction->subject),
                     TEXT_FIELD("player", sanction->name)),
              "%s is %s%s", whom->text, sanction->until ? "" : "no longer ", verdicts[sanction->kind]);
}

json_t *call_impose(Call *call) {
    SanctionKind kind = call->kind;
    Server *server = call->server;
    Sanctions *sanctions = &server->sanctions;
    Who who;
    Sanction sanction;
    int64_t seconds;
    bool insists;
    Problem problem;
    if (!read_sanction(call, kind, &who, &sanction, &seconds, &insists, &problem)) {
        return CALL_FAILED("%s", problem.text);
    }
    int64_t now = server_date(server);
    sanction.until = seconds == FOR_EVER ? FOR_EVER : now + seconds;
    sanctions_drop_expired(sanctions, now);
    const Sanction *earlier = sanctions_find(sanctions, kind, sanction.subject, now);
    Label whom = label_of(sanction.name, sanction.subject);
    if (!safeguards_allow(call, &who, &sanction, earlier, insists, &problem)) {
        return CALL_FAILED("%s", problem.text);
    }
    Rank rank = permissions_rank(server, sanction.subject);
    if (sanction_is_penalty(kind) && rank > RANK_PLAYER) {
        return CALL_FAILED("%s is %s; %s", whom.text, rank == RANK_ADMIN ? "an admin" : "a moderator",
                           call->rank < RANK_ADMIN ? "a moderator cannot rule on them."
                           : rank == RANK_ADMIN    ? "revoke that first."
                                                   : "dismiss them first.");
    }
    if (kind == SANCTION_MODERATOR && rank == RANK_ADMIN) {
        return CALL_FAILED("%s is an admin; revoke that first.", whom.text);
    }
    if (who.player) {
        cover_new_keys(&sanction, who.player->origin, now);
    } else if (who.departure && who.departure->has_origin) {
        cover_new_keys(&sanction, who.departure->origin, now);
    } else if (earlier && !who_is_place(&who)) {
        memcpy(sanction.name, earlier->name, sizeof sanction.name);
        memcpy(sanction.address, earlier->address, sizeof sanction.address);
        sanction.new_keys_until = MIN(earlier->new_keys_until, sanction.until);
    }
    sanctions_put(sanctions, &sanction);
    log_ruling(server, "ruling", &whom, &sanction);

    char gone[48] = "";
    char cover[160] = "";
    who.address.port = 0;
    if (kind == SANCTION_BAN) {
        snprintf(gone, sizeof gone, "; %zu disconnected", admission_remove_banned(server));
    } else if (kind == SANCTION_MUTE) {
        tell_the_muted(server, &who);
    } else if (sanction_gives_rank(kind)) {
        tell_of_rank(server, &who, kind);
    } else if (!server->options.has_allow_list) {
        text_copy(cover, sizeof cover, " The list keeps nobody out until `set allow-list on`.");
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

/* Those who were in before the list was turned on, and never on it, stay. */
static size_t remove_disallowed(Server *server, const char *subject) {
    Who who = who_parse(server, subject);
    size_t before = server->clients.count;
    for (size_t i = before; i-- > 0;) {
        RemoteClient *client = server->clients.items[i];
        if (who_includes(&who, client) && permissions_of(server, client).is_unlisted) {
            admission_screen(server, client);
        }
    }
    return before - server->clients.count;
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
    RemoteClient *here = kind == SANCTION_MUTE && !who_is_place(&who) ? find_muted(server, &who) : NULL;
    if (!found && !here && who.kind == WHO_NAME) {
        Namesakes named = namesakes_of(sanctions, kind, who.text, false);
        named = named.count > 0 ? named : namesakes_of(sanctions, kind, who.text, true);
        if (named.count > 1) {
            return CALL_FAILED("%zu rulings are on somebody named %s. Give one of: %s. `rulings` lists them.",
                               named.count, player_name_quoted(who.text).text, named.subjects);
        }
        found = named.last;
    }
    Problem problem;
    if (!safeguards_allow_change(call, found, &problem)) {
        return CALL_FAILED("%s", problem.text);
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
    if (sanction_gives_rank(kind) && permissions_fixed_rank(server, meant.subject) ==
                                         (kind == SANCTION_ADMIN ? RANK_ADMIN : RANK_MODERATOR)) {
        return CALL_FAILED("%s is %s by the server's settings or its data folder.", whom.text,
                           verdicts[kind]);
    }
    if (who.kind == WHO_ADDRESS) {
        is_lifted |= sanctions_admit_new_keys(sanctions, kind, who.text, now);
    }
    if (here) {
        admission_vouch(server, here);
        if (permissions_of(server, here).muted) {
            const Sanction *there = sanctions_find_at(sanctions, kind, here->origin.address.ip, now);
            return CALL_FAILED("%s is still muted, with everybody at %s. Unmute that address.", whom.text,
                               there ? there->subject : ip_group_text(here->origin.address.ip).text);
        }
    }
    const Sanction *wider =
        who.kind == WHO_ADDRESS ? sanctions_find_at(sanctions, kind, who.address.ip, now) : NULL;
    if (wider && !is_lifted) {
        return CALL_FAILED("%s is %s only as part of %s. Give that range.", whom.text, verdicts[kind],
                           wider->subject);
    }
    if (wider) {
        snprintf(note, sizeof note, " It is still %s as part of %s.", verdicts[kind], wider->subject);
    }
    if (!is_lifted) {
        return CALL_FAILED("%s is not %s. `rulings` lists those who are.",
                           is_absent ? player_name_quoted(who.text).text : whom.text, verdicts[kind]);
    }
    meant.until = 0;
    log_ruling(server, "ruling_lifted", &whom, &meant);
    if (kind == SANCTION_ALLOW) {
        size_t gone = remove_disallowed(server, meant.subject) + admission_remove_banned(server);
        snprintf(note + strlen(note), sizeof note - strlen(note), " %zu disconnected.", gone);
    }
    return call_answer_when_stored(call, CALL_DONE("%s is no longer %s.%s", whom.text, verdicts[kind], note));
}

json_t *call_kick(Call *call) {
    Server *server = call->server;
    Who who;
    SanctionTerms terms = {0};
    Problem problem;
    const char *reason = who_read(server, call->argument, WHO_IS_HERE, &who, &problem);
    if (!reason || !take_reason(reason, terms.reason, &problem)) {
        return CALL_FAILED("%s", problem.text);
    }
    const char *after_time = duration_read(reason, &(int64_t){0});
    if (after_time && !after_time[0]) {
        return CALL_FAILED("A kick takes no time. To keep somebody out for a while, use `ban`.");
    }
    if (who.kind == WHO_RANGE) {
        return CALL_FAILED("A kick takes no range. To keep a range out for a while, use `ban`.");
    }
    Sanction meant = sanction_on(&who, SANCTION_BAN);
    size_t spared = 0;
    size_t before = server->clients.count;
    for (size_t i = before; i-- > 0;) {
        RemoteClient *client = server->clients.items[i];
        bool is_meant = client->stage != STAGE_ADMIN && who_includes(&who, client);
        if (is_meant && safeguards_protect(call, client)) {
            spared++;
        } else if (is_meant) {
            admission_expel(server, client, DISCONNECT_KICKED, &terms);
            if (who.player) {
                break;
            }
        }
    }
    size_t kicked = before - server->clients.count;
    if (kicked == 0 && spared > 0) {
        return CALL_FAILED("A moderator cannot kick an admin or a moderator.");
    }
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
