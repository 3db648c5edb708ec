#include "server/game/expedition/warden.h"

#include "common/world/ray.h"
#include "server/game/core/fight.h"
#include "server/game/core/hunter.h"
#include "server/game/core/lairs.h"
#include "server/game/core/player.h"
#include "server/game/core/torch.h"

/* From the middle of a pillar or a cell of rock. */
#define CLEARANCE CELLS(1.15)

#define NEAREST_APPROACH CELLS(1.7)
#define APPROACH_TICKS TICKS_FROM_MS(2500)
#define TURN_STEP (ANGLE_HALF / TICKS_PER_SECOND)
#define FIRELIGHT_RANGE CELLS(3.6)
#define CHARGE_STEP (FIXED_ONE / 8)
#define CHORUS_BEATS 6
#define MARKS_MAX 8
#define SUMMONS_MAX 8

/* No more come after so many rounds of a phase's moves, so a hall is no place to farm experience. */
#define SUMMONING_ROUNDS 3

#define SUMMONING_DISTANCE CELLS(4)
#define SHOT_ECHO_TICKS TICKS_FROM_MS(1500)
#define REMEDIES_MAX 4

static void set_pose(Fight *fight, Pose pose, int ticks) {
    fight->pose = pose;
    fight->due = fight->clock;
    fight->until = fight->clock + ticks;
}

/* The lowest is chosen. Among equals it is the nearest. */
static int64_t prey_rank(const Game *game, const Player *player) {
    const Body *body = &player->hero.body;
    PreyChoice choice = fight_row(game)->warden.prey;
    int64_t lure = 0;
    if (choice == PREY_LOUDEST) {
        lure = offset_length(body->velocity) / (game->rules->walking_speed * 2 / 3) * 2 +
               (game_tick(game) - player->vitals.shot_tick < SHOT_ECHO_TICKS);
    } else if (choice == PREY_BRIGHTEST) {
        lure = torch_reach(game, player) / FIXED_ONE;
    }
    return position_square(game->expedition.fight.position, body->position) -
           lure * fixed_square(2 * HALL_SIDE * FIXED_ONE);
}

static const Player *choose_prey(const Game *game) {
    const Player *prey = NULL;
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        if (player_is_alive(player) && player_is_in_hall(player) &&
            (!prey || prey_rank(game, player) < prey_rank(game, prey))) {
            prey = player;
        }
    }
    return prey;
}

/* Each solid cell counts as round, so the warden slides past a pillar that it walks into. */
static Position kept_clear(Position place) {
    Cell here = position_cell(place);
    for (int i = 0; i < 9; i++) {
        Cell cell = cell_shift(here, i % 3 - 1, i / 3 - 1);
        if (!hall_is_floor(cell) && position_within(place, cell_centre(cell), CLEARANCE)) {
            Angle away = (Angle)(offset_angle(position_offset(cell_centre(cell), place)) + TURN_STEP / 4);
            place = position_add(cell_centre(cell), offset_scale(offset_toward(away), CLEARANCE));
        }
    }
    return place;
}

static void walk_toward(Game *game, Position place) {
    Fight *fight = &game->expedition.fight;
    Angle way = offset_angle(position_offset(fight->position, place));
    fight->heading = (Angle)(fight->heading + CLAMP(angle_turn(fight->heading, way), -TURN_STEP, TURN_STEP));
    Fixed speed = FIXED_RATIO(fight_row(game)->enemy.speed.base, 100 * TICKS_PER_SECOND);
    /* It backs off from whoever it has landed on. */
    speed *= !position_within(fight->position, place, NEAREST_APPROACH) -
             position_within(fight->position, place, NEAREST_APPROACH - FIXED_ONE / 4);
    fight->position = kept_clear(position_add(fight->position, offset_scale(offset_toward(way), speed)));
}

