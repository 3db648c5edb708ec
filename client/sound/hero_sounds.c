#include "client/sound/hero_sounds.h"

#include "client/sound/soundscape.h"
#include "client/sound/thing_sounds.h"

/* Wounds from several enemies at once must not become a buzz. */
#define CRY_TICKS TICKS_FROM_MS(330)

/* The heart is heard below this share of full health. */
#define LOW_HEALTH .35F
#define SLOW_BEAT_TICKS (.95F * TICKS_PER_SECOND)
#define FAST_BEAT_TICKS (.45F * TICKS_PER_SECOND)
#define FALLEN_BEAT_TICKS (1.4F * TICKS_PER_SECOND)

/* A hero who is bleeding out hears their heart slow to this. */
#define LAST_BEAT_TICKS (2.3F * TICKS_PER_SECOND)

/* Half a breath. It is heard above this share of the fatigue that winds a hero. */
#define BREATH_TICKS TICKS_FROM_MS(330)
#define HEARD_FATIGUE .15F

/* The last stage starts early, so that its snap falls on the moment that the weapon is ready. */
static int reload_stage(const View *view) {
    int left = view->body.reload_ticks;
    return (left > 0) *
           (1 + (left <= (int)view->status.stats.reload_ticks * 3 / 5) + (left <= TICKS_FROM_MS(120)));
}

HeroSounds hero_sounds_start(const View *view) {
    return (HeroSounds){.shot_age = view->shot.age,
                        .weapon = view->status.stats.weapon,
                        .ability_ticks = view->body.ability_ticks,
                        .stride = (int)view->walked,
                        .reload_stage = reload_stage(view),
                        .hurt_tick = view->status.vitals.hurt.tick,
                        .is_winded = view->body.is_winded};
}

static void play_cue(VoicePool *pool, PlayRequest request) {
    if (request.cue != CUE_NONE) {
        voice_pool_play(pool, request);
    }
}

static void play_weapon(HeroSounds *hero, const View *view, VoicePool *pool) {
    const ViewShot *shot = &view->shot;
    const ThingSounds *sounds = thing_sounds(view->status.stats.weapon);
    /* An age may slip back a little as clocks are corrected. A new shot sets it back a lot. */
    bool is_new = shot->age < (float)view->status.stats.shot_ticks && shot->age < hero->shot_age - 3;
    if (is_new) {
        play_cue(pool, (PlayRequest){.cue = sounds->use, .pitch = sounds->pitch});
    }
    if (shot->age >= shot->flight_ticks && (is_new || hero->shot_age < shot->flight_ticks)) {
        const ThingSounds *landing = shot->flight_ticks > 0 ? thing_sounds(shot->weapon) : sounds;
        play_cue(pool,
                 (PlayRequest){.cue = shot->hit ? landing->hitting : landing->missing, .place = shot->end});
    }
    if (hero->weapon != view->status.stats.weapon && view->body.draw_ticks > 0) {
        play_cue(pool, (PlayRequest){.cue = CUE_WEAPON_DRAWN});
    }
    hero->weapon = view->status.stats.weapon;
    int stage = reload_stage(view);
    if (stage > hero->reload_stage) {
        play_cue(pool, (PlayRequest){.cue = sounds->reloading[stage - 1]});
        if (hero->reload_stage == 0 && view->body.ammo == 0) {
            play_cue(pool, (PlayRequest){.cue = sounds->running_out});
        }
    }
}

