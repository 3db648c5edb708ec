#include "client/sound/world_sounds.h"

#include <string.h>

#define DOOR_EARSHOT (SECTOR_SIZE / 2)

/* Over its swelling, a ghost's cry climbs by this much. */
#define SWELL_OCTAVES 1.6F

static const float breed_pitches[BREED_COUNT] = {
    [BREED_STALKER] = 1.15F, [BREED_GUARD] = .88F, [BREED_BRUTE] = .66F};

/* Lists keep their order from frame to frame, so the search starts where the last one ended. */
static const Trace *recall(const Traces *traces, size_t *cursor, const Trace *now) {
    for (size_t tried = 0; tried < traces->count; tried++) {
        *cursor = *cursor + 1 < traces->count ? *cursor + 1 : 0;
        if (traces->traces[*cursor].key == now->key) {
            return &traces->traces[*cursor];
        }
    }
    return now;
}

static void remember(Traces *traces, const Trace *fresh, size_t count) {
    traces->count = count;
    memcpy(traces->traces, fresh, count * sizeof *fresh);
}

static void play_as(Voices *voices, Note note, Cue cue) {
    if (cue != CUE_NONE) {
        note.cue = cue;
        voices_play(voices, note);
    }
}

/* An age may slip back a little as clocks are corrected. Happening again sets it back a lot. */
static bool happened(float age, float earlier_age) {
    return age < earlier_age - 2;
}

static void play_ghost(const SeenGhost *seen, const Trace *before, Tick tick, Voices *voices) {
    Note note = {.place = seen->position, .owner = seen->ghost.key};
    GhostPhase phase = seen->state.phase;
    if ((int)phase != before->pose) {
        play_as(voices, note,
                phase == GHOST_BURSTING   ? CUE_GHOST_BURST
                : phase == GHOST_BANISHED ? CUE_GHOST_BANISHED
                                          : CUE_NONE);
    }
    if (phase == GHOST_SWELLING) {
        /* It starts with the announcement, so the ear has a head start on the eye. */
        Tick length = NOTICE_TICKS + GHOST_SWELL_TICKS;
        Tick age = CLAMP(tick - seen->state.start + NOTICE_TICKS, 0, length);
        float progress = (float)age / (float)length;
        note.gain = mix(.3F, 1, progress * progress);
        note.pitch = exp2f(SWELL_OCTAVES * progress);
        play_as(voices, note, CUE_GHOST_SWELL);
    } else if (phase == GHOST_CALM || phase == GHOST_REGENERATING) {
        float life = (float)ghost_life(seen->state, tick) / GHOST_FULL_LIFE;
        note.gain = mix(.1F, 1, life);
        note.pitch = mix(1.3F, 1, life);
        play_as(voices, note, CUE_GHOST_MOAN);
    }
}

static Cue hunter_pose_cue(const Seen *seen, Pose before) {
    switch (seen->pose) {
    case POSE_WINDING_UP:
        return CUE_HUNTER_WIND_UP;
    case POSE_STRIKING:
        return CUE_HUNTER_STRIKE;
    case POSE_SPENT:
        return CUE_HUNTER_DEATH;
    case POSE_READY:
        return before != POSE_ASLEEP            ? CUE_NONE
               : seen->variant == BREED_STALKER ? CUE_HUNTER_ALERT
                                                : CUE_GUARD_WAKING;
    default:
        return CUE_NONE;
    }
}

static void play_hunter(const Seen *seen, const Trace *before, Voices *voices) {
    Note note = {
        .place = seen->position, .owner = seen->id, .pitch = breed_pitches[seen->variant % BREED_COUNT]};
    if ((int)seen->pose != before->pose) {
        play_as(voices, note, hunter_pose_cue(seen, (Pose)before->pose));
    }
    if (!seen_can_be_shot(seen)) {
        return;
    }
    if (happened(seen->hurt_age, before->hurt_age)) {
        play_as(voices, note, CUE_HUNTER_PAIN);
    }
    if ((int)seen->walked != before->stride) {
        play_as(voices, note, CUE_HUNTER_STEP);
    }
    if (seen->pose == POSE_READY || seen->pose == POSE_ASLEEP) {
        play_as(voices, note, seen->pose == POSE_READY ? CUE_HUNTER_MUTTER : CUE_HUNTER_SNORE);
    }
}

