/* A warden's threats: a mark on the floor that fills as the blow comes due, and then the blow itself. */
#include "common/render/models.h"
#include "common/world/hall.h"
#include "common/world/threat.h"

#define ARC_STEP 0.26F
#define LINE_RADIUS 0.016F

/* One piece of the blow. `height` runs from 0 to 1. */
typedef void Eruption(const ModelSpace *space, Vec base, float height, uint64_t index);

typedef struct Marking {
    ModelSpace space;
    Threat threat;
    const ThreatRow *row;
    Eruption *erupt;
    Vec colour;
    Paint line;
    float reach;
    float filled; /* 0 when it is announced, and 1 when it is due. */
    float burst;  /* How high the blow stands. */
} Marking;

static Vec around(float angle, float radius) {
    return VEC(sinf(angle) * radius, 0.012, cosf(angle) * radius);
}

static void draw_line(const Marking *mark, Vec from, Vec to) {
    add_cone(&mark->space, from, to, LINE_RADIUS, LINE_RADIUS, mark->line);
}

static void draw_arc(const Marking *mark, float radius, float half_angle) {
    int steps = (int)(2 * half_angle / ARC_STEP) + 1;
    for (int i = 0; i < steps; i++) {
        draw_line(mark, around(half_angle * (2 * (float)i / (float)steps - 1), radius),
                  around(half_angle * (2 * (float)(i + 1) / (float)steps - 1), radius));
    }
}

/* The floor at one's own feet is out of sight, so sparks rise from a mark to the height of the eye. */
static void draw_place(const Marking *mark, Vec base, uint64_t index) {
    if (mark->burst > 0) {
        mark->erupt(&mark->space, base, mark->burst * (0.6F + 0.4F * chance(1, index)), index);
    } else {
        base.y = 0.55F * fraction(mark->filled * 1.5F + chance(2, index));
        add_halo(&mark->space, base, 0.035F, vec_scale(mark->colour, 1 + mark->filled));
    }
}

static void draw_stain(const Marking *mark, Vec centre, float radius) {
    add_glow(&mark->space, centre, radius, 0.02F,
             (Mist){vec_scale(mark->colour, 0.1F + 0.22F * mark->filled), .density = 3});
}

static void draw_fan(const Marking *mark, float half_angle) {
    draw_arc(mark, mark->reach, half_angle);
    draw_arc(mark, mark->reach * mark->filled, half_angle);
    int count = (int)(mark->reach * mark->reach * half_angle * 1.5F) + 8;
    for (int i = 0; i < count; i++) {
        /* The golden ratio spreads them evenly. */
        float angle = half_angle * (2 * fraction((float)i * 0.618F) - 1);
        draw_place(mark, around(angle, 0.92F * mark->reach * sqrtf(((float)i + 0.5F) / (float)count)),
                   (uint64_t)i);
    }
}

static void draw_wedge(const Marking *mark) {
    float half_angle = angle_radians(mark->row->spread);
    draw_fan(mark, half_angle);
    draw_line(mark, around(0, 0), around(-half_angle, mark->reach));
    draw_line(mark, around(0, 0), around(half_angle, mark->reach));
    for (int i = 1; i <= 3; i++) {
        float along = mark->reach * (float)i / 4.6F;
        draw_stain(mark, around(0, along), along * sinf(half_angle));
    }
}

/* Rings close in on the warden while it gathers itself, and then one runs out. */
static void draw_ring(const Marking *mark) {
    if (mark->threat.age < 0) {
        for (int i = 0; i < 3; i++) {
            draw_arc(mark, 1 + 3 * (1 - fraction(mark->filled * 2 + (float)i / 3)), TURN_RADIANS / 2);
        }
        return;
    }
    float radius = fixed_cells(threat_front(&mark->threat));
    Marking wave_front = *mark;
    for (int i = 0; i < 3; i++) {
        wave_front.space = space_moved(mark->space, VEC(0, 0.15 + 0.22 * i, 0));
        draw_arc(&wave_front, radius - 0.1F * (float)i, TURN_RADIANS / 2);
    }
}

static void draw_lane(const Marking *mark) {
    float length = fixed_cells(mark->threat.length) + mark->reach;
    float front = fixed_cells(threat_front(&mark->threat));
    for (int i = 0; (float)i < length; i++) {
        float along = (float)i;
        float end = least(along + 1, length);
        if (along < front) {
            mark->erupt(&mark->space, VEC(i % 2 - 0.5, 0, along), 0.5F * ease(5, 0, front - along),
                        (uint64_t)i);
            continue;
        }
        draw_stain(mark, VEC(0, 0, (along + end) / 2), mark->reach);
        for (int side = -1; side <= 1; side += 2) {
            float out = (float)side * mark->reach;
            draw_line(mark, VEC(out, 0.012, along), VEC(out, 0.012, end));
            if (along < mark->filled * length) {
                draw_line(mark, VEC(out * 0.7F, 0.012, along), VEC(0, 0.012, least(along + 0.5F, length)));
            }
        }
    }
}

static void draw_stripes(const Marking *mark) {
    int half = HALL_SIDE / 2;
    for (int strip = -2; strip <= 1; strip++) {
        float near = 2 * mark->reach * (float)strip;
        for (int across = -half; across <= half; across += 2) {
            float x = (float)across;
            draw_line(mark, VEC(x - 1, 0.012, near), VEC(x + 1, 0.012, near));
            draw_line(mark, VEC(x - 1, 0.012, near + mark->reach), VEC(x + 1, 0.012, near + mark->reach));
            draw_stain(mark, VEC(x, 0, near + mark->reach / 2), mark->reach / 2);
            for (int i = 0; i < 2; i++) {
                draw_place(mark, VEC(x + (float)i - 0.5F, 0, near + mark->reach * (0.25F + 0.5F * (float)i)),
                           (unsigned)(i + 2 * across + 64 * (strip + 3)));
            }
        }
    }
}

