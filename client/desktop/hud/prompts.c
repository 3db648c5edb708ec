/* Banners about the player's state, and about the door ahead. */
#include "client/desktop/hud/parts.h"
#include "client/desktop/hud/wording.h"

#define DOOR_REACH FIXED_RATIO(18, 10)

static float share_of(float ticks, Tick whole) {
    return ticks / (float)whole;
}

/* With no bar if `share` is negative. */
static void draw_banner(const HudContext *context, const char *title, Colour colour, const char *words,
                        float share) {
    const Canvas *canvas = context->canvas;
    Point at = {hud_centre(context).x, hud_centre(context).y + 70};
    float width = font_width(canvas, words, 15);
    at = occupancy_place(canvas, at, (Box){at.x - width / 2, at.y - 20, width, share < 0 ? 60 : 72});
    canvas_band(canvas, (Box){at.x - width / 2, at.y - 20, width, share < 0 ? 60 : 72}, INK_BAND);
    pixel_text(canvas, at, CENTRED(3, colour), "%s", title);
    font_line(canvas, (Point){at.x, at.y + 24}, CENTRED(15, INK_PARCHMENT), "%s", words);
    if (share >= 0) {
        canvas_bar(canvas, (Box){at.x - 90, at.y + 40, 180, 4}, share, colour);
    }
}

static DoorState door_ahead(const View *view) {
    Ray ray = ray_start(&view->terrain, view->body.position, offset_toward(view->body.heading), DOOR_REACH);
    RayHit hit;
    return ray_next(&ray, &hit) && hit.surface == SURFACE_DOOR
               ? terrain_door(&view->terrain, hit.cell, hit.heading % 2 == 0 ? SIDE_WEST : SIDE_NORTH)
               : (DoorState){0};
}

/* Guards come first, since they must be down before plates are of any use. */
static const char *what_bars_the_door(const View *view) {
    bool sees_plate = false;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        bool is_guard = thing_has(seen->look.kind, KEEPS_TO_ROOM) && seen->look.pose != POSE_SPENT;
        bool is_plate = thing_has(seen->look.kind, WORKS_DOORS);
        if ((is_guard || is_plate) && view_sees(view, seen->position, VIEW_DISTANCE)) {
            if (is_guard) {
                return "The bars lift when this room's guards are down";
            }
            sees_plate = true;
        }
    }
    return sees_plate ? "The bars lift when both plates are held down"
                      : "It opens from its other side, or when the guards are down";
}

static void draw_door_prompt(const HudContext *context) {
    const View *view = context->view;
    DoorState door = door_ahead(view);
    if (door.barred && !view->status.journey.is_gate_open && view->plan) {
        char words[sizeof(Wording)];
        snprintf(words, sizeof words, "First %s", wording_of_demand(view->plan).text);
        draw_banner(context, "SEALED", INK_FLAME, words, -1);
    } else if (door.barred) {
        draw_banner(context, "BARRED", INK_FLAME, what_bars_the_door(view), -1);
    } else if (door.locked) {
        draw_banner(context, "LOCKED", INK_FLAME, wording_of_lock(view), -1);
    }
}

static bool is_reviving(const HudContext *context) {
    const View *view = context->view;
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (hud_is_mate(context, seen) && seen->look.pose == POSE_FALLEN &&
            position_within(view->body.position, seen->position, hud_rules(context)->revival_range)) {
            return true;
        }
    }
    return false;
}

/* Under the compass. */
static Point draw_condition(const HudContext *context, const char *word, Colour colour) {
    Point at = {hud_centre(context).x, HUD_MARGIN + 66};
    at = occupancy_place(
        context->canvas, at,
        box_round((Point){at.x, at.y + 3}, pixel_text_width(context->canvas, word, 1.8F), 20));
    canvas_band(context->canvas, box_round(at, pixel_text_width(context->canvas, word, 1.8F) - 30, 16),
                INK_SHADE);
    pixel_text(context->canvas, at, CENTRED(1.8F, colour), "%s", word);
    return at;
}

static void draw_living_prompt(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    const Journey *journey = hud_journey(context);
    if (!hud_rules(context)->has_camps && is_reviving(context)) {
        draw_banner(context, "REVIVING", INK_MOSS, "Stay close", -1);
    } else if (journey->countdown_ticks > 0 && journey->phase == JOURNEY_DEPTH && !journey->is_in_camp) {
        draw_banner(context, "THE PARTY WAITS", INK_FLAME,
                    "Move to stay here, or you will be brought down to camp",
                    share_of(journey->countdown_ticks, hud_rules(context)->leaving_without_all_ticks));
    } else if (!journey->is_in_camp) {
        draw_door_prompt(context);
    }
    float share = share_of(hud_stage_ticks(context), hud_rules(context)->protection_ticks);
    if (share > 0) {
        Point at = draw_condition(context, "PROTECTED", INK_SPRING);
        canvas_bar(canvas, (Box){at.x - 45, at.y + 10, 90, 2}, share, INK_SPRING);
    } else if (journey->is_sheltered && !journey->is_in_camp && journey->gloam_seconds > 0 &&
               context->view->is_own) {
        draw_condition(context, "SAFE BY THE FIRE", INK_MOSS);
    }
}

