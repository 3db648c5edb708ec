#include "client/desktop/screens/play_screen.h"

#include "client/desktop/device/key_meaning.h"
#include "client/desktop/screens/cards_screen.h"
#include "client/desktop/screens/chronicle_screen.h"
#include "client/desktop/screens/wheel_controls.h"

#define SCOREBOARD_PERIOD SECOND

static bool is_spectator(const UiState *ui) {
    return ui->session->hello.role == ROLE_SPECTATOR;
}

bool play_screen_is_paused(const UiState *ui) {
    /* A camp has no clock, and the game must run to answer a choice. */
    bool is_choosing = ui_screen(ui) == SCREEN_CARDS && ui->session->view.status.journey.is_in_camp;
    return ui->session->has_view && ui->plan.kind == SESSION_SOLO && ui_screen(ui) != SCREEN_PLAY &&
           !is_choosing;
}

static const Pause *pause_of(const UiState *ui) {
    static const Pause none = {0};
    return ui->session->has_view ? &client_state(ui->session->client)->pause : &none;
}

static void take_chat_event(UiState *ui, const SDL_Event *event, Press press) {
    Hud *hud = &ui->hud;
    if (text_field_take_event((TextField){hud->chat, sizeof hud->chat, false}, &hud->chat_cursor, event)) {
        return;
    }
    Request request = {.kind = REQUEST_SAY};
    text_clean_chat(request.chat, sizeof request.chat, hud->chat);
    if (press.nav == NAV_CONFIRM && request.chat[0]) {
        game_session_request(ui->session, request);
    }
    if (press.nav == NAV_CONFIRM || press.nav == NAV_BACK) {
        hud->is_chatting = false;
    } else if (press.nav == NAV_UP && feed_line(&hud->feed, hud->chat_scroll + 1)) {
        hud->chat_scroll++;
    } else if (press.nav == NAV_DOWN && hud->chat_scroll > 0) {
        hud->chat_scroll--;
    }
}

static void open_chat(UiState *ui) {
    Hud *hud = &ui->hud;
    /* Text that the opening key typed is still queued, if input was on. */
    SDL_FlushEvent(SDL_TEXTINPUT);
    hud->is_chatting = true;
    hud->chat[0] = '\0';
    hud->chat_cursor = (TextCursor){0};
    hud->chat_scroll = 0;
    if (ui->inputs.prefers_gamepad) {
        ui->keyboard =
            screen_keyboard_open("Say to your party", (TextField){hud->chat, sizeof hud->chat, false});
    }
}

static void toggle_panel(Hud *hud, Panel panel) {
    map_camera_centre(&hud->map_camera);
    hud->panel = hud->panel == panel ? PANEL_NONE : panel;
}

void play_screen_take_display_action(UiState *ui, Action action) {
    Hud *hud = &ui->hud;
    if (action == ACTION_MAP || action == ACTION_SHEET) {
        toggle_panel(hud, action == ACTION_MAP ? PANEL_MAP : PANEL_SHEET);
    } else if (action == ACTION_NET_GRAPH && ui->session) {
        hud->shows_net_graph = !hud->shows_net_graph;
    } else if (action == ACTION_ASCII) {
        ui->settings.ascii = !ui->settings.ascii;
    }
}

static bool asks_for_cards(const UiState *ui, Action action) {
    const View *view = &ui->session->view;
    return !pause_of(ui)->is_on && view->status.journey.phase != JOURNEY_NONE &&
           view->status.life != LIFE_DEAD &&
           (action == ACTION_CARDS ||
            (action == ACTION_USE && view->is_own && hud_use_opens_cards(&view->status)));
}

static bool take_reply_event(UiState *ui, const SDL_Event *event, Press press) {
    int lines = event->type == SDL_MOUSEWHEEL ? -CLAMP(event->wheel.y, -10, 10)
                : press.nav == NAV_DOWN       ? 1
                                              : -(press.nav == NAV_UP);
    if (ui->hud.panel != PANEL_REPLY || lines == 0 || press.action == ACTION_SCORES) {
        return false;
    }
    reply_sheet_scroll(&ui->hud.reply, 3 * lines);
    inputs_take_back(&ui->inputs, press.action);
    return true;
}

