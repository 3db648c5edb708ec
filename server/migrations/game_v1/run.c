#include "server/migrations/game_v1/run.h"

#include "server/migrations/game_v1/party.h"
#include "server/migrations/game_v1/ray.h"
#include "server/migrations/game_v1/spawn.h"
#include "server/migrations/game_v1/vault.h"

#include <string.h>

#define REVIVED_HEALTH 40
#define REVIVED_PROTECTION_TICKS TICKS_FROM_MS(2000)
#define DESCENT_HEALING 30

/* A member of the same depth who already stands in this round's maze, or NULL. */
static const Player *placed_member(const Game *game, const Player *player) {
    for (size_t seat = 0; seat < player->party->seat_count; seat++) {
        const Player *member = player->party->seats[seat];
        if (member && member != player && member->hero.world == game->world && player_has_run(member) &&
            player_position(member).depth == player_position(player).depth) {
            return member;
        }
    }
    return NULL;
}

static void carry_into_round(Game *game, Player *player) {
    const Player *member = placed_member(game, player);
    v1_spawn_player(game, player,
                    member ? v1_spawn_near(game, player_position(member), NULL)
                           : v1_spawn_far(game, player_position(player).depth));
}

static void begin(Game *game, Player *player) {
    Position death = player_position(player);
    bool died_here = player->hero.world == game->world;
    player->hero = v1_hero_new();
    text_copy(player->hero.party, sizeof player->hero.party, player->party->name);
    player->next_stalker = 0;
    const Player *survivor = v1_party_survivor(player);
    v1_spawn_player(game, player,
                    survivor ? v1_spawn_near(game, player_position(survivor), died_here ? &death : NULL)
                             : v1_spawn_far(game, 1));
}

static void resume(Game *game, Player *player, bool changed_party) {
    const Player *survivor = v1_party_survivor(player);
    Position position = player_position(player);
    if (survivor && (changed_party || player_position(survivor).depth > position.depth)) {
        v1_spawn_player(game, player, v1_spawn_near(game, player_position(survivor), NULL));
    } else if (player->hero.world != game->world) {
        carry_into_round(game, player);
    } else if (v1_vault_has_closed_on(game, position)) {
        v1_spawn_player(game, player, v1_spawn_near(game, position, NULL));
    } else {
        v1_player_place(game, player, position, player->hero.body.heading);
    }
    if (player->hero.life == LIFE_FALLEN) {
        player->stage_end = game_tick(game) + FALLEN_TICKS;
    }
}

void v1_run_join(Game *game, uint16_t slot, const Arrival *arrival) {
    Player *player = allocate(1, sizeof *player);
    player->hero = arrival->has_hero ? arrival->hero : (Hero){.life = LIFE_DEAD};
    player->id = v1_game_new_id(game);
    player->slot = slot;
    text_copy(player->name, sizeof player->name, arrival->name);
    game->slots[slot] = player;
    list_add(&game->players, player);
    id_map_put(&game->player_by_id, player->id, player);

    v1_party_join(game, player, arrival->party[0] ? arrival->party : player->hero.party);
    if (player_has_run(player)) {
        resume(game, player, !v1_text_looks_alike(arrival->hero.party, player->party->name));
    } else {
        begin(game, player);
    }
    v1_game_announce(game, player, EVENT_JOINED, 0);
}

void v1_run_leave(Game *game, Player *player) {
    v1_game_announce(game, player, EVENT_LEFT, 0);
    v1_party_leave(game, player);
    game->slots[player->slot] = NULL;
    list_remove(&game->players, player);
    id_map_remove(&game->player_by_id, player->id);
    free(player);
}

static void die(Game *game, Player *player) {
    player->hero.life = LIFE_DEAD;
    player->stage_end = 0;
    player->revival_ticks = 0;
    v1_game_announce(game, player, EVENT_DEATH, player->hero.score);
}

void v1_run_fall(Game *game, Player *player) {
    player->hero.health = 0;
    player->hero.body.velocity = (Offset){0};
    player->hurt.tick = game_tick(game);
    player->fall_tick = 0;
    if (!v1_party_survivor(player)) {
        die(game, player);
        return;
    }
    player->hero.life = LIFE_FALLEN;
    player->stage_end = game_tick(game) + FALLEN_TICKS;
    v1_game_announce(game, player, EVENT_FALL, 0);
}

