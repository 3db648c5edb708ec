#include "client/desktop/screens/play_screen.h"

#define SCOREBOARD_PERIOD SECOND
#define SLOWEST_REPLAY 25
#define FASTEST_REPLAY 800
#define GLIMPSE_SETTLING (150 * MILLISECOND)
#define LONGEST_GLIMPSE (400 * MILLISECOND)

static bool is_spectator(const Shell *shell) {
    return shell->visit->hello.role == ROLE_SPECTATOR;
}

bool play_screen_has_controls(const Shell *shell) {
    return shell_screen(shell) == SCREEN_PLAY && !shell->hud.is_chatting && !shell->is_loose &&
           !is_spectator(shell);
}

static bool replay_has_ended(const Shell *shell) {
    return shell->plan.kind == VISIT_REPLAY && embedded_replay_has_ended(shell->visit->embedded);
}

static bool replay_is_stopped(const Shell *shell) {
    return shell->is_replay_paused || replay_has_ended(shell);
}

bool play_screen_stands_still(const Shell *shell) {
    VisitKind kind = shell->plan.kind;
    return shell->visit->has_view && (kind == VISIT_SOLO || kind == VISIT_REPLAY) &&
           (shell_screen(shell) != SCREEN_PLAY ||
            (replay_is_stopped(shell) && shell->visit->now >= shell->glimpse_until));
}

static void take_chat_event(Shell *shell, const SDL_Event *event, Press press) {
    Hud *hud = &shell->hud;
    if (text_field_take_event((TextField){hud->chat, sizeof hud->chat, false}, &hud->chat_after_caret,
                              event)) {
        return;
    }
    Request request = {.kind = REQUEST_SAY};
    text_clean(request.chat, sizeof request.chat, hud->chat);
    if (press.nudge == NUDGE_CONFIRM && request.chat[0]) {
        visit_request(shell->visit, request);
    }
    if (press.nudge == NUDGE_CONFIRM || press.nudge == NUDGE_BACK) {
        hud->is_chatting = false;
    } else if (press.nudge == NUDGE_UP && feed_line(&hud->feed, hud->chat_scroll + 1)) {
        hud->chat_scroll++;
    } else if (press.nudge == NUDGE_DOWN && hud->chat_scroll > 0) {
        hud->chat_scroll--;
    }
}

static void open_chat(Hud *hud) {
    /* Text that the opening key typed is still queued, if input was on. */
    SDL_FlushEvent(SDL_TEXTINPUT);
    hud->is_chatting = true;
    hud->chat[0] = '\0';
    hud->chat_after_caret = hud->chat_scroll = 0;
}

/* Returns whether the press was for the spectator's controls. */
static bool take_spectator_press(Shell *shell, Press press) {
    bool is_replay = shell->plan.kind == VISIT_REPLAY;
    if (press.nudge == NUDGE_LEFT || press.nudge == NUDGE_RIGHT) {
        visit_request(shell->visit,
                      (Request){.kind = REQUEST_WATCH, .watch_previous = press.nudge == NUDGE_LEFT});
        /* What another player sees comes only with a new snapshot, and so with a few more ticks. */
        shell->glimpse_until = shell->visit->now + LONGEST_GLIMPSE;
    } else if (is_replay && (press.action == ACTION_FIRE || press.nudge == NUDGE_CONFIRM)) {
        shell->is_replay_paused = !shell->is_replay_paused;
    } else if (is_replay && press.action != ACTION_SCORES &&
               (press.nudge == NUDGE_UP || press.nudge == NUDGE_DOWN)) {
        int speed = press.nudge == NUDGE_UP ? shell->clock_speed * 2 : shell->clock_speed / 2;
        shell->clock_speed = CLAMP(speed, SLOWEST_REPLAY, FASTEST_REPLAY);
    } else {
        return false;
    }
    return true;
}

static void toggle_panel(Hud *hud, Panel panel) {
    hud->panel = hud->panel == panel ? PANEL_NONE : panel;
}

static void take_action(Shell *shell, Action action) {
    Hud *hud = &shell->hud;
    if (action == ACTION_MAP || action == ACTION_SHEET) {
        toggle_panel(hud, action == ACTION_MAP ? PANEL_MAP : PANEL_SHEET);
    } else if (action == ACTION_MARK && !is_spectator(shell)) {
        visit_request(shell->visit, (Request){.kind = REQUEST_MARK});
    } else if (action == ACTION_CHAT && shell->plan.kind != VISIT_REPLAY) {
        open_chat(hud);
    } else if (action == ACTION_NET_GRAPH) {
        hud->shows_net_graph = !hud->shows_net_graph;
    } else if (action == ACTION_ASCII) {
        shell->settings.ascii = !shell->settings.ascii;
    }
}

void play_screen_take_event(Shell *shell, const SDL_Event *event, Press press) {
    Hud *hud = &shell->hud;
    if (hud->is_chatting) {
        take_chat_event(shell, event, press);
    } else if (press.is_menu_key && hud->panel != PANEL_NONE) {
        hud->panel = PANEL_NONE;
    } else if (press.is_menu_key) {
        shell_open(shell, SCREEN_PAUSE);
    } else if (hud_offers_restart(hud, shell->visit->now) &&
               (press.nudge == NUDGE_CONFIRM || press.action == ACTION_FIRE)) {
        visit_request(shell->visit, (Request){.kind = REQUEST_RESTART});
        shell->inputs.pitch = 0;
        /* The same press must not fire, which would end the new hero's protection. */
        inputs_let_go(&shell->inputs);
    } else if (!is_spectator(shell) || !take_spectator_press(shell, press)) {
        take_action(shell, press.action);
    }
}