void play_screen_take_event(UiState *ui, const SDL_Event *event, Press press) {
    Hud *hud = &ui->hud;
    if (hud->is_chatting) {
        take_chat_event(ui, event, press);
    } else if (take_reply_event(ui, event, press) || wheel_controls_take_event(ui, event, press)) {
        return;
    } else if (ui->plan.kind == SESSION_HOST && event->type == SDL_KEYDOWN &&
               key_meaning(&event->key.keysym) == SDLK_c && event->key.keysym.mod & KMOD_CTRL) {
        ui_copy_invitation(ui);
    } else if (press.is_menu_key && hud->panel != PANEL_NONE) {
        hud->panel = PANEL_NONE;
    } else if (press.is_menu_key) {
        ui_open(ui, SCREEN_PAUSE);
    } else if (hud_offers_restart(hud, ui->session->now) && chronicle_screen_is_offered(ui) &&
               (press.nav == NAV_CONFIRM || press.action == ACTION_FIRE)) {
        chronicle_screen_open(ui);
    } else if (hud_offers_restart(hud, ui->session->now) &&
               (press.nav == NAV_CONFIRM || press.action == ACTION_FIRE)) {
        game_session_request(ui->session, (Request){.kind = REQUEST_RESTART});
        ui->inputs.pitch = 0;
        /* The same press must not fire, which would end the new hero's protection. */
        inputs_release_all(&ui->inputs);
    } else if (is_spectator(ui) && (press.nav == NAV_LEFT || press.nav == NAV_RIGHT)) {
        game_session_request(ui->session,
                             (Request){.kind = REQUEST_WATCH, .watch_previous = press.nav == NAV_LEFT});
    } else if (asks_for_cards(ui, press.action)) {
        cards_screen_open(ui);
    } else if (press.action == ACTION_CHAT) {
        open_chat(ui);
    } else {
        play_screen_take_display_action(ui, press.action);
    }
}

static void take_messages(UiState *ui) {
    GameSession *session = ui->session;
    for (ServerMessage message; client_next_message(session->client, &message);) {
        journal_take_message(ui->journal, &message, &session->view);
        hud_take_message(&ui->hud, &message, &session->view, session->now);
        if (message.kind == MESSAGE_EVENT) {
            sound_event(ui->speaker.sound, &message.event);
        } else if (message.kind == MESSAGE_CHAT) {
            sound_click(ui->speaker.sound, CLICK_CHAT);
        }
        ui->must_redraw = true;
    }
}

/* A save knows only its own runs, so in the player's own games the scores of them all are shown. */
static void follow_journal(UiState *ui) {
    if (journal_update(ui->journal, ui->session) && ui->plan.kind != SESSION_JOIN) {
        ui->hud.high_scores = ui->journal->ranking.everybody;
        ui->must_redraw = true;
    }
}

static void follow_hero(UiState *ui) {
    const Status *status = &ui->session->view.status;
    bool is_in_camp = status->journey.is_in_camp;
    /* Nobody should rise, or leave camp, with a shutter that they have forgotten. */
    ui->inputs.is_shuttered &= status->life == LIFE_ALIVE && is_in_camp == ui->was_in_camp;
    /* Nor should they land in the maze unawares, behind a menu that they opened in safety. */
    while (ui->was_in_camp && !is_in_camp && ui_screen(ui) != SCREEN_PLAY && !is_spectator(ui)) {
        ui->rebinding = ACTION_COUNT;
        ui_back(ui);
    }
    ui->was_in_camp = is_in_camp;
}

static Controls read_controls(UiState *ui, Micros elapsed) {
    float pitch = ui->inputs.pitch;
    Controls still = {.pitch = (int8_t)lroundf(pitch), .shutter = ui->inputs.is_shuttered};
    wheel_controls_update(ui);
    if (ui_screen(ui) != SCREEN_PLAY || ui->hud.is_chatting || ui->mouse_is_released || is_spectator(ui)) {
        return still;
    }
    Controls controls = inputs_controls(&ui->inputs, &ui->settings, elapsed);
    if (!ui->hud.wheel.is_open && !pause_of(ui)->is_on) {
        return controls;
    }
    /* The hero can walk while the player chooses a phrase. */
    ui->inputs.pitch = pitch;
    still.forward = controls.forward;
    still.strafe = controls.strafe;
    still.sprint = controls.sprint;
    return still;
}

void play_screen_update(UiState *ui, Micros elapsed, bool is_seen) {
    GameSession *session = ui->session;
    bool stands_still = play_screen_is_paused(ui);
    game_clock_set_speed(&session->clock, stands_still ? 0 : ui->clock_speed);
    Controls controls = read_controls(ui, elapsed);
    bool had_client = session->client != NULL;
    game_session_update(session, controls);
    ui->must_redraw |= had_client != (session->client != NULL);
    if (session->has_view) {
        Hud *hud = &ui->hud;
        follow_hero(ui);
        cards_screen_follow(ui);
        follow_journal(ui);
        take_messages(ui);
        hud_update(hud, &session->view, session->client,
                   is_seen && ui->settings.hints && !pause_of(ui)->is_on && ui_screen(ui) == SCREEN_PLAY,
                   session->now);
        map_camera_update(&hud->map_camera, elapsed);
        hud->shows_scoreboard = inputs_hold(&ui->inputs, ACTION_SCORES);
        if (hud->shows_scoreboard && ui->now >= ui->next_scoreboard) {
            ui->next_scoreboard = ui->now + SCOREBOARD_PERIOD;
            game_session_request(session, (Request){.kind = REQUEST_SCOREBOARD});
        }
    }
    bool is_heard = is_seen && !stands_still && !pause_of(ui)->is_on && session->phase == CLIENT_JOINED;
    sound_update(ui->speaker.sound, is_heard ? &session->view : NULL);
    ui->hud.captions = *sound_captions(ui->speaker.sound);
    ui_follow_session(ui);
}

