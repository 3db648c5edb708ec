/* A swarm of pale moths, which gathers into a face before it falls on a flame. */
#include "common/render/models.h"

#define MOTH_COUNT 30
#define MOTH_LIGHT 0xe8dca8

/* Twenty make the outline of a skull, and the rest ring its eyes. */
static Vec place_in_face(uint64_t moth) {
    if (moth < 20) {
        float turn = (float)moth / 20;
        float height = wave(turn + 0.25F);
        return VEC(wave(turn) * (0.2F + 0.07F * height), 0.52F + 0.3F * height, 0);
    }
    float turn = (float)(moth % 5) / 5;
    return VEC((moth < 25 ? -0.1F : 0.1F) + 0.055F * wave(turn), 0.57F + 0.06F * wave(turn + 0.25F), 0.03);
}

static Vec place_in_flight(uint64_t key, float seconds) {
    float turn = seconds * (0.25F + 0.45F * chance(key, 0)) + chance(key, 1);
    float height = 0.2F + 0.62F * chance(key, 2);
    float out = (0.08F + 0.34F * height) * (0.5F + 0.5F * chance(key, 3));
    return VEC(out * wave(turn), height + 0.05F * wave(turn * 3.3F), out * wave(turn + 0.25F));
}

static void moth(const ModelSpace *space, float beat, float glow) {
    Paint wing = paint_of(SUBSTANCE_FUR, 0xc8b890);
    wing.glow = glow;
    add_ovoid(space, VEC(0, 0, 0.004), VEC(0.007, 0.022, 0.007), paint_of(SUBSTANCE_FUR, 0x382818));
    for (int side = -1; side <= 1; side += 2) {
        ModelSpace hinge = space_rolled(space_turned(*space, (float)side * beat), (float)side * -0.5F);
        add_ovoid(&hinge, VEC(side * 0.028, 0, 0), VEC(0.03, 0.018, 0.002), wing);
        if (space_is_close(space)) {
            add_ovoid(&hinge, VEC(side * 0.036, 0, 0), VEC(0.008, 0.008, 0.003), paint_void);
        }
    }
}

void model_moths(ModelSpace space, const SceneThing *enemy) {
    Stance stance;
    if (!begin_enemy(&space, enemy, MOTH_LIGHT, &stance)) {
        return;
    }
    float seconds = space.plan->view.seconds;
    bool clings = enemy->look.pose == POSE_STRIKING;
    space = space_facing_viewer(space);
    /* A wounded swarm is thinner. */
    uint64_t count =
        stance.fallen > 0 ? MOTH_COUNT / 2 : 10 + (MOTH_COUNT - 10U) * enemy->look.health / LOOK_FULL_HEALTH;
    float nearest = hypotf(space.origin.x, space.origin.z) - 0.3F;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t key = hash_add(enemy->id, i);
        Vec place = place_in_flight(key, stance.rest > 0 ? 0 : seconds * (clings ? 2.2F : 1));
        place = vec_mix(place, place_in_face(i * 7 % MOTH_COUNT), stance.raised);
        place.z = least(place.z + (clings ? 0.35F : 0), nearest);
        /* At rest they carpet the floor. */
        place.y =
            mix(place.y, 0.02F + 0.05F * chance(key, 4), stance.fallen > 0 ? stance.fallen : stance.rest);
        ModelSpace one = space_rolled(space_moved(space, place), 1.6F * chance(key, 5) - 0.8F);
        float beat =
            stance.fallen > 0 ? 1.2F : 0.8F * wave(seconds * (stance.rest > 0 ? 0.4F : 7) + chance(key, 6));
        moth(&one, beat, stance.rest > 0 ? 0 : 0.12F + 0.5F * stance.raised);
    }
    if (stance.rest == 0) {
        part_motes(&space, 0.3F, 0.6F, 0.05F, VEC(0.3, 0.27, 0.18));
    }
}
