#include "client/sound/world_sounds.h"

#include "client/sound/soundscape.h"
#include "client/sound/thing_sounds.h"

#include <string.h>

#define DOOR_EARSHOT (SECTOR_SIZE / 2)

/* Over its swelling, a ghost's cry climbs by this much. */
#define SWELL_OCTAVES 1.6F

/* Lists keep their order from frame to frame, so the search starts where the last one ended. */
static const ViewEntity *recall(const LastSeen *last, size_t *cursor, const ViewEntity *now) {
    for (size_t tried = 0; tried < last->count; tried++) {
        *cursor = *cursor + 1 < last->count ? *cursor + 1 : 0;
        if (last->things[*cursor].id == now->id) {
            return &last->things[*cursor];
        }
    }
    return now;
}

static void remember(LastSeen *last, const ViewEntity *things, size_t count) {
    last->count = count;
    memcpy(last->things, things, count * sizeof *things);
}

static void play_as(VoicePool *pool, PlayRequest request, Cue cue) {
    request.cue = cue;
    voice_pool_play(pool, request);
}

/* An age may slip back a little as clocks are corrected. Happening again sets it back a lot. */
static bool happened(float age, float earlier_age) {
    return age < earlier_age - 2;
}

static void play_ghost(const ViewGhost *seen, Pose before, Tick tick, VoicePool *pool) {
    const ThingSounds *sounds = thing_sounds(seen->state.kind);
    PlayRequest request = {.place = seen->position,
                           .owner = seen->ghost.key,
                           .pitch = sounds->pitch,
                           .source = seen->state.kind};
    Pose pose = seen->state.pose;
    play_as(pool, request, pose != before ? sounds->entering[pose] : CUE_NONE);
    float life = (float)ghost_life(seen->state, tick) / LOOK_FULL_HEALTH;
    request.gain = mix(.1F, 1, life);
    request.pitch = mix(1.3F, 1, life);
    if (pose == POSE_SWELLING) {
        /* It starts with the announcement, so the ear has a head start on the eye. */
        Tick length = TELEGRAPH_TICKS + thing_row(seen->state.kind)->ghost.swell_ticks;
        Tick age = CLAMP(tick - seen->state.start + TELEGRAPH_TICKS, 0, length);
        float progress = (float)age / (float)length;
        request.gain = mix(.3F, 1, progress * progress);
        request.pitch = exp2f(SWELL_OCTAVES * progress);
    }
    request.pitch *= sounds->pitch > 0 ? sounds->pitch : 1;
    play_as(pool, request, sounds->during[pose]);
}

/* Others' weapons stay below one's own however many fire, so that they never drown a warning. */
static float others_shot_gain(const View *view, const VoicePool *pool) {
    float power = 0;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (seen->shot_age < (float)(2 * thing_row(seen->look.weapon)->weapon.shot_ticks)) {
            float gain = acoustics_open_gain(&pool->acoustics,
                                             cue_patch(thing_sounds(seen->look.weapon)->use), seen->position);
            power += gain * gain;
        }
    }
    return .7F / sqrtf(MAX(power, 1));
}

static Cue change_of_pose(const ThingSounds *sounds, Pose before, Pose now) {
    if (now == POSE_READY && (before == POSE_ASLEEP || before == POSE_FROZEN)) {
        return before == POSE_ASLEEP ? sounds->waking : sounds->thawing;
    }
    return now != before ? sounds->entering[now] : CUE_NONE;
}

static float looming_pitch(const ThingSounds *sounds, const ViewEntity *seen, const VoicePool *pool) {
    float distance = fixed_cells(offset_length(position_offset(pool->acoustics.listener, seen->position)));
    return exp2f(sounds->looming_octaves * MAX(1 - distance / fixed_cells(VIEW_DISTANCE), 0));
}

static void play_thing(const ThingSounds *sounds, const ViewEntity *seen, const ViewEntity *before,
                       VoicePool *pool) {
    PlayRequest request = {
        .place = seen->position, .owner = seen->id, .pitch = sounds->pitch, .source = seen->look.kind};
    Pose pose = seen->look.pose;
    bool is_new = before == seen;
    play_as(pool, request, is_new && thing_is(seen->look.kind, CATEGORY_EFFECT) ? sounds->use : CUE_NONE);
    play_as(pool, request, change_of_pose(sounds, before->look.pose, pose));
    play_as(pool, request,
            pose != POSE_SPENT && happened(seen->hurt_age, before->hurt_age) ? sounds->pain : CUE_NONE);
    play_as(pool, request,
            (int)seen->walked != (int)before->walked
                ? soundscape_step(pool->acoustics.terrain.maze, seen->position, sounds->step)
                : CUE_NONE);
    if (pose == before->look.pose && (seen->look.light > 0) != (before->look.light > 0)) {
        play_as(pool, request, seen->look.light > 0 ? sounds->lighting : sounds->darkening);
    }
    if (sounds->looming_octaves > 0) {
        request.pitch = (sounds->pitch > 0 ? sounds->pitch : 1) * looming_pitch(sounds, seen, pool);
    }
    play_as(pool, request, sounds->during[pose]);
}

