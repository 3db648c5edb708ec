#include "server/net/admission.h"

#include "server/game/core/party.h"
#include "server/net/player_name.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#define NAME_TAG_LENGTH 4

typedef struct Reservation {
    PublicKey key;
    uint32_t ip;
    Micros until;
} Reservation;

Standing admission_standing(const Hub *hub, const Connection *connection) {
    return hub->hooks.standing(hub->hooks.owner, &connection->key, connection->address);
}

void admission_expel(Hub *hub, Connection *connection, Farewell farewell, const Sanction *sanction) {
    hub_send(hub, connection, &(Notice){.kind = NOTICE_SANCTION, .sanction = *sanction});
    hub_close(hub, connection, farewell);
}

static bool expel_if_banned(Hub *hub, Connection *connection, const Standing *standing) {
    if (standing->banned) {
        admission_expel(hub, connection, FAREWELL_BANNED, &standing->sanction);
    }
    return standing->banned;
}

size_t admission_remove_banned(Hub *hub) {
    size_t before = hub->connections.count;
    for (size_t i = before; i-- > 0;) {
        Connection *connection = hub->connections.items[i];
        Standing standing = admission_standing(hub, connection);
        connection->is_exempt |= standing.admin;
        expel_if_banned(hub, connection, &standing);
    }
    return before - hub->connections.count;
}

static Farewell access_refusal(const Hub *hub, const Connection *connection) {
    switch (connection->proof) {
    case PROOF_MISSING:
        return FAREWELL_PASSWORD_NEEDED;
    case PROOF_WRONG:
        return FAREWELL_WRONG_PASSWORD;
    case PROOF_NOT_ASKED:
        return hub->settings.is_public || ip_is_local(connection->address.ip) ? FAREWELL_NONE
                                                                              : FAREWELL_PRIVATE;
    default:
        return FAREWELL_NONE;
    }
}

void admission_screen(Hub *hub, Connection *connection) {
    Standing standing = admission_standing(hub, connection);
    connection->is_exempt = standing.admin;
    Farewell refusal = standing.admin ? FAREWELL_NONE : access_refusal(hub, connection);
    if (!expel_if_banned(hub, connection, &standing) && refusal != FAREWELL_NONE) {
        hub_close(hub, connection, refusal);
    }
}

/* Returns whether this key had one. Those that have run out go too. */
static bool take_reservation(Hub *hub, const PublicKey *key) {
    bool found = false;
    for (size_t i = hub->reservations.count; i-- > 0;) {
        Reservation *reservation = hub->reservations.items[i];
        bool is_current = hub->now < reservation->until;
        if (!is_current || public_key_equal(&reservation->key, key)) {
            found |= is_current;
            list_remove_at(&hub->reservations, i);
            free(reservation);
        }
    }
    return found;
}

/* Kept seats count toward their address's limit, or one machine could fill the server by joining under new
 * keys and falling silent. The oldest gives way to the address's newcomer. */
static void limit_reservations(Hub *hub, uint32_t ip) {
    size_t held = 0;
    for (size_t i = 0; i < hub->connections.count; i++) {
        held += ((const Connection *)hub->connections.items[i])->address.ip == ip;
    }
    Reservation *oldest = NULL;
    for (size_t i = 0; i < hub->reservations.count; i++) {
        Reservation *reservation = hub->reservations.items[i];
        if (reservation->ip == ip) {
            held++;
            oldest = oldest && oldest->until <= reservation->until ? oldest : reservation;
        }
    }
    if (oldest && held > hub->settings.per_address) {
        list_remove(&hub->reservations, oldest);
        free(oldest);
    }
}

Connection *admission_find(const Hub *hub, const char *name) {
    if (strlen(name) >= NAME_SIZE) {
        return NULL;
    }
    NameLooks looks = player_name_looks(name);
    Connection *found = NULL;
    for (size_t i = 0; i < NAME_LOOKS && !found; i++) {
        found = id_map_get(&hub->seat_by_name, looks.hashes[i]);
    }
    return found;
}

static bool is_taken(const Hub *hub, const char *name) {
    return admission_find(hub, name) || player_names_look_alike(name, "server") ||
           player_names_look_alike(name, "the server");
}

/* A name that could be mistaken for another's gets a tag that follows from the key, and so is the same each
 * time. */
