#include "server/clients/admission.h"

#include "server/clients/player_name.h"
#include "server/game/core/party.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#define NAME_TAG_LENGTH 4

typedef struct Reservation {
    PublicKey key;
    Ip ip;
    Micros until;
} Reservation;

Permissions admission_permissions(const Clients *clients, const RemoteClient *connection) {
    return clients->hooks.permissions(clients->hooks.owner, &connection->key, connection->address);
}

void admission_expel(Clients *clients, RemoteClient *connection, DisconnectReason disconnect_reason,
                     const SanctionTerms *sanction) {
    clients_send(clients, connection, &(ServerMessage){.kind = MESSAGE_SANCTION, .sanction = *sanction});
    clients_close(clients, connection, disconnect_reason);
}

static bool expel_if_banned(Clients *clients, RemoteClient *connection, const Permissions *permissions) {
    if (permissions->banned) {
        admission_expel(clients, connection, DISCONNECT_BANNED, &permissions->sanction);
    }
    return permissions->banned;
}

size_t admission_remove_banned(Clients *clients) {
    size_t before = clients->connections.count;
    for (size_t i = before; i-- > 0;) {
        RemoteClient *connection = clients->connections.items[i];
        Permissions permissions = admission_permissions(clients, connection);
        connection->is_exempt |= permissions.admin;
        expel_if_banned(clients, connection, &permissions);
    }
    return before - clients->connections.count;
}

static DisconnectReason access_refusal(const Clients *clients, const RemoteClient *connection) {
    switch (connection->proof) {
    case PROOF_MISSING:
        return DISCONNECT_PASSWORD_NEEDED;
    case PROOF_WRONG:
        return DISCONNECT_WRONG_PASSWORD;
    case PROOF_NOT_ASKED:
        return clients->settings.is_public || ip_is_local(connection->address.ip) ? DISCONNECT_NONE
                                                                                  : DISCONNECT_PRIVATE;
    default:
        return DISCONNECT_NONE;
    }
}

void admission_screen(Clients *clients, RemoteClient *connection) {
    Permissions permissions = admission_permissions(clients, connection);
    connection->is_exempt = permissions.admin;
    DisconnectReason refusal = permissions.admin ? DISCONNECT_NONE : access_refusal(clients, connection);
    if (!expel_if_banned(clients, connection, &permissions) && refusal != DISCONNECT_NONE) {
        clients_close(clients, connection, refusal);
    }
}

/* Returns whether this key had one. Those that have run out go too. */
static bool take_reservation(Clients *clients, const PublicKey *key) {
    bool found = false;
    for (size_t i = clients->reservations.count; i-- > 0;) {
        Reservation *reservation = clients->reservations.items[i];
        bool is_current = clients->now < reservation->until;
        if (!is_current || public_key_equal(&reservation->key, key)) {
            found |= is_current;
            list_remove_at(&clients->reservations, i);
            free(reservation);
        }
    }
    return found;
}

/* Kept seats count toward their address's limit, or one machine could fill the server by joining under new
 * keys and falling silent. The oldest gives way to the address's newcomer. */
static void limit_reservations(Clients *clients, Ip ip) {
    size_t held = 0;
    for (size_t i = 0; i < clients->connections.count; i++) {
        held += ip_equal(((const RemoteClient *)clients->connections.items[i])->address.ip, ip);
    }
    Reservation *oldest = NULL;
    for (size_t i = 0; i < clients->reservations.count; i++) {
        Reservation *reservation = clients->reservations.items[i];
        if (ip_equal(reservation->ip, ip)) {
            held++;
            oldest = oldest && oldest->until <= reservation->until ? oldest : reservation;
        }
    }
    if (oldest && held > clients->settings.per_address) {
        list_remove(&clients->reservations, oldest);
        free(oldest);
    }
}

RemoteClient *admission_find(const Clients *clients, const char *name) {
    if (strlen(name) >= NAME_SIZE) {
        return NULL;
    }
    NameLooks looks = player_name_looks(name);
    RemoteClient *found = NULL;
    for (size_t i = 0; i < NAME_LOOKS && !found; i++) {
        found = id_map_get(&clients->seat_by_name, looks.hashes[i]);
    }
    return found;
}

static bool is_taken(const Clients *clients, const char *name) {
    return admission_find(clients, name) || player_names_look_alike(name, "server") ||
           player_names_look_alike(name, "the server");
}

/* A name that could be mistaken for another's gets a tag that follows from the key, and so is the same each
 * time. */
static void make_name_unique(const Clients *clients, RemoteClient *connection) {
    char *name = connection->hello.name;
    if (name[0] == '\0') {
        text_copy(name, NAME_SIZE, "Wanderer");
    }
    char stem[NAME_SIZE - NAME_TAG_LENGTH - 1];
    text_copy(stem, sizeof stem, name);
    Random tags = {public_key_id(&connection->key)};
    while (is_taken(clients, name)) {
        snprintf(name, NAME_SIZE, "%s#%04u", stem, random_below(&tags, 10000) % 10000);
    }
}

