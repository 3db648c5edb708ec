#include "server/game/run.h"
#include "server/game/core/fight.h"

#include "common/world/ray.h"
#include "server/game/arrival.h"
#include "server/game/behaviours/behaviour.h"
#include "server/game/core/absence.h"
#include "server/game/core/player_index.h"
#include "server/game/core/projectile.h"
#include "server/game/core/spawn.h"
#include "server/game/expedition/camp.h"
#include "server/game/expedition/expedition.h"
#include "server/game/expedition/falling.h"

/* A run that is over gives way to the next, in a new maze. */
static void enter_expedition(Game *game, Player *player) {
    if (game->expedition.phase == JOURNEY_OVER) {
        run_new_round(game);
    }
    expedition_admit(game, player);
}

static bool has_living_mate(const Game *game, const Player *player) {
    return party_survivor(player) || party_awaited_survivor(game, player->party);
}

/* Leaving is no quicker a way back than a restart. */
static bool must_wait(Game *game, Player *player) {
    const Seat *seat = player->seat;
    Tick left = game->rules->waiting_ticks - (player->party->clock - seat->left_at);
    if (!seat->has_hero || left <= 0 || player->hero.world != game->world || !has_living_mate(game, player)) {
        return false;
    }
    player->hero.life = LIFE_WAITING;
    player_place(game, player, player_position(player), player->hero.body.heading);
    player->vitals.stage_end = game_tick(game) + left;
    return true;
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

    bool was_member = arrival->has_hero;
    party_join(game, player, arrival->owner, arrival->party[0] ? arrival->party : player->hero.party);
    was_member &= text_looks_alike(player->hero.party, player->party->name);
    absence_end(game, player);
    if (game->rules->has_camps) {
        enter_expedition(game, player);
    } else if (player_has_run(player)) {
        arrival_resume(game, player);
    } else if (!must_wait(game, player)) {
        arrival_begin(game, player, !was_member);
    }
    text_copy(player->hero.party, sizeof player->hero.party, player->party->name);
    player->hero.is_staged |= game->is_staged;
    player->last_active = player->last_input = game_tick(game);
    game_announce(game, player, EVENT_JOINED, 0, THING_NONE);
}

static void finish_leap(Game *game, Hunter *hunter, Player *prey) {
    game_index_players(game);
    Tick left = hunter_row(hunter)->strike_ticks - (game_tick(game) - hunter->pose_tick) - 1;
    for (; left > 0 && hunter->is_leaping; left--) {
        behaviour_of(hunter->look.kind)->follow_through(game, hunter, prey);
    }
    hunter->is_leaping = false;
}

void run_settle(Game *game, Player *player) {
    /* With nobody else in it the world stands still, and the blow is still to come when they return. */
    if (game->players.count == 1) {
        return;
    }
    for (size_t i = 0; i < game->hunters.count; i++) {
        Hunter *hunter = game->hunters.items[i];
        if (hunter->prey == player->id && hunter->look.pose == POSE_WINDING_UP) {
            /* A strike may look for players, and some may have come or gone since the last step. */
            game_index_players(game);
            hunter_set_pose(game, hunter, POSE_STRIKING);
            behaviour_of(hunter->look.kind)->strike(game, hunter, player);
        }
        if (hunter->prey == player->id && hunter->look.pose == POSE_STRIKING && hunter->is_leaping) {
            finish_leap(game, hunter, player);
        }
    }
    projectiles_settle(game, player);
    fight_settle(game, player);
    if (player->vitals.fall_tick) {
        run_fall(game, player);
    }
}

void run_leave(Game *game, Player *player, bool link_failed) {
    game_announce(game, player, EVENT_LEFT, 0, THING_NONE);
    player_empty_hands(game, player);
    absence_begin(game, player, link_failed);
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
    if (!has_living_mate(game, player)) {
        die(game, player);
        return;
    }
    player->hero.life = LIFE_FALLEN;
    player->vitals.stage_end = game_tick(game) + game->rules->fallen_ticks;
    game_announce(game, player, EVENT_FALL, 0, player->vitals.hurt.cause);
}

static void revive(Game *game, Player *player) {
    player_revive(game, player);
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
        (game_is_turn(game, player->slot, SCAN_TICKS) && !has_living_mate(game, player))) {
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
    for (size_t i = 0; i < game->parties.count && !anyone_plays; i++) {
        anyone_plays = party_awaited_survivor(game, game->parties.items[i]) != NULL;
    }
    if (!anyone_plays) {
        run_new_round(game);
    }
    arrival_begin(game, player, false);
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
            game_tick(game) + (has_living_mate(game, player) ? game->rules->waiting_ticks : 0);
    }
}

/* Those whose links failed have all that they would have had. */
static void leave_behind(const Game *game, const Party *party, Depth depth) {
    for (size_t i = 0; i < party->seats.count; i++) {
        Seat *seat = party->seats.items[i];
        Hero *hero = &seat->hero;
        if (seat->player || hero->body.position.depth != depth) {
            continue;
        }
        seat->is_left_behind = true;
        if (seat_is_awaited(game, seat) && hero_is_in_run(hero)) {
            hero->health = hero->life == LIFE_FALLEN ? game->rules->revived_health : hero->health;
            hero->life = LIFE_ALIVE;
            hero->condition.fall_ticks = 0;
            hero_heal(hero, game->rules, game->rules->descent_healing);
        }
    }
}

void run_descend(Game *game, Player *player) {
    Party *party = player->party;
    Cell below = position_cell(player_position(player));
    Depth depth = below.depth;
    leave_behind(game, party, depth);
    below.depth = (Depth)MIN(below.depth + 1, DEPTH_MAX);
    party->skylight = spawn_by_vault(game, below);
    party->skylight_id = game_new_id(game);
    for (size_t index = 0; index < party->capacity; index++) {
        Player *member = party->members[index];
        if (!member || !player_has_run(member) || player_position(member).depth != depth ||
            (member != player && depth == below.depth)) {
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

/* Where there are camps, a run that goes on in a new maze goes on for those who are away too. */
static void carry_seats(const Game *game, const Party *party, uint64_t old_world) {
    for (size_t i = 0; i < party->seats.count; i++) {
        Seat *seat = party->seats.items[i];
        if (seat->hero.world == old_world) {
            seat->hero.world = game->world;
            seat->is_left_behind = true;
        }
    }
}

void run_new_round_in(Game *game, MazeDesc maze) {
    uint64_t old_world = game->world;
    bool goes_on = game->rules->has_camps && game->expedition.phase != JOURNEY_OVER;
    Depth depth = game->expedition.phase == JOURNEY_OVER ? 1 : game->expedition.depth;
    game->round = game->round % UINT32_MAX + 1;
    game->settings.tier = goes_on ? game->settings.tier : game->shared->host_settings->tier;
    game_set_maze(game, maze);
    for (size_t i = 0; i < game->parties.count; i++) {
        Party *party = game->parties.items[i];
        party->skylight_id = 0;
        if (goes_on) {
            carry_seats(game, party, old_world);
        }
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
            arrival_carry_into_round(game, player);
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
    maze.seed = game->settings.day ? maze.seed : hash_mix(maze.seed + HASH_STEP);
    run_new_round_in(game, maze);
}