/* What the front of a warden that stands there would run into. */
static HallTile obstacle_ahead(Position place, Angle heading) {
    HallTile found = TILE_FLOOR;
    for (int side = -1; side <= 1 && found != TILE_PILLAR; side++) {
        Offset reach = offset_scale(offset_toward((Angle)(heading + side * ANGLE_QUARTER / 2)), CELLS(0.6));
        Cell cell = position_cell(position_add(place, reach));
        found = hall_is_floor(cell) ? found : hall_tile(cell);
    }
    return found;
}

static Fixed charge_length(const Fight *fight) {
    Fixed length = 0;
    while (obstacle_ahead(position_add(fight->position, offset_scale(offset_toward(fight->heading), length)),
                          fight->heading) == TILE_FLOOR) {
        length += CHARGE_STEP;
    }
    return length;
}

static void summon(Game *game, ThingKind kind, const Player *prey) {
    Depth depth = game->expedition.depth;
    int wanted = MIN(fight_party_size(game) + hall_lap(depth), SUMMONS_MAX);
    int first = (int)random_below(&game->random, HALL_SIDE * HALL_SIDE);
    for (int i = 0; i < HALL_SIDE * HALL_SIDE && wanted > 0; i++) {
        /* A stride that shares no factor with the count visits every cell, and scatters them. */
        Cell cell = hall_cell(depth, (first + i * 50) % (HALL_SIDE * HALL_SIDE));
        bool is_free = hall_is_floor(cell) && grid_near(&game->player_grid, cell_centre(cell),
                                                        SUMMONING_DISTANCE, &(GridMatch){0}, 1) == 0;
        Hunter *hunter = is_free ? hunter_spawn(game, kind, cell, lairs_menace(game, prey)) : NULL;
        if (hunter) {
            hunter->is_staged = game->is_peaceful;
            hunter_wake(game, hunter, prey);
            wanted--;
        }
    }
}

/* A larger party is marked by turns. */
static int mark_each(Game *game, Threat threat) {
    size_t count = game->players.count;
    size_t first = random_below(&game->random, (uint32_t)count);
    int ticks = 0;
    for (size_t i = 0, marks = 0; i < count && marks < MARKS_MAX; i++) {
        const Player *player = game->players.items[(first + i) % count];
        if (player_is_alive(player) && player_is_in_hall(player)) {
            threat.origin = player_position(player);
            ticks = fight_threaten(game, threat);
            marks++;
        }
    }
    return ticks;
}

static int move_count(const WardenPhase *phase) {
    int count = 1;
    while (count < PHASE_MOVES_MAX && phase->moves[count] != THING_NONE) {
        count++;
    }
    return count;
}

static void begin_move(Game *game, ThingKind move, const Player *prey) {
    Fight *fight = &game->expedition.fight;
    const WardenPhase *phase = fight_phase(game);
    const ThreatRow *row = &thing_row(move)->threat;
    if (phase->summons != THING_NONE && fight->turn % move_count(phase) == 0 &&
        fight->turn / move_count(phase) < SUMMONING_ROUNDS) {
        summon(game, phase->summons, prey);
    }
    fight->turn++;
    /* Only to the precision of a snapshot, so that a long lane lies where it is drawn. */
    fight->heading =
        (Angle)(offset_angle(position_offset(fight->position, player_position(prey))) + 128) & 0xff00;
    Threat threat = {move, row->aim == AIM_UNDER_PREY ? player_position(prey) : fight->position,
                     fight->heading, .length = row->shape == THREAT_LANE ? charge_length(fight) : 0};
    bool dives = row->carries_warden && row->shape != THREAT_LANE;
    set_pose(fight, dives ? POSE_BANISHED : POSE_WINDING_UP,
             row->aim == AIM_UNDER_EACH ? mark_each(game, threat) : fight_threaten(game, threat));
    fight->due = fight->until;
    fight->move = move;
    fight->prey = prey->id;
    fight->has_caught = false;
    fight->target =
        dives ? kept_clear(threat.origin)
              : position_add(threat.origin, offset_scale(offset_toward(threat.heading), threat.length));
}

