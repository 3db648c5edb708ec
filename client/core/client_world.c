#include "client/core/client_world.h"

#include "client/core/own_shots.h"

#include <math.h>
#include <string.h>

/* A correction is spread over about this many ticks, unless it is so large that gliding would look wrong. */
#define SMOOTHING_TICKS 6
#define SMOOTHING_LIMIT FIXED_ONE

/* Ticks missed in a stall are filled as the server fills them, but for this many at the end. */
#define FRESH_TICKS 4

#define WALK_WRAP 1024.0F

void client_world_start(ClientWorld *client_world, const Welcome *welcome, Micros round_trip) {
    snapshot_history_clear(&client_world->history);
    client_world->own_id = welcome->id;
    client_world->first_round_trip = round_trip;
    client_world->has_snapshot = false;
    client_world->sync.newest_snapshot = welcome->tick;
}

void client_world_free(ClientWorld *client_world) {
    snapshot_history_clear(&client_world->history);
    interpolator_clear(&client_world->interpolator);
    maze_destroy(client_world->maze);
}

static const VaultDoors *find_doors(const void *owner, Cell sector) {
    const VaultDoors *doors =
        &((const ClientWorld *)owner)->snapshot.head.doors[snapshot_vault_index(sector)];
    return cell_equal(doors->sector, sector) ? doors : NULL;
}

Terrain client_world_terrain(const ClientWorld *client_world, Tick tick) {
    return (Terrain){client_world->maze, find_doors, client_world, tick};
}

GhostState client_world_ghost_state(const ClientWorld *client_world, const Ghost *ghost, Tick tick) {
    /* Ghosts have the highest ids, so they come last. */
    const Snapshot *snapshot = &client_world->snapshot;
    for (size_t i = snapshot->head.entity_count;
         i-- > 0 && snapshot->entities[i].id >= ghost_entity_id(ghost);) {
        if (snapshot->entities[i].id == ghost_entity_id(ghost)) {
            return ghost_state_at(entity_ghost_state(&snapshot->entities[i], tick), tick);
        }
    }
    return ghost_undisturbed(ghost, client_world_status(client_world)->mode);
}

Tick client_world_shown_tick(const ClientWorld *client_world) {
    for (size_t i = 0; i < BODY_SAMPLES_KEPT; i++) {
        if (fractional_tick(client_world->body_samples[i].tick) <= client_world->sync.view) {
            return client_world->body_samples[i].tick;
        }
    }
    return 0;
}

static bool is_same_maze(MazeDesc a, MazeDesc b) {
    return a.seed == b.seed && a.density_x == b.density_x && a.density_y == b.density_y;
}

/* The view has jumped, so nothing from before may be blended with what follows. */
static void arrive(ClientWorld *client_world) {
    const Status *status = client_world_status(client_world);
    if (!client_world->maze || !is_same_maze(maze_desc(client_world->maze), status->maze)) {
        maze_destroy(client_world->maze);
        client_world->maze = maze_create(status->maze, MAZE_VIEWER_SECTORS);
        interpolator_clear(&client_world->interpolator);
    }
    for (size_t i = 0; i < BODY_SAMPLES_KEPT; i++) {
        client_world->body_samples[i].body = status->body;
    }
    client_world->wish.heading = status->vitals.placed_heading;
    client_world->error = (Offset){0};
    client_world->shot.age = LONG_AGO;
    client_world->shot_tick = 0;
    client_world->arrivals++;
}

static bool has_arrived(const Status *status, const Status *before) {
    return status->subject != before->subject || !is_same_maze(status->maze, before->maze) ||
           status->vitals.placements != before->vitals.placements;
}

static void add_samples(ClientWorld *client_world) {
    const SnapshotHead *head = &client_world->snapshot.head;
    memmove(client_world->body_samples + 1, client_world->body_samples,
            (BODY_SAMPLES_KEPT - 1) * sizeof(BodySample));
    client_world->body_samples[0] = (BodySample){head->tick, head->status.body};
    interpolator_add_snapshot(&client_world->interpolator, &client_world->snapshot, client_world->sync.view);
}

static void begin(ClientWorld *client_world, Micros now) {
    const SnapshotHead *head = &client_world->snapshot.head;
    sync_start(&client_world->sync, head->tick, client_world->first_round_trip, now);
    prediction_start(&client_world->prediction, head->tick, head->status.body);
    client_world->prediction.stats = head->status.stats;
    interpolator_clear(&client_world->interpolator);
    memset(client_world->body_samples, 0, sizeof client_world->body_samples);
    memset(client_world->open_shots, 0, sizeof client_world->open_shots);
    client_world->next_packet = client_world->newest_arrived = 0;
    client_world->hurt_at = INT64_MIN / 2;
    client_world->has_snapshot = true;
    arrive(client_world);
}

