#include "server/game/core/party.h"

#include <stdio.h>
#include <string.h>

Party *party_find(const Game *game, const char *name) {
    return id_map_get(&game->party_by_name, text_look_hash(name));
}

void party_add(Game *game, Party *party) {
    id_map_put(&game->party_by_name, text_look_hash(party->name), party);
    list_add(&game->parties, party);
}

void party_destroy(Party *party) {
    list_free(&party->seats);
    free(party->members);
    free(party);
}

void party_disband(Game *game, Party *party) {
    id_map_remove(&game->party_by_name, text_look_hash(party->name));
    list_remove(&game->parties, party);
    party_destroy(party);
}

Party *party_copy(const Party *party) {
    Party *copy = duplicate(party, sizeof *party);
    copy->members = NULL;
    copy->capacity = copy->member_count = 0;
    copy->skylight_id = 0;
    copy->seats = (List){0};
    for (size_t i = 0; i < party->seats.count; i++) {
        Seat *seat = duplicate(party->seats.items[i], sizeof *seat);
        seat->player = NULL;
        seat->last_id = 0;
        list_add(&copy->seats, seat);
    }
    return copy;
}

static void make_room_for_party(Game *game) {
    for (size_t i = game->parties.count; game->parties.count >= PARTIES_MAX && i-- > 0;) {
        Party *party = game->parties.items[i];
        if (party->member_count == 0) {
            party_disband(game, party);
        }
    }
}

static Party *find_or_form(Game *game, const char *name) {
    Party *party = party_find(game, name);
    if (!party) {
        make_room_for_party(game);
        party = allocate(1, sizeof *party);
        text_copy(party->name, sizeof party->name, name);
        party_add(game, party);
    }
    return party;
}

static Party *open_party(Game *game, bool is_new) {
    for (size_t i = 0; i < game->parties.count && !is_new; i++) {
        Party *party = game->parties.items[i];
        if (party_name_is_open(party->name) && party->member_count > 0 &&
            party->member_count < game->settings.party_size) {
            return party;
        }
    }
    char name[NAME_SIZE];
    do {
        snprintf(name, sizeof name, "#%u", ++game->open_parties);
    } while (party_find(game, name));
    return find_or_form(game, name);
}

Seat *party_seat(const Party *party, uint64_t owner) {
    for (size_t i = 0; owner && i < party->seats.count; i++) {
        Seat *seat = party->seats.items[i];
        if (seat->owner == owner) {
            return seat;
        }
    }
    return NULL;
}

static void forget_seat(Party *party, size_t index) {
    List *seats = &party->seats;
    free(seats->items[index]);
    memmove(seats->items + index, seats->items + index + 1, (--seats->count - index) * sizeof(Seat *));
}

/* The latest to come goes first, so that no stream of strangers can push out those who formed the party. A
 * removal is forgotten only if nothing else can be. */
static void make_room_for_seat(const Game *game, Party *party) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = party->seats.count;
             party->seats.count >= (size_t)game->settings.party_size + SPARE_SEATS && i-- > 0;) {
            const Seat *seat = party->seats.items[i];
            if (!seat->player && !seat_is_awaited(game, seat) && (pass > 0 || !seat->is_removed)) {
                forget_seat(party, i);
            }
        }
    }
}

Seat *party_give_seat(const Game *game, Party *party, uint64_t owner, const char *name) {
    Seat *seat = party_seat(party, owner);
    if (!seat) {
        make_room_for_seat(game, party);
        seat = allocate(1, sizeof *seat);
        seat->owner = owner;
        list_add(&party->seats, seat);
    }
    text_copy(seat->name, sizeof seat->name, name);
    return seat;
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

static bool is_worn_by_a_mate(const Player *player, unsigned colour) {
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        const Player *mate = player_squad(player)[i];
        if (mate && mate != player && mate->colour == colour) {
            return true;
        }
    }
    return false;
}

void party_give_colour(Player *player, unsigned wish) {
    _Static_assert(SQUAD_SIZE <= PLAYER_COLOUR_COUNT, "each member of a squad needs a colour");
    unsigned colour = wish < PLAYER_COLOUR_COUNT && !is_worn_by_a_mate(player, wish)
                          ? wish
                          : player->party_index % PLAYER_COLOUR_COUNT;
    while (is_worn_by_a_mate(player, colour)) {
        colour = (colour + 1) % PLAYER_COLOUR_COUNT;
    }
    player->colour = (uint8_t)colour;
}

void party_join(Game *game, Player *player, uint64_t owner, const char *name) {
    bool is_new = strcmp(name, NEW_OPEN_PARTY) == 0;
    Party *party = game->rules->has_camps && game->parties.count > 0 ? game->parties.items[0]
                   : name[0] && !is_new                              ? find_or_form(game, name)
                                                                     : open_party(game, is_new);
    /* A recording may have been edited to seat one owner twice. */
    const Seat *taken = party_seat(party, owner);
    player->seat = party_give_seat(game, party, taken && taken->player ? 0 : owner, player->name);
    player->seat->player = player;
    player->seat->is_admitted = true;
    player->seat->is_removed = false;
    player->party = party;
    player->party_index = (uint16_t)free_index(party);
    party->members[player->party_index] = player;
    party->member_count++;
    party_give_colour(player, PLAYER_COLOUR_COUNT);
}

void party_leave(Game *game, Player *player, const Hero *hero, bool is_awaited) {
    Party *party = player->party;
    Seat *seat = player->seat;
    party->members[player->party_index] = NULL;
    party->member_count--;
    party->kept_until = game_tick(game) + PARTY_WAIT_TICKS;
    seat->player = NULL;
    seat->last_id = player->id;
    seat->has_hero = !seat->is_removed;
    seat->hero = *hero;
    seat->is_left_behind = false;
    seat->left_at = party->clock;
    seat->awaited_until = is_awaited && !seat->is_removed ? party->kept_until : 0;
    for (size_t i = 0; seat && !seat->owner && i < party->seats.count; i++) {
        if (party->seats.items[i] == seat) {
            forget_seat(party, i);
            seat = NULL;
        }
    }
}

Player *party_survivor(const Player *player) {
    Player *nearest = NULL;
    int least = INT32_MAX;
    for (size_t index = 0; index < player->party->capacity && least > 0; index++) {
        Player *member = player->party->members[index];
        if (member && member != player && player_is_alive(member)) {
            int gap = abs(player_position(member).depth - player_position(player).depth);
            nearest = gap < least ? member : nearest;
            least = MIN(least, gap);
        }
    }
    return nearest;
}

const Hero *party_awaited_survivor(const Game *game, const Party *party) {
    for (size_t i = 0; game_tick(game) < party->kept_until && i < party->seats.count; i++) {
        const Seat *seat = party->seats.items[i];
        if (seat_is_awaited(game, seat) && seat->hero.life == LIFE_ALIVE && seat->hero.world == game->world) {
            return &seat->hero;
        }
    }
    return NULL;
}

size_t party_awaited(const Game *game, const Party *party) {
    size_t count = 0;
    for (size_t i = 0; game_tick(game) < party->kept_until && i < party->seats.count; i++) {
        count += seat_is_awaited(game, party->seats.items[i]);
    }
    return count;
}
