/* Choosing cards by mouse, by keys and by gamepad alone. */
#include "tests/unit/desktop/driver.h"

#include "client/desktop/hud/card.h"
#include "common/content/card_text.h"
#include "common/render/emblems.h"
#include "tests/unit/desktop/staging.h"

#define STATUS (ui->session->view.status)

/* Cards that have only just appeared take no press. */
static void await_page(CardPage page) {
    run_until(ui_screen(ui) == SCREEN_CARDS && ui->cards.page == page && ui->cards.taken == THING_NONE);
    ui->cards.shown_at -= SECOND;
}

static void start(void) {
    launch_in("expedition", WORDS("--solo", "--seed", "5"));
    await_page(PAGE_CALLINGS);
}

static void await_calling(ThingKind calling) {
    run_until(build_calling(&STATUS.build) == calling && ui_screen(ui) == SCREEN_PLAY);
}

TEST(the_keys_choose_a_calling_and_its_key_uses_the_ability) {
    start();
    tap(SDL_SCANCODE_D);
    tap(SDL_SCANCODE_E);
    await_calling(THING_SENTINEL);
    assert_false(STATUS.journey.is_ready);
    tap(SDL_SCANCODE_V);
    run_until(STATUS.body.ability_ticks > 0);
}

TEST(the_mouse_chooses_one) {
    start();
    Canvas canvas = app_lay_out(app);
    Box box = card_table_place(&canvas, PAGE_CALLINGS, 3, 4);
    click_at((Point){box.x + 50, box.y + 200});
    await_calling(THING_DELVER);
}

TEST(a_gamepad_alone_takes_a_calling_a_relic_and_a_ware_and_reads_the_cards) {
    start();
    SDL_Joystick *pad = plug_in_gamepad();
    tap_button(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap_button(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    await_calling(THING_SEER);
    tap_button(pad, SDL_CONTROLLER_BUTTON_RIGHTSTICK);
    run_until(STATUS.journey.sight_ticks > 0);

    stage("treasure 200");
    stage("camp 2");
    await_page(PAGE_RELICS);
    ThingKind relic = STATUS.offer.cards[0].thing;
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    await_page(PAGE_WARES);
    assert_true(build_has(&STATUS.build, relic));
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(ui->cards.taken, THING_NONE);
    tap_button(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    run_until(STATUS.vitals.flask == 40 && ui_screen(ui) == SCREEN_PLAY);

    tap_button(pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    tap_button(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    await_page(PAGE_HERO);
    assert_int_equal(card_table_list(&STATUS, PAGE_HERO).cards[2].thing, relic);
    tap_button(pad, SDL_CONTROLLER_BUTTON_B);
    assert_int_equal(ui_screen(ui), SCREEN_PLAY);
}

TEST(cards_that_are_closed_stay_closed_and_the_party_leaves_all_the_same) {
    start();
    tap(SDL_SCANCODE_ESCAPE);
    run_until(STATUS.journey.action == HAND_READY);
    tap(SDL_SCANCODE_E);
    run_until(!STATUS.journey.is_in_camp);
    await_calling(THING_LAMPLIGHTER);
}

TEST(the_command_line_chooses_and_the_use_key_hears_a_shrine) {
    launch_in("expedition", WORDS("--solo", "--seed", "5", "--calling", "delver"));
    await_screen(SCREEN_PLAY);
    await_calling(THING_DELVER);
    stage("peace");
    stage("shrine");
    stage("health 60");
    stage("fuel 80");
    stage("treasure 500");
    run_until(offer_has(&STATUS.offer, CATEGORY_BARGAIN) && STATUS.sheet.treasure == 500 &&
              STATUS.journey.action == HAND_NONE);
    assert_int_equal(ui_screen(ui), SCREEN_PLAY);
    tap(SDL_SCANCODE_E);
    await_page(PAGE_BARGAINS);
    tap(SDL_SCANCODE_RETURN);
    run_until(STATUS.journey.shrines_spent == 1 && ui_screen(ui) == SCREEN_PLAY);
}

TEST(every_card_has_an_emblem_and_words_that_fit) {
    launch_in("expedition", WORDS("--solo", "--window", "1280x720"));
    await_page(PAGE_CALLINGS);
    run_frames(1);
    Canvas canvas = app_lay_out(app);
    for (ThingKind kind = 0; kind < THING_KIND_COUNT; kind++) {
        CardText text = card_text(kind);
        if (text.sort && !(emblem_exists(kind) && text.parts[0].text[0] && card_fits(&canvas, kind))) {
            fail_msg("the card of %s", thing_row(kind)->name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(the_keys_choose_a_calling_and_its_key_uses_the_ability),
        DRIVEN(the_mouse_chooses_one),
        DRIVEN(a_gamepad_alone_takes_a_calling_a_relic_and_a_ware_and_reads_the_cards),
        DRIVEN(cards_that_are_closed_stay_closed_and_the_party_leaves_all_the_same),
        DRIVEN(the_command_line_chooses_and_the_use_key_hears_a_shrine),
        DRIVEN(every_card_has_an_emblem_and_words_that_fit),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
