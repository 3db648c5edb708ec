/* The commands that deal with people. */
#include "server/host/call.h"
#include "server/net/admission.h"
#include "server/net/news.h"

#include <string.h>

#define LONGEST_SECONDS ((int64_t)100 * 365 * 24 * 3600)

typedef enum WhoKind { WHO_NAME, WHO_KEY, WHO_ADDRESS } WhoKind;

typedef struct Who {
    WhoKind kind;
    char text[COMMAND_SIZE]; /* A key or an address is in its usual spelling. */
} Who;

/* A player may be named like a key or an address, and is then reached by putting the name in quotes. */
static Who who_parse(const char *text) {
    Who who = {WHO_NAME, ""};
    size_t length = strlen(text);
    Fingerprint key;
    uint32_t ip;
    if (length > 2 && text[0] == '"' && text[length - 1] == '"') {
        text_copy(who.text, length - 1, text + 1);
    } else if (fingerprint_parse(text, &key)) {
        who.kind = WHO_KEY;
        text_copy(who.text, sizeof who.text, key.text);
    } else if (ip_parse(text, &ip)) {
        who.kind = WHO_ADDRESS;
        text_copy(who.text, sizeof who.text, ip_text(ip).text);
    } else {
        text_copy(who.text, sizeof who.text, text);
    }
    return who;
}

static Connection *find_by_name(const Hub *hub, const char *name) {
    return strlen(name) < NAME_SIZE ? id_map_get(&hub->seat_by_name, text_look_hash(name)) : NULL;
}

static bool is_meant(const Hub *hub, const Who *who, const Connection *connection) {
    switch (who->kind) {
    case WHO_KEY:
        return strcmp(public_key_fingerprint(&connection->key).text, who->text) == 0;
    case WHO_ADDRESS:
        return strcmp(ip_text(connection->address.ip).text, who->text) == 0;
    default:
        return connection == find_by_name(hub, who->text);
    }
}

static json_t *nobody(const Who *who) {
    return call_failed(
        "Nobody here matches \"%s\". `players` lists them, and the log has the keys of those who left.",
        who->text);
}

/* 0 if it is not a time. */
static int64_t parse_seconds(const char *text) {
    static const struct {
        const char *names;
        int64_t seconds;
    } units[] = {{"sS", 1}, {"mM", 60}, {"hH", 3600}, {"dD", 24 * 3600}, {"wW", 7 * 24 * 3600}};
    char *unit;
    long long count = strtoll(text, &unit, 10);
    for (size_t i = 0; i < COUNT_OF(units) && count > 0 && strlen(unit) == 1; i++) {
        if (strchr(units[i].names, unit[0])) {
            return MIN(count, LONGEST_SECONDS / units[i].seconds) * units[i].seconds;
        }
    }
    return 0;
}

/* Cuts a time off the end of the argument, and returns it as typed; empty if there is none. */
static const char *take_time(char *argument) {
    char *space = strrchr(argument, ' ');
    if (!space || parse_seconds(space + 1) == 0) {
        return "";
    }
    *space = '\0';
    return space + 1;
}

static size_t remove_the_banned(Hub *hub) {
    size_t before = hub->connections.count;
    for (size_t i = before; i-- > 0;) {
        if (admission_standing(hub, hub->connections.items[i]).banned) {
            hub_close(hub, hub->connections.items[i], FAREWELL_BANNED);
        }
    }
    return before - hub->connections.count;
}

static bool is_admin_key(const Server *server, const char *text) {
    Fingerprint key;
    return fingerprint_parse(text, &key) &&
           (host_is_fixed_admin(server, &key) ||
            rulings_hold(&server->rulings, RULING_ADMIN, text, clock_unix_seconds()));
}