static bool take_seat(Clients *clients, RemoteClient *connection) {
    RemoteClient *older = id_map_get(&clients->seat_by_key, public_key_id(&connection->key));
    if (older) {
        clients_close(clients, older, DISCONNECT_REPLACED);
    }
    bool reserved = take_reservation(clients, &connection->key) || older;
    if (clients->settings.per_address > 0 && !ip_is_loopback(connection->address.ip)) {
        limit_reservations(clients, connection->address.ip);
    }
    if (!reserved && clients->seats_taken + clients->reservations.count >= clients->settings.max_players) {
        return false;
    }
    make_name_unique(clients, connection);
    id_map_put(&clients->seat_by_key, public_key_id(&connection->key), connection);
    NameLooks looks = player_name_looks(connection->hello.name);
    for (size_t i = 0; i < NAME_LOOKS; i++) {
        id_map_put(&clients->seat_by_name, looks.hashes[i], connection);
    }
    clients->seats_taken++;
    return true;
}

static void log_connection(const Clients *clients, const RemoteClient *connection, const char *event,
                           const char *how, DisconnectReason disconnect_reason) {
    AddressText address = address_text(connection->address);
    Fingerprint fingerprint = public_key_fingerprint(&connection->key);
    QuotedName quoted = player_name_quoted(connection->hello.name);
    const char *name = connection->hello.name[0] ? quoted.text : "somebody";
    const char *reason =
        disconnect_reason == DISCONNECT_NONE ? "" : disconnect_reason_name(disconnect_reason);
    log_event(clients->log, connection->stage == STAGE_ADMIN ? LEVEL_DETAIL : LEVEL_INFO, event,
              FIELDS(TEXT_FIELD("player", connection->hello.name), TEXT_FIELD("address", address.text),
                     TEXT_FIELD("key", fingerprint.text), TEXT_FIELD("reason", reason)),
              "%s %s%s (%s, key %s)", name, how, reason, address.text, fingerprint.text);
}

static void welcome(Clients *clients, RemoteClient *connection, ClientStage stage, bool resumed) {
    const Player *player = connection->player;
    ServerMessage message = {.kind = MESSAGE_WELCOME,
                             .welcome = {.tick = game_tick(clients->game),
                                         .id = player ? player->id : 0,
                                         .resumed = resumed,
                                         .is_admin = admission_permissions(clients, connection).admin}};
    text_copy(message.welcome.server_name, NAME_SIZE, clients->settings.name);
    text_copy(message.welcome.name, NAME_SIZE, connection->hello.name);
    text_copy(message.welcome.party, NAME_SIZE, player ? player->party->name : "");
    clients_send(clients, connection, &message);
    connection->stage = stage;
    connection->last_heard = clients->now;
    connection->next_snapshot = game_tick(clients->game) + 1;
    clients->counts.joins += stage != STAGE_ADMIN;
    const char *how = stage == STAGE_PLAYING ? "joined" : "joined to watch";
    log_connection(clients, connection, "connect", stage == STAGE_ADMIN ? "connected as admin" : how,
                   DISCONNECT_NONE);
}

static bool is_spectator(const RemoteClient *connection) {
    return connection->hello.role == ROLE_SPECTATOR;
}

static void seat_spectator(Clients *clients, RemoteClient *connection) {
    list_add(&clients->spectators, connection);
    welcome(clients, connection, STAGE_WATCHING, false);
}

/* A spectator waits for the store only if it matters whether their key is new. */
static void look_up(Clients *clients, RemoteClient *connection) {
    connection->stage = STAGE_LOADING;
    if (is_spectator(connection)) {
        connection->is_new = true;
        Permissions if_new = admission_permissions(clients, connection);
        connection->is_new = false;
        if (!if_new.banned && !if_new.muted) {
            seat_spectator(clients, connection);
        }
    }
    store_find_player(clients->store, &connection->key, connection->ticket);
}

void admission_greet(Clients *clients, RemoteClient *connection, const Hello *hello) {
    connection->hello = *hello;
    if (hello->role == ROLE_ADMIN) {
        if (admission_permissions(clients, connection).admin) {
            welcome(clients, connection, STAGE_ADMIN, false);
        } else {
            clients_close(clients, connection, DISCONNECT_NOT_ADMIN);
        }
    } else if (clients->is_closed) {
        clients_close(clients, connection, DISCONNECT_SERVER_STOPPING);
    } else if (!take_seat(clients, connection)) {
        clients_close(clients, connection, DISCONNECT_FULL);
    } else {
        look_up(clients, connection);
    }
}

