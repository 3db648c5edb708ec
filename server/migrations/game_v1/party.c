#include "server/migrations/game_v1/party.h"

#include <stdio.h>
#include <string.h>

static bool has_room(const Game *game, const Party *party) {
    return party->member_count < game->settings.party_size;
}

static Party *find_or_form(Game *game, const char *name) {
    Party *party = id_map_get(&game->party_by_name, v1_text_look_hash(name));
    if (!party) {
        party = allocate(1, sizeof *party);
        text_copy(party->name, sizeof party->name, name);
        id_map_put(&game->party_by_name, v1_text_look_hash(name), party);
        list_add(&game->parties, party);
    }
    return party;
}

static Party *open_party(Game *game) {
    for (size_t i = 0; i < game->parties.count; i++) {
        Party *party = game->parties.items[i];
        if (party->name[0] == '#' && has_room(game, party)) {
            return party;
        }
    }
    char name[V1_NAME_SIZE];
    do {
        snprintf(name, sizeof name, "#%u", ++game->open_parties);
    } while (id_map_get(&game->party_by_name, v1_text_look_hash(name)));
    return find_or_form(game, name);
}

static size_t free_seat(Party *party) {
    if (party->member_count == party->seat_count) {
        party->seats = reallocate(party->seats, party->seat_count + SQUAD_SIZE, sizeof(Player *));
        memset(party->seats + party->seat_count, 0, SQUAD_SIZE * sizeof(Player *));
        party->seat_count += SQUAD_SIZE;
    }
    size_t seat = 0;
    while (party->seats[seat]) {
        seat++;
    }
    return seat;
}

void v1_party_join(Game *game, Player *player, const char *name) {
    Party *party = name[0] ? find_or_form(game, name) : NULL;
    if (!party || !(has_room(game, party) || v1_text_looks_alike(name, player->hero.party))) {
        party = open_party(game);
    }
    player->party = party;
    player->seat = (uint16_t)free_seat(party);
    party->seats[player->seat] = player;
    party->member_count++;
    text_copy(player->hero.party, sizeof player->hero.party, party->name);
}

void v1_party_leave(Game *game, Player *player) {
    Party *party = player->party;
    party->seats[player->seat] = NULL;
    if (--party->member_count == 0) {
        id_map_remove(&game->party_by_name, v1_text_look_hash(party->name));
        list_remove(&game->parties, party);
        free(party->seats);
        free(party);
    }
}

Player *v1_party_survivor(const Player *player) {
    Player *deepest = NULL;
    for (size_t seat = 0; seat < player->party->seat_count; seat++) {
        Player *member = player->party->seats[seat];
        if (member && member != player && player_is_alive(member) &&
            (!deepest || player_position(member).depth > player_position(deepest).depth)) {
            deepest = member;
        }
    }
    return deepest;
}

Player *const *v1_party_squad(const Player *player) {
    return player->party->seats + player->seat / SQUAD_SIZE * SQUAD_SIZE;
}