static json_t *rule(Call *call, RulingKind kind, const char *verdict) {
    Server *server = call->server;
    const char *time = take_time(call->argument);
    Who who = who_parse(call->argument);
    const Connection *player = who.kind == WHO_NAME ? find_by_name(&server->hub, who.text) : NULL;
    if (who.kind == WHO_NAME && !player) {
        return nobody(&who);
    }
    int64_t now = clock_unix_seconds();
    Ruling ruling = {.kind = kind, .until = time[0] ? now + parse_seconds(time) : FOR_EVER};
    text_copy(ruling.name, sizeof ruling.name, player ? player->hello.name : "");
    text_copy(ruling.subject, sizeof ruling.subject,
              player ? public_key_fingerprint(&player->key).text : who.text);
    rulings_drop_expired(&server->rulings, now);
    if (kind == RULING_ADMIN && who.kind == WHO_ADDRESS) {
        return call_failed("Admins are known by key. Give a player's name or a key's fingerprint.");
    }
    if (kind != RULING_ADMIN && is_admin_key(server, ruling.subject)) {
        return call_failed("%s is an admin; revoke that first.", who.text);
    }
    if (server->rulings.all.count + 2 > RULINGS_LIMIT) {
        return call_failed("The limit of %d bans, mutes and grants is reached; lift some.", RULINGS_LIMIT);
    }
    rulings_put(&server->rulings, &ruling);

    char whom[COMMAND_SIZE];
    text_copy(whom, sizeof whom, who.text);
    if (player) {
        /* A new key costs nothing, so the address is covered too. */
        bool has_address = kind != RULING_ADMIN && !ip_is_loopback(player->address.ip);
        AddressText ip = ip_text(player->address.ip);
        snprintf(whom, sizeof whom, "%s (key %s%s%s)", ruling.name, ruling.subject,
                 has_address ? ", address " : "", has_address ? ip.text : "");
        if (has_address && !rulings_hold(&server->rulings, kind, ip.text, ruling.until - 1)) {
            text_copy(ruling.subject, sizeof ruling.subject, ip.text);
            rulings_put(&server->rulings, &ruling);
        }
    }
    const char *term = time[0] ? time : "ever";
    if (kind == RULING_BAN) {
        return call_done("%s is %s for %s; %zu disconnected.", whom, verdict, term,
                         remove_the_banned(&server->hub));
    }
    return call_done("%s is %s for %s.", whom, verdict, term);
}

static json_t *lift(Call *call, RulingKind kind, const char *verdict) {
    Server *server = call->server;
    Who who = who_parse(call->argument);
    rulings_drop_expired(&server->rulings, clock_unix_seconds());
    size_t lifted = rulings_lift(&server->rulings, kind, who.text, who.kind == WHO_NAME);
    /* They may have been ruled on by key, or under another name. */
    const Connection *player = who.kind == WHO_NAME ? find_by_name(&server->hub, who.text) : NULL;
    Fingerprint key = {""};
    if (player) {
        key = public_key_fingerprint(&player->key);
        lifted += rulings_lift(&server->rulings, kind, key.text, false);
        lifted += rulings_lift(&server->rulings, kind, ip_text(player->address.ip).text, false);
    }
    if (kind == RULING_ADMIN && is_admin_key(server, player ? key.text : who.text)) {
        return call_failed("%s is an admin by the server's settings or its data folder.", who.text);
    }
    return lifted > 0 ? call_done("%s is no longer %s.", who.text, verdict)
                      : call_failed("%s is not %s. `rulings` lists those who are.", who.text, verdict);
}

json_t *call_ban(Call *call) {
    return rule(call, RULING_BAN, "banned");
}

json_t *call_unban(Call *call) {
    return lift(call, RULING_BAN, "banned");
}

json_t *call_mute(Call *call) {
    return rule(call, RULING_MUTE, "muted");
}

json_t *call_unmute(Call *call) {
    return lift(call, RULING_MUTE, "muted");
}

json_t *call_grant(Call *call) {
    return rule(call, RULING_ADMIN, "an admin");
}

json_t *call_revoke(Call *call) {
    return lift(call, RULING_ADMIN, "an admin");
}

json_t *call_kick(Call *call) {
    Hub *hub = &call->server->hub;
    Who who = who_parse(call->argument);
    size_t before = hub->connections.count;
    for (size_t i = before; i-- > 0;) {
        Connection *connection = hub->connections.items[i];
        if (connection->stage != STAGE_ADMIN && is_meant(hub, &who, connection)) {
            hub_close(hub, connection, FAREWELL_KICKED);
        }
    }
    size_t kicked = before - hub->connections.count;
    return kicked > 0 ? call_done("%s is kicked; %zu disconnected.", who.text, kicked) : nobody(&who);
}

json_t *call_say(Call *call) {
    if (strlen(call->argument) >= CHAT_SIZE) {
        return call_failed("That is too long; the most is %d bytes.", CHAT_SIZE - 1);
    }
    news_chat(&call->server->hub, NULL, NULL, call->argument);
    return call_done("Said to %zu.", call->server->hub.seats_taken);
}
