#include "client/desktop/hud/hud.h"
#include "client/core/view_hall.h"

#include "client/desktop/hud/parts.h"
#include "client/desktop/menu/text_field.h"

#define WIDE_CANVAS 1040.0F

static bool is_uncovered(const Hud *hud) {
    return hud->panel == PANEL_NONE && !hud->shows_scoreboard;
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

static void draw_play(const Hud *hud, const HudContext *context) {
    const Status *status = &context->view->status;
    bool is_clear = is_uncovered(hud);
    if (status->subject != 0) {
        if (is_clear) {
            hud_draw_tags(context);
            hud_draw_runes(context);
            hud_draw_use(context);
            hud_draw_offer(context);
        }
        if (status->journey.is_in_camp) {
            hud_draw_camp(context);
        } else {
            if (!view_is_in_hall(context->view)) {
                hud_draw_compass(context);
            }
            hud_draw_hall(context);
            hud_draw_squad(context);
        }
        hud_draw_vitals(context);
        hud_draw_torch(context);
        hud_draw_ability(context);
        hud_draw_relics(context, hud->worked_at);
        hud_draw_journey(context);
        hud_draw_aim(context);
        if (context->settings->minimap && hud->panel != PANEL_MAP && !status->journey.is_in_camp) {
            hud_draw_minimap(context);
        }
    }
    if (is_clear) {
        hud_draw_prompt(context);
        feed_draw_headline(&hud->feed, context->canvas, context->view->plan, context->now);
    }
    if (is_clear && context->settings->captions) {
        caption_lines_draw(&hud->captions, context);
    }
    hints_draw(&hud->hints, context);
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
    } else {
        draw_play(hud, context);
    }
    /* On a narrow screen the feed would reach the prompt of the use key, so it stands above it. */
    Canvas feed_canvas = *canvas;
    feed_canvas.height -=
        hud_rules(context)->has_camps && !hud->is_chatting && canvas->width < WIDE_CANVAS ? 34 : 0;
    feed_draw(&hud->feed, &feed_canvas, context->now, hud->is_chatting,
              hud->is_chatting ? hud->chat_scroll : 0);
    if (hud->shows_net_graph) {
        net_graph_draw(&hud->net_graph, context, frames_per_second);
    }
    if (hud->shows_scoreboard) {
        draw_scoreboard(hud, context);
    } else if (hud->panel == PANEL_MAP && context->view->status.subject != 0) {
        hud_draw_map(context, &hud->map_camera);
    } else if (hud->panel == PANEL_SHEET && context->view->status.subject != 0) {
        hud_draw_sheet(context);
    }
    if (hud->is_chatting) {
        text_field_draw(canvas, feed_entry_box(canvas), (TextField){hud->chat, sizeof hud->chat, false},
                        &hud->chat_after_caret,
                        client_state(context->client)->welcome.is_admin
                            ? "To your party. /all reaches everyone; /help lists commands"
                            : "To your party. Start with /all to reach everyone");
    }
}