void admission_vouch(Clients *clients, RemoteClient *connection) {
    connection->is_new = false;
    if (connection->player) {
        PlayerRecord record = admission_record(connection);
        store_put_player(clients->store, &record);
    } else if (connection->stored) {
        connection->stored->is_known = true;
        store_put_player(clients->store, connection->stored);
        free(connection->stored);
        connection->stored = NULL;
    }
}

static void enter_world(Clients *clients, RemoteClient *connection, const StoreAnswer *found) {
    Arrival arrival = {.has_hero = found->player.has_hero, .hero = found->player.hero};
    /* Starting afresh would overwrite a hero that may yet be read. */
    if (found->failed || found->player.hero_format != FORMAT_READ) {
        log_event(clients->log, LEVEL_ERROR, "hero_unreadable",
                  FIELDS(TEXT_FIELD("player", connection->hello.name)), "cannot read the hero of %s: %s",
                  player_name_quoted(connection->hello.name).text,
                  found->failed                               ? found->problem.text
                  : found->player.hero_format == FORMAT_NEWER ? "a newer version of Gloam stored it"
                                                              : "it is damaged; restore a backup");
        clients_close(clients, connection, DISCONNECT_STORAGE_TROUBLE);
        return;
    }
    /* It could lead others to a depth that they have not earned. */
    if (arrival.has_hero && arrival.hero.is_staged && !clients->game->is_staged) {
        arrival = (Arrival){0};
        log_event(clients->log, LEVEL_INFO, "staged_hero",
                  FIELDS(TEXT_FIELD("player", connection->hello.name)),
                  "%s starts a new run, as their hero was in a staged game",
                  player_name_quoted(connection->hello.name).text);
    }
    text_copy(arrival.name, NAME_SIZE, connection->hello.name);
    text_copy(arrival.party, NAME_SIZE, connection->hello.party);
    clients_apply(clients,
                  &(GameCommand){.kind = COMMAND_JOIN, .slot = connection->slot, .arrival = &arrival});
    connection->player = clients->game->slots[connection->slot];
    welcome(clients, connection, STAGE_PLAYING, arrival.has_hero && arrival.hero.life <= LIFE_FALLEN);
}

void admission_enter(Clients *clients, RemoteClient *connection, const StoreAnswer *found) {
    bool was_known = !found->failed && found->player.is_known;
    connection->is_new = !was_known;
    Permissions permissions = admission_permissions(clients, connection);
    if (expel_if_banned(clients, connection, &permissions)) {
        return;
    }
    /* Otherwise a muted player's new key would be free after joining twice. */
    connection->is_new &= permissions.muted;
    if (!is_spectator(connection)) {
        enter_world(clients, connection, found);
        return;
    }
    if (!was_known && !found->failed && found->player.hero_format == FORMAT_READ) {
        connection->stored = allocate(1, sizeof *connection->stored);
        *connection->stored = found->player;
    }
    if (!connection->is_new) {
        admission_vouch(clients, connection);
    }
    if (connection->stage == STAGE_LOADING) {
        seat_spectator(clients, connection);
    }
}

PlayerRecord admission_record(const RemoteClient *connection) {
    PlayerRecord record = {.key = connection->key,
                           .has_hero = true,
                           .hero = connection->player->hero,
                           .is_known = !connection->is_new};
    text_copy(record.name, sizeof record.name, connection->hello.name);
    return record;
}

void admission_release(Clients *clients, RemoteClient *connection, DisconnectReason disconnect_reason) {
    bool was_seated = connection->stage != STAGE_GREETING && connection->stage != STAGE_ADMIN;
    bool was_refused = connection->stage == STAGE_GREETING ||
                       (connection->stage == STAGE_LOADING && disconnect_reason == DISCONNECT_BANNED);
    log_connection(clients, connection, was_refused ? "refusal" : "disconnect",
                   was_refused ? "was refused: " : "is gone: ", disconnect_reason);
    if (!was_seated) {
        return;
    }
    if (connection->player) {
        PlayerRecord record = admission_record(connection);
        store_put_player(clients->store, &record);
        connection->player = NULL;
        clients_apply(clients, &(GameCommand){.kind = COMMAND_LEAVE, .slot = connection->slot});
    }
    list_remove(&clients->spectators, connection);
    id_map_remove(&clients->seat_by_key, public_key_id(&connection->key));
    NameLooks looks = player_name_looks(connection->hello.name);
    for (size_t i = 0; i < NAME_LOOKS; i++) {
        id_map_remove(&clients->seat_by_name, looks.hashes[i]);
    }
    clients->seats_taken--;
    if (disconnect_reason == DISCONNECT_SILENCE || disconnect_reason == DISCONNECT_TOO_SLOW) {
        Reservation *reservation = allocate(1, sizeof *reservation);
        *reservation = (Reservation){connection->key, connection->address.ip, clients->now + RESERVATION};
        list_add(&clients->reservations, reservation);
    }
}
