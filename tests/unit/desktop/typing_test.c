/* Editing a line: on other keyboard layouts, in other scripts and through an input method. */
#include "client/desktop/platform/raw_keys.h"
#include "tests/unit/desktop/driver.h"

static SDL_Rect candidates;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
void __wrap_SDL_SetTextInputRect(const SDL_Rect *rect);
bool __wrap_raw_key_read(const SDL_Event *event, SDL_Event *plain);

void __wrap_SDL_SetTextInputRect(const SDL_Rect *rect) {
    candidates = *rect;
}

/* There is no X server here, so a report carries its key in place of X's message. */
bool __wrap_raw_key_read(const SDL_Event *event, SDL_Event *plain) {
    SDL_Keycode key = event->user.code;
    *plain = key >= ' ' && key <= '~' ? (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = {(char)key}}}
                                      : (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key}}};
    return true;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

static void report(SDL_Keycode key) {
    events_take(app, &(SDL_Event){.user = {.type = SDL_SYSWMEVENT, .code = key}});
}

static void give_key(SDL_Scancode place, SDL_Keycode meaning, Uint16 modifiers) {
    SDL_Event event = {
        .key = {.type = SDL_KEYDOWN, .keysym = {.scancode = place, .sym = meaning, .mod = modifiers}}};
    events_take(app, &event);
    event.type = SDL_KEYUP;
    events_take(app, &event);
}

static void press(SDL_Keycode key, Uint16 modifiers) {
    give_key(SDL_GetScancodeFromKey(key), key, modifiers);
    step();
}

static void give_text(Uint32 kind, const char *text) {
    SDL_Event event = {.edit = {.type = kind, .start = -1}};
    text_copy(event.edit.text, sizeof event.edit.text, text);
    events_take(app, &event);
}

/* A key that an input method claims, and what it then hands over and shows. */
static void claim(SDL_Keycode key, const char *committed, const char *composition) {
    report(key);
    if (committed[0]) {
        give_text(SDL_TEXTINPUT, committed);
    }
    give_text(SDL_TEXTEDITING, composition);
    step();
}

static void open_chat(void) {
    launch(WORDS("--solo", "--no-hints"));
    await_screen(SCREEN_PLAY);
    tap(SDL_SCANCODE_T);
}

TEST(editing_and_menu_keys_go_by_meaning) {
    open_chat();
    type("abc");
    give_key(SDL_SCANCODE_CAPSLOCK, SDLK_BACKSPACE, 0);
    assert_string_equal(ui->hud.chat, "ab");
    give_key(SDL_SCANCODE_KP_7, SDLK_KP_7, 0);
    give_key(SDL_SCANCODE_KP_PERIOD, SDLK_KP_PERIOD, KMOD_NUM);
    give_key(SDL_SCANCODE_KP_PERIOD, SDLK_KP_PERIOD, 0);
    assert_string_equal(ui->hud.chat, "b");
    give_key(SDL_SCANCODE_ESCAPE, SDLK_CAPSLOCK, 0);
    assert_true(ui->hud.is_chatting);
    give_key(SDL_SCANCODE_CAPSLOCK, SDLK_ESCAPE, 0);
    assert_false(ui->hud.is_chatting);
    assert_int_equal(
        trigger_of(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = SDL_SCANCODE_ESCAPE}}}),
        0);
}

TEST(joiners_reach_the_party_and_an_emoji_is_erased_whole) {
    open_chat();
    type("می\u200cخواهم น้ำ👩\u200d🚀");
    press(SDLK_BACKSPACE, 0);
    press(SDLK_BACKSPACE, 0);
    assert_string_equal(ui->hud.chat, "می\u200cخواهم น้");
    press(SDLK_RETURN, 0);
    run_until(feed_says(": می\u200cخواهم"));
}

TEST(arrows_select_the_way_that_the_line_reads) {
    open_chat();
    type("אבג");
    assert_true(candidates.x > 150);
    press(SDLK_RIGHT, KMOD_LSHIFT);
    give_key(SDL_SCANCODE_X, U'ס', KMOD_LCTRL);
    assert_string_equal(ui->hud.chat, "אב");
    press(SDLK_HOME, 0);
    press(SDLK_LEFT, 0);
    press(SDLK_v, KMOD_LCTRL);
    assert_string_equal(ui->hud.chat, "אגב");
    press(SDLK_a, KMOD_LCTRL);
    type("x");
    assert_string_equal(ui->hud.chat, "x");
}

TEST(a_composition_shows_and_its_candidates_follow_the_caret) {
    open_chat();
    SDL_Rect empty = candidates;
    assert_between(empty.y, 200, 260);
    claim('a', "", "あいう");
    assert_string_equal(ui->hud.chat, "");
    assert_between(candidates.x - empty.x, 20, 28);

    /* In Japanese, Enter accepts the words, and does not send them. */
    claim(SDLK_RETURN, "あいう", "");
    assert_true(ui->hud.is_chatting);
    assert_string_equal(ui->hud.chat, "あいう");
    assert_string_equal(ui->hud.chat_cursor.composition, "");
}

TEST(keys_that_the_korean_engine_hands_back_still_count) {
    open_chat();
    claim('g', "", "한");
    claim(' ', "한", "");
    claim('!', "", "");
    claim(SDLK_BACKSPACE, "", "");
    claim('r', "", "ㄱ");
    claim(SDLK_BACKSPACE, "", "");
    assert_string_equal(ui->hud.chat, "한 ");
    claim('r', "", "글");
    claim(SDLK_RETURN, "글", "");
    run_until(feed_says("한 글"));
}

TEST(enter_waits_for_the_syllable_that_it_ends) {
    open_chat();
    claim('g', "", "한");
    report(SDLK_RETURN);
    give_key(SDL_SCANCODE_RETURN, SDLK_RETURN, 0);
    give_text(SDL_TEXTINPUT, "한");
    run_until(feed_says(": 한"));
}

TEST(with_no_input_method_each_key_counts_once) {
    open_chat();
    for (const char *key = "a1 2"; *key; key++) {
        report(*key);
        give_key(SDL_GetScancodeFromKey(*key), *key, 0);
        give_text(SDL_TEXTINPUT, (char[]){*key, '\0'});
    }
    report(SDLK_BACKSPACE);
    press(SDLK_BACKSPACE, 0);
    assert_string_equal(ui->hud.chat, "a1 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(editing_and_menu_keys_go_by_meaning),
        DRIVEN(joiners_reach_the_party_and_an_emoji_is_erased_whole),
        DRIVEN(arrows_select_the_way_that_the_line_reads),
        DRIVEN(a_composition_shows_and_its_candidates_follow_the_caret),
        DRIVEN(keys_that_the_korean_engine_hands_back_still_count),
        DRIVEN(enter_waits_for_the_syllable_that_it_ends),
        DRIVEN(with_no_input_method_each_key_counts_once),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
