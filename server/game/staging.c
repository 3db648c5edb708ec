#include "server/game/staging.h"
#include "server/game/expedition/hall_visit.h"

#include "common/world/ray.h"
#include "server/game/behaviours/behaviour.h"
#include "server/game/core/hunter.h"
#include "server/game/core/spawn.h"
#include "server/game/expedition/camp.h"
#include "server/game/expedition/choosing.h"
#include "server/game/expedition/depth.h"
#include "server/game/expedition/hazard_stage.h"
#include "server/game/meeting.h"
#include "server/game/run.h"

#include <stdio.h>
#include <string.h>

#define SPAWN_CELLS_MAX 16

typedef struct Order {
    const struct OrderRow *row;
    ThingKind thing;
    long long numbers[2];
} Order;

typedef struct OrderRow {
    const char *word, *usage;
    bool names_thing;
    int number_count;
    long long lowest, highest;
    void (*apply)(Game *game, Player *player, const Order *order);
} OrderRow;

static void make_peace(Game *game, Player *player, const Order *order) {
    (void)player, (void)order;
    game->is_peaceful = true;
    for (size_t i = game->hunters.count; i-- > 0;) {
        if (!((const Hunter *)game->hunters.items[i])->is_staged) {
            hunter_remove(game, i);
        }
    }
    hunters_index(game);
    for (size_t i = 0; i < game->active_ghosts.count; i++) {
        free(game->active_ghosts.items[i]);
    }
    game->active_ghosts.count = 0;
    id_map_free(&game->ghost_by_key);
}

/* Nothing can happen to anybody in camp, so an order that needs the maze starts the depth. */
static void leave_camp(Game *game, Player *player) {
    if (game->expedition.phase == JOURNEY_CAMP) {
        depth_begin(game);
    } else if (player->hero.is_in_camp) {
        depth_place(game, player);
    }
}

static void set_health(Game *game, Player *player, const Order *order) {
    if (order->numbers[0] == 0) {
        leave_camp(game, player);
    }
    player->vitals.fall_tick = 0;
    player->hero.health = (int16_t)MIN(order->numbers[0], hero_full_health(&player->hero, game->rules));
    if (player->hero.health == 0) {
        run_fall(game, player);
    }
}

static void set_fuel(Game *game, Player *player, const Order *order) {
    player->hero.fuel_ticks =
        (int32_t)MIN(order->numbers[0] * TICKS_PER_SECOND, game->rules->fuel_limit_ticks);
}

static void set_depth(Game *game, Player *player, const Order *order) {
    if (game->rules->has_camps) {
        camp_pitch(game, (Depth)order->numbers[0]);
        /* Those who are down return in the camp that the party passes. */
        for (size_t i = 0; i < game->players.count; i++) {
            Player *mate = game->players.items[i];
            if (hero_is_in_run(&mate->hero) && !player_is_alive(mate)) {
                camp_place(game, mate);
            }
        }
        depth_begin(game);
        player->vitals.stage_end = 0;
        return;
    }
    Cell cell = position_cell(player_position(player));
    cell.depth = (Depth)order->numbers[0];
    spawn_player(game, player, spawn_by_vault(game, cell));
    player->vitals.stage_end = 0;
}

static void set_place(Game *game, Player *player, const Order *order) {
    leave_camp(game, player);
    Cell cell = {(uint32_t)order->numbers[0], (uint32_t)order->numbers[1], player_position(player).depth};
    spawn_player(game, player, cell_centre(cell));
    player->vitals.stage_end = 0;
}

static void stand_by_hazard(Game *game, Player *player, const Order *order) {
    HazardStage stage;
    leave_camp(game, player);
    if (hazard_stage_find(game, (int)order->numbers[0], &stage)) {
        player_place(game, player, cell_centre(stage.cell), (Angle)(stage.facing * ANGLE_QUARTER));
        player->vitals.stage_end = 0;
        game->has_staged_hazard = true;
    }
}

static void give(Game *game, Player *player, const Order *order) {
    Item *item = item_drop(game, order->thing, player_position(player));
    if (item && thing_is(item->kind, CATEGORY_WEAPON) && game->rules->carries_two_weapons) {
        behaviour_take_weapon(game, player, item);
    }
}

static void set_treasure(Game *game, Player *player, const Order *order) {
    (void)game;
    player->hero.treasure = order->numbers[0];
}

static void set_camp(Game *game, Player *player, const Order *order) {
    (void)player;
    camp_pitch(game, (Depth)order->numbers[0]);
    for (size_t i = 0; i < game->players.count; i++) {
        Player *mate = game->players.items[i];
        if (hero_is_in_run(&mate->hero)) {
            camp_place(game, mate);
        }
    }
}

