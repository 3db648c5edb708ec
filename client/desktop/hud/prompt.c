/* Words under the crosshair: the player's state. */
#include "client/desktop/hud/parts.h"
#include "common/world/ray.h"

#define DOOR_REACH FIXED_RATIO(18, 10)

static float share_of(float ticks, Tick whole) {
    return ticks / (float)whole;
}

/* With no bar if `share` is negative. */
static void draw_banner(const Sight *sight, const char *title, Colour colour, const char *words,
                        float share) {
    const Canvas *canvas = sight->canvas;
    Point at = {sight_centre(sight).x, sight_centre(sight).y + 70};
    canvas_fade(canvas, (Box){at.x - 300, at.y - 20, 600, share < 0 ? 60 : 72}, INK_PANEL, ALIGN_CENTRE);
    pixel_text(canvas, at, (PixelStyle){.dot = 3, .colour = colour, .align = ALIGN_CENTRE}, "%s", title);
    type_line(canvas, (Point){at.x, at.y + 24}, (TypeStyle){15, INK_PARCHMENT, ALIGN_CENTRE, 0}, "%s", words);
    if (share >= 0) {
        canvas_bar(canvas, (Box){at.x - 90, at.y + 40, 180, 4}, share, colour);
    }
}

static bool faces_locked_door(const View *view) {
    Ray ray = ray_start(&view->terrain, view->body.position, offset_toward(view->body.heading), DOOR_REACH);
    RayHit hit;
    return ray_next(&ray, &hit) && hit.surface == SURFACE_DOOR &&
           terrain_door(&view->terrain, hit.cell, hit.heading % 2 == 0 ? SIDE_WEST : SIDE_NORTH).locked;
}

static bool is_reviving(const Sight *sight) {
    const View *view = sight->view;
    for (const Seen *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (sight_is_mate(sight, seen) && seen->look.pose == POSE_FALLEN &&
            position_within(view->body.position, seen->position, sight_rules(sight)->revival_range)) {
            return true;
        }
    }
    return false;
}

static void draw_living_prompt(const Sight *sight) {
    const Canvas *canvas = sight->canvas;
    if (is_reviving(sight)) {
        draw_banner(sight, "REVIVING", INK_MOSS, "Stay close", -1);
    } else if (faces_locked_door(sight->view)) {
        draw_banner(sight, "LOCKED", INK_FLAME, "The key lies in another room of this vault", -1);
    }
    float share = share_of(sight_stage_ticks(sight), sight_rules(sight)->protection_ticks);
    if (share > 0) {
        Point at = {sight_centre(sight).x, HUD_MARGIN + 66};
        pixel_text(canvas, at, (PixelStyle){.dot = 1.8F, .colour = INK_SPRING, .align = ALIGN_CENTRE},
                   "PROTECTED");
        canvas_bar(canvas, (Box){at.x - 45, at.y + 10, 90, 2}, share, INK_SPRING);
    }
}

void hud_draw_prompt(const Sight *sight) {
    const Status *status = &sight->view->status;
    float ticks_left = sight_stage_ticks(sight);
    if (status->life == LIFE_ALIVE) {
        draw_living_prompt(sight);
    } else if (status->life == LIFE_FALLEN && status->vitals.revival_ticks > 0) {
        draw_banner(sight, "GETTING UP", INK_MOSS, "A mate is reviving you",
                    share_of(status->vitals.revival_ticks, sight_rules(sight)->revival_ticks));
    } else if (status->life == LIFE_FALLEN) {
        draw_banner(sight, "FALLEN", INK_BLOOD, "A mate who reaches you in time can revive you",
                    share_of(ticks_left, sight_rules(sight)->fallen_ticks));
    } else if (status->life == LIFE_WAITING) {
        draw_banner(sight, "A NEW HERO", INK_FLAME, "You will rejoin your party in a moment",
                    1 - share_of(ticks_left, sight_rules(sight)->waiting_ticks));
    } else if (status->subject == 0) {
        draw_banner(sight, "NOBODY HERE", INK_DIM, "The view opens when a player joins", -1);
    }
    if (!sight->view->is_own && status->subject != 0) {
        canvas_fade(sight->canvas, (Box){sight_centre(sight).x - 200, HUD_MARGIN + 55, 400, 26}, INK_PANEL,
                    ALIGN_CENTRE);
        type_line(sight->canvas, (Point){sight_centre(sight).x, HUD_MARGIN + 68},
                  (TypeStyle){17, seat_colour(status->colour), ALIGN_CENTRE, 0}, "Watching %s",
                  client_player_name(sight->client, status->subject));
    }
}