static void make_name_unique(const Hub *hub, Connection *connection) {
    char *name = connection->hello.name;
    if (name[0] == '\0') {
        text_copy(name, NAME_SIZE, "Wanderer");
    }
    char stem[NAME_SIZE - NAME_TAG_LENGTH - 1];
    text_copy(stem, sizeof stem, name);
    Random tags = {public_key_id(&connection->key)};
    while (is_taken(hub, name)) {
        snprintf(name, NAME_SIZE, "%s#%04u", stem, random_below(&tags, 10000) % 10000);
    }
}

static bool take_seat(Hub *hub, Connection *connection) {
    Connection *older = id_map_get(&hub->seat_by_key, public_key_id(&connection->key));
    if (older) {
        hub_close(hub, older, FAREWELL_REPLACED);
    }
    bool reserved = take_reservation(hub, &connection->key) || older;
    if (hub->settings.per_address > 0 && !ip_is_loopback(connection->address.ip)) {
        limit_reservations(hub, connection->address.ip);
    }
    if (!reserved && hub->seats_taken + hub->reservations.count >= hub->settings.max_players) {
        return false;
    }
    make_name_unique(hub, connection);
    id_map_put(&hub->seat_by_key, public_key_id(&connection->key), connection);
    NameLooks looks = player_name_looks(connection->hello.name);
    for (size_t i = 0; i < NAME_LOOKS; i++) {
        id_map_put(&hub->seat_by_name, looks.hashes[i], connection);
    }
    hub->seats_taken++;
    return true;
}

static void log_connection(const Hub *hub, const Connection *connection, const char *event, const char *how,
                           Farewell farewell) {
    AddressText address = address_text(connection->address);
    Fingerprint fingerprint = public_key_fingerprint(&connection->key);
    QuotedName quoted = player_name_quoted(connection->hello.name);
    const char *name = connection->hello.name[0] ? quoted.text : "somebody";
    const char *reason = farewell == FAREWELL_NONE ? "" : farewell_name(farewell);
    log_event(hub->log, connection->stage == STAGE_ADMIN ? LEVEL_DETAIL : LEVEL_INFO, event,
              FIELDS(TEXT_FIELD("player", connection->hello.name), TEXT_FIELD("address", address.text),
                     TEXT_FIELD("key", fingerprint.text), TEXT_FIELD("reason", reason)),
              "%s %s%s (%s, key %s)", name, how, reason, address.text, fingerprint.text);
}

static void welcome(Hub *hub, Connection *connection, Stage stage, bool resumed) {
    const Player *player = connection->player;
    Notice notice = {.kind = NOTICE_WELCOME,
                     .welcome = {.tick = game_tick(hub->game),
                                 .id = player ? player->id : 0,
                                 .resumed = resumed,
                                 .is_admin = admission_standing(hub, connection).admin}};
    text_copy(notice.welcome.server_name, NAME_SIZE, hub->settings.name);
    text_copy(notice.welcome.name, NAME_SIZE, connection->hello.name);
    text_copy(notice.welcome.party, NAME_SIZE, player ? player->party->name : "");
    hub_send(hub, connection, &notice);
    connection->stage = stage;
    connection->last_heard = hub->now;
    connection->next_snapshot = game_tick(hub->game) + 1;
    hub->counts.joins += stage != STAGE_ADMIN;
    const char *how = stage == STAGE_PLAYING ? "joined" : "joined to watch";
    log_connection(hub, connection, "connect", stage == STAGE_ADMIN ? "connected as admin" : how,
                   FAREWELL_NONE);
}

static bool is_spectator(const Hub *hub, const Connection *connection) {
    return connection->hello.role == ROLE_SPECTATOR || hub->settings.spectators_only;
}

static void seat_spectator(Hub *hub, Connection *connection) {
    list_add(&hub->spectators, connection);
    welcome(hub, connection, STAGE_WATCHING, false);
}

/* A spectator waits for the store only if it matters whether their key is new. */
static void look_up(Hub *hub, Connection *connection) {
    connection->stage = STAGE_LOADING;
    if (is_spectator(hub, connection)) {
        connection->is_new = true;
        Standing if_new = admission_standing(hub, connection);
        connection->is_new = false;
        if (!if_new.banned && !if_new.muted) {
            seat_spectator(hub, connection);
        }
    }
    store_find_player(hub->store, &connection->key, connection->ticket);
}

void admission_greet(Hub *hub, Connection *connection, const Hello *hello) {
    connection->hello = *hello;
    if (hello->role == ROLE_ADMIN) {
        if (admission_standing(hub, connection).admin) {
            welcome(hub, connection, STAGE_ADMIN, false);
        } else {
            hub_close(hub, connection, FAREWELL_NOT_ADMIN);
        }
    } else if (hub->is_closed) {
        hub_close(hub, connection, FAREWELL_SERVER_STOPPING);
    } else if (!take_seat(hub, connection)) {
        hub_close(hub, connection, FAREWELL_FULL);
    } else {
        look_up(hub, connection);
    }
}

