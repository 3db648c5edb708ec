#include "client/sound/hero_sounds.h"

#include "client/sound/thing_sounds.h"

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

HeroSounds hero_sounds_start(const View *view) {
    return (HeroSounds){.shot_age = view->shot.age,
                        .stride = (int)view->walked,
                        .reload_stage = reload_stage(view),
                        .hurt_tick = view->status.vitals.hurt.tick};
}

static void play_weapon(const HeroSounds *hero, const View *view, Voices *voices) {
    /* An age may slip back a little as clocks are corrected. A new shot sets it back a lot. */
    if (view->shot.age < (float)view->status.stats.shot_ticks && view->shot.age < hero->shot_age - 3) {
        ThingKind weapon = view->status.stats.weapon;
        voices_play(voices, (Note){.cue = thing_sounds(weapon)->use, .pitch = thing_sounds(weapon)->pitch});
        if (thing_row(weapon)->weapon.range > 0) {
            voices_play(voices, view->shot.hit ? (Note){.cue = CUE_HIT}
                                               : (Note){.cue = CUE_RICOCHET, .place = view->shot.end});
        }
    }
    int stage = reload_stage(view);
    if (stage > hero->reload_stage) {
        voices_play(voices, (Note){.cue = reload_cues[stage]});
        if (hero->reload_stage == 0 && view->body.ammo == 0) {
            voices_play(voices, (Note){.cue = CUE_EMPTY});
        }
    }
}

static void play_hurt(HeroSounds *hero, const View *view, Voices *voices) {
    const Hurt *hurt = &view->status.vitals.hurt;
    if (hurt->tick <= hero->hurt_tick || view->terrain.tick < hero->next_cry) {
        return;
    }
    hero->next_cry = view->terrain.tick + CRY_TICKS;
    Angle turn = (Angle)(hurt->direction - view->body.heading);
    float right = thing_is(hurt->cause, CATEGORY_ITEM) ? 0 : .7F * (float)fixed_sin(turn) / FIXED_ONE;
    voices_play(voices, (Note){.cue = CUE_HURT, .right = right});
    if (thing_is(hurt->cause, CATEGORY_GHOST)) {
        voices_play(voices, (Note){.cue = CUE_CHILL, .right = right});
    }
}

static void play_heart(HeroSounds *hero, const View *view, Voices *voices) {
    const Status *status = &view->status;
    float danger = 1 - (float)status->vitals.health / (LOW_HEALTH * (float)MAX(status->sheet.full_health, 1));
    bool is_fallen = status->life == LIFE_FALLEN;
    if ((is_fallen || (status->life == LIFE_ALIVE && danger > 0)) && view->terrain.tick >= hero->next_beat) {
        danger = CLAMP(danger, 0, 1);
        hero->next_beat =
            view->terrain.tick +
            (Tick)(is_fallen ? FALLEN_BEAT_TICKS : mix(SLOW_BEAT_TICKS, FAST_BEAT_TICKS, danger));
        voices_play(voices, (Note){.cue = CUE_HEARTBEAT, .gain = mix(.45F, 1, danger)});
    }
}

void hero_sounds_update(HeroSounds *hero, const View *view, Voices *voices) {
    HeroSounds next = hero_sounds_start(view);
    if (next.stride != hero->stride) {
        voices_play(voices, (Note){.cue = CUE_STEP, .gain = .7F, .right = next.stride % 2 ? .15F : -.15F});
    }
    play_weapon(hero, view, voices);
    play_hurt(hero, view, voices);
    play_heart(hero, view, voices);
    next.next_cry = hero->next_cry;
    next.next_beat = hero->next_beat;
    *hero = next;
}