static void reconcile(ClientWorld *client_world, const SnapshotHead *before, ClientCounts *counts) {
    const SnapshotHead *head = &client_world->snapshot.head;
    const Status *status = &head->status;
    bool arrived = has_arrived(status, &before->status);
    if (arrived) {
        arrive(client_world);
    }
    client_world->prediction.stats = status->stats;
    bool changed = arrived || memcmp(&status->stats, &before->status.stats, sizeof status->stats) != 0 ||
                   status->life != before->status.life ||
                   status->vitals.fall_tick != before->status.vitals.fall_tick;
    for (size_t i = 0; i < SNAPSHOT_VAULTS; i++) {
        changed |= head->doors[i].opening_tick != before->doors[i].opening_tick;
    }
    Offset moved = prediction_confirm(&client_world->prediction, head->tick, status->body,
                                      client_world_terrain(client_world, 0),
                                      client_world_acts_until(client_world), changed);
    if (!arrived && client_world_is_own(client_world) && (moved.x != 0 || moved.y != 0)) {
        counts->corrections++;
        Offset error = {client_world->error.x - moved.x, client_world->error.y - moved.y};
        client_world->error = offset_square(error) < fixed_square(SMOOTHING_LIMIT) ? error : (Offset){0};
    }
    if (status->vitals.hurt.tick != before->status.vitals.hurt.tick &&
        status->subject == before->status.subject) {
        client_world->hurt_at = client_world->sync.local;
    }
    if (client_world_is_own(client_world)) {
        own_shots_judge(client_world, before->status.vitals.shot_tick, counts);
    }
}

static void count_snapshot(const ClientWorld *client_world, ClientCounts *counts) {
    const Snapshot *snapshot = &client_world->snapshot;
    Position here = snapshot->head.status.body.position;
    counts->snapshots_used++;
    counts->alive += client_world_is_alive(client_world);
    for (size_t i = 0; i < snapshot->head.entity_count; i++) {
        /* Only mates are listed when out of view or dead. */
        const Entity *entity = &snapshot->entities[i];
        counts->players_in_view +=
            thing_is(entity->look.kind, CATEGORY_PLAYER) &&
            (!entity->look.is_mate || (entity->look.pose != POSE_SPENT &&
                                       position_within(here, entity_position(entity, here), VIEW_DISTANCE)));
    }
}

bool client_world_take_snapshot(ClientWorld *client_world, const uint8_t *bytes, size_t size, Micros now,
                                ClientCounts *counts) {
    Snapshot snapshot;
    SnapshotResult result =
        snapshot_read(&client_world->history, &snapshot, client_world->sync.newest_snapshot, bytes, size);
    counts->snapshots++;
    if (result != SNAPSHOT_READ) {
        sync_note_snapshot(&client_world->sync, NULL);
        return result == SNAPSHOT_OVERTAKEN;
    }
    SnapshotHead before = client_world->snapshot.head;
    client_world->snapshot.head = snapshot.head;
    memcpy(client_world->snapshot.entities, snapshot.entities, snapshot.head.entity_count * sizeof(Entity));
    if (client_world->has_snapshot) {
        sync_note_snapshot(&client_world->sync, &snapshot.head);
        reconcile(client_world, &before, counts);
        client_world->is_fresh = true;
    } else {
        begin(client_world, now);
    }
    client_world->newest_arrived = MAX(client_world->newest_arrived, snapshot.head.input_tick);
    add_samples(client_world);
    count_snapshot(client_world, counts);
    return true;
}

void client_world_show(ClientWorld *client_world, const Snapshot *snapshot) {
    SnapshotHead before = client_world->snapshot.head;
    Status *status = &client_world->snapshot.head.status;
    client_world->snapshot = *snapshot;
    if (!client_world->has_snapshot) {
        begin(client_world, 0);
        client_world->walked = 0;
        before = snapshot->head;
    } else if (has_arrived(status, &before.status)) {
        arrive(client_world);
    } else {
        /* A recording holds no velocity, and the weapon bobs with it. */
        Offset way = position_offset(before.status.body.position, status->body.position);
        status->body.velocity = offset_scale(way, FIXED_RATIO(1, MAX(snapshot->head.tick - before.tick, 1)));
    }
    if (status->vitals.hurt.tick != before.status.vitals.hurt.tick &&
        status->subject == before.status.subject) {
        client_world->hurt_at = fractional_tick(before.tick);
    }
    client_world_show_moment(client_world, fractional_tick(before.tick));
    add_samples(client_world);
}

