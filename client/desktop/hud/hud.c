#include "client/desktop/hud/hud.h"
#include "client/core/view_hall.h"

#include "client/desktop/hud/parts.h"
#include "client/desktop/menu/text_field.h"

#define NARROWEST_CANVAS 780.0F
#define CROSSHAIR_ROOM 44.0F

float hud_magnification(Frame frame, const Settings *settings) {
    return fminf((float)settings->hud_size / 100, canvas_over(frame, NULL, 1).width / NARROWEST_CANVAS);
}

static bool is_uncovered(const Hud *hud) {
    return hud->panel == PANEL_NONE && !hud->shows_scoreboard && !hud->wheel.is_open;
}

void hud_update(Hud *hud, const View *view, const Client *client, bool shows_hints, Micros now) {
    hints_update(&hud->hints, view,
                 shows_hints && !view_is_in_hall(view) && is_uncovered(hud) && !hud->is_chatting, now);
    /* The horn that tells of a wave has no picture. */
    if (view->status.journey.is_wave && !hud->is_wave && !view->status.journey.is_in_camp) {
        feed_add(&hud->feed, now, INK_FLAME, "A horn sounds: hunters are coming");
    }
    hud->is_wave = view->status.journey.is_wave;
    bool is_dead = view->status.life == LIFE_DEAD;
    if (is_dead && !hud->died_at) {
        hud->died_at = now;
        hud->panel = PANEL_NONE;
    } else if (!is_dead && hud->died_at) {
        hud->died_at = 0;
        hud->has_high_scores = false;
    }
    net_graph_sample(&hud->net_graph, client, now);
}

void hud_take_message(Hud *hud, const ServerMessage *message, const View *view, Micros now) {
    if (message->kind == MESSAGE_SCOREBOARD) {
        hud->players = message->scores;
    } else if (message->kind == MESSAGE_RUN_STORED) {
        hud->high_scores = message->scores;
        hud->has_high_scores = true;
    } else if (message->kind == MESSAGE_EVENT && message->event.kind == EVENT_RELIC) {
        hud->worked_at[message->event.thing] = now;
    } else {
        feed_take_message(&hud->feed, message, mode_rules(view->status.mode), now);
    }
    if (message->kind == MESSAGE_REPLY) {
        Panel otherwise = hud->panel == PANEL_REPLY ? PANEL_NONE : hud->panel;
        hud->panel = reply_sheet_take(&hud->reply, &message->reply) ? PANEL_REPLY : otherwise;
    }
}

bool hud_offers_restart(const Hud *hud, Micros now) {
    return hud->died_at && now - hud->died_at >= GAME_OVER_EMERGING + GAME_OVER_SLIDING;
}

static void draw_scoreboard(const Hud *hud, const HudContext *context) {
    Box box = hud_open_panel(context, 560, score_table_height(&hud->players) + 70, "PLAYERS", ACTION_COUNT);
    font_line(context->canvas, (Point){box.x + box.width - 28, box.y + 26},
              (TextStyle){14, INK_DIM, ALIGN_RIGHT, .limit = 360}, "%u %s %s", hud->players.total,
              context->client ? "on" : "in",
              context->client ? client_state(context->client)->welcome.server_name : "this recording");
    score_table_draw(context->canvas, (Point){box.x + 20, box.y + 50}, box.width - 40, &hud->players);
}

static void draw_fixed_parts(const Hud *hud, const HudContext *context) {
    bool is_in_camp = hud_journey(context)->is_in_camp;
    if (is_in_camp) {
        hud_draw_camp(context);
    } else {
        if (!view_is_in_hall(context->view)) {
            hud_draw_compass(context);
        }
        hud_draw_squad(context);
    }
    hud_draw_vitals(context);
    hud_draw_torch(context);
    hud_draw_ability(context);
    hud_draw_relics(context, hud->worked_at);
    hud_draw_journey(context);
    hud_draw_aim(context);
    occupancy_note(
        context->canvas,
        canvas_pixel_box(context->canvas, box_round(hud_centre(context), CROSSHAIR_ROOM, CROSSHAIR_ROOM)));
    if (context->settings->minimap && hud->panel != PANEL_MAP && !is_in_camp) {
        hud_draw_minimap(context);
    }
}

