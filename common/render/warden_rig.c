#include "common/render/warden_rig.h"

#include "common/world/threat.h"

#define TENDRIL_JOINTS 6

/* A warden reaches far past the circle in which it is hit. One that is nearer than this is drawn further off.
 */
#define NEAREST_CELLS 1.75F

static WardenMotion motion_of(const Plan *plan, const SceneThing *warden, uint32_t colour) {
    Look look = warden->look;
    WardenMotion motion = {
        .stance = {.stride = wave(warden->walk_phase * 0.6F), .eyes = paint_shining(colour)},
        .wear = 1 - (float)look.health / LOOK_FULL_HEALTH,
        .seconds = plan->view.seconds,
        .is_exposed = look.is_exposed,
        .move = &thing_row(look.move)->threat};
    float age = (float)look_age(look, plan->tick);
    float warning = (float)MAX(motion.move->warning_ticks, 1);
    float reeling_ticks = (float)thing_row(look.kind)->warden.reeling_ticks;
    if (look.pose == POSE_WINDING_UP || look.pose == POSE_BANISHED || look.pose == POSE_STRIKING) {
        /* The blow falls when it is due, though the news of the next pose is still on its way. */
        motion.stance.raised = ease(-warning, -warning * 0.4F, age) * ease(2, -5, age);
        motion.stance.lunge = ease(-5, 2, age) * (motion.move->shape == THREAT_LANE ? 1 : ease(50, 25, age));
        motion.stance.eyes = age < 0 ? paint_shining(0xfff4d0) : motion.stance.eyes;
        motion.sunk = look.pose == POSE_BANISHED ? ease(-warning, -warning + 30, age) * ease(2, -8, age) : 0;
    } else if (look.pose == POSE_SWELLING) {
        motion.roar = ease(0, 45, age) * ease(WARDEN_ROAR_TICKS, WARDEN_ROAR_TICKS - 35, age);
    } else if (look.pose == POSE_FROZEN) {
        motion.reeling = ease(8, 30, age) * ease(reeling_ticks, reeling_ticks - 35, fabsf(age));
    } else if (look.pose == POSE_SPENT) {
        motion.roar = ease(0, 25, age) * ease(150, 100, age);
        motion.stance.fallen = ease(90, WARDEN_DYING_TICKS, age);
        motion.is_exposed = true;
    } else if (look.pose == POSE_ASLEEP) {
        motion.stance = (Stance){.rest = 1, .eyes = paint_void};
        motion.seconds = 0;
    }
    return motion;
}

bool begin_warden(ModelSpace *space, const SceneThing *warden, uint32_t colour, WardenMotion *motion) {
    *motion = motion_of(space->plan, warden, colour);
    add_light(space, warden, rgb(colour));
    add_lamp(space, VEC(0, 0.5, 1), 5,
             vec_scale(rgb(colour), 0.35F + motion->roar + 0.6F * motion->stance.raised));
    if (!space_is_seen(space, 2)) {
        return false;
    }
    float distance = hypotf(space->origin.x, space->origin.z);
    float push = most(NEAREST_CELLS / most(distance, 0.01F), 1);
    space->origin = vec_mul(space->origin, VEC(push, 1, push));
    add_shadow(space, 0.95F * (1 - motion->stance.fallen));
    space->petrify = 0.8F * motion->stance.rest;
    /* A shot that it shrugs off hardly shows, and a party's fire never turns it white. */
    space->flash *= motion->is_exposed ? 0.4F : 0.08F;
    float shudder = 0.014F * motion->roar * wave(motion->seconds * 11);
    *space = space_moved(*space, VEC(shudder, 0, 0));
    return true;
}

void part_heart(const ModelSpace *space, Vec centre, float radius, Vec colour, float blaze) {
    float beat = 1 + 0.12F * blaze * wave(space->plan->view.seconds * 1.6F);
    add_ball(space, centre, radius * mix(0.6F, 1, blaze) * beat,
             (Paint){.colour = pixel_of(vec_scale(vec_mix(colour, VEC(1, 1, 0.9), 0.5F * blaze), 255)),
                     .glow = mix(0.25F, 1.2F, blaze)});
    if (blaze > 0) {
        add_glow(space, centre, radius * 3 * beat, radius * 3 * beat,
                 (Mist){vec_scale(colour, 0.5F * blaze), vec_scale(colour, 0.6F * blaze), .density = 1,
                        .soft = true});
    }
}

void part_tendril(const ModelSpace *space, Vec from, Vec by, Vec to, float radius, Paint paint) {
    Vec last = from;
    for (int i = 1; i <= TENDRIL_JOINTS; i++) {
        float share = (float)i / TENDRIL_JOINTS;
        Vec next = vec_mix(vec_mix(from, by, share), vec_mix(by, to, share), share);
        /* Each piece starts inside the last, so that no gap opens at a bend. */
        add_cone(space, vec_mix(last, next, -0.12F), next, radius * (1.06F - share + 1.0F / TENDRIL_JOINTS),
                 radius * (1.06F - share), paint);
        last = next;
    }
}