void client_world_show_moment(ClientWorld *client_world, FractionalTick moment) {
    float ticks =
        (float)CLAMP(moment - client_world->sync.view, 0, fractional_tick(TICKS_PER_SECOND)) / FIXED_ONE;
    float speed = fixed_cells(offset_length(client_world_status(client_world)->body.velocity));
    client_world->walked = fmodf(client_world->walked + speed * ticks, WALK_WRAP);
    client_world->sync.view = client_world->sync.local = moment;
}

static void take_controls(ClientWorld *client_world, Controls controls) {
    Input *wish = &client_world->wish;
    bool alive = client_world_is_alive(client_world);
    if (client_world_is_own(client_world) && client_world_status(client_world)->life <= LIFE_FALLEN) {
        wish->heading = (Angle)(wish->heading + (uint32_t)controls.turn);
        wish->pitch = (int8_t)CLAMP(controls.pitch, -PITCH_LIMIT, PITCH_LIMIT);
    }
    wish->forward = (int8_t)(alive ? CLAMP(controls.forward, -INPUT_STRIDE, INPUT_STRIDE) : 0);
    wish->strafe = (int8_t)(alive ? CLAMP(controls.strafe, -INPUT_STRIDE, INPUT_STRIDE) : 0);
    wish->fire = alive && (wish->fire || controls.fire);
    wish->reload = alive && (wish->reload || controls.reload);
}

static void make_input(ClientWorld *client_world, Input input, ClientCounts *counts) {
    Prediction *prediction = &client_world->prediction;
    bool fired = prediction_step(prediction, input, client_world_terrain(client_world, 0),
                                 client_world_acts_until(client_world));
    /* Only a shot that happens here is asked of the server, so that both fire in the same ticks. */
    Input *made = prediction_input(prediction, prediction->newest);
    Tick lag = prediction->newest - whole_tick(client_world->sync.view + FIXED_ONE / 2);
    made->fire = fired;
    made->view_lag = (uint8_t)(fired ? CLAMP(lag, 0, REWIND_MAX_TICKS) : 0);
    if (fired) {
        own_shots_note(client_world, counts);
    }
}

static void fade(ClientWorld *client_world, FractionalTick elapsed) {
    float ticks = (float)elapsed / FIXED_ONE;
    if (client_world->error.x != 0 || client_world->error.y != 0) {
        client_world->error =
            offset_scale(client_world->error, (Fixed)(expf(-ticks / SMOOTHING_TICKS) * FIXED_ONE));
    }
    Offset velocity = prediction_body(&client_world->prediction)->velocity;
    float speed = sqrtf((float)offset_square(velocity)) / FIXED_ONE;
    client_world->walked = fmodf(client_world->walked + speed * ticks, WALK_WRAP);
}

void client_world_advance(ClientWorld *client_world, Micros now, Controls controls, ClientCounts *counts) {
    FractionalTick before = client_world->sync.local;
    sync_advance(&client_world->sync, now, client_world->is_fresh);
    client_world->is_fresh = false;
    fade(client_world, client_world->sync.local - before);
    take_controls(client_world, controls);

    Prediction *prediction = &client_world->prediction;
    Tick due = MAX(whole_tick(client_world->sync.input), prediction->confirmed);
    if (due < prediction->newest) {
        /* The clock has jumped back, as the server lost time. */
        prediction->newest = client_world->newest_arrived = client_world->next_packet = due;
    }
    if (due == prediction->newest) {
        return;
    }
    while (prediction->newest < due && !prediction_is_full(prediction)) {
        bool is_missed = due - prediction->newest > FRESH_TICKS;
        make_input(client_world, is_missed ? prediction_repeat(prediction) : client_world->wish, counts);
    }
    client_world->wish.fire = client_world->wish.reload = false;
}

bool client_world_make_packet(ClientWorld *client_world, Micros now, InputPacket *packet) {
    Prediction *prediction = &client_world->prediction;
    Tick clock = whole_tick(client_world->sync.input);
    if (clock < client_world->next_packet) {
        return false;
    }
    client_world->next_packet = MAX(client_world->next_packet + TICKS_PER_PACKET, clock + 1);
    /* Whatever is older than the newest snapshot is too late already. */
    Tick unsent = prediction->newest - MAX(client_world->newest_arrived, prediction->confirmed);
    *packet = (InputPacket){.acknowledged = prediction->confirmed,
                            .newest = prediction->newest,
                            .count = (uint8_t)CLAMP(unsent, 1, PACKET_MAX_INPUTS)};
    /* Of those still on their way, the ones that could land in time are all that is worth repeating. */
    packet->count = (uint8_t)CLAMP(sync_useful_inputs(&client_world->sync), 1, packet->count);
    for (size_t i = 0; i < packet->count; i++) {
        packet->inputs[i] = *prediction_input(prediction, packet->newest - packet->count + 1 + (Tick)i);
    }
    sync_note_sent(&client_world->sync, packet->newest, now);
    return true;
}
