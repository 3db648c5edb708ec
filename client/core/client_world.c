#include "client/core/client_world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A correction is spread over about this many ticks, unless it is so large that gliding would look wrong. */
#define SMOOTHING_TICKS 6
#define SMOOTHING_LIMIT FIXED_ONE

/* Ticks missed in a stall are filled as the server fills them, but for this many at the end. */
#define FRESH_TICKS 4

#define WALK_WRAP 1024.0F

void client_world_start(ClientWorld *world, const Welcome *welcome, Micros round_trip) {
    snapshot_history_clear(&world->history);
    world->own_id = welcome->id;
    world->first_round_trip = round_trip;
    world->has_snapshot = false;
    world->sync.newest_snapshot = welcome->tick;
}

void client_world_free(ClientWorld *world) {
    snapshot_history_clear(&world->history);
    interpolator_clear(&world->interpolator);
    maze_destroy(world->maze);
    free(world->plan);
}

static const VaultDoors *find_doors(const void *owner, Cell sector) {
    const VaultDoors *doors =
        &((const ClientWorld *)owner)->snapshot.head.doors[snapshot_vault_index(sector)];
    return cell_equal(doors->sector, sector) ? doors : NULL;
}

Terrain client_world_terrain(const ClientWorld *world, Tick tick) {
    return (Terrain){world->maze, find_doors, world, tick};
}

/* NULL if it is undisturbed. */
static const Entity *find_ghost(const ClientWorld *world, const Ghost *ghost) {
    /* Ghosts have the highest ids, so they come last. */
    const Snapshot *snapshot = &world->snapshot;
    for (size_t i = snapshot->head.entity_count;
         i-- > 0 && snapshot->entities[i].id >= ghost_entity_id(ghost);) {
        if (snapshot->entities[i].id == ghost_entity_id(ghost)) {
            return &snapshot->entities[i];
        }
    }
    return NULL;
}

GhostState client_world_ghost_state(const ClientWorld *world, const Ghost *ghost, Tick tick) {
    const Entity *entity = find_ghost(world, ghost);
    return entity ? ghost_state_at(entity_ghost_state(entity, tick), tick)
                  : ghost_undisturbed(ghost, client_world_status(world)->mode, tick);
}

GhostShove client_world_ghost_shove(const ClientWorld *world, const Ghost *ghost) {
    Tick confirmed = world->snapshot.head.tick;
    const Entity *entity = find_ghost(world, ghost);
    GhostShove shove = entity ? entity_ghost_shove(entity, confirmed) : (GhostShove){0};
    for (const OwnShove *own = world->own_shoves; own < world->own_shoves + OWN_SHOVES_KEPT; own++) {
        if (own->ghost == ghost_entity_id(ghost) && own->shove.start > MAX(confirmed, shove.start)) {
            shove = own->shove;
        }
    }
    return shove;
}

Tick client_world_shown_tick(const ClientWorld *world) {
    for (size_t i = 0; i < BODY_SAMPLES_KEPT; i++) {
        if (fractional_tick(world->body_samples[i].tick) <= world->sync.view) {
            return world->body_samples[i].tick;
        }
    }
    return 0;
}

/* The view has jumped, so nothing from before may be blended with what follows. */
static void teleport(ClientWorld *world) {
    const Status *status = client_world_status(world);
    MazeDesc maze = status->maze;
    maze.stratum_depths = mode_rules(status->mode)->stratum_depths;
    if (!world->maze || !maze_desc_equal(maze_desc(world->maze), maze)) {
        maze_destroy(world->maze);
        free(world->plan);
        world->plan = NULL;
        world->maze = maze_create(maze, MAZE_VIEWER_SECTORS);
        interpolator_clear(&world->interpolator);
    }
    for (size_t i = 0; i < BODY_SAMPLES_KEPT; i++) {
        world->body_samples[i].body = status->body;
    }
    world->next_input.heading = status->vitals.placed_heading;
    world->next_input.hand = status->body.hand;
    memset(world->own_shoves, 0, sizeof world->own_shoves);
    world->error = (Offset){0};
    world->shot.age = LONG_AGO;
    world->shot_tick = 0;
    Depth depth = status->journey.depth;
    if (depth > 0 && (!world->plan || world->plan->vault.depth != depth)) {
        DepthPlan plan = depth_plan_make(maze, depth);
        free(world->plan);
        world->plan = duplicate(&plan, sizeof plan);
    }
    world->arrivals++;
}

