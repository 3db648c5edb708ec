#include "client/sound/view_sounds.h"

#include "client/sound/thing_sounds.h"

#include <stdlib.h>
#include <string.h>

/* Wounds from several enemies at once must not become a buzz. */
#define CRY_TICKS TICKS_FROM_MS(330)

/* The heart is heard below this share of full health. */
#define LOW_HEALTH .35F
#define SLOW_BEAT_TICKS (.95F * TICKS_PER_SECOND)
#define FAST_BEAT_TICKS (.45F * TICKS_PER_SECOND)
#define FALLEN_BEAT_TICKS (1.4F * TICKS_PER_SECOND)

static const Cue reload_cues[] = {CUE_NONE, CUE_RELOAD_OPEN, CUE_RELOAD_FEED, CUE_RELOAD_SHUT};

/* The last stage starts early, so that its snap falls on the moment that the weapon is ready. */
static int reload_stage(const View *view) {
    int left = view->body.reload_ticks;
    return (left > 0) *
           (1 + (left <= (int)view->status.stats.reload_ticks * 3 / 5) + (left <= TICKS_FROM_MS(120)));
}

static HeroSounds hero_sounds_start(const View *view) {
    return (HeroSounds){.shot_age = view->shot.age,
                        .stride = (int)view->walked,
                        .reload_stage = reload_stage(view),
                        .hurt_tick = view->status.vitals.hurt.tick};
}

static void play_weapon(const HeroSounds *hero, const View *view, VoicePool *pool) {
    /* An age may slip back a little as clocks are corrected. A new shot sets it back a lot. */
    if (view->shot.age < (float)view->status.stats.shot_ticks && view->shot.age < hero->shot_age - 3) {
        ThingKind weapon = view->status.stats.weapon;
        voice_pool_play(
            pool, (PlayRequest){.cue = thing_sounds(weapon)->use, .pitch = thing_sounds(weapon)->pitch});
        if (thing_row(weapon)->weapon.range > 0) {
            voice_pool_play(pool, view->shot.hit
                                      ? (PlayRequest){.cue = CUE_HIT}
                                      : (PlayRequest){.cue = CUE_RICOCHET, .place = view->shot.end});
        }
    }
    int stage = reload_stage(view);
    if (stage > hero->reload_stage) {
        voice_pool_play(pool, (PlayRequest){.cue = reload_cues[stage]});
        if (hero->reload_stage == 0 && view->body.ammo == 0) {
            voice_pool_play(pool, (PlayRequest){.cue = CUE_EMPTY});
        }
    }
}

static void play_hurt(HeroSounds *hero, const View *view, VoicePool *pool) {
    const Hurt *hurt = &view->status.vitals.hurt;
    if (hurt->tick <= hero->hurt_tick || view->terrain.tick < hero->next_cry) {
        return;
    }
    hero->next_cry = view->terrain.tick + CRY_TICKS;
    Angle turn = (Angle)(hurt->direction - view->body.heading);
    float right = thing_is(hurt->cause, CATEGORY_ITEM) ? 0 : .7F * (float)fixed_sin(turn) / FIXED_ONE;
    voice_pool_play(pool, (PlayRequest){.cue = CUE_HURT, .right = right});
    if (thing_is(hurt->cause, CATEGORY_GHOST)) {
        voice_pool_play(pool, (PlayRequest){.cue = CUE_CHILL, .right = right});
    }
}

static void play_heart(HeroSounds *hero, const View *view, VoicePool *pool) {
    const Status *status = &view->status;
    float danger = 1 - (float)status->vitals.health / (LOW_HEALTH * (float)MAX(status->sheet.full_health, 1));
    bool is_fallen = status->life == LIFE_FALLEN;
    if ((is_fallen || (status->life == LIFE_ALIVE && danger > 0)) && view->terrain.tick >= hero->next_beat) {
        danger = CLAMP(danger, 0, 1);
        hero->next_beat =
            view->terrain.tick +
            (Tick)(is_fallen ? FALLEN_BEAT_TICKS : mix(SLOW_BEAT_TICKS, FAST_BEAT_TICKS, danger));
        voice_pool_play(pool, (PlayRequest){.cue = CUE_HEARTBEAT, .gain = mix(.45F, 1, danger)});
    }
}

static void hero_sounds_update(HeroSounds *hero, const View *view, VoicePool *pool) {
    HeroSounds next = hero_sounds_start(view);
    if (next.stride != hero->stride) {
        voice_pool_play(pool,
                        (PlayRequest){.cue = CUE_STEP, .gain = .7F, .right = next.stride % 2 ? .15F : -.15F});
    }
    play_weapon(hero, view, pool);
    play_hurt(hero, view, pool);
    play_heart(hero, view, pool);
    next.next_cry = hero->next_cry;
    next.next_beat = hero->next_beat;
    *hero = next;
}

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
    if (cue != CUE_NONE) {
        request.cue = cue;
        voice_pool_play(pool, request);
    }
}

/* An age may slip back a little as clocks are corrected. Happening again sets it back a lot. */
static bool happened(float age, float earlier_age) {
    return age < earlier_age - 2;
}

