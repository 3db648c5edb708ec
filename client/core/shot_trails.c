#include "client/core/shot_trails.h"

#include "client/core/shot_trace.h"

#define STREAK_TICKS 8
#define BEAM_FADING_TICKS 4

/* Where a weapon's mouth seems to be, from the eye. */
#define MOUTH_AHEAD CELLS(0.3)
#define MOUTH_ASIDE CELLS(0.078)
#define MOUTH_DROP 0.056F

static void add_legs(Scene *scene, const ViewShot *shot, float age, bool is_beam) {
    Offset ahead = offset_scale(offset_toward(shot->muzzle.heading), MOUTH_AHEAD);
    Offset aside = offset_scale(offset_toward((Angle)(shot->muzzle.heading + ANGLE_QUARTER)), MOUTH_ASIDE);
    for (const VolleyLeg *leg = shot->volley.legs; leg < shot->volley.legs + shot->volley.count; leg++) {
        SceneTrail trail = {.from = leg->shot.origin,
                            .to = shot_end(&leg->shot),
                            .from_height = fixed_cells(EYE_HEIGHT + leg->shot.rise),
                            .to_height = fixed_cells(shot_end_height(&leg->shot)),
                            .age = age,
                            .is_beam = is_beam,
                            .is_from_hand = !leg->is_bounced};
        if (trail.is_from_hand) {
            trail.from = position_add(position_add(trail.from, ahead), aside);
            trail.from_height +=
                fixed_cells(MOUTH_AHEAD) * (float)shot->muzzle.pitch / PITCH_SCALE - MOUTH_DROP;
        }
        if (leg->is_bounced || leg->shot.reach > MOUTH_AHEAD) {
            scene_add_trail(scene, trail);
        }
    }
}

/* A beam follows its holder's aim between its pulses, so it is traced afresh. */
static void add_beam(const View *view, Scene *scene, ThingKind kind, const WeaponRow *row, Muzzle muzzle,
                     float age) {
    float faded = MAX(age - (float)row->shot_ticks, 0) / BEAM_FADING_TICKS;
    if (faded < 1) {
        ShotScene seen = {&view->terrain, view->things, view->ghosts, view->thing_count, view->ghost_count};
        ViewShot beam = shot_trace(&seen, kind, row, muzzle);
        add_legs(scene, &beam, faded, true);
    }
}

void shot_trails_show(const View *view, Scene *scene) {
    const ViewShot *own = &view->shot;
    WeaponRow row = weapon_as_built(own->weapon, &view->status.build);
    if (thing_row(own->weapon)->impact == IMPACT_BEAM) {
        add_beam(view, scene, own->weapon, &row, muzzle_of(&view->body), own->age);
    } else if (own->age < STREAK_TICKS && own->volley.count > 1 && !row.is_swung) {
        add_legs(scene, own, own->age / STREAK_TICKS, false);
    }
    for (const ViewEntity *other = view->things; other < view->things + view->thing_count; other++) {
        const ThingRow *weapon = thing_row(other->look.weapon);
        if (weapon->impact == IMPACT_BEAM) {
            add_beam(view, scene, other->look.weapon, &weapon->weapon,
                     (Muzzle){other->position, other->heading, 0}, other->shot_age);
        } else if (other->shot_age < STREAK_TICKS && weapon->weapon.pellets > 1) {
            ViewShot shot = shot_trace_other(view, other);
            add_legs(scene, &shot, shot.age / STREAK_TICKS, false);
        }
    }
}
