#include "server/relay/players.h"

#include "server/relay/hosts.h"

/* A pass lets a player in during the period that it was made in, and the next. It then lasts while they do.
 */
#define PASS_PERIOD (30 * SECOND)

/* A small datagram is nearly as much work as a large one, so it counts as this many bytes. */
#define LEAST_COST 256

/* A player may use this much time's allowance at once. Joining a large game takes several seconds' worth. */
#define BURST_TIME (4 * SECOND)

bool players_check_pass(Relay *relay, const Incoming *from, uint64_t pass) {
    uint64_t period = (uint64_t)(relay->now / PASS_PERIOD);
    uint64_t fresh = relay_cookie(relay, COOKIE_PASS, from, period);
    if (pass == fresh || pass == relay_cookie(relay, COOKIE_PASS, from, period - 1)) {
        return true;
    }
    relay->counts.drops[RELAY_DROP_UNPROVED]++;
    relay_send(relay, &from->route, &(RelayMessage){RELAY_PASS, .token = pass, .grant = fresh});
    return false;
}

static uint64_t path_id(const Relay *relay, uint64_t host, Address player) {
    return ip_hash(hash_add(hash_add(relay->map_secret, host), player.port), player.ip);
}

static RelayPlayer *find_player(const Relay *relay, uint64_t host, Address address) {
    RelayPlayer *player = id_map_get(&relay->player_by_path, path_id(relay, host, address));
    return player && player->host == host && address_equal(player->address, address) ? player : NULL;
}

/* Returns NULL if there is no room. */
static RelayPlayer *add_player(Relay *relay, const Incoming *from, const RelayMessage *message) {
    const RelayOptions *options = relay->desc.options;
    bool is_full = relay->players.count >= (size_t)options->max_players;
    if (is_full || !census_has_room(&relay->player_census, from->origin, options->players_per_address)) {
        relay->counts.drops[RELAY_DROP_NO_ROOM]++;
        relay_send(
            relay, &from->route,
            &(RelayMessage){RELAY_REFUSED, .token = message->token,
                            .refusal = is_full ? RELAY_REFUSAL_FULL : RELAY_REFUSAL_TOO_MANY_FROM_ADDRESS});
        return NULL;
    }
    RelayPlayer *player = allocate(1, sizeof *player);
    *player = (RelayPlayer){.host = message->host, .address = from->origin.address};
    id_map_put(&relay->player_by_path, path_id(relay, player->host, player->address), player);
    census_add(&relay->player_census, player->address.ip);
    list_add(&relay->players, player);
    relay->counts.player_arrivals++;
    return player;
}

static bool spend(Relay *relay, TokenBucket *allowance, size_t size) {
    Micros cost = (Micros)MAX(size, LEAST_COST) * MILLISECOND / relay->desc.options->player_rate;
    bool has_enough = token_bucket_take(allowance, (Rate){BURST_TIME / cost, cost}, relay->now);
    relay->counts.drops[RELAY_DROP_RATE] += !has_enough;
    return has_enough;
}

void players_carry_to_host(Relay *relay, const Incoming *from, const RelayMessage *message) {
    RelayPlayer *player = find_player(relay, message->host, from->origin.address);
    if ((!player || player->pass != message->token) && !players_check_pass(relay, from, message->token)) {
        return;
    }
    const RelayHost *host = id_map_get(&relay->host_by_id, message->host);
    if (!host) {
        relay->counts.drops[RELAY_DROP_NO_HOST]++;
        return;
    }
    player = player ? player : add_player(relay, from, message);
    if (!player) {
        return;
    }
    player->pass = message->token;
    player->route = from->route;
    player->heard_at = relay->now;
    if (spend(relay, &player->up, message->payload_size)) {
        relay->counts.datagrams_to_hosts++;
        relay_send(relay, &host->route,
                   &(RelayMessage){RELAY_TO_HOST, .token = host->session, .address = player->address,
                                   .payload = message->payload, .payload_size = message->payload_size});
    }
}

void players_carry_from_host(Relay *relay, const Incoming *from, const RelayMessage *message) {
    const RelayHost *host = hosts_find(relay, &from->route, message->token);
    if (!host) {
        /* The relay has restarted, or a NAT has given the host another port. This has it register at once. */
        relay->counts.drops[RELAY_DROP_UNPROVED]++;
        relay_send(relay, &from->route, &(RelayMessage){RELAY_GOODBYE, .token = message->token});
        return;
    }
    RelayPlayer *player = find_player(relay, host->id, message->address);
    if (!player) {
        relay->counts.drops[RELAY_DROP_NO_PLAYER]++;
    } else if (spend(relay, &player->down, message->payload_size)) {
        relay->counts.datagrams_to_players++;
        relay_send(relay, &player->route,
                   &(RelayMessage){RELAY_TO_PLAYER, .payload = message->payload,
                                   .payload_size = message->payload_size});
    }
}

void players_forget(Relay *relay, Micros heard_before) {
    for (size_t i = relay->players.count; i-- > 0;) {
        RelayPlayer *player = relay->players.items[i];
        if (player->heard_at < heard_before) {
            id_map_remove(&relay->player_by_path, path_id(relay, player->host, player->address));
            census_remove(&relay->player_census, player->address.ip);
            list_remove_at(&relay->players, i);
            free(player);
        }
    }
}
