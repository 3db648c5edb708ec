#include "server/clients/admission.h"

#include "common/content/player_colours.h"
#include "server/clients/broadcast.h"
#include "server/clients/departures.h"
#include "server/clients/idling.h"
#include "server/clients/placement.h"
#include "server/clients/player_name.h"
#include "server/core/reach.h"
#include "server/game/core/absence.h"

#include <string.h>

typedef struct Reservation {
    PublicKey key;
    Ip ip;
    Micros until;
} Reservation;

void admission_expel(Server *server, RemoteClient *client, DisconnectReason reason,
                     const SanctionTerms *terms) {
    clients_send(server, client, &(ServerMessage){.kind = MESSAGE_SANCTION, .sanction = *terms});
    clients_close(server, client, reason);
}

static bool expel_if_banned(Server *server, RemoteClient *client, const Permissions *permissions) {
    if (permissions->banned) {
        admission_expel(server, client, DISCONNECT_BANNED, &permissions->terms);
    }
    return permissions->banned;
}

size_t admission_remove_banned(Server *server) {
    size_t before = server->clients.count;
    for (size_t i = before; i-- > 0;) {
        RemoteClient *client = server->clients.items[i];
        Permissions permissions = permissions_of(server, client);
        client->is_exempt |= permissions.rank > RANK_PLAYER;
        expel_if_banned(server, client, &permissions);
    }
    return before - server->clients.count;
}

static DisconnectReason access_refusal(const Server *server, const RemoteClient *client) {
    if (client->proof == PROOF_NOT_ASKED) {
        return server->options.is_public || server->options.has_allow_list || client->origin.is_neighbour
                   ? DISCONNECT_NONE
                   : DISCONNECT_PRIVATE;
    }
    return client->proof == PROOF_MISSING ? DISCONNECT_PASSWORD_NEEDED
           : client->proof == PROOF_WRONG ? DISCONNECT_WRONG_PASSWORD
                                          : DISCONNECT_NONE;
}

void admission_screen(Server *server, RemoteClient *client) {
    Permissions permissions = permissions_of(server, client);
    client->is_exempt = permissions.rank > RANK_PLAYER;
    DisconnectReason refusal = client->is_exempt ? DISCONNECT_NONE : access_refusal(server, client);
    if (expel_if_banned(server, client, &permissions)) {
        return;
    }
    if (permissions.is_unlisted) {
        /* It is what the host will ask for, and few players know where to find theirs. */
        SanctionTerms terms = {0};
        text_copy(terms.reason, sizeof terms.reason, public_key_fingerprint(&client->key).text);
        admission_expel(server, client, DISCONNECT_NOT_ALLOWED, &terms);
    } else if (refusal != DISCONNECT_NONE) {
        clients_close(server, client, refusal);
    }
}

/* Returns whether this key, if one is given, had one. Those that have run out go too. */
static bool take_reservation(Server *server, const PublicKey *key) {
    bool found = false;
    for (size_t i = server->reservations.count; i-- > 0;) {
        Reservation *reservation = server->reservations.items[i];
        bool is_current = server->now < reservation->until;
        if (!is_current || (key && public_key_equal(&reservation->key, key))) {
            found |= is_current;
            list_remove_at(&server->reservations, i);
            free(reservation);
        }
    }
    return found;
}

void admission_end_reservations(Server *server) {
    size_t before = server->reservations.count;
    take_reservation(server, NULL);
    if (server->reservations.count != before) {
        server_publish_status(server);
    }
}

void admission_prolong_reservations(Server *server, Micros time) {
    for (size_t i = 0; i < server->reservations.count; i++) {
        ((Reservation *)server->reservations.items[i])->until += time;
    }
}

/* Kept places count toward their address's limit, or one machine could fill the server by joining under new
 * keys and falling silent. The oldest gives way to the address's newcomer. */
static void limit_reservations(Server *server, Ip ip) {
    size_t held = 0;
    for (size_t i = 0; i < server->clients.count; i++) {
        held += ip_same_group(((const RemoteClient *)server->clients.items[i])->origin.address.ip, ip);
    }
    Reservation *oldest = NULL;
    for (size_t i = 0; i < server->reservations.count; i++) {
        Reservation *reservation = server->reservations.items[i];
        if (ip_same_group(reservation->ip, ip)) {
            held++;
            oldest = oldest && oldest->until <= reservation->until ? oldest : reservation;
        }
    }
    if (oldest && held > (size_t)server->options.per_address) {
        list_remove(&server->reservations, oldest);
        free(oldest);
    }
}