static void go_to_shrine(Game *game, Player *player, const Order *order) {
    (void)order;
    leave_camp(game, player);
    spawn_player(game, player, cell_centre(game->expedition.plan.shrines[0]));
    player->vitals.stage_end = 0;
}

static void set_calling(Game *game, Player *player, const Order *order) {
    choosing_grant(game, player, (Card){.thing = (uint16_t)order->thing});
}

/* The furthest free cell within that many straight ahead, whose middle the player can see. */
static Cell cell_ahead(const Game *game, const Player *player, int cells) {
    Position here = player_position(player);
    for (; cells > 0; cells--) {
        Offset way = offset_scale(offset_toward(player->hero.body.heading), cells * FIXED_ONE);
        Cell cell = position_cell(position_add(here, way));
        if (ray_is_clear(&game->terrain, here, cell_centre(cell)) &&
            !id_map_get(&game->hunter_by_cell, cell_key(cell))) {
            return cell;
        }
    }
    return position_cell(here);
}

static void spawn_ahead(Game *game, Player *player, const Order *order) {
    leave_camp(game, player);
    Cell cell = cell_ahead(game, player, (int)order->numbers[0]);
    player->vitals.stage_end = 0;
    if (thing_can_lie(order->thing)) {
        item_drop(game, order->thing, cell_centre(cell));
        return;
    }
    Hunter *hunter = hunter_spawn(game, order->thing, cell, 0);
    if (hunter) {
        hunter->is_staged = true;
        if (!thing_has(order->thing, DISGUISED)) {
            hunter_wake(game, hunter, player);
        }
        hunters_index(game);
    }
}

/* A ghost cannot be moved, so the player goes to one. */
static void meet_ghost(Game *game, Player *player, const Order *order) {
    leave_camp(game, player);
    Meeting meeting;
    if (meeting_find(game, player_position(player), order->thing, (int)order->numbers[0], &meeting)) {
        player_place(game, player, meeting.place, meeting.heading);
        player->vitals.stage_end = 0;
        game->staged_ghost = meeting.ghost.key;
    }
}

static void enter_hall(Game *game, Player *player, const Order *order) {
    (void)order;
    leave_camp(game, player);
    hall_visit_enter(game, player);
}

static void set_warden_health(Game *game, Player *player, const Order *order) {
    Fight *fight = &game->expedition.fight;
    if (fight->stage == HALL_NONE) {
        enter_hall(game, player, order);
    }
    if (fight->stage == HALL_GATHERING) {
        hall_visit_begin_fight(game);
    }
    fight->health = MIN(fight->health, (int)order->numbers[0] * WARDEN_FULL_HEALTH / 100);
}

static const OrderRow rows[] = {
    {"peace", "peace", .apply = make_peace},
    {"health", "health N, with N from 0 to 10000", false, 1, 0, HEALTH_MAX, set_health},
    {"fuel", "fuel N, with N from 0 to 1000 seconds", false, 1, 0, 1000, set_fuel},
    {"depth", "depth D, with D from 1 to 9999", false, 1, 1, DEPTH_MAX, set_depth},
    {"at", "at X,Y, in whole cells", false, 2, INT32_MIN, UINT32_MAX, set_place},
    {"hazard", "hazard CELLS, with CELLS from 0 to 3", false, 1, 0, HAZARD_STAGE_CELLS_MAX, stand_by_hazard},
    {"treasure", "treasure N, with N from 0 to 1000000", false, 1, 0, 1000000, set_treasure},
    {"camp", "camp D, with D from 1 to 9999", false, 1, 1, DEPTH_MAX, set_camp},
    {"shrine", "shrine", .apply = go_to_shrine},
    {"calling", "calling KIND", .apply = set_calling},
    {"hall", "hall", .apply = enter_hall},
    {"warden", "warden N, with N from 0 to 100 percent", false, 1, 0, 100, set_warden_health},
    {"give", "give THING", true, .apply = give},
    {"spawn", "spawn KIND CELLS, with CELLS from 0 to 16", true, 1, 0, SPAWN_CELLS_MAX, spawn_ahead},
    {"meet", "meet GHOST CELLS, with CELLS from 1 to 4", true, 1, 1, MEETING_CELLS_MAX, meet_ghost},
};

/* Copies the next word, and returns what follows it. */
static const char *take_word(const char *text, char word[STAGING_SIZE]) {
    text += strspn(text, " ,");
    size_t length = strcspn(text, " ,");
    snprintf(word, STAGING_SIZE, "%.*s", (int)length, text);
    return text + length;
}

