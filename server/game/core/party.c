#include "server/game/core/party.h"

#include <stdio.h>
#include <string.h>

static bool has_room(const Game *game, const Party *party) {
    return party->member_count < game->settings.party_size;
}

static Party *find_or_form(Game *game, const char *name) {
    Party *party = id_map_get(&game->party_by_name, text_look_hash(name));
    if (!party) {
        party = allocate(1, sizeof *party);
        text_copy(party->name, sizeof party->name, name);
        id_map_put(&game->party_by_name, text_look_hash(name), party);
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
    char name[NAME_SIZE];
    do {
        snprintf(name, sizeof name, "#%u", ++game->open_parties);
    } while (id_map_get(&game->party_by_name, text_look_hash(name)));
    return find_or_form(game, name);
}

static size_t free_index(Party *party) {
    if (party->member_count == party->capacity) {
        party->members = reallocate(party->members, party->capacity + SQUAD_SIZE, sizeof(Player *));
        memset(party->members + party->capacity, 0, SQUAD_SIZE * sizeof(Player *));
        party->capacity += SQUAD_SIZE;
    }
    size_t index = 0;
    while (party->members[index]) {
        index++;
    }
    return index;
}

void party_join(Game *game, Player *player, const char *name) {
    Party *party = name[0] ? find_or_form(game, name) : NULL;
    if (!party || !(has_room(game, party) || text_looks_alike(name, player->hero.party))) {
        party = open_party(game);
    }
    player->party = party;
    player->party_index = (uint16_t)free_index(party);
    party->members[player->party_index] = player;
    party->member_count++;
    text_copy(player->hero.party, sizeof player->hero.party, party->name);
}

void party_leave(Game *game, Player *player) {
    Party *party = player->party;
    party->members[player->party_index] = NULL;
    if (--party->member_count == 0) {
        id_map_remove(&game->party_by_name, text_look_hash(party->name));
        list_remove(&game->parties, party);
        free(party->members);
        free(party);
    }
}

Player *party_survivor(const Player *player) {
    Player *deepest = NULL;
    for (size_t index = 0; index < player->party->capacity; index++) {
        Player *member = player->party->members[index];
        if (member && member != player && player_is_alive(member) &&
            (!deepest || player_position(member).depth > player_position(deepest).depth)) {
            deepest = member;
        }
    }
    return deepest;
}
