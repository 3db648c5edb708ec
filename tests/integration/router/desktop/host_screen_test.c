/* The real client hosts a game behind a real router's daemon. */
#include "tests/integration/router/home_router.h"
#include "tests/unit/desktop/driver.h"

static int end_all(void **state) {
    driver_teardown(state);
    return netns_teardown(state);
}

static void open_host_screen(const Homes *homes) {
    netns_use(homes->host);
    launch(WORDS("--name", "Ada"));
    choose("Host a game");
}

/* The client's threads are made on whichever machine the test is using. */
static bool router_has(const Homes *homes, const char *part) {
    bool has = strstr(router_rules(homes), part) != NULL;
    netns_use(homes->host);
    return has;
}

static bool clipboard_has(const char *part) {
    char *text = SDL_GetClipboardText();
    bool has = strstr(text, part) != NULL;
    SDL_free(text);
    return has;
}

TEST(a_host_chooses_the_internet_and_a_friend_joins_by_what_was_copied) {
    Homes homes = router_homes_create();
    netns_shell(homes.friend, "ip -6 address flush dev lan");
    router_start(&homes, ONLY_NAT_PMP);
    netns_rule(homes.host_router, "input", "iifname \"lan\" meta l4proto { udp, tcp } counter");
    open_host_screen(&homes);
    run_frames(5);
    assert_true(menu_says("Router: not in use") && router_has(&homes, "counter packets 0 "));
    choose("Friends");
    run_until(menu_says("Router: will be asked"));
    assert_false(router_has(&homes, "dnat"));

    choose("Start hosting");
    await_screen(SCREEN_PLAY);
    tap(SDL_SCANCODE_ESCAPE);
    run_until(menu_says("Router: ready, not yet tried"));
    choose("Friends");
    run_until(menu_says("Router: not in use") && !router_has(&homes, "dnat"));
    choose("Copy the invitation");
    assert_false(clipboard_has(OUTER_V4));
    choose("Friends");
    run_until(clipboard_has(OUTER_V4));

    scratch_write("visit.script", "bob join\nbob leave\n");
    Process *friend = netns_start(
        homes.friend, WORDS("gloam-bots", game_session_invitation(ui->session), "--script", "visit.script"));
    netns_use(homes.host);
    run_until(menu_says("Router: works") && !process_is_running(friend));
    assert_exits(friend, 0);
    assert_true(feed_says("Friends on the internet can get in"));
    choose("Save and leave");
    assert_false(router_has(&homes, "dnat"));
}

TEST(a_mistyped_relay_is_named_and_never_saved) {
    Homes homes = homes_create();
    open_host_screen(&homes);
    choose("Friends");
    run_until(menu_says("Router: does not work") && menu_says("use a relay"));
    choose("Ways in");
    select_item("Relay");
    type("relay.example:port");
    run_until(menu_says("Relay: does not work"));
    tap(SDL_SCANCODE_ESCAPE);
    choose("Start hosting");
    assert_int_equal(ui_screen(ui), SCREEN_HOST);
    const char *saved = scratch_read(settings_file(&ui->settings).text);
    assert_contains(saved, "map-port");
    assert_null(strstr(saved, "relay.example"));
}

#define HOST_TEST(name) cmocka_unit_test_setup_teardown(name, driver_setup, end_all)

int main(void) {
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_host_chooses_the_internet_and_a_friend_joins_by_what_was_copied),
        HOST_TEST(a_mistyped_relay_is_named_and_never_saved),
    };
    return cmocka_run_group_tests(tests, netns_enter, scratch_leave);
}