/* A correction may put the cooldown back a little. A use puts it back a lot. */
static void play_ability(const HeroSounds *hero, const View *view, VoicePool *pool) {
    int ticks = view->body.ability_ticks;
    if (ticks > hero->ability_ticks + TICKS_PER_SECOND) {
        voice_pool_play(pool, (PlayRequest){.cue = thing_sounds(build_calling(&view->status.build))->use});
    } else if (ticks == 0 && hero->ability_ticks > 0) {
        voice_pool_play(pool, (PlayRequest){.cue = CUE_ABILITY_READY});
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
    voice_pool_play(pool, (PlayRequest){.cue = thing_sounds(hurt->cause)->wound, .right = right});
}

/* From 0 at a fall to 1 as the hero dies. It stays 0 where the fallen only wait for a restart. */
static float blood_lost(const View *view) {
    const Status *status = &view->status;
    const Rules *rules = mode_rules(status->mode);
    if (status->life != LIFE_FALLEN || !rules->has_camps || status->journey.can_rise) {
        return 0;
    }
    float left = (float)(status->vitals.stage_end - view->snapshot_tick) /
                 (float)rules_fallen_ticks(rules, status->journey.falls);
    return CLAMP(1 - left, 0, 1);
}

static void play_heart(HeroSounds *hero, const View *view, VoicePool *pool) {
    const Status *status = &view->status;
    float danger = 1 - (float)status->vitals.health / (LOW_HEALTH * (float)MAX(status->sheet.full_health, 1));
    bool is_fallen = status->life == LIFE_FALLEN;
    if ((is_fallen || (status->life == LIFE_ALIVE && danger > 0)) && view->terrain.tick >= hero->next_beat) {
        danger = CLAMP(danger, 0, 1);
        hero->next_beat =
            view->terrain.tick + (Tick)(is_fallen ? mix(FALLEN_BEAT_TICKS, LAST_BEAT_TICKS, blood_lost(view))
                                                  : mix(SLOW_BEAT_TICKS, FAST_BEAT_TICKS, danger));
        voice_pool_play(pool, (PlayRequest){.cue = CUE_HEARTBEAT, .gain = mix(.45F, 1, danger)});
    }
}

static void play_bleeding(const View *view, VoicePool *pool) {
    float lost = blood_lost(view);
    if (lost > 0) {
        voice_pool_play(
            pool, (PlayRequest){.cue = CUE_BLEEDING, .gain = mix(.2F, 1, lost), .pitch = mix(1, .7F, lost)});
    }
}

static void play_breath(HeroSounds *hero, const View *view, VoicePool *pool) {
    const Body *body = &view->body;
    float fatigue = (float)body->fatigue / (float)MAX(view->status.stats.sprint_ticks * SPRINT_FATIGUE, 1U);
    if (view->status.life != LIFE_ALIVE) {
        return;
    }
    if (body->is_winded && !hero->is_winded) {
        voice_pool_play(pool, (PlayRequest){.cue = CUE_WINDED});
        hero->next_breath = view->terrain.tick + 2 * BREATH_TICKS;
    } else if (fatigue > HEARD_FATIGUE && view->terrain.tick >= hero->next_breath) {
        hero->next_breath = view->terrain.tick + BREATH_TICKS;
        hero->has_inhaled = !hero->has_inhaled;
        voice_pool_play(pool, (PlayRequest){.cue = hero->has_inhaled ? CUE_BREATH_IN : CUE_BREATH_OUT,
                                            .gain = MIN(fatigue, 1)});
    }
}

/* Told by its speed, as a watched or recorded body comes without its inputs. */
static bool is_sprinting(const View *view) {
    return view->body.fatigue > 0 && offset_length(view->body.velocity) > view->status.stats.speed * 9 / 8;
}

void hero_sounds_update(HeroSounds *hero, const View *view, VoicePool *pool) {
    HeroSounds next = hero_sounds_start(view);
    if (view->status.life == LIFE_WISP) {
        voice_pool_play(pool,
                        (PlayRequest){.cue = CUE_WISP_SONG, .gain = .4F, .owner = view->status.subject});
    } else if (next.stride != hero->stride) {
        voice_pool_play(pool,
                        (PlayRequest){.cue = soundscape_step(view->terrain.maze, view->body.position,
                                                             is_sprinting(view) ? CUE_SPRINT_STEP : CUE_STEP),
                                      .gain = .7F,
                                      .right = next.stride % 2 ? .15F : -.15F});
    }
    play_weapon(hero, view, pool);
    play_ability(hero, view, pool);
    play_hurt(hero, view, pool);
    play_heart(hero, view, pool);
    play_bleeding(view, pool);
    play_breath(hero, view, pool);
    next.next_breath = hero->next_breath;
    next.has_inhaled = hero->has_inhaled;
    next.next_cry = hero->next_cry;
    next.next_beat = hero->next_beat;
    *hero = next;
}