static bool has_teleported(const Status *status, const Status *before) {
    return status->subject != before->subject || !maze_desc_equal(status->maze, before->maze) ||
           status->vitals.placements != before->vitals.placements;
}

static void add_samples(ClientWorld *world) {
    const SnapshotHead *head = &world->snapshot.head;
    memmove(world->body_samples + 1, world->body_samples, (BODY_SAMPLES_KEPT - 1) * sizeof(BodySample));
    world->body_samples[0] = (BodySample){head->tick, head->status.body};
    interpolator_add_snapshot(&world->interpolator, &world->snapshot, world->sync.view);
}

static void begin(ClientWorld *world, Micros now) {
    const SnapshotHead *head = &world->snapshot.head;
    sync_start(&world->sync, head->tick, world->first_round_trip, now);
    prediction_start(&world->prediction, head->tick, head->status.body);
    world->prediction.stats = head->status.stats;
    interpolator_clear(&world->interpolator);
    memset(world->body_samples, 0, sizeof world->body_samples);
    memset(world->pending_shots, 0, sizeof world->pending_shots);
    world->next_packet = world->newest_arrived = 0;
    world->hurt_at = INT64_MIN / 2;
    world->has_snapshot = true;
    teleport(world);
}

static void foresee_shoves(ClientWorld *world, const WeaponRow *row, Tick tick) {
    Muzzle muzzle = world->shot.muzzle;
    Terrain terrain = client_world_terrain(world, tick);
    ViewGhost ghosts[GHOSTS_NEAR_MAX];
    size_t count = client_world_ghosts(
        world, muzzle.position,
        row->range + GHOST_SHOVE_MAX + THING_GREATEST(CATEGORY_GHOST, ghost.burst_radius), tick, ghosts);
    for (const ViewGhost *seen = ghosts; seen < ghosts + count; seen++) {
        if (ghost_is_solid(seen->state) &&
            volley_sweeps(row, muzzle, &terrain, seen->position, seen->radius)) {
            world->own_shoves[world->own_shove_count++ % OWN_SHOVES_KEPT] =
                (OwnShove){ghost_entity_id(&seen->ghost),
                           ghost_shove_add(seen->shove, tick, muzzle.heading, row->ghost_shove)};
        }
    }
}

static void record_own_shot(ClientWorld *world, ClientCounts *counts) {
    Tick tick = world->prediction.newest;
    world->shot = client_world_trace_shot(world, prediction_body(&world->prediction), tick);
    world->shot_tick = tick;
    WeaponRow row = weapon_as_built(world->shot.weapon, &client_world_status(world)->build);
    world->pending_shots[counts->shots++ % PENDING_SHOTS_KEPT] =
        (PendingShot){tick, world->shot.hit && !row.launches};
    if (row.ghost_shove > 0) {
        foresee_shoves(world, &row, tick);
    }
}

/* Checks what shots seemed to hit against the server's verdict. `earlier_shot` is from the last snapshot. */
static void judge_own_shots(ClientWorld *world, Tick earlier_shot, ClientCounts *counts) {
    const Vitals *vitals = &client_world_status(world)->vitals;
    counts->hits += vitals->shot_tick != earlier_shot && vitals->outcome == SHOT_HIT;
    for (size_t i = 0; i < PENDING_SHOTS_KEPT; i++) {
        PendingShot *shot = &world->pending_shots[i];
        if (shot->tick == 0 || shot->tick > world->snapshot.head.tick) {
            continue;
        }
        /* A shot that the server never fired, because its input came too late, is a miss. */
        ShotOutcome outcome = shot->tick == vitals->shot_tick ? vitals->outcome : SHOT_MISSED;
        counts->hits_seen += shot->hit;
        counts->hits_confirmed += shot->hit && outcome == SHOT_HIT;
        counts->hits_forestalled += shot->hit && outcome == SHOT_FORESTALLED;
        shot->tick = 0;
    }
}