RemoteClient *admission_find(const Server *server, const char *name) {
    if (strlen(name) >= NAME_SIZE) {
        return NULL;
    }
    NameLooks looks = player_name_looks(name);
    RemoteClient *found = NULL;
    for (size_t i = 0; i < NAME_LOOKS && !found; i++) {
        found = id_map_get(&server->client_by_name, looks.hashes[i]);
    }
    return found;
}

static bool is_taken(const Server *server, const char *name) {
    return admission_find(server, name) || player_names_look_alike(name, "server") ||
           player_names_look_alike(name, "the server");
}

/* A name that could be mistaken for another's gets a tag that follows from the key, and so is the same each
 * time. */
static void make_name_unique(const Server *server, RemoteClient *client) {
    char *name = client->hello.name;
    if (name[0] == '\0') {
        text_copy(name, NAME_SIZE, "Wanderer");
    }
    Hello given = client->hello;
    for (Random tags = {public_key_id(&client->key)}; is_taken(server, name);) {
        player_name_tag(name, given.name, &tags);
    }
}

/* The staff's seats are beyond max-players. They are there even when that has been lowered below the count.
 */
static bool has_seat_for(const Server *server, const RemoteClient *client) {
    size_t taken = server->admitted + server->reservations.count;
    size_t seats = client->is_exempt ? (size_t)server->options.admin_seats : 0;
    if (taken < (size_t)server->options.max_players + seats) {
        return true;
    }
    /* Moderators must not be able to take an admin's last seat. */
    Rank rank = seats > 0 ? permissions_of(server, client).rank : RANK_PLAYER;
    size_t peers = 0;
    for (size_t i = 0; seats > 0 && i < server->clients.count; i++) {
        const RemoteClient *other = server->clients.items[i];
        peers += other->is_exempt && other->stage != STAGE_GREETING && other->stage != STAGE_ADMIN &&
                 permissions_of(server, other).rank >= rank;
    }
    return peers < seats;
}

static bool take_place(Server *server, RemoteClient *client) {
    RemoteClient *older = id_map_get(&server->client_by_key, public_key_id(&client->key));
    if (older) {
        clients_close(server, older, DISCONNECT_REPLACED);
    }
    bool reserved = take_reservation(server, &client->key) || older;
    if (server->options.per_address > 0 && !origin_is_this_machine(client->origin)) {
        limit_reservations(server, client->origin.address.ip);
    }
    if (!reserved && !has_seat_for(server, client)) {
        return false;
    }
    make_name_unique(server, client);
    id_map_put(&server->client_by_key, public_key_id(&client->key), client);
    NameLooks looks = player_name_looks(client->hello.name);
    for (size_t i = 0; i < NAME_LOOKS; i++) {
        id_map_put(&server->client_by_name, looks.hashes[i], client);
    }
    server->admitted++;
    server_publish_status(server);
    return true;
}

static void log_client(const Server *server, const RemoteClient *client, const char *event, const char *how,
                       const char *reason) {
    AddressText address = address_text(client->origin.address);
    Fingerprint key = public_key_fingerprint(&client->key);
    const char *name = client->hello.name;
    log_event(server->log, client->stage == STAGE_ADMIN ? LEVEL_DETAIL : LEVEL_INFO, event,
              FIELDS(TEXT_FIELD("player", name), TEXT_FIELD("address", address.text),
                     TEXT_FIELD("key", key.text), TEXT_FIELD("reason", reason)),
              "%s %s%s (%s, key %s)", name[0] ? player_name_quoted(name).text : "somebody", how, reason,
              address.text, key.text);
}

static void welcome(Server *server, RemoteClient *client, ClientStage stage, bool resumed) {
    const Player *player = client->player;
    /* The first snapshot must be newer, and in a pause it is of this very tick. */
    ServerMessage message = {.kind = MESSAGE_WELCOME,
                             .welcome = {.tick = game_tick(client->game) - server->pause.is_on,
                                         .id = player ? player->id : 0,
                                         .resumed = resumed,
                                         .is_admin = permissions_of(server, client).rank > RANK_PLAYER}};
    text_copy(message.welcome.server_name, NAME_SIZE, server->options.name);
    text_copy(message.welcome.name, NAME_SIZE, client->hello.name);
    text_copy(message.welcome.party, NAME_SIZE, player ? player->party->name : "");
    clients_send(server, client, &message);
    client->stage = stage;
    if (stage == STAGE_WATCHING) {
        list_add(&server->spectators, client);
    }
    client->last_heard = server->now;
    client->next_snapshot = game_tick(client->game) + 1;
    client->came_in_pause = server->pause.is_on;
    server->counts.joins += stage != STAGE_ADMIN;
    reach_note_arrival(server, client->origin);
    const char *how = stage == STAGE_PLAYING ? "joined" : "joined to watch";
    log_client(server, client, "connect", stage == STAGE_ADMIN ? "connected as admin" : how, "");
    idling_note_activity(server, client);
    if (stage != STAGE_ADMIN && server->options.motd[0]) {
        broadcast_tell(server, client, server->options.motd);
    }
}