static void take_notices(Shell *shell) {
    Visit *visit = shell->visit;
    for (Notice notice; client_next_notice(visit->client, &notice);) {
        hud_take_notice(&shell->hud, &notice, visit->now);
        if (notice.kind == NOTICE_EVENT) {
            sound_event(shell->speaker.sound, &notice.event);
        } else if (notice.kind == NOTICE_CHAT) {
            sound_click(shell->speaker.sound, CLICK_CHAT);
        }
        shell->must_redraw = true;
    }
}

void play_screen_update(Shell *shell, Micros elapsed, bool is_seen) {
    Visit *visit = shell->visit;
    bool stands_still = play_screen_stands_still(shell);
    game_clock_set_speed(&visit->clock, stands_still ? 0 : shell->clock_speed);
    Controls controls = {.pitch = (int8_t)lroundf(shell->inputs.pitch)};
    if (play_screen_has_controls(shell)) {
        controls = inputs_controls(&shell->inputs, &shell->settings, elapsed);
    }
    bool had_client = visit->client != NULL;
    EntityId subject = visit->view.status.subject;
    visit_update(visit, controls);
    if (visit->view.status.subject != subject && visit->now < shell->glimpse_until) {
        /* Others are shown a little late, so the one just left is not yet among them. */
        shell->glimpse_until = visit->now + GLIMPSE_SETTLING;
    }
    shell->must_redraw |= had_client != (visit->client != NULL);
    if (visit->has_view) {
        Hud *hud = &shell->hud;
        take_notices(shell);
        hud_update(hud, &visit->view, visit->client, visit->now);
        hud->shows_scoreboard = inputs_hold(&shell->inputs, ACTION_SCORES);
        if (hud->shows_scoreboard && shell->now >= shell->next_scoreboard) {
            shell->next_scoreboard = shell->now + SCOREBOARD_PERIOD;
            visit_request(visit, (Request){.kind = REQUEST_SCOREBOARD});
        }
    }
    bool is_heard = is_seen && !stands_still && visit->phase == VISIT_PLAYING;
    sound_update(shell->speaker.sound, is_heard ? &visit->view : NULL);
    shell_follow_visit(shell);
}

static void draw_reconnecting(const Shell *shell, const Canvas *canvas) {
    Box box = box_centred(canvas, 520, 130);
    float middle = canvas->width / 2;
    canvas_panel(canvas, box);
    pixel_text(canvas, (Point){middle, box.y + 32},
               (PixelStyle){.dot = 4, .colour = INK_TITLE, .align = ALIGN_CENTRE, .burning = true},
               "RECONNECTING");
    type_line(canvas, (Point){middle, box.y + 70}, (TypeStyle){15, INK_PARCHMENT, ALIGN_CENTRE, 0},
              "%s Your hero is kept.",
              shell->visit->farewell == FAREWELL_SERVER_STOPPING
                  ? "The server has stopped, and may come back."
                  : "The server has gone quiet.");
    Point hint = {middle, box.y + 102};
    const char *key = shell->inputs.prefers_gamepad ? "Start" : "Esc";
    hint.x -= type_key_hint(canvas, hint, key, "Menu", 0) / 2;
    type_key_hint(canvas, hint, key, "Menu", 1);
}

static void draw_spectator_bar(const Shell *shell, const Canvas *canvas) {
    bool is_replay = shell->plan.kind == VISIT_REPLAY;
    const char *hints[][2] = {{"Left / Right", "Eyes"},
                              {"Up / Down", "Speed"},
                              {shell->inputs.prefers_gamepad ? "A" : "Space", "Pause"}};
    size_t count = is_replay ? COUNT_OF(hints) : 1;
    Point at = {canvas->width / 2, canvas->height - 22};
    canvas_fade(canvas, (Box){at.x - 280, at.y - 42, 560, 64}, INK_PANEL, ALIGN_CENTRE);
    PixelStyle style = {.dot = 2.4F, .colour = INK_FLAME, .align = ALIGN_CENTRE};
    if (is_replay && !replay_is_stopped(shell)) {
        pixel_text(canvas, (Point){at.x, at.y - 27}, style, "REPLAY AT %d%%", shell->clock_speed);
    } else {
        pixel_text(canvas, (Point){at.x, at.y - 27}, style,
                   !is_replay                ? "SPECTATING"
                   : replay_has_ended(shell) ? "THE END"
                                             : "PAUSED");
    }
    for (size_t i = 0; i < count; i++) {
        at.x -= (type_key_hint(canvas, at, hints[i][0], hints[i][1], 0) + (i > 0 ? 18.0F : 0)) / 2;
    }
    for (size_t i = 0; i < count; i++) {
        at.x += 18 + type_key_hint(canvas, at, hints[i][0], hints[i][1], 1);
    }
}

void play_screen_draw(Shell *shell, const Scene *scene, const Canvas *canvas, float frames_per_second) {
    Visit *visit = shell->visit;
    Sight sight = {canvas,         &visit->view,     scene,     visit->client, &visit->explored,
                   &shell->inputs, &shell->settings, visit->now};
    hud_draw(&shell->hud, &sight, frames_per_second);
    if (visit->phase == VISIT_RECONNECTING) {
        draw_reconnecting(shell, canvas);
    } else if (is_spectator(shell) && shell->hud.panel == PANEL_NONE) {
        draw_spectator_bar(shell, canvas);
    } else if (shell->is_loose && !is_spectator(shell) && !shell->hud.died_at) {
        pixel_text(canvas, (Point){canvas->width / 2, canvas->height / 2 + 36},
                   (PixelStyle){.dot = 2, .colour = INK_PARCHMENT, .align = ALIGN_CENTRE}, "CLICK TO PLAY");
    }
}