static void play_held_things(const ViewEntity *seen, const ViewEntity *before, float shot_gain,
                             VoicePool *pool) {
    PlayRequest request = {.place = seen->position, .owner = seen->id};
    const ThingSounds *calling = thing_sounds(seen->look.calling);
    play_as(pool, request,
            seen->look.is_using_ability && !before->look.is_using_ability ? calling->use : CUE_NONE);
    play_as(pool, request,
            (int)seen->walked != (int)before->walked && !thing_has(seen->look.kind, BODILESS) ? calling->step
                                                                                              : CUE_NONE);
    play_as(pool, request, thing_sounds(seen->look.carried)->during[POSE_READY]);
    if (happened(seen->shot_age, before->shot_age)) {
        request.gain = shot_gain;
        request.pitch = thing_sounds(seen->look.weapon)->pitch;
        play_as(pool, request, thing_sounds(seen->look.weapon)->use);
    }
}

static void play_at_doors(const View *view, Cell sector, uint64_t doors, Cue cue, VoicePool *pool) {
    for (; doors; doors &= doors - 1) {
        const VaultLayout *layout = maze_vault(view->terrain.maze, sector);
        int door = __builtin_ctzll(doors);
        if (layout && (door == VAULT_GATE || door < layout->passage_count)) {
            voice_pool_play(pool, (PlayRequest){.cue = cue, .place = vault_door_position(layout, door)});
        }
    }
}

static void play_doors(const VaultDoors *doors, const WorldSounds *world, const View *view, VoicePool *pool) {
    uint64_t moving = view->terrain.tick <= doors->opening_tick + TELEGRAPH_TICKS ? doors->opening : 0;
    for (const VaultDoors *before = world->doors; before < world->doors + SECTORS_HEARD; before++) {
        if (cell_equal(before->sector, doors->sector)) {
            moving &= ~(before->open | before->opening);
            play_at_doors(view, doors->sector, doors->barred & ~before->barred, CUE_BARS_FALL, pool);
            play_at_doors(view, doors->sector, before->barred & ~doors->barred, CUE_BARS_LIFT, pool);
        }
    }
    /* The gate at the end of a journey is more than a door. */
    uint64_t gate = (uint64_t)(view->plan != NULL) << VAULT_GATE;
    play_at_doors(view, doors->sector, moving & ~gate, CUE_DOOR, pool);
    play_at_doors(view, doors->sector, moving & gate, CUE_GATE_OPENING, pool);
}

static void update_doors(WorldSounds *world, const View *view, VoicePool *pool) {
    const Terrain *terrain = &view->terrain;
    VaultDoors near[SECTORS_HEARD] = {0};
    Cell corner = cell_shift(position_cell(view->body.position), -DOOR_EARSHOT, -DOOR_EARSHOT);
    for (int i = 0; i < SECTORS_HEARD && terrain->find_doors; i++) {
        Cell sector = sector_of(cell_shift(corner, i % 2 * SECTOR_SIZE, i / 2 * SECTOR_SIZE));
        const VaultDoors *doors = terrain->find_doors(terrain->door_owner, sector);
        if (doors) {
            near[i] = *doors;
            play_doors(doors, world, view, pool);
        }
    }
    memcpy(world->doors, near, sizeof near);
}

void world_sounds_update(WorldSounds *world, const View *view, VoicePool *pool) {
    ViewEntity ghosts[GHOSTS_NEAR_MAX];
    size_t cursor = 0;
    for (size_t i = 0; i < view->ghost_count; i++) {
        const ViewGhost *seen = &view->ghosts[i];
        ghosts[i] = (ViewEntity){.id = ghost_entity_id(&seen->ghost), .look.pose = (uint8_t)seen->state.pose};
        play_ghost(seen, recall(&world->ghosts, &cursor, &ghosts[i])->look.pose, view->terrain.tick, pool);
    }
    remember(&world->ghosts, ghosts, view->ghost_count);

    bool is_dark = rules_are_dark(mode_rules(view->status.mode));
    float shot_gain = others_shot_gain(view, pool);
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (seen->id != view->status.subject) {
            const ViewEntity *before = recall(&world->things, &cursor, seen);
            const ThingSounds *sounds = thing_sounds(seen->look.kind);
            play_thing(sounds, seen, before, pool);
            if (is_dark && sounds->in_dark) {
                play_thing(sounds->in_dark, seen, before, pool);
            }
            play_held_things(seen, before, shot_gain, pool);
        }
    }
    remember(&world->things, view->things, view->thing_count);
    update_doors(world, view, pool);
}