void admission_vouch(Hub *hub, Connection *connection) {
    connection->is_new = false;
    if (connection->player) {
        PlayerRecord record = admission_record(connection);
        store_put_player(hub->store, &record);
    } else if (connection->stored) {
        connection->stored->is_known = true;
        store_put_player(hub->store, connection->stored);
        free(connection->stored);
        connection->stored = NULL;
    }
}

static void enter_world(Hub *hub, Connection *connection, const StoreAnswer *found) {
    Arrival arrival = {.has_hero = found->player.has_hero, .hero = found->player.hero};
    /* Starting afresh would overwrite a hero that may yet be read. */
    if (found->failed || found->player.hero_format != FORMAT_READ) {
        log_event(hub->log, LEVEL_ERROR, "hero_unreadable",
                  FIELDS(TEXT_FIELD("player", connection->hello.name)), "cannot read the hero of %s: %s",
                  player_name_quoted(connection->hello.name).text,
                  found->failed                               ? found->problem.text
                  : found->player.hero_format == FORMAT_NEWER ? "a newer version of Gloam stored it"
                                                              : "it is damaged; restore a backup");
        hub_close(hub, connection, FAREWELL_STORAGE_TROUBLE);
        return;
    }
    text_copy(arrival.name, NAME_SIZE, connection->hello.name);
    text_copy(arrival.party, NAME_SIZE, connection->hello.party);
    hub_apply(hub, &(GameCommand){.kind = COMMAND_JOIN, .slot = connection->slot, .arrival = &arrival});
    connection->player = hub->game->slots[connection->slot];
    welcome(hub, connection, STAGE_PLAYING, arrival.has_hero && arrival.hero.life <= LIFE_FALLEN);
}

void admission_enter(Hub *hub, Connection *connection, const StoreAnswer *found) {
    bool was_known = !found->failed && found->player.is_known;
    connection->is_new = !was_known;
    Standing standing = admission_standing(hub, connection);
    if (expel_if_banned(hub, connection, &standing)) {
        return;
    }
    /* Otherwise a muted player's new key would be free after joining twice. */
    connection->is_new &= standing.muted;
    if (!is_spectator(hub, connection)) {
        enter_world(hub, connection, found);
        return;
    }
    if (!was_known && !found->failed && found->player.hero_format == FORMAT_READ) {
        connection->stored = allocate(1, sizeof *connection->stored);
        *connection->stored = found->player;
    }
    if (!connection->is_new) {
        admission_vouch(hub, connection);
    }
    if (connection->stage == STAGE_LOADING) {
        seat_spectator(hub, connection);
    }
}

PlayerRecord admission_record(const Connection *connection) {
    PlayerRecord record = {.key = connection->key,
                           .has_hero = true,
                           .hero = connection->player->hero,
                           .is_known = !connection->is_new};
    text_copy(record.name, sizeof record.name, connection->hello.name);
    return record;
}

void admission_release(Hub *hub, Connection *connection, Farewell farewell) {
    bool was_seated = connection->stage != STAGE_GREETING && connection->stage != STAGE_ADMIN;
    bool was_refused = connection->stage == STAGE_GREETING ||
                       (connection->stage == STAGE_LOADING && farewell == FAREWELL_BANNED);
    log_connection(hub, connection, was_refused ? "refusal" : "disconnect",
                   was_refused ? "was refused: " : "is gone: ", farewell);
    if (!was_seated) {
        return;
    }
    if (connection->player) {
        PlayerRecord record = admission_record(connection);
        store_put_player(hub->store, &record);
        connection->player = NULL;
        hub_apply(hub, &(GameCommand){.kind = COMMAND_LEAVE, .slot = connection->slot});
    }
    list_remove(&hub->spectators, connection);
    id_map_remove(&hub->seat_by_key, public_key_id(&connection->key));
    NameLooks looks = player_name_looks(connection->hello.name);
    for (size_t i = 0; i < NAME_LOOKS; i++) {
        id_map_remove(&hub->seat_by_name, looks.hashes[i]);
    }
    hub->seats_taken--;
    if (farewell == FAREWELL_SILENCE || farewell == FAREWELL_TOO_SLOW) {
        Reservation *reservation = allocate(1, sizeof *reservation);
        *reservation = (Reservation){connection->key, connection->address.ip, hub->now + RESERVATION};
        list_add(&hub->reservations, reservation);
    }
}
