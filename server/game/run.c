#include "server/game/run.h"

#include "common/world/ray.h"
#include "server/game/core/party.h"
#include "server/game/core/spawn.h"
#include "server/game/core/vault.h"
#include "server/game/expedition/camp.h"
#include "server/game/expedition/expedition.h"
#include "server/game/expedition/falling.h"

#include <string.h>

/* A member of the same depth who already stands in this round's maze, or NULL. */
static const Player *placed_member(const Game *game, const Player *player) {
    for (size_t index = 0; index < player->party->capacity; index++) {
        const Player *member = player->party->members[index];
        if (member && member != player && member->hero.world == game->world && player_has_run(member) &&
            player_position(member).depth == player_position(player).depth) {
            return member;
        }
    }
    return NULL;
}

static void carry_into_round(Game *game, Player *player) {
    const Player *member = placed_member(game, player);
    spawn_player(game, player,
                 member ? spawn_near(game, player_position(member), NULL)
                        : spawn_far(game, player_position(player).depth));
}

static void begin(Game *game, Player *player) {
    Position death = player_position(player);
    bool died_here = player->hero.world == game->world;
    player->hero = hero_new(game->rules);
    text_copy(player->hero.party, sizeof player->hero.party, player->party->name);
    player->hero.is_staged = game->is_staged;
    player->next_roamer = 0;
    const Player *survivor = party_survivor(player);
    spawn_player(game, player,
                 survivor ? spawn_near(game, player_position(survivor), died_here ? &death : NULL)
                          : spawn_far(game, 1));
}

static void resume(Game *game, Player *player, bool changed_party) {
    const Player *survivor = party_survivor(player);
    Position position = player_position(player);
    /* The weapon's numbers may have changed since the hero was stored. */
    player->hero.body.ammo =
        (uint16_t)MIN(player->hero.body.ammo, hero_stats(&player->hero, game->rules).magazine);
    if (survivor && (changed_party || player_position(survivor).depth > position.depth)) {
        spawn_player(game, player, spawn_near(game, player_position(survivor), NULL));
    } else if (player->hero.world != game->world) {
        carry_into_round(game, player);
    } else if (vault_has_closed_on(game, position)) {
        spawn_player(game, player, spawn_near(game, position, NULL));
    } else {
        player_place(game, player, position, player->hero.body.heading);
    }
    if (player->hero.life == LIFE_FALLEN) {
        player->vitals.stage_end = game_tick(game) + game->rules->fallen_ticks;
    }
}

/* A run that is over gives way to the next, in a new maze. */
static void enter_expedition(Game *game, Player *player) {
    if (game->expedition.phase == JOURNEY_OVER) {
        run_new_round(game);
    }
    expedition_admit(game, player);
    if (player->hero.life == LIFE_FALLEN) {
        player->vitals.stage_end = game_tick(game) + rules_fallen_ticks(game->rules, player->hero.falls);
    }
}

void run_join(Game *game, uint16_t slot, const Arrival *arrival) {
    Player *player = allocate(1, sizeof *player);
    player->hero = arrival->has_hero ? arrival->hero : (Hero){.life = LIFE_DEAD};
    player->id = game_new_id(game);
    player->slot = slot;
    text_copy(player->name, sizeof player->name, arrival->name);
    game->slots[slot] = player;
    list_add(&game->players, player);
    id_map_put(&game->player_by_id, player->id, player);

    party_join(game, player, arrival->party[0] ? arrival->party : player->hero.party);
    if (game->rules->has_camps) {
        enter_expedition(game, player);
    } else if (player_has_run(player)) {
        resume(game, player, !text_looks_alike(arrival->hero.party, player->party->name));
    } else {
        begin(game, player);
    }
    player->hero.is_staged |= game->is_staged;
    game_announce(game, player, EVENT_JOINED, 0, THING_NONE);
}

void run_leave(Game *game, Player *player) {
    game_announce(game, player, EVENT_LEFT, 0, THING_NONE);
    player_empty_hands(game, player);
    party_leave(game, player);
    game->slots[player->slot] = NULL;
    list_remove(&game->players, player);
    id_map_remove(&game->player_by_id, player->id);
    free(player);
}

static void die(Game *game, Player *player) {
    player->hero.life = LIFE_DEAD;
    player->vitals.stage_end = 0;
    player->vitals.revival_ticks = 0;
    game_announce(game, player, EVENT_DEATH, player->hero.score, player->vitals.hurt.cause);
}

void run_fall(Game *game, Player *player) {
    player->hero.health = 0;
    player->hero.body.velocity = (Offset){0};
    player->vitals.hurt.tick = game_tick(game);
    player->vitals.fall_tick = 0;
    if (game->rules->has_camps) {
        falling_begin(game, player);
        return;
    }
    if (!party_survivor(player)) {
        die(game, player);
        return;
    }
    player->hero.life = LIFE_FALLEN;
    player->vitals.stage_end = game_tick(game) + game->rules->fallen_ticks;
    game_announce(game, player, EVENT_FALL, 0, player->vitals.hurt.cause);
}

