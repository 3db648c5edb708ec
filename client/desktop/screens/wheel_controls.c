#include "client/desktop/screens/wheel_controls.h"

#include "client/core/pointing.h"

#define HOLD_TIME (300 * MILLISECOND)
#define MOUSE_COUNTS_TO_RIM 90.0F
#define STICK_PUSHED 0.5F

static void send_mark(UiState *ui) {
    game_session_request(ui->session, (Request){.kind = REQUEST_MARK, .mark = ui->hud.wheel.mark});
}

/* PHRASE_COUNT says nothing. */
static void say_and_close(UiState *ui, unsigned place) {
    ui->hud.wheel.is_open = false;
    if (place == PHRASE_COUNT) {
        return;
    }
    Phrase phrase = phrase_at(mode_rules(ui->session->view.status.mode), place);
    if (phrase.marks) {
        send_mark(ui);
    }
    Request request = {.kind = REQUEST_SAY};
    text_copy(request.chat, sizeof request.chat, phrase.words);
    game_session_request(ui->session, request);
}

static bool take_choice(UiState *ui, const SDL_Event *event, Press press) {
    Trigger trigger =
        event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ? trigger_of(event) : 0;
    if (trigger >= SDL_SCANCODE_1 && trigger < SDL_SCANCODE_1 + PHRASE_COUNT) {
        say_and_close(ui, (unsigned)(trigger - SDL_SCANCODE_1));
    } else if (press.nav == NAV_BACK || press.is_menu_key || trigger == TRIGGER_MOUSE + SDL_BUTTON_RIGHT) {
        say_and_close(ui, PHRASE_COUNT);
    } else if (press.nav == NAV_CONFIRM || trigger == TRIGGER_MOUSE + SDL_BUTTON_LEFT ||
               press.action == ACTION_FIRE || press.action == ACTION_PHRASES) {
        say_and_close(ui, phrase_wheel_choice(&ui->hud.wheel));
    } else {
        return true;
    }
    inputs_take_back(&ui->inputs, press.action);
    return true;
}

bool wheel_controls_take_event(UiState *ui, const SDL_Event *event, Press press) {
    PhraseWheel *wheel = &ui->hud.wheel;
    if (wheel->is_open) {
        return take_choice(ui, event, press);
    }
    if ((press.action != ACTION_MARK && press.action != ACTION_PHRASES) ||
        ui->session->hello.role != ROLE_PLAYER) {
        return false;
    }
    *wheel = (PhraseWheel){.is_open = press.action == ACTION_PHRASES,
                           .is_marking = press.action == ACTION_MARK,
                           .held_by = press.action,
                           .pressed_at = ui->now,
                           .mark = pointing_at_aim(&ui->session->view)};
    return true;
}

static void follow_lean(UiState *ui) {
    PhraseWheel *wheel = &ui->hud.wheel;
    Inputs *inputs = &ui->inputs;
    unsigned before = phrase_wheel_choice(wheel);
    Point stick = {inputs->axes[SDL_CONTROLLER_AXIS_RIGHTX], inputs->axes[SDL_CONTROLLER_AXIS_RIGHTY]};
    /* A stick that springs back keeps its choice. */
    phrase_wheel_lean(wheel, hypotf(stick.x, stick.y) > STICK_PUSHED
                                 ? stick
                                 : (Point){wheel->lean.x + inputs->mouse_x / MOUSE_COUNTS_TO_RIM,
                                           wheel->lean.y + inputs->mouse_y / MOUSE_COUNTS_TO_RIM});
    inputs->mouse_x = inputs->mouse_y = 0;
    if (phrase_wheel_choice(wheel) != before) {
        sound_click(ui->speaker.sound, CLICK_MOVE);
    }
}

void wheel_controls_update(UiState *ui) {
    PhraseWheel *wheel = &ui->hud.wheel;
    if (ui_screen(ui) != SCREEN_PLAY || ui->mouse_is_released) {
        *wheel = (PhraseWheel){0};
    }
    bool is_let_go = wheel->held_by != ACTION_COUNT && !inputs_hold(&ui->inputs, wheel->held_by);
    bool is_tap = ui->now - wheel->pressed_at < HOLD_TIME;
    if (wheel->is_marking && is_let_go) {
        wheel->is_marking = false;
        send_mark(ui);
    } else if (wheel->is_marking && !is_tap) {
        wheel->is_marking = false;
        wheel->is_open = true;
    }
    if (!wheel->is_open) {
        return;
    }
    follow_lean(ui);
    unsigned choice = phrase_wheel_choice(wheel);
    if (is_let_go && is_tap && choice == PHRASE_COUNT) {
        wheel->held_by = ACTION_COUNT;
    } else if (is_let_go) {
        say_and_close(ui, choice);
    }
}