static void draw_reconnecting(const UiState *ui, const Canvas *canvas) {
    Box box = box_centred(canvas, 520, 130);
    float middle = canvas->width / 2;
    canvas_panel(canvas, box);
    pixel_text(canvas, (Point){middle, box.y + 32}, TITLE(4, ALIGN_CENTRE), "RECONNECTING");
    font_line(canvas, (Point){middle, box.y + 70}, CENTRED(15, INK_PARCHMENT), "%s Your hero is kept.",
              ui->session->failure.reason == DISCONNECT_SERVER_STOPPING
                  ? "The server has stopped, and may come back."
                  : "The server has gone quiet.");
    KeyHint hint = {ui->inputs.prefers_gamepad ? "Start" : "Esc", "Menu"};
    key_hints_draw(canvas, (Point){middle, box.y + 102}, ALIGN_CENTRE, 1, &hint, 1);
}

static void draw_pause(const UiState *ui, const Canvas *canvas) {
    const Pause *pause = pause_of(ui);
    Box box = box_centred(canvas, 460, 130);
    float middle = canvas->width / 2;
    canvas_fill(canvas, box, INK_SOOT);
    canvas_panel(canvas, box);
    if (pause->seconds_left > 0) {
        font_line(canvas, (Point){middle, box.y + 28}, CENTRED(17, INK_PARCHMENT), "The game goes on in");
        pixel_text(canvas, (Point){middle, box.y + 80}, TITLE(10, ALIGN_CENTRE), "%d", pause->seconds_left);
        return;
    }
    pixel_text(canvas, (Point){middle, box.y + 32}, TITLE(5, ALIGN_CENTRE), "PAUSED");
    font_line(canvas, (Point){middle, box.y + 70},
              (TextStyle){15, INK_PARCHMENT, ALIGN_CENTRE, .limit = box.width - 20},
              "%s has paused the game for everybody.", pause->name[0] ? pause->name : "An admin");
    KeyLabel chat = inputs_label(&ui->inputs, ACTION_CHAT);
    KeyHint hints[] = {{ui->inputs.prefers_gamepad ? "Start" : "Esc", "Menu"}, {chat.text, "Chat"}};
    key_hints_draw(canvas, (Point){middle, box.y + 102}, ALIGN_CENTRE, 1, hints, COUNT_OF(hints));
}

static void draw_spectator_bar(const Canvas *canvas) {
    Point at = {canvas->width / 2, canvas->height - 22};
    canvas_fade(canvas, (Box){at.x - 280, at.y - 42, 560, 64}, INK_PANEL, ALIGN_CENTRE);
    pixel_text(canvas, (Point){at.x, at.y - 27}, CENTRED(2.4F, INK_FLAME), "SPECTATING");
    key_hints_draw(canvas, at, ALIGN_CENTRE, 1, &(KeyHint){"Left / Right", "Eyes"}, 1);
}

void play_screen_draw(UiState *ui, const Scene *scene, const Canvas *canvas, float frames_per_second) {
    GameSession *session = ui->session;
    HudContext context = {canvas,
                          &session->view,
                          scene,
                          session->client,
                          &session->explored,
                          &ui->inputs,
                          &ui->settings,
                          session->now,
                          NULL,
                          ui->plan.kind == SESSION_HOST ? session->address.text : NULL};
    hud_draw(&ui->hud, &context, frames_per_second);
    if (session->phase == CLIENT_RECONNECTING) {
        draw_reconnecting(ui, canvas);
    } else if (pause_of(ui)->is_on && ui->hud.panel == PANEL_NONE && !ui->hud.is_chatting &&
               !ui->hud.wheel.is_open) {
        draw_pause(ui, canvas);
    } else if (is_spectator(ui) && ui->hud.panel == PANEL_NONE) {
        draw_spectator_bar(canvas);
    } else if (ui->mouse_is_released && !is_spectator(ui) && !ui->hud.died_at) {
        pixel_text(canvas, (Point){canvas->width / 2, canvas->height / 2 + 36}, CENTRED(2, INK_PARCHMENT),
                   ui->inputs.prefers_gamepad ? "PRESS A BUTTON TO PLAY" : "CLICK TO PLAY");
    }
}
