#include "common/protocol/status.h"

#include "common/content/look.h"

#define CHANGE(field, highest) WIRE_CHANGE(wire, now->field, base->field, highest)
#define DIFFERS(field) wire_differs(wire, &now->field, &base->field, sizeof now->field)

static void wire_vitals(Wire *wire, Vitals *now, const Vitals *base) {
    if (DIFFERS(hurt)) {
        CHANGE(hurt.tick, TICK_MAX);
        CHANGE(hurt.cause, THING_KIND_COUNT - 1);
        WIRE_BITS(wire, now->hurt.direction, 16);
        WIRE_BITS(wire, now->hurt.ghost_tag, GHOST_TAG_BITS);
    }
    CHANGE(shot_tick, TICK_MAX);
    CHANGE(stage_end, TICK_MAX);
    CHANGE(fall_tick, TICK_MAX);
    WIRE_RANGE(wire, now->outcome, 0, SHOT_OUTCOME_COUNT - 1);
    CHANGE(health, HEALTH_MAX);
    CHANGE(flask, HEALTH_MAX);
    CHANGE(revival_ticks, UINT16_MAX);
    CHANGE(placements, UINT16_MAX);
    CHANGE(placed_heading, UINT16_MAX);
}

static void wire_sheet(Wire *wire, HeroSheet *now, const HeroSheet *base) {
    CHANGE(score, SCORE_MAX);
    CHANGE(treasure, SCORE_MAX);
    CHANGE(kills, UINT32_MAX);
    CHANGE(experience, UINT32_MAX);
    CHANGE(level_start, UINT32_MAX);
    CHANGE(level_end, UINT32_MAX);
    CHANGE(level, LEVEL_MAX);
    CHANGE(full_health, HEALTH_MAX);
    CHANGE(shot_damage, HEALTH_MAX);
    for (int skill = 0; skill < SKILL_COUNT; skill++) {
        CHANGE(skills[skill], LEVEL_MAX);
    }
    CHANGE(notice_percent, 100);
    CHANGE(disarm_percent, 100);
}

static void wire_stats(Wire *wire, BodyStats *now, const BodyStats *base) {
    CHANGE(speed, BODY_SPEED_LIMIT);
    CHANGE(weapon, THING_KIND_COUNT - 1);
    CHANGE(magazine, UINT16_MAX);
    CHANGE(shot_ticks, UINT16_MAX);
    CHANGE(reload_ticks, UINT16_MAX);
    CHANGE(sprint_speed, BODY_SPEED_LIMIT);
    CHANGE(sprint_ticks, UINT16_MAX / SPRINT_FATIGUE - 1);
    CHANGE(ability_ticks, UINT16_MAX);
    CHANGE(abilities, ABILITIES_ALL);
    CHANGE(stowed.kind, THING_KIND_COUNT - 1);
    CHANGE(stowed.magazine, UINT16_MAX);
    CHANGE(stowed.shot_ticks, UINT16_MAX);
    CHANGE(stowed.reload_ticks, UINT16_MAX);
    CHANGE(hand, 1);
    CHANGE(shuttered_speed_percent, INT16_MAX);
    CHANGE(still_haste_percent, INT16_MAX);
}

void wire_status(Wire *wire, Status *now, const Status *base) {
    CHANGE(mode, MODE_COUNT - 1);
    if (DIFFERS(maze)) {
        wire_maze(wire, &now->maze);
    }
    CHANGE(life, LIFE_COUNT - 1);
    CHANGE(subject, ENTITY_ID_MAX);
    CHANGE(colour, PLAYER_COLOUR_COUNT - 1);
    wire_body(wire, &now->body, &base->body);
    wire_require(wire, now->body.position.depth >= 1);
    if (DIFFERS(stats)) {
        wire_stats(wire, &now->stats, &base->stats);
    }
    if (DIFFERS(vitals)) {
        wire_vitals(wire, &now->vitals, &base->vitals);
    }
    if (DIFFERS(sheet)) {
        wire_sheet(wire, &now->sheet, &base->sheet);
    }
    if (DIFFERS(build)) {
        for (size_t i = 0; i < BUILD_SIZE; i++) {
            CHANGE(build.kinds[i], THING_KIND_COUNT - 1);
        }
    }
    /* Fuel burns in every tick, and the rest seldom changes. */
    Journey before = base->journey;
    before.fuel_ticks = CHANGE(journey.fuel_ticks, INT32_MAX);
    if (wire_differs(wire, &now->journey, &before, sizeof before)) {
#define JOURNEY(type, field, highest) WIRE_CHANGE(wire, now->journey.field, before.field, highest);
#include "common/protocol/journey.def"
    }
    wire_offer(wire, &now->offer, &base->offer);
    CHANGE(goal.kind, GOAL_COUNT - 1);
    wire_cell(wire, &now->goal.cell, base->goal.cell);
}