static void reconcile(ClientWorld *world, const SnapshotHead *before, ClientCounts *counts) {
    const SnapshotHead *head = &world->snapshot.head;
    const Status *status = &head->status;
    bool teleported = has_teleported(status, &before->status);
    if (teleported) {
        teleport(world);
    }
    world->prediction.stats = status->stats;
    bool changed = teleported || memcmp(&status->stats, &before->status.stats, sizeof status->stats) != 0 ||
                   status->life != before->status.life ||
                   status->vitals.fall_tick != before->status.vitals.fall_tick;
    for (size_t i = 0; i < SNAPSHOT_VAULTS; i++) {
        changed |= head->doors[i].opening_tick != before->doors[i].opening_tick;
    }
    Offset moved =
        prediction_confirm(&world->prediction, head->tick, status->body, client_world_terrain(world, 0),
                           client_world_acts_until(world), changed);
    if (!teleported && client_world_is_own(world) && (moved.x != 0 || moved.y != 0)) {
        counts->corrections++;
        Offset error = {world->error.x - moved.x, world->error.y - moved.y};
        world->error = offset_square(error) < fixed_square(SMOOTHING_LIMIT) ? error : (Offset){0};
    }
    if (status->vitals.hurt.tick != before->status.vitals.hurt.tick &&
        status->subject == before->status.subject) {
        world->hurt_at = world->sync.local;
        world->hurt_health = before->status.vitals.health - status->vitals.health;
    }
    if (client_world_is_own(world)) {
        judge_own_shots(world, before->status.vitals.shot_tick, counts);
    }
}

static void count_snapshot(const ClientWorld *world, ClientCounts *counts) {
    const Snapshot *snapshot = &world->snapshot;
    Position here = snapshot->head.status.body.position;
    counts->snapshots_used++;
    counts->alive += client_world_is_alive(world);
    for (size_t i = 0; i < snapshot->head.entity_count; i++) {
        /* Only mates are listed when out of view or dead. */
        const Entity *entity = &snapshot->entities[i];
        counts->players_in_view +=
            thing_is(entity->look.kind, CATEGORY_PLAYER) &&
            (!entity->look.is_mate || (entity->look.pose != POSE_SPENT &&
                                       position_within(here, entity_position(entity, here), VIEW_DISTANCE)));
    }
}

bool client_world_take_snapshot(ClientWorld *world, const uint8_t *bytes, size_t size, Micros now,
                                ClientCounts *counts) {
    Snapshot snapshot;
    SnapshotResult result =
        snapshot_read(&world->history, &snapshot, world->sync.newest_snapshot, bytes, size);
    counts->snapshots++;
    if (result != SNAPSHOT_READ) {
        sync_note_snapshot(&world->sync, NULL);
        return result == SNAPSHOT_OVERTAKEN;
    }
    SnapshotHead before = world->snapshot.head;
    world->snapshot.head = snapshot.head;
    memcpy(world->snapshot.entities, snapshot.entities, snapshot.head.entity_count * sizeof(Entity));
    if (world->has_snapshot) {
        sync_note_snapshot(&world->sync, &snapshot.head);
        reconcile(world, &before, counts);
        world->is_fresh = true;
    } else {
        begin(world, now);
    }
    world->newest_arrived = MAX(world->newest_arrived, snapshot.head.input_tick);
    add_samples(world);
    count_snapshot(world, counts);
    return true;
}

void client_world_show(ClientWorld *world, const Snapshot *snapshot) {
    SnapshotHead before = world->snapshot.head;
    Status *status = &world->snapshot.head.status;
    world->snapshot = *snapshot;
    if (!world->has_snapshot) {
        begin(world, 0);
        world->walked = 0;
        before = snapshot->head;
    } else if (has_teleported(status, &before.status)) {
        teleport(world);
    } else {
        /* A recording holds no velocity, and the weapon bobs with it. */
        Offset way = position_offset(before.status.body.position, status->body.position);
        status->body.velocity = offset_scale(way, FIXED_RATIO(1, MAX(snapshot->head.tick - before.tick, 1)));
    }
    if (status->vitals.hurt.tick != before.status.vitals.hurt.tick &&
        status->subject == before.status.subject) {
        world->hurt_at = fractional_tick(before.tick);
        world->hurt_health = before.status.vitals.health - status->vitals.health;
    }
    client_world_show_moment(world, fractional_tick(before.tick));
    add_samples(world);
}

void client_world_show_moment(ClientWorld *world, FractionalTick moment) {
    float ticks = (float)CLAMP(moment - world->sync.view, 0, fractional_tick(TICKS_PER_SECOND)) / FIXED_ONE;
    float speed = fixed_cells(offset_length(client_world_status(world)->body.velocity));
    world->walked = fmodf(world->walked + speed * ticks, WALK_WRAP);
    world->sync.view = world->sync.local = moment;
}