/* All the hall is drawn in toward the warden. */
static void draw_summons(const Marking *mark) {
    for (int i = 0; i < 4; i++) {
        float share = fraction(mark->filled * 1.5F + (float)i / 4);
        draw_arc(mark, mark->burst > 0 ? 1 + 2 * (float)i + (float)mark->threat.age / 30 : 8 * (1 - share),
                 TURN_RADIANS / 2);
    }
    for (uint64_t i = 0; i < 40; i++) {
        float out = 1.5F + 6 * chance(3, i);
        draw_place(mark,
                   around(chance(4, i) * TURN_RADIANS, mark->burst > 0 ? out : out * (1.2F - mark->filled)),
                   i);
    }
}

static void draw_threat(ModelSpace space, const SceneThing *thing, Vec colour, Eruption *erupt) {
    Threat threat = threat_of_look(thing->look, thing->position, 0, space.plan->tick);
    const ThreatRow *row = threat_row(&threat);
    float age = (float)threat.age;
    float span = (float)threat_span(&threat);
    if (age > span + 8) {
        return;
    }
    Marking mark = {space,
                    threat,
                    row,
                    erupt,
                    colour,
                    .reach = fixed_cells(row->reach),
                    .filled = bound(1 + age / (float)row->warning_ticks, 0, 1),
                    .burst = age < 0 ? 0 : ease(-2, 4, age) * ease(span + 9, span - 4, age)};
    mark.line = paint_shining(
        pixel_of(vec_scale(vec_mix(colour, VEC(1, 1, 1), 0.6F * ease(0.75F, 1, mark.filled)), 255)));
    add_lamp(&space, VEC(0, 0.2, 0), least(mark.reach + 2, 6),
             vec_scale(colour, 0.4F * mark.filled + mark.burst));
    if (row->shape == THREAT_DISC) {
        draw_fan(&mark, TURN_RADIANS / 2);
        draw_stain(&mark, VEC(0, 0, 0), mark.reach);
        return;
    }
    static void (*const drawers[])(const Marking *mark) = {[THREAT_WEDGE] = draw_wedge,
                                                           [THREAT_RING] = draw_ring,
                                                           [THREAT_LANE] = draw_lane,
                                                           [THREAT_STRIPES] = draw_stripes,
                                                           [THREAT_HALL] = draw_summons};
    drawers[row->shape](&mark);
}

static void erupt_bone(const ModelSpace *space, Vec base, float height, uint64_t index) {
    Vec tip =
        vec_add(base, VEC(0.3F * chance(5, index) - 0.15F, 0.75F * height, 0.3F * chance(6, index) - 0.15F));
    add_cone(space, base, tip, 0.06F, 0.002F,
             (Paint){.colour = 0xe4d8b8, .glow = 0.3F, .substance = SUBSTANCE_BONE});
}

/* One that stood in the eye would hide everything. */
static void add_column(const ModelSpace *space, Vec base, float height, Mist mist) {
    Vec seen = space_point(space, base);
    float width = 0.2F * ease(0.3F, 1, hypotf(seen.x, seen.z));
    mist.phase += space->plan->view.seconds * 2;
    add_glow(space, vec_add(base, VEC(0, 0.45F * height, 0)), width, 0.55F * height, mist);
}

static void erupt_water(const ModelSpace *space, Vec base, float height, uint64_t index) {
    add_column(space, base, height,
               (Mist){VEC(0.1, 0.35, 0.45), VEC(0.3, 0.35, 0.35), 0.4F, 1, .waver = 0.4F, .taper = -0.5F,
                      .phase = chance(7, index)});
}

static void erupt_light(const ModelSpace *space, Vec base, float height, uint64_t index) {
    part_cold_flame(space, vec_add(base, VEC(0, 0.5F * chance(8, index), 0)), 0.08F * height,
                    VEC(0.6, 1, 0.8), chance(7, index));
}

static void erupt_fire(const ModelSpace *space, Vec base, float height, uint64_t index) {
    add_column(space, base, height,
               (Mist){VEC(0.8, 0.2, 0.02), VEC(0.3, 0.5, 0.2), 0.5F, 1, .waver = 0.7F, .taper = 0.85F,
                      .phase = chance(7, index)});
}

static void erupt_shadow(const ModelSpace *space, Vec base, float height, uint64_t index) {
    add_column(space, base, height,
               (Mist){VEC(0.12, 0.01, 0.08), .opacity = 1, .density = 1.5F, .waver = 1, .taper = 0.9F,
                      .phase = chance(7, index)});
}

void model_bone_threat(ModelSpace space, const SceneThing *threat) {
    draw_threat(space, threat, VEC(0.45, 1, 0.5), erupt_bone);
}

void model_water_threat(ModelSpace space, const SceneThing *threat) {
    draw_threat(space, threat, VEC(0.3, 0.8, 1), erupt_water);
}

void model_lure_threat(ModelSpace space, const SceneThing *threat) {
    draw_threat(space, threat, VEC(0.85, 1, 0.5), erupt_light);
}

void model_fire_threat(ModelSpace space, const SceneThing *threat) {
    draw_threat(space, threat, VEC(1, 0.6, 0.12), erupt_fire);
}

void model_shadow_threat(ModelSpace space, const SceneThing *threat) {
    draw_threat(space, threat, VEC(1, 0.25, 0.45), erupt_shadow);
}