/* Returns false if it has closed the client. */
static bool let_watch(Server *server, RemoteClient *client) {
    DisconnectReason refusal = placement_of_spectator(server, client);
    if (refusal != DISCONNECT_NONE) {
        clients_close(server, client, refusal);
        return false;
    }
    welcome(server, client, STAGE_WATCHING, false);
    return true;
}

/* A spectator waits for the store only if it matters whether their key is new. */
static void look_up(Server *server, RemoteClient *client) {
    client->stage = STAGE_LOADING;
    if (client->hello.role == ROLE_SPECTATOR) {
        client->is_new = true;
        Permissions if_new = permissions_of(server, client);
        client->is_new = false;
        if (!if_new.banned && !if_new.muted && !let_watch(server, client)) {
            return;
        }
    }
    store_find_player(server->store, &client->key, client->ticket);
}

void admission_greet(Server *server, RemoteClient *client, const Hello *hello) {
    client->hello = *hello;
    if (hello->role == ROLE_ADMIN) {
        if (permissions_of(server, client).rank > RANK_PLAYER) {
            welcome(server, client, STAGE_ADMIN, false);
        } else {
            clients_close(server, client, DISCONNECT_NOT_ADMIN);
        }
    } else if (server->is_closed) {
        clients_close(server, client, DISCONNECT_SERVER_STOPPING);
    } else if (!take_place(server, client)) {
        clients_close(server, client, DISCONNECT_FULL);
    } else {
        look_up(server, client);
    }
}

void admission_store(Server *server, RemoteClient *client) {
    if (client->player) {
        PlayerRecord record = admission_record(client);
        store_put_player(server->store, &record);
    } else if (client->stored) {
        client->stored->is_known = !client->is_new;
        client->stored->ignored = client->ignored;
        store_put_player(server->store, client->stored);
    }
}

void admission_vouch(Server *server, RemoteClient *client) {
    client->is_new = false;
    admission_store(server, client);
}

static void enter_world(Server *server, RemoteClient *client, const StoreAnswer *found) {
    Arrival arrival = {.has_hero = found->player.has_hero, .hero = found->player.hero};
    /* Starting afresh would overwrite a hero that may yet be read. */
    if (found->failed || found->player.hero_format != FORMAT_READ) {
        log_event(server->log, LEVEL_ERROR, "hero_unreadable",
                  FIELDS(TEXT_FIELD("player", client->hello.name)), "cannot read the hero of %s: %s",
                  player_name_quoted(client->hello.name).text,
                  found->failed                               ? found->problem.text
                  : found->player.hero_format == FORMAT_NEWER ? "a newer version of Gloam stored it"
                                                              : "it is damaged; restore a backup");
        clients_close(server, client, DISCONNECT_STORAGE_TROUBLE);
        return;
    }
    /* It could lead others to a depth that they have not earned. */
    if (arrival.has_hero && arrival.hero.is_staged && !client->game->is_staged) {
        arrival = (Arrival){0};
        log_event(server->log, LEVEL_INFO, "staged_hero", FIELDS(TEXT_FIELD("player", client->hello.name)),
                  "%s starts a new run, as their hero was in a staged game",
                  player_name_quoted(client->hello.name).text);
    }
    text_copy(arrival.name, NAME_SIZE, client->hello.name);
    text_copy(arrival.party, NAME_SIZE, client->hello.party);
    arrival.owner = client->owner;
    Placement placement = placement_of_player(server, client, &arrival);
    if (placement.refusal != DISCONNECT_NONE) {
        clients_close(server, client, placement.refusal);
        return;
    }
    text_copy(arrival.party, NAME_SIZE, placement.party);
    unsigned wish = client->hello.colour_wish;
    clients_apply(server, &(GameCommand){.kind = COMMAND_JOIN,
                                         .slot = client->slot,
                                         .arrival = &arrival,
                                         .order = wish ? player_colour_name(wish - 1) : NULL,
                                         .world = placement.world});
    client->player = client->game->slots[client->slot];
    client->game = client->player->game;
    const Hero *hero = &client->player->hero;
    welcome(server, client, STAGE_PLAYING,
            hero_is_in_run(hero) && (hero->age > 0 || hero->condition.stored_at));
    placement_explain(server, client, &placement);
}

