#include "client/sound/world_sounds.h"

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

static void play_ghost(const ViewGhost *seen, Pose before, Tick tick, Voices *voices) {
    const ThingSounds *sounds = thing_sounds(seen->state.kind);
    Note note = {.place = seen->position, .owner = seen->ghost.key, .pitch = sounds->pitch};
    Pose pose = seen->state.pose;
    play_as(voices, note, pose != before ? sounds->entering[pose] : CUE_NONE);
    float life = (float)ghost_life(seen->state, tick) / LOOK_FULL_HEALTH;
    note.gain = mix(.1F, 1, life);
    note.pitch = mix(1.3F, 1, life);
    if (pose == POSE_SWELLING) {
        /* It starts with the announcement, so the ear has a head start on the eye. */
        Tick length = TELEGRAPH_TICKS + thing_row(seen->state.kind)->ghost.swell_ticks;
        Tick age = CLAMP(tick - seen->state.start + TELEGRAPH_TICKS, 0, length);
        float progress = (float)age / (float)length;
        note.gain = mix(.3F, 1, progress * progress);
        note.pitch = exp2f(SWELL_OCTAVES * progress);
    }
    note.pitch *= sounds->pitch > 0 ? sounds->pitch : 1;
    play_as(voices, note, sounds->during[pose]);
}

/* Others' weapons stay below one's own however many fire, so that they never drown a warning. */
static float others_shot_gain(const View *view, const Voices *voices) {
    float power = 0;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (seen->shot_age < (float)(2 * thing_row(seen->look.weapon)->weapon.shot_ticks)) {
            float gain = acoustics_open_gain(
                &voices->acoustics, cue_recipe(thing_sounds(seen->look.weapon)->use), seen->position);
            power += gain * gain;
        }
    }
    return .7F / sqrtf(MAX(power, 1));
}

static void play_thing(const ViewEntity *seen, const ViewEntity *before, float shot_gain, Voices *voices) {
    const ThingSounds *sounds = thing_sounds(seen->look.kind);
    Note note = {.place = seen->position, .owner = seen->id, .pitch = sounds->pitch};
    Pose pose = seen->look.pose;
    if (pose != before->look.pose) {
        bool wakes = pose == POSE_READY && before->look.pose == POSE_ASLEEP;
        play_as(voices, note, wakes ? sounds->waking : sounds->entering[pose]);
    }
    play_as(voices, note,
            pose != POSE_SPENT && happened(seen->hurt_age, before->hurt_age) ? sounds->pain : CUE_NONE);
    play_as(voices, note, (int)seen->walked != (int)before->walked ? sounds->step : CUE_NONE);
    play_as(voices, note, sounds->during[pose]);
    if (happened(seen->shot_age, before->shot_age)) {
        note.gain = shot_gain;
        note.pitch = thing_sounds(seen->look.weapon)->pitch;
        play_as(voices, note, thing_sounds(seen->look.weapon)->use);
    }
}

static void play_doors(const VaultDoors *doors, const WorldSounds *world, const Terrain *terrain,
                       Voices *voices) {
    uint64_t moving = terrain->tick <= doors->opening_tick + TELEGRAPH_TICKS ? doors->opening : 0;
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
    ViewEntity ghosts[GHOSTS_NEAR_MAX];
    size_t cursor = 0;
    for (size_t i = 0; i < view->ghost_count; i++) {
        const ViewGhost *seen = &view->ghosts[i];
        ghosts[i] = (ViewEntity){.id = ghost_entity_id(&seen->ghost), .look.pose = (uint8_t)seen->state.pose};
        play_ghost(seen, recall(&world->ghosts, &cursor, &ghosts[i])->look.pose, view->terrain.tick, voices);
    }
    remember(&world->ghosts, ghosts, view->ghost_count);

    float shot_gain = others_shot_gain(view, voices);
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (seen->id != view->status.subject) {
            play_thing(seen, recall(&world->things, &cursor, seen), shot_gain, voices);
        }
    }
    remember(&world->things, view->things, view->thing_count);
    update_doors(world, view, voices);
}
