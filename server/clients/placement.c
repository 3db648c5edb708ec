#include "server/clients/placement.h"

#include "server/clients/broadcast.h"
#include "server/clients/knocks.h"
#include "server/clients/player_name.h"
#include "server/game/arrival.h"
#include "server/game/choice.h"
#include "server/game/core/leader.h"

/* Somebody who was turned away does not get to ask again. */
static DisconnectReason knock(Server *server, const RemoteClient *client, const Party *party) {
    const Seat *seat = party_seat(party, client->owner);
    if (seat && seat->is_removed) {
        return DISCONNECT_REMOVED;
    }
    knocks_add(server, client, party);
    return DISCONNECT_PARTY_LOCKED;
}

static const Player *find_host(const Server *server) {
    for (size_t i = 0; server->owner.text[0] && i < server->clients.count; i++) {
        const RemoteClient *client = server->clients.items[i];
        Fingerprint key = client->is_exempt ? public_key_fingerprint(&client->key) : (Fingerprint){""};
        if (client->player && fingerprint_equal(&key, &server->owner)) {
            return client->player;
        }
    }
    return NULL;
}

Placement placement_of_player(Server *server, const RemoteClient *client, const Arrival *arrival) {
    bool has_just_started = server->now - server->first_step < PARTY_WAIT_TICKS * SECOND / TICKS_PER_SECOND;
    PartyWish wish = {arrival, client->hello.joins_anyway, server->options.is_public, find_host(server),
                      .links_may_return = has_just_started || server->reservations.count > 0};
    PartyChoice choice = choice_of_party(server->worlds, &wish);
    Placement placement = {.world = choice.place.game ? choice.place.game->number : 0};
    text_copy(placement.party, NAME_SIZE, choice.name);
    text_copy(placement.left_party, NAME_SIZE, choice.left.party ? choice.left.party->name : "");
    switch (choice.result) {
    case CHOICE_MADE:
        knocks_remove(server, client->owner);
        break;
    case CHOICE_FULL:
        placement.refusal = DISCONNECT_PARTY_FULL;
        break;
    case CHOICE_NEEDS_CONSENT:
        placement.refusal = knock(server, client, choice.place.party);
        break;
    case CHOICE_LEAVES_DEEPER_RUN:
        placement.refusal = DISCONNECT_DEEPER_RUN;
        break;
    }
    return placement;
}

DisconnectReason placement_of_spectator(Server *server, RemoteClient *client) {
    const Party *party = choice_find_party(server->worlds, client->hello.party).party;
    if (party && !client->is_exempt && !leader_consents(party, client->owner, server->options.is_public)) {
        return knock(server, client, party);
    }
    for (size_t i = 0; party && i < party->capacity && !client->watched; i++) {
        client->watched = party->members[i] ? party->members[i]->id : 0;
    }
    return DISCONNECT_NONE;
}

/* On a server that is not public, the one party that is playing besides theirs. */
static const Party *other_friends(const Server *server, const Party *own) {
    const List *players = worlds_players(server->worlds);
    const Party *other = NULL;
    for (size_t i = 0; i < players->count; i++) {
        const Party *party = ((const Player *)players->items[i])->party;
        if (party != own && other && party != other) {
            return NULL;
        }
        other = party == own ? other : party;
    }
    return server->options.is_public ? NULL : other;
}

void placement_explain(Server *server, const RemoteClient *client, const Placement *placement) {
    const Player *player = client->player;
    const Party *party = player->party;
    const Player *guide = arrival_guide(player->game, player);
    bool is_alone = party->member_count == 1 && party_awaited(player->game, party) == 0;
    const Party *friends = is_alone && !client->hello.party[0] ? other_friends(server, party) : NULL;
    Problem line = {""};
    if (placement->left_party[0]) {
        problem_set(&line,
                    "Your other hero stays with party %s. Name that party when you join, to go on with it.",
                    player_name_quoted(placement->left_party).text);
    } else if (guide && (party_survivor(player) == NULL ||
                         player_position(party_survivor(player)).depth != player_position(player).depth)) {
        problem_set(&line, "Your party is at depth %d. To go there, choose Party in the menu.",
                    player_position(guide).depth);
    } else if (friends) {
        problem_set(&line, "The others here are in party %s. To play with them, name it when you join.",
                    player_name_quoted(friends->name).text);
    }
    if (line.text[0]) {
        broadcast_tell(server, client, line.text);
    }
}