void admission_enter(Server *server, RemoteClient *client, const StoreAnswer *found) {
    bool was_known = !found->failed && found->player.is_known;
    client->is_new = !was_known;
    Permissions permissions = permissions_of(server, client);
    if (expel_if_banned(server, client, &permissions)) {
        return;
    }
    /* Otherwise a muted player's new key would be free after joining twice. */
    client->is_new &= permissions.muted;
    client->ignored = found->player.ignored;
    if (client->hello.role != ROLE_SPECTATOR) {
        enter_world(server, client, found);
        return;
    }
    if (!found->failed && found->player.hero_format == FORMAT_READ) {
        client->stored = duplicate(&found->player, sizeof found->player);
    }
    if (!was_known && !client->is_new) {
        admission_vouch(server, client);
    }
    if (client->stage == STAGE_LOADING) {
        let_watch(server, client);
    }
}

PlayerRecord admission_record(const RemoteClient *client) {
    PlayerRecord record = {.key = client->key,
                           .has_hero = true,
                           .hero = absence_hero(client->game, client->player),
                           .is_known = !client->is_new,
                           .ignored = client->ignored};
    text_copy(record.name, sizeof record.name, client->hello.name);
    return record;
}

static bool is_refusal(DisconnectReason reason) {
    return reason == DISCONNECT_BANNED || reason == DISCONNECT_PARTY_FULL ||
           reason == DISCONNECT_PARTY_LOCKED || reason == DISCONNECT_REMOVED ||
           reason == DISCONNECT_DEEPER_RUN;
}

static bool is_link_failure(DisconnectReason reason) {
    return reason == DISCONNECT_SILENCE || reason == DISCONNECT_TOO_SLOW;
}

static void tell_of_wait(Server *server, const Player *player) {
    Problem line;
    problem_set(&line, "%s has lost their connection. The party keeps their place for %d seconds.",
                player_name_quoted(player->name).text, (int)(PARTY_WAIT_TICKS / TICKS_PER_SECOND));
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        const Player *mate = player_squad(player)[i];
        const RemoteClient *client = mate && mate != player ? clients_of_player(server, mate) : NULL;
        if (client) {
            broadcast_tell(server, client, line.text);
        }
    }
}

static void leave_world(Server *server, RemoteClient *client, DisconnectReason reason) {
    bool has_failed = is_link_failure(reason);
    /* A client may come back on a new connection before the old one is given up. That is as quick as leaving
     * by choice, so it too takes the blows that are on their way. In a pause nobody is hurt. */
    if (!has_failed && reason != DISCONNECT_SERVER_STOPPING && !server->pause.is_on) {
        clients_apply(server, &(GameCommand){.kind = COMMAND_SETTLE, .slot = client->slot});
    } else if (has_failed) {
        tell_of_wait(server, client->player);
    }
    bool is_awaited = has_failed || reason == DISCONNECT_SERVER_STOPPING || reason == DISCONNECT_REPLACED;
    PlayerRecord record = admission_record(client);
    store_put_player(server->store, &record);
    client->player = NULL;
    clients_apply(server,
                  &(GameCommand){.kind = is_awaited ? COMMAND_DROP : COMMAND_LEAVE, .slot = client->slot});
}

void admission_release(Server *server, RemoteClient *client, DisconnectReason reason) {
    bool was_admitted = client->stage != STAGE_GREETING && client->stage != STAGE_ADMIN;
    bool was_refused =
        client->stage == STAGE_GREETING || (client->stage == STAGE_LOADING && is_refusal(reason));
    log_client(server, client, was_refused ? "refusal" : "disconnect",
               was_refused ? "was refused: " : "is gone: ", disconnect_reason_name(reason));
    if (!was_admitted) {
        return;
    }
    if (remote_client_is_in_game(client)) {
        departures_add(server, client);
    }
    if (client->player) {
        leave_world(server, client, reason);
    }
    list_remove(&server->spectators, client);
    id_map_remove(&server->client_by_key, public_key_id(&client->key));
    NameLooks looks = player_name_looks(client->hello.name);
    for (size_t i = 0; i < NAME_LOOKS; i++) {
        id_map_remove(&server->client_by_name, looks.hashes[i]);
    }
    server->admitted--;
    if (is_link_failure(reason)) {
        Reservation reservation = {client->key, client->origin.address.ip, server->now + RESERVATION_TIMEOUT};
        list_add(&server->reservations, duplicate(&reservation, sizeof reservation));
    }
    server_publish_status(server);
}