static void take_controls(ClientWorld *world, Controls controls) {
    Input *next_input = &world->next_input;
    bool alive = client_world_is_moving(world);
    if (alive || (client_world_is_own(world) && client_world_status(world)->life == LIFE_FALLEN)) {
        next_input->heading = (Angle)(next_input->heading + (uint32_t)controls.turn);
        next_input->pitch = (int8_t)CLAMP(controls.pitch, -PITCH_LIMIT, PITCH_LIMIT);
    }
    next_input->forward = (int8_t)(alive ? CLAMP(controls.forward, -INPUT_STRIDE, INPUT_STRIDE) : 0);
    next_input->strafe = (int8_t)(alive ? CLAMP(controls.strafe, -INPUT_STRIDE, INPUT_STRIDE) : 0);
    next_input->fire = alive && (next_input->fire || controls.fire);
    next_input->ability = alive && (next_input->ability || controls.ability);
    next_input->shutter = controls.shutter;
    const BodyStats *stats = &client_world_status(world)->stats;
    if (controls.swap && !world->was_swap_held && alive && stats->abilities & CAN_FIRE &&
        stats->stowed.kind != THING_NONE) {
        next_input->hand = !next_input->hand;
    }
    world->was_swap_held = controls.swap;
    next_input->sprint = alive && controls.sprint;
    world->was_use_pressed |= controls.use;
    next_input->use = alive && world->was_use_pressed;
    next_input->reload = alive && (next_input->reload || controls.reload);
}

static void make_input(ClientWorld *world, Input input, ClientCounts *counts) {
    Prediction *prediction = &world->prediction;
    bool fired =
        prediction_step(prediction, input, client_world_terrain(world, 0), client_world_acts_until(world));
    /* Only a shot that happens here is asked of the server, so that both fire in the same ticks. */
    Input *made = prediction_input(prediction, prediction->newest);
    Tick lag = prediction->newest - whole_tick(world->sync.view + FIXED_ONE / 2);
    made->fire = fired;
    made->view_lag = (uint8_t)(fired ? CLAMP(lag, 0, REWIND_MAX_TICKS) : 0);
    if (fired) {
        record_own_shot(world, counts);
    }
}

static void fade(ClientWorld *world, FractionalTick elapsed) {
    float ticks = (float)elapsed / FIXED_ONE;
    if (world->error.x != 0 || world->error.y != 0) {
        world->error = offset_scale(world->error, (Fixed)(expf(-ticks / SMOOTHING_TICKS) * FIXED_ONE));
    }
    Offset velocity = prediction_body(&world->prediction)->velocity;
    float speed = sqrtf((float)offset_square(velocity)) / FIXED_ONE;
    world->walked = fmodf(world->walked + speed * ticks, WALK_WRAP);
}

void client_world_advance(ClientWorld *world, Micros now, Controls controls, ClientCounts *counts) {
    FractionalTick before = world->sync.local;
    sync_advance(&world->sync, now, world->is_fresh);
    world->is_fresh = false;
    fade(world, world->sync.local - before);
    take_controls(world, controls);

    Prediction *prediction = &world->prediction;
    Tick due = MAX(whole_tick(world->sync.input), prediction->confirmed);
    if (due < prediction->newest) {
        /* The clock has jumped back, as the server lost time. */
        prediction->newest = world->newest_arrived = world->next_packet = due;
    }
    if (due == prediction->newest) {
        return;
    }
    while (prediction->newest < due && !prediction_is_full(prediction)) {
        bool is_missed = due - prediction->newest > FRESH_TICKS;
        make_input(world, is_missed ? prediction_repeat(prediction) : world->next_input, counts);
    }
    world->next_input.ability = false;
    world->next_input.fire = world->next_input.reload = world->was_use_pressed = false;
}

bool client_world_make_packet(ClientWorld *world, Micros now, InputPacket *packet) {
    Prediction *prediction = &world->prediction;
    Tick clock = whole_tick(world->sync.input);
    if (clock < world->next_packet) {
        return false;
    }
    world->next_packet = MAX(world->next_packet + TICKS_PER_PACKET, clock + 1);
    /* Whatever is older than the newest snapshot is too late already. */
    Tick unsent = prediction->newest - MAX(world->newest_arrived, prediction->confirmed);
    *packet = (InputPacket){.acknowledged = prediction->confirmed,
                            .newest = prediction->newest,
                            .count = (uint8_t)CLAMP(unsent, 1, PACKET_MAX_INPUTS)};
    /* Of those still on their way, the ones that could land in time are all that is worth repeating. */
    packet->count = (uint8_t)CLAMP(sync_useful_inputs(&world->sync), 1, packet->count);
    for (size_t i = 0; i < packet->count; i++) {
        packet->inputs[i] = *prediction_input(prediction, packet->newest - packet->count + 1 + (Tick)i);
    }
    sync_note_sent(&world->sync, packet->newest, now);
    return true;
}