static void stalk(Game *game) {
    Fight *fight = &game->expedition.fight;
    const Player *prey = choose_prey(game);
    if (!prey) {
        return;
    }
    walk_toward(game, player_position(prey));
    ThingKind move = fight_phase(game)->moves[fight->turn % move_count(fight_phase(game))];
    Fixed range = thing_row(move)->threat.approach_range;
    bool is_near = range == 0 || position_within(fight->position, player_position(prey), range);
    if (fight->clock >= fight->until + (is_near ? 0 : APPROACH_TICKS) &&
        game_tick(game) % MAX(fight_row(game)->warden.beat_ticks, 1) == 0) {
        begin_move(game, move, prey);
    }
}

/* An even share of the way that is left. */
static void travel(Fight *fight, int ticks_left) {
    Offset way = position_offset(fight->position, fight->target);
    int steps = MAX(ticks_left, 0) + 1;
    fight->position =
        steps == 1 ? fight->target : position_add(fight->position, (Offset){way.x / steps, way.y / steps});
}

static void rest(Game *game) {
    Fight *fight = &game->expedition.fight;
    fight->move = THING_NONE;
    set_pose(fight, POSE_READY, fight_phase(game)->pause_ticks * 2 / (2 + hall_lap(game->expedition.depth)));
}

static void reel(Game *game) {
    set_pose(&game->expedition.fight, POSE_FROZEN, fight_row(game)->warden.reeling_ticks);
}

static void strike(Fight *fight) {
    const ThreatRow *row = &thing_row(fight->move)->threat;
    Fixed length = offset_length(position_offset(fight->position, fight->target));
    set_pose(fight, POSE_STRIKING,
             row->shape == THREAT_LANE ? length / row->speed + 1
                                       : MAX(row->harm_ticks, WARDEN_RECOVERY_TICKS));
}

static void end_strike(Game *game) {
    const Fight *fight = &game->expedition.fight;
    Opening opening = fight_phase(game)->opening;
    bool is_undone =
        (opening == OPEN_AFTER_MISS && !fight->has_caught) ||
        (opening == OPEN_AFTER_CRASH && obstacle_ahead(fight->position, fight->heading) == TILE_PILLAR);
    (is_undone && thing_row(fight->move)->threat.carries_warden ? reel : rest)(game);
}

static uint32_t hall_fires(const Game *game) {
    const DepthPlan *plan = &game->expedition.plan;
    uint32_t fires = 0;
    for (int i = 0; i < plan->fire_count; i++) {
        fires |= (uint32_t)hall_holds(cell_centre(plan->fires[i].cell)) << i;
    }
    return fires;
}

static void act(Game *game) {
    Fight *fight = &game->expedition.fight;
    int ticks_left = fight->until - fight->clock;
    if (fight->pose == POSE_READY) {
        stalk(game);
        return;
    }
    if (fight->pose == POSE_BANISHED ||
        (fight->pose == POSE_STRIKING && thing_row(fight->move)->threat.carries_warden)) {
        travel(fight, ticks_left);
    }
    if (ticks_left > 0) {
        return;
    }
    if (fight->pose == POSE_WINDING_UP || fight->pose == POSE_BANISHED) {
        strike(fight);
    } else if (fight->pose == POSE_STRIKING) {
        end_strike(game);
    } else {
        game->expedition.fires_lit &=
            fight_phase(game)->opening == OPEN_AMID_FIRES ? ~hall_fires(game) : UINT32_MAX;
        rest(game);
    }
}

/* The strips change places each time, and turn after every two. */
static void keep_beat(Game *game) {
    const Fight *fight = &game->expedition.fight;
    ThingKind chorus = fight_phase(game)->chorus;
    int bar = MAX(fight_row(game)->warden.beat_ticks, 1) * CHORUS_BEATS;
    if (chorus != THING_NONE && game_tick(game) % bar == 0 && fight->pose != POSE_SWELLING) {
        static const Side sides[] = {SIDE_EAST, SIDE_WEST, SIDE_SOUTH, SIDE_NORTH};
        fight_threaten(game, (Threat){chorus, hall_middle(game->expedition.depth),
                                      .heading = (Angle)(sides[game_tick(game) / bar % 4] * ANGLE_QUARTER)});
    }
}