static bool parse(const char *text, Order *order, Problem *problem) {
    char word[STAGING_SIZE];
    text = take_word(text, word);
    const OrderRow *row = rows;
    while (row < rows + COUNT_OF(rows) && strcmp(row->word, word) != 0) {
        row++;
    }
    if (row == rows + COUNT_OF(rows)) {
        problem_set(problem,
                    "this game cannot stage \"%s\"; it can stage peace, health, fuel, depth, at, treasure, "
                    "camp, shrine, calling, hazard, hall, warden, "
                    "give, spawn and meet",
                    word);
        return false;
    }
    *order = (Order){.row = row};
    if (row->apply == set_calling) {
        text = take_word(text, word);
        order->thing = thing_named(word);
        if (!thing_is(order->thing, CATEGORY_CALLING)) {
            return problem_set(problem, "\"%s\" is no calling; there are %s", word, CALLING_CHOICES);
        }
    } else if (row->names_thing) {
        text = take_word(text, word);
        order->thing = thing_named(word);
        if (row->apply == meet_ghost && !thing_is(order->thing, CATEGORY_GHOST)) {
            return problem_set(problem, "\"%s\" is no ghost; `gloam-server content` lists them", word);
        }
        if (row->apply != meet_ghost && !thing_can_lie(order->thing) &&
            !(row->number_count > 0 && thing_is(order->thing, CATEGORY_ENEMY))) {
            return problem_set(problem, "\"%s\" is no %sitem or weapon; `gloam-server content` lists them",
                               word, row->number_count > 0 ? "enemy, " : "");
        }
    }
    bool is_sound = true;
    for (int i = 0; i < row->number_count; i++) {
        char *end;
        text = take_word(text, word);
        order->numbers[i] = strtoll(word, &end, 10);
        is_sound &= word[0] && !*end && order->numbers[i] >= row->lowest && order->numbers[i] <= row->highest;
    }
    return (is_sound && !text[strspn(text, " ")]) || problem_set(problem, "write it as: %s", row->usage);
}

bool staging_check(const Game *game, const Player *player, const char *text, Problem *problem) {
    Order order;
    if (!parse(text, &order, problem)) {
        return false;
    }
    if (order.row->apply != make_peace && (!player || !player_is_alive(player))) {
        return problem_set(problem, "staging \"%s\" needs a living hero", order.row->word);
    }
    if (order.row->apply == set_fuel && !rules_are_dark(game->rules)) {
        return problem_set(problem, "torches burn no fuel in the mode %s", game->rules->name);
    }
    if (order.row->apply == stand_by_hazard &&
        !hazard_stage_find(game, (int)order.numbers[0], &(HazardStage){0})) {
        return problem_set(problem, "this maze has no hazard with room to stand there");
    }
    if (order.row->apply == meet_ghost) {
        Position near =
            player->hero.is_in_camp ? cell_centre(game->expedition.plan.landing) : player_position(player);
        return meeting_find(game, near, order.thing, (int)order.numbers[0], &(Meeting){0}) ||
               problem_set(problem, "no %s haunts depth %d in the mode %s", thing_row(order.thing)->name,
                           near.depth, game->rules->name);
    }
    if (!game->rules->has_camps && (order.row->apply == set_camp || order.row->apply == go_to_shrine ||
                                    order.row->apply == set_calling)) {
        return problem_set(problem, "the mode %s has no %s", game->rules->name, order.row->word);
    }
    if (order.row->apply == go_to_shrine && game->expedition.plan.shrine_count == 0) {
        return problem_set(problem, "this depth has no wayside shrine");
    }
    if ((order.row->apply == enter_hall || order.row->apply == set_warden_health) &&
        (!game->rules->has_camps || hall_warden(game->expedition.depth) == THING_NONE)) {
        return problem_set(problem,
                           "this depth has no warden; in an expedition, stage depth 3, 6, 9 or 12 first");
    }
    if (thing_is_warden(order.thing)) {
        return problem_set(problem, "a warden keeps to its hall; stage depth %d, and then hall",
                           thing_row(order.thing)->warden.depth);
    }
    bool is_crowded = thing_is(order.thing, CATEGORY_ENEMY)
                          ? id_map_get(&game->hunter_by_cell,
                                       cell_key(cell_ahead(game, player, (int)order.numbers[0]))) != NULL
                          : order.thing != THING_NONE && game->items.count == LOOSE_ITEMS_MAX;
    return !is_crowded ||
           problem_set(problem, "there is no room there for a %s", thing_row(order.thing)->name);
}

static void mark_as_staged(Game *game) {
    game->is_staged = true;
    for (size_t i = 0; i < game->players.count; i++) {
        ((Player *)game->players.items[i])->hero.is_staged = true;
    }
}

void staging_spread(const Game *staged, Game *game) {
    if (staged->is_staged && !game->is_staged) {
        mark_as_staged(game);
    }
    if (staged->is_peaceful && !game->is_peaceful) {
        make_peace(game, NULL, NULL);
    }
}

void staging_apply(Game *game, Player *player, const char *text) {
    Order order;
    if (parse(text, &order, &(Problem){""})) {
        mark_as_staged(game);
        order.row->apply(game, player, &order);
    }
}