static void play_ghost(const ViewGhost *seen, Pose before, Tick tick, VoicePool *pool) {
    const ThingSounds *sounds = thing_sounds(seen->state.kind);
    PlayRequest request = {.place = seen->position, .owner = seen->ghost.key, .pitch = sounds->pitch};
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

static void play_thing(const ViewEntity *seen, const ViewEntity *before, float shot_gain, VoicePool *pool) {
    const ThingSounds *sounds = thing_sounds(seen->look.kind);
    PlayRequest request = {.place = seen->position, .owner = seen->id, .pitch = sounds->pitch};
    Pose pose = seen->look.pose;
    if (pose != before->look.pose) {
        bool wakes = pose == POSE_READY && before->look.pose == POSE_ASLEEP;
        play_as(pool, request, wakes ? sounds->waking : sounds->entering[pose]);
    }
    play_as(pool, request,
            pose != POSE_SPENT && happened(seen->hurt_age, before->hurt_age) ? sounds->pain : CUE_NONE);
    play_as(pool, request, (int)seen->walked != (int)before->walked ? sounds->step : CUE_NONE);
    play_as(pool, request, sounds->during[pose]);
    if (happened(seen->shot_age, before->shot_age)) {
        request.gain = shot_gain;
        request.pitch = thing_sounds(seen->look.weapon)->pitch;
        play_as(pool, request, thing_sounds(seen->look.weapon)->use);
    }
}

static void play_doors(const VaultDoors *doors, const WorldSounds *world, const Terrain *terrain,
                       VoicePool *pool) {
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
            voice_pool_play(pool, (PlayRequest){.cue = CUE_DOOR, .place = vault_door_position(layout, door)});
        }
    }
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
            play_doors(doors, world, terrain, pool);
        }
    }
    memcpy(world->doors, near, sizeof near);
}

static void world_sounds_update(WorldSounds *world, const View *view, VoicePool *pool) {
    ViewEntity ghosts[GHOSTS_NEAR_MAX];
    size_t cursor = 0;
    for (size_t i = 0; i < view->ghost_count; i++) {
        const ViewGhost *seen = &view->ghosts[i];
        ghosts[i] = (ViewEntity){.id = ghost_entity_id(&seen->ghost), .look.pose = (uint8_t)seen->state.pose};
        play_ghost(seen, recall(&world->ghosts, &cursor, &ghosts[i])->look.pose, view->terrain.tick, pool);
    }
    remember(&world->ghosts, ghosts, view->ghost_count);

    float shot_gain = others_shot_gain(view, pool);
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (seen->id != view->status.subject) {
            play_thing(seen, recall(&world->things, &cursor, seen), shot_gain, pool);
        }
    }
    remember(&world->things, view->things, view->thing_count);
    update_doors(world, view, pool);
}

#define LONGEST_REVERB_SECONDS 2.4F
#define SHORTEST_GAP_TICKS TICKS_FROM_MS(1500)
#define LONGEST_GAP_TICKS TICKS_FROM_MS(7000)

/* In semitones from D. Each depth has another note than the one before it. */
static const int8_t drone_notes[] = {0, -2, -4, -1, -5, -3, -6};

static void play_noise(Random *random, float gloom, VoicePool *pool) {
    Cue cue = CUE_DRIP;
    if (random_percent(random, (uint32_t)mix(15, 80, gloom))) {
        cue = random_percent(random, 50) ? CUE_CREAK : CUE_RUMBLE;
    }
    float gain = .7F + .3F * random_swing(random);
    voice_pool_play(pool, (PlayRequest){.cue = cue, .gain = gain, .right = random_swing(random)});
}

/* Wind and drips near the top give way to a drone, creaks and rumbles below. */
static void ambience_update(ViewSounds *sounds, const View *view, VoicePool *pool) {
    unsigned below = MAX(view->body.position.depth, 1U) - 1U;
    float gloom = (float)below / (float)(below + 4);
    pool->mix_params.reverb_seconds = mix(LEAST_REVERB_SECONDS, LONGEST_REVERB_SECONDS, gloom);

    float semitones = drone_notes[below % COUNT_OF(drone_notes)];
    voice_pool_play(
        pool, (PlayRequest){.cue = CUE_DRONE, .gain = mix(.7F, 2, gloom), .pitch = exp2f(semitones / 12)});
    /* Two unrelated winds make a space, where one would sit in the middle of the head. */
    for (unsigned side = 0; side < 2; side++) {
        voice_pool_play(pool, (PlayRequest){.cue = CUE_WIND,
                                            .gain = mix(1, .7F, gloom),
                                            .pitch = mix(1, .5F, gloom),
                                            .right = side ? .9F : -.9F,
                                            .owner = side});
    }

    Tick wait = sounds->next_noise - view->terrain.tick;
    if (wait > 0 && wait <= LONGEST_GAP_TICKS) {
        return;
    }
    /* After a jump of the clock, only the next wait is drawn. */
    if (wait <= 0 && wait > -TICKS_PER_SECOND) {
        play_noise(&sounds->random, gloom, pool);
    }
    sounds->next_noise =
        view->terrain.tick + random_between(&sounds->random, SHORTEST_GAP_TICKS, LONGEST_GAP_TICKS);
}

void view_sounds_update(ViewSounds *sounds, const View *view, VoicePool *pool) {
    bool had_view = sounds->has_view;
    sounds->has_view = view != NULL;
    if (!view) {
        voice_pool_fade_out(pool);
        return;
    }
    /* After a jump in place or time, what differs from the last view did not just happen. */
    if (!had_view || view->arrivals != sounds->arrivals ||
        llabs(view->terrain.tick - sounds->tick) > TICKS_PER_SECOND) {
        sounds->hero = hero_sounds_start(view);
        sounds->world = (WorldSounds){0};
    }
    sounds->arrivals = view->arrivals;
    sounds->tick = view->terrain.tick;
    voice_pool_begin_frame(pool, view);
    ambience_update(sounds, view, pool);
    hero_sounds_update(&sounds->hero, view, pool);
    world_sounds_update(&sounds->world, view, pool);
    voice_pool_end_frame(pool);
}