/* Others' weapons stay below one's own however many fire, so that they never drown a warning. */
static float others_shot_gain(const View *view, const Voices *voices) {
    float power = 0;
    for (const Seen *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (seen->kind == THING_PLAYER && seen->shot_age < (int)(2 * SHOT_TICKS)) {
            float gain = acoustics_open_gain(&voices->acoustics, cue_recipe(CUE_SHOT), seen->position);
            power += gain * gain;
        }
    }
    return .7F / sqrtf(MAX(power, 1));
}

static void play_thing(const Seen *seen, const Trace *before, float shot_gain, Voices *voices) {
    Note note = {.place = seen->position, .owner = seen->id};
    if (seen->kind == THING_HUNTER) {
        play_hunter(seen, before, voices);
    } else if (seen->kind == THING_PLAYER) {
        if ((int)seen->walked != before->stride) {
            play_as(voices, note, CUE_STEP);
        }
        note.gain = shot_gain;
        if (happened(seen->shot_age, before->shot_age)) {
            play_as(voices, note, CUE_SHOT);
        }
    } else if (seen->kind == THING_SPRING && seen->pose == POSE_READY) {
        play_as(voices, note, CUE_WATER);
    } else if (seen->kind == THING_HOLE) {
        play_as(voices, note, CUE_DRAUGHT);
    }
}

static void play_doors(const VaultDoors *doors, const WorldSounds *world, const Terrain *terrain,
                       Voices *voices) {
    uint64_t moving = terrain->tick <= doors->opening_tick + NOTICE_TICKS ? doors->opening : 0;
    for (const VaultDoors *before = world->doors; before < world->doors + SECTORS_HEARD; before++) {
        if (cell_equal(before->sector, doors->sector)) {
            moving &= ~(before->open | before->opening);
        }
    }
    for (; moving; moving &= moving - 1) {
        const VaultLayout *layout = maze_vault(terrain->maze, doors->sector);
        int door = __builtin_ctzll(moving);
        if (layout && (door == VAULT_GATE || door < layout->passage_count)) {
            voices_play(voices, (Note){.cue = CUE_DOOR, .place = vault_door_position(layout, door)});
        }
    }
}

static void update_doors(WorldSounds *world, const View *view, Voices *voices) {
    const Terrain *terrain = &view->terrain;
    VaultDoors near[SECTORS_HEARD] = {0};
    Cell corner = cell_shift(position_cell(view->body.position), -DOOR_EARSHOT, -DOOR_EARSHOT);
    for (int i = 0; i < SECTORS_HEARD && terrain->find_doors; i++) {
        Cell sector = sector_of(cell_shift(corner, i % 2 * SECTOR_SIZE, i / 2 * SECTOR_SIZE));
        const VaultDoors *doors = terrain->find_doors(terrain->door_owner, sector);
        if (doors) {
            near[i] = *doors;
            play_doors(doors, world, terrain, voices);
        }
    }
    memcpy(world->doors, near, sizeof near);
}

void world_sounds_update(WorldSounds *world, const View *view, Voices *voices) {
    Trace fresh[COUNT_OF(world->things.traces)];
    size_t cursor = 0;
    for (size_t i = 0; i < view->ghost_count; i++) {
        const SeenGhost *seen = &view->ghosts[i];
        fresh[i] = (Trace){.key = seen->ghost.key, .pose = (int)seen->state.phase};
        play_ghost(seen, recall(&world->ghosts, &cursor, &fresh[i]), view->terrain.tick, voices);
    }
    remember(&world->ghosts, fresh, view->ghost_count);

    float shot_gain = others_shot_gain(view, voices);
    for (size_t i = 0; i < view->thing_count; i++) {
        const Seen *seen = &view->things[i];
        fresh[i] = (Trace){seen->id, (int)seen->pose, (int)seen->walked, seen->hurt_age, seen->shot_age};
        if (seen->id != view->status.subject) {
            play_thing(seen, recall(&world->things, &cursor, &fresh[i]), shot_gain, voices);
        }
    }
    remember(&world->things, fresh, view->thing_count);
    update_doors(world, view, voices);
}