/* Each part that can move keeps clear of those before it, so the most pressing come first. */
static void draw_play(const Hud *hud, const HudContext *context) {
    bool is_clear = is_uncovered(hud);
    if (context->view->status.subject != 0) {
        draw_fixed_parts(hud, context);
        if (is_clear && !hud->is_chatting) {
            hud_draw_use(context);
            hud_draw_offer(context);
        }
        if (!hud_journey(context)->is_in_camp) {
            hud_draw_hall(context);
        }
    }
    if (is_clear) {
        hud_draw_prompt(context);
    }
    hints_draw(&hud->hints, context);
    if (is_clear) {
        feed_draw_headline(&hud->feed, context->canvas, context->view->plan, context->now);
    }
    if (is_clear && context->settings->captions) {
        caption_lines_draw(&hud->captions, context);
    }
}

/* Labels in the world move with it, so nothing makes room for them. */
static void draw_play_and_feed(const Hud *hud, const HudContext *plain) {
    Occupancy occupancy = {0};
    Canvas canvas = *plain->canvas;
    HudContext context = *plain;
    canvas.occupancy = &occupancy;
    context.canvas = &canvas;
    if (!hud->died_at && hud_journey(plain)->hall != HALL_ENDING) {
        if (is_uncovered(hud) && plain->view->status.subject != 0) {
            hud_draw_tags(plain);
            hud_draw_runes(plain);
        }
        draw_play(hud, &context);
    }
    if (hud->panel != PANEL_REPLY) {
        feed_draw(&hud->feed, &canvas, context.now, hud->is_chatting,
                  hud->is_chatting ? hud->chat_scroll : 0);
    }
}

void hud_draw(Hud *hud, const HudContext *context, float frames_per_second) {
    const Canvas *canvas = context->canvas;
    if (hud->died_at) {
        /* Always at the normal size: it fills the screen as it is. */
        Canvas whole = canvas_over(canvas->frame, canvas->texts, 1);
        HudContext unscaled = *context;
        unscaled.canvas = &whole;
        game_over_draw(&unscaled, context->now - hud->died_at,
                       hud->has_high_scores && hud->high_scores.count > 0 ? &hud->high_scores : NULL);
    } else if (context->view->status.journey.hall == HALL_ENDING) {
        hud_draw_ending(context);
    }
    draw_play_and_feed(hud, context);
    if (hud->shows_net_graph) {
        net_graph_draw(&hud->net_graph, context, frames_per_second);
    }
    if (hud->shows_scoreboard) {
        draw_scoreboard(hud, context);
    } else if (hud->panel == PANEL_MAP && context->view->status.subject != 0) {
        hud_draw_map(context, &hud->map_camera);
    } else if (hud->panel == PANEL_SHEET && context->view->status.subject != 0) {
        hud_draw_sheet(context);
    } else if (hud->panel == PANEL_REPLY) {
        Canvas whole = canvas_over(canvas->frame, canvas->texts, 1);
        reply_sheet_draw(&hud->reply, &whole, context->inputs->prefers_gamepad);
    }
    if (hud->wheel.is_open) {
        /* Always at the normal size, which fits above the largest gauges. */
        Canvas whole = canvas_over(canvas->frame, canvas->texts, 1);
        HudContext unscaled = *context;
        unscaled.canvas = &whole;
        phrase_wheel_draw(&hud->wheel, &unscaled);
    }
    if (hud->is_chatting) {
        text_field_draw(canvas, feed_entry_box(canvas), (TextField){hud->chat, sizeof hud->chat, false},
                        &hud->chat_cursor,
                        client_state(context->client)->welcome.is_admin
                            ? "To your party. /all reaches everyone; /help lists commands"
                            : "To your party. Start with /all to reach everyone");
    }
}