static void draw_fallen_prompt(const HudContext *context) {
    const Rules *rules = hud_rules(context);
    const Journey *journey = hud_journey(context);
    float ticks_left = hud_stage_ticks(context);
    float share = share_of(ticks_left, rules_fallen_ticks(rules, journey->falls));
    char words[96];
    if (journey->can_rise) {
        snprintf(words, sizeof words, "Alone, you rise once in every %d depths, at the price of all your oil",
                 rules->stratum_depths);
        draw_banner(context, "SECOND CHANCE", INK_FLAME, words, -1);
    } else if (rules->has_camps) {
        snprintf(words, sizeof words, "BLEEDING OUT: %d", whole_seconds((int64_t)ticks_left));
        draw_banner(context, words, INK_BLOOD, "A mate who reaches you in time can revive you", share);
    } else {
        draw_banner(context, "FALLEN", INK_BLOOD, "A mate who reaches you in time can revive you", share);
    }
}

/* At the foot of the screen, since a wisp still has to see where it goes. */
static void draw_wisp_prompt(const HudContext *context) {
    const Canvas *canvas = context->canvas;
    Point at = {hud_centre(context).x, canvas->height - 74};
    canvas_band(canvas, (Box){at.x - 240, at.y - 18, 480, 82}, INK_BAND);
    pixel_text(canvas, at, CENTRED(3, INK_SPRING), "YOU ARE A WISP");
    font_line(canvas, (Point){at.x, at.y + 22}, CENTRED(15, INK_PARCHMENT),
              "You return when a mate brings your lantern to a fire, or at the next camp");
    KeyLabel key = inputs_label(context->inputs, ACTION_MARK);
    key_hints_draw(canvas, (Point){at.x, at.y + 47}, ALIGN_CENTRE, 1,
                   &(KeyHint){key.text, "Mark the way for your party. Walls do not stop you"}, 1);
}

/* A recording's viewer is told about the hero, and is not spoken to as the hero. */
static void draw_watched_prompt(const HudContext *context) {
    const Status *status = &context->view->status;
    if (status->life == LIFE_FALLEN) {
        bool is_tended = status->vitals.revival_ticks > 0;
        draw_banner(context, is_tended ? "GETTING UP" : "FALLEN", is_tended ? INK_MOSS : INK_BLOOD,
                    is_tended ? "A mate has come" : "Waiting for a mate", -1);
    } else if (status->life == LIFE_WISP) {
        draw_condition(context, "A WISP", INK_SPRING);
    } else if (status->life != LIFE_ALIVE) {
        draw_banner(context, "GAME OVER", INK_BLOOD,
                    wording_of_death(status->vitals.hurt.cause, status->body.position.depth).text, -1);
    }
}

void hud_draw_prompt(const HudContext *context) {
    const Status *status = &context->view->status;
    float ticks_left = hud_stage_ticks(context);
    if (context->playback && status->subject != 0) {
        draw_watched_prompt(context);
    } else if (status->life == LIFE_ALIVE) {
        draw_living_prompt(context);
    } else if (status->life == LIFE_FALLEN && status->vitals.revival_ticks > 0) {
        draw_banner(context, "GETTING UP", INK_MOSS, "A mate is reviving you",
                    share_of(status->vitals.revival_ticks, hud_rules(context)->revival_ticks));
    } else if (status->life == LIFE_FALLEN) {
        draw_fallen_prompt(context);
    } else if (status->life == LIFE_WISP) {
        draw_wisp_prompt(context);
    } else if (status->life == LIFE_WAITING) {
        draw_banner(context, "A NEW HERO", INK_FLAME, "You will rejoin your party in a moment",
                    1 - share_of(ticks_left, hud_rules(context)->waiting_ticks));
    } else if (status->subject == 0) {
        draw_banner(context, "NOBODY HERE", INK_DIM, "The view opens when a player joins", -1);
    }
    if (!context->view->is_own && status->subject != 0) {
        float y = HUD_MARGIN + (!status->journey.is_in_camp       ? 68.0F
                                : status->journey.countdown_ticks ? 156.0F
                                                                  : 90.0F);
        y = occupancy_place(context->canvas, (Point){0, y},
                            box_round((Point){hud_centre(context).x, y}, 240, 24))
                .y;
        canvas_fade(context->canvas, (Box){hud_centre(context).x - 200, y - 13, 400, 26}, INK_PANEL,
                    ALIGN_CENTRE);
        font_line(context->canvas, (Point){hud_centre(context).x, y},
                  CENTRED(17, party_colour(status->colour)), "Watching %s",
                  hud_player_name(context, status->subject));
    }
}
