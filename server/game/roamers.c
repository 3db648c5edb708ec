#include "server/game/roamers.h"

#include "server/game/core/hunter.h"
#include "server/game/core/lairs.h"

#define TROUBLE_PERCENT 30
#define CROWD_LIMIT 48

/* The player, and whoever else is near. */
static int count_company(Game *game, const Player *player) {
    GridMatch near[SQUAD_SIZE];
    return (int)grid_near(&game->player_grid, player_position(player), CROWD_RANGE, near, COUNT_OF(near));
}

static int for_company(int amount, int percent_per_mate, int company) {
    return amount + amount * percent_per_mate * MAX(company - 1, 0) / 100;
}

/* Company and a vault's own dangers each slow one player's share. */
static Tick pause_ticks(Game *game, const Player *player, int company) {
    int32_t alone = game->rules->roamer_pause_ticks * 8 / (8 + lairs_menace(game, player));
    int32_t ticks = alone * (company + 1) / 2;
    /* A party's first roamer need not wait for its larger pause to pass. */
    int32_t shortest = (player->next_roamer == 0 ? alone : ticks) / 2;
    return random_between(&game->random, shortest, ticks * 3 / 2) * (player->room >= 0 ? 2 : 1);
}

/* Otherwise sleepers could fill the neighbourhood, and keep a player who stands still safe. */
static void rouse_sleeper(Game *game, const Player *player, const GridMatch *near, size_t count) {
    Hunter *hunter = game->hunters.items[near[random_below(&game->random, (uint32_t)count)].index];
    if (hunter_is_dozing(hunter)) {
        hunter_wake(game, hunter, player);
    }
}

static bool roams(const ThingRow *row, int depth) {
    (void)depth;
    return row->traits & ROAMS;
}

static bool roams_or_patrols(const ThingRow *row, int depth) {
    return roams(row, depth) || row->enemy.patrol_ticks > 0;
}

/* Returns false if it is worth trying again soon. */
static bool send_roamer(Game *game, const Player *player, int company) {
    int level = lairs_menace(game, player);
    GridMatch near[CROWD_LIMIT];
    int crowd =
        for_company(growth_at(game->rules->roamer_crowd, level), game->rules->pack_percent_per_mate, company);
    size_t limit = (size_t)MIN(crowd, CROWD_LIMIT);
    Cell lair = {0};
    if (grid_near(&game->hunter_grid, player_position(player), CROWD_RANGE, near, limit) == limit) {
        rouse_sleeper(game, player, near, limit);
        return true;
    }
    if (!lairs_choose(game, player, &lair)) {
        return true;
    }
    if (!lairs_is_hidden(game, lair)) {
        return player->room >= 0;
    }
    ThingKind kind =
        game_choose_thing(game, game->rules->hunters_have_tactics ? roams_or_patrols : roams, lair.depth);
    /* It is the flame that draws hunters. Only what lives in the dark, or lies in wait, troubles a shuttered
     * player. */
    bool is_hidden = player->hero.body.is_shuttered && !thing_has(kind, FREEZES_IN_LIGHT | DISGUISED);
    Hunter *roamer = kind == THING_NONE || is_hidden ? NULL : hunter_spawn(game, kind, lair, level);
    if (roamer) {
        int health = for_company(roamer->health, game->rules->roamer_health_percent_per_mate, company);
        roamer->health = roamer->full_health = (int16_t)MIN(health, HEALTH_MAX);
    }
    if (roamer &&
        random_percent(&game->random, (uint32_t)growth_at(hunter_row(roamer)->awake_percent, level))) {
        hunter_wake(game, roamer, player);
    }
    return true;
}

/* Each of a pack has a lair and a kind of its own, so they close in from several sides. */
static bool send_pack(Game *game, const Player *player, int company) {
    const Rules *rules = game->rules;
    if (!send_roamer(game, player, company)) {
        return false;
    }
    int percent = for_company(growth_at(rules->pack_percent, lairs_menace(game, player)),
                              rules->pack_percent_per_mate, company);
    for (percent -= 100; percent > 0 && random_percent(&game->random, (uint32_t)MIN(percent, 100));
         percent -= 100) {
        /* So that the crowd counts the one before. */
        hunters_index(game);
        send_roamer(game, player, company);
    }
    return true;
}

/* Pressure comes in waves. None comes to a party that is in trouble already, or while the Gloam is loose. */
bool roamers_are_quiet(const Game *game, const Player *player) {
    const Rules *rules = game->rules;
    const Expedition *expedition = &game->expedition;
    if (rules->wave_ticks == 0) {
        return false;
    }
    int health = 0;
    int full_health = 0;
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        const Player *mate = player_squad(player)[i];
        health += mate ? mate->hero.health : 0;
        full_health += mate && player_has_run(mate) ? hero_full_health(&mate->hero, rules) : 0;
    }
    return expedition->elapsed_ticks % (rules->quiet_ticks + rules->wave_ticks) < rules->quiet_ticks ||
           expedition->gloam_id != 0 || expedition->fight.stage != HALL_NONE ||
           health * 100 < full_health * TROUBLE_PERCENT;
}

void roamers_scan(Game *game, Player *player) {
    if (game->is_peaceful || game_tick(game) < player->next_roamer || !player_is_exposed(game, player) ||
        roamers_are_quiet(game, player)) {
        return;
    }
    int company = count_company(game, player);
    /* A run begins with a pause. */
    bool done = player->next_roamer == 0 || send_pack(game, player, company);
    player->next_roamer = game_tick(game) + (done ? pause_ticks(game, player, company) : TICKS_PER_SECOND);
}