void warden_begin_phase(Game *game, int phase) {
    Fight *fight = &game->expedition.fight;
    fight->phase = phase;
    fight->turn = 0;
    fight->threat_count = 0;
    fight->move = THING_NONE;
    fight->is_exposed = false;
    set_pose(fight, POSE_SWELLING, WARDEN_ROAR_TICKS);
    ThingKind kind = hall_warden(game->expedition.depth);
    game_announce_to_all(game, phase == 0 ? EVENT_WARDEN : EVENT_WARDEN_PHASE, phase + 1, kind);
    int remedies = phase == 0 ? 0 : MIN((fight_party_size(game) + 1) / 2, REMEDIES_MAX);
    for (int i = 0; i < remedies; i++) {
        Offset aside =
            offset_scale(offset_toward((Angle)(i * ANGLE_QUARTER + phase * ANGLE_QUARTER / 2)), FIXED_ONE);
        item_drop(game, THING_POTION, position_add(hall_middle(game->expedition.depth), aside));
    }
}

void warden_step(Game *game) {
    Fight *fight = &game->expedition.fight;
    if (fight->health <= fight_phase_end(fight->phase)) {
        warden_begin_phase(game, fight->phase + 1);
    }
    fight_step_threats(game);
    Opening opening = fight_phase(game)->opening;
    if (opening == OPEN_AMID_FIRES && fight->pose != POSE_FROZEN && fight->pose != POSE_SWELLING &&
        (hall_fires(game) & ~game->expedition.fires_lit) == 0) {
        fight->threat_count = 0;
        reel(game);
    }
    act(game);
    keep_beat(game);
    Surroundings surroundings = fight_surroundings(game);
    fight->is_exposed = fight->pose == POSE_FROZEN ||
                        (opening == OPEN_IN_FIRELIGHT && fight->pose != POSE_SWELLING &&
                         surroundings_have_fire(&surroundings, fight->position, FIRELIGHT_RANGE));
}

static Hunter *stand_in(Game *game) {
    for (size_t i = 0; i < game->hunters.count; i++) {
        Hunter *hunter = game->hunters.items[i];
        if (thing_is_warden(hunter->look.kind)) {
            return hunter;
        }
    }
    Depth depth = game->expedition.depth;
    Cell cell = position_cell(game->expedition.fight.position);
    Hunter *hunter = hunter_spawn(game, hall_warden(depth), cell, 0);
    if (hunter) {
        /* It does not walk from cell to cell, and so holds none that another hunter could want. */
        id_map_remove(&game->hunter_by_cell, cell_key(cell));
        hunter->cell = hunter->next = sector_of(cell);
        hunter->full_health = WARDEN_FULL_HEALTH;
        hunter->is_staged = true;
    }
    return hunter;
}

void warden_show(Game *game) {
    const Fight *fight = &game->expedition.fight;
    Hunter *hunter = stand_in(game);
    if (!hunter) {
        return;
    }
    if (hunter->look.pose != fight->pose) {
        hunter_set_pose(game, hunter, fight->pose);
    }
    hunter->position = fight->position;
    hunter->heading = fight->heading;
    hunter->health = (int16_t)fight->health;
    hunter->look.health = look_health(fight->health, WARDEN_FULL_HEALTH);
    hunter->look.due = look_due(game_tick(game) + fight->due - fight->clock);
    hunter->look.move = (uint8_t)fight->move;
    hunter->look.is_exposed = fight->is_exposed;
    hunter_leave_trail(game, hunter);
}

void warden_dismiss(Game *game, bool keeps_warden) {
    for (size_t i = game->hunters.count; i-- > 0;) {
        if (!keeps_warden || !thing_is_warden(((const Hunter *)game->hunters.items[i])->look.kind)) {
            hunter_remove(game, i);
        }
    }
    hunters_index(game);
}
