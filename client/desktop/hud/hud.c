#include "client/desktop/hud/hud.h"

#include "client/desktop/hud/game_over.h"
#include "client/desktop/hud/parts.h"
#include "client/desktop/hud/score_table.h"
#include "client/desktop/menu/text_field.h"

void hud_update(Hud *hud, const View *view, const Client *client, Micros now) {
    hints_update(&hud->hints, view, now);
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

void hud_take_notice(Hud *hud, const Notice *notice, Micros now) {
    if (notice->kind == NOTICE_SCOREBOARD) {
        hud->players = notice->scores;
    } else if (notice->kind == NOTICE_RUN_STORED) {
        hud->high_scores = notice->scores;
        hud->has_high_scores = true;
    } else {
        feed_take_notice(&hud->feed, notice, now);
    }
}

bool hud_offers_restart(const Hud *hud, Micros now) {
    return hud->died_at && now - hud->died_at >= GAME_OVER_EMERGING + GAME_OVER_SLIDING;
}

static void draw_scoreboard(const Hud *hud, const Sight *sight) {
    const Welcome *welcome = &client_state(sight->client)->welcome;
    Box box = hud_open_panel(sight, 560, score_table_height(&hud->players) + 70, "PLAYERS", ACTION_COUNT);
    type_line(sight->canvas, (Point){box.x + box.width - 28, box.y + 26},
              (TypeStyle){14, INK_DIM, ALIGN_RIGHT, 360}, "%u on %s", hud->players.total,
              welcome->server_name);
    score_table_draw(sight->canvas, (Point){box.x + 20, box.y + 50}, box.width - 40, &hud->players);
}

static void draw_play(const Hud *hud, const Sight *sight) {
    const Status *status = &sight->view->status;
    bool is_clear = hud->panel == PANEL_NONE && !hud->shows_scoreboard;
    if (status->subject != 0) {
        if (is_clear) {
            hud_draw_tags(sight);
        }
        hud_draw_compass(sight);
        hud_draw_vitals(sight);
        hud_draw_squad(sight);
        hud_draw_aim(sight);
        if (sight->settings->minimap && hud->panel != PANEL_MAP) {
            hud_draw_minimap(sight);
        }
    }
    if (is_clear) {
        hud_draw_prompt(sight);
        feed_draw_headline(&hud->feed, sight->canvas, sight->now);
    }
    if (is_clear && sight->settings->hints && !hud->is_chatting) {
        hints_draw(&hud->hints, sight);
    }
}

void hud_draw(Hud *hud, const Sight *sight, float frames_per_second) {
    const Canvas *canvas = sight->canvas;
    if (hud->died_at) {
        /* Always at the normal size: it fills the screen as it is. */
        Canvas whole = canvas_over(canvas->frame, canvas->texts, 1);
        Sight unscaled = *sight;
        unscaled.canvas = &whole;
        game_over_draw(&unscaled, sight->now - hud->died_at, hud->has_high_scores ? &hud->high_scores : NULL);
    } else {
        draw_play(hud, sight);
    }
    feed_draw(&hud->feed, canvas, sight->now, hud->is_chatting, hud->is_chatting ? hud->chat_scroll : 0);
    if (hud->shows_net_graph) {
        net_graph_draw(&hud->net_graph, sight, frames_per_second);
    }
    if (hud->shows_scoreboard) {
        draw_scoreboard(hud, sight);
    } else if (hud->panel != PANEL_NONE && sight->view->status.subject != 0) {
        (hud->panel == PANEL_MAP ? hud_draw_map : hud_draw_sheet)(sight);
    }
    if (hud->is_chatting) {
        text_field_draw(canvas, feed_entry_box(canvas), (TextField){hud->chat, sizeof hud->chat, false},
                        &hud->chat_after_caret,
                        client_state(sight->client)->welcome.is_admin
                            ? "To your party. /all reaches everyone; /help lists commands"
                            : "To your party. Start with /all to reach everyone");
    }
}