static void revive(Game *game, Player *player) {
    player->hero.life = LIFE_ALIVE;
    player->hero.health = game->rules->revived_health;
    player->vitals.stage_end = game_tick(game) + game->rules->revived_protection_ticks;
    player->vitals.revival_ticks = 0;
    player->input = (Input){.heading = player->hero.body.heading};
    game_announce(game, player, EVENT_REVIVAL, 0, THING_NONE);
}

static bool is_tended(const Game *game, const Player *player) {
    /* In a crowd, the one mate may be the last of any number. */
    GridMatch near[PLAYER_SLOTS];
    size_t count = grid_near(&game->player_grid, player_position(player), game->rules->revival_range, near,
                             COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        const Player *other = game->players.items[near[i].index];
        if (other->party == player->party && player_is_alive(other) &&
            ray_is_clear(&game->terrain, player_position(other), player_position(player))) {
            return true;
        }
    }
    return false;
}

static void step_fallen(Game *game, Player *player) {
    /* Help that has arrived in time is allowed to finish. */
    if (is_tended(game, player)) {
        if (++player->vitals.revival_ticks == game->rules->revival_ticks) {
            revive(game, player);
        }
        return;
    }
    player->vitals.revival_ticks = 0;
    if (game_tick(game) >= player->vitals.stage_end ||
        (game_is_turn(game, player->slot, SCAN_TICKS) && !party_survivor(player))) {
        die(game, player);
    }
}

static void start_again(Game *game, Player *player) {
    if (game->rules->has_camps) {
        enter_expedition(game, player);
        game_announce(game, player, EVENT_RESTART, 0, THING_NONE);
        return;
    }
    bool anyone_plays = false;
    for (size_t i = 0; i < game->players.count && !anyone_plays; i++) {
        anyone_plays = player_has_run(game->players.items[i]);
    }
    if (!anyone_plays) {
        run_new_round(game);
    }
    begin(game, player);
    game_announce(game, player, EVENT_RESTART, 0, THING_NONE);
}

void run_step_downed(Game *game, Player *player) {
    if (player->hero.life == LIFE_FALLEN) {
        step_fallen(game, player);
    } else if (player->hero.life == LIFE_WAITING && game_tick(game) >= player->vitals.stage_end) {
        start_again(game, player);
    }
}

void run_restart(Game *game, Player *player) {
    if (player->hero.life == LIFE_DEAD) {
        player->hero.life = LIFE_WAITING;
        player->vitals.stage_end =
            game_tick(game) + (party_survivor(player) ? game->rules->waiting_ticks : 0);
    }
}

void run_descend(Game *game, Player *player) {
    Party *party = player->party;
    Cell below = position_cell(player_position(player));
    below.depth = (Depth)MIN(below.depth + 1, DEPTH_MAX);
    party->skylight = spawn_by_vault(game, below);
    party->skylight_id = game_new_id(game);
    for (size_t index = 0; index < party->capacity; index++) {
        Player *member = party->members[index];
        if (!member || !player_has_run(member) ||
            (member != player && player_position(member).depth >= below.depth)) {
            continue;
        }
        if (!player_is_alive(member)) {
            revive(game, member);
        }
        hero_heal(&member->hero, game->rules, game->rules->descent_healing);
        spawn_player(game, member,
                     member == player ? party->skylight : spawn_near(game, party->skylight, NULL));
        game_announce(game, member, EVENT_DESCENT, below.depth, THING_SKYLIGHT);
    }
}

void run_new_round_in(Game *game, MazeDesc maze) {
    Depth depth = game->expedition.phase == JOURNEY_OVER ? 1 : game->expedition.depth;
    game->round = game->round % UINT32_MAX + 1;
    game_set_maze(game, maze);
    for (size_t i = 0; i < game->parties.count; i++) {
        ((Party *)game->parties.items[i])->skylight_id = 0;
    }
    for (size_t i = 0; i < game->players.count; i++) {
        Player *player = game->players.items[i];
        if (game->rules->has_camps && (player_has_run(player) || player_is_moving(player))) {
            /* The run goes on, from the camp before its depth. */
            if (game->expedition.phase == JOURNEY_NONE) {
                camp_pitch(game, MAX(depth, 1));
            }
            camp_place(game, player);
        } else if (player_has_run(player)) {
            carry_into_round(game, player);
        } else {
            /* The dead only need ground to look at, and must not use up a starting place. */
            Cell origin = {.depth = player_position(player).depth};
            player_place(game, player, cell_centre(origin), player->hero.body.heading);
            player->hero.world = 0;
        }
        game_announce(game, player, EVENT_ROUND, game->round, THING_NONE);
    }
}

void run_new_round(Game *game) {
    MazeDesc maze = maze_desc(game->terrain.maze);
    maze.seed = hash_mix(maze.seed + HASH_STEP);
    run_new_round_in(game, maze);
}