static void revive(Game *game, Player *player) {
    player->hero.life = LIFE_ALIVE;
    player->hero.health = REVIVED_HEALTH;
    player->stage_end = game_tick(game) + REVIVED_PROTECTION_TICKS;
    player->revival_ticks = 0;
    player->input = (Input){.heading = player->hero.body.heading};
    v1_game_announce(game, player, EVENT_REVIVAL, 0);
}

static bool is_tended(const Game *game, const Player *player) {
    GridMatch near[2 * SQUAD_SIZE];
    size_t count =
        v1_grid_near(&game->player_grid, player_position(player), REVIVAL_RANGE, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        const Player *other = game->players.items[near[i].index];
        if (other->party == player->party && player_is_alive(other) &&
            v1_ray_is_clear(&game->terrain, player_position(other), player_position(player))) {
            return true;
        }
    }
    return false;
}

static void step_fallen(Game *game, Player *player) {
    /* Help that has arrived in time is allowed to finish. */
    if (is_tended(game, player)) {
        if (++player->revival_ticks == REVIVAL_TICKS) {
            revive(game, player);
        }
        return;
    }
    player->revival_ticks = 0;
    if (game_tick(game) >= player->stage_end ||
        (game_is_turn(game, player->slot, SCAN_TICKS) && !v1_party_survivor(player))) {
        die(game, player);
    }
}

static void start_again(Game *game, Player *player) {
    bool anyone_plays = false;
    for (size_t i = 0; i < game->players.count && !anyone_plays; i++) {
        anyone_plays = player_has_run(game->players.items[i]);
    }
    if (!anyone_plays) {
        v1_run_new_round(game);
    }
    begin(game, player);
    v1_game_announce(game, player, EVENT_RESTART, 0);
}

void v1_run_step_downed(Game *game, Player *player) {
    if (player->hero.life == LIFE_FALLEN) {
        step_fallen(game, player);
    } else if (player->hero.life == LIFE_WAITING && game_tick(game) >= player->stage_end) {
        start_again(game, player);
    }
}

void v1_run_restart(Game *game, Player *player) {
    if (player->hero.life == LIFE_DEAD) {
        player->hero.life = LIFE_WAITING;
        player->stage_end = game_tick(game) + (v1_party_survivor(player) ? WAITING_TICKS : 0);
    }
}

void v1_run_descend(Game *game, Player *player) {
    Party *party = player->party;
    Cell below = position_cell(player_position(player));
    below.depth = (Depth)MIN(below.depth + 1, V1_DEPTH_MAX);
    party->skylight = v1_spawn_by_vault(game, below);
    party->skylight_id = v1_game_new_id(game);
    for (size_t seat = 0; seat < party->seat_count; seat++) {
        Player *member = party->seats[seat];
        if (!member || !player_has_run(member) ||
            (member != player && player_position(member).depth >= below.depth)) {
            continue;
        }
        if (!player_is_alive(member)) {
            revive(game, member);
        }
        v1_hero_heal(&member->hero, DESCENT_HEALING);
        v1_spawn_player(game, member,
                        member == player ? party->skylight : v1_spawn_near(game, party->skylight, NULL));
        v1_game_announce(game, member, EVENT_DESCENT, below.depth);
    }
}

void v1_run_new_round(Game *game) {
    MazeDesc maze = maze_desc(game->terrain.maze);
    maze.seed = hash_mix(maze.seed + HASH_STEP);
    game->round = game->round % UINT32_MAX + 1;
    v1_game_set_maze(game, maze);
    for (size_t i = 0; i < game->parties.count; i++) {
        ((Party *)game->parties.items[i])->skylight_id = 0;
    }
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (player_has_run(player)) {
            carry_into_round(game, player);
        } else {
            /* The dead only need ground to look at, and must not use up a starting place. */
            Cell origin = {.depth = player_position(player).depth};
            v1_player_place(game, player, cell_centre(origin), player->hero.body.heading);
            player->hero.world = 0;
        }
        v1_game_announce(game, player, EVENT_ROUND, game->round);
    }
}
