/* The chronicle and the codex. */
#include "client/desktop/journal/chronicle_file.h"
#include "client/desktop/journal/moments.h"
#include "client/tools/scenery.h"
#include "tests/unit/desktop/staging.h"

#define STATUS (ui->session->view.status)
#define CHRONICLE (&ui->journal->chronicle)

static void land(void) {
    launch_in("expedition",
              WORDS("--solo", "--seed", "5", "--tier", "4", "--name", "Ada", "--calling", "seer"));
    await_screen(SCREEN_PLAY);
    stage("peace");
    stage("depth 1");
    run_until(CHRONICLE->chapters[0].routes[0].count > 0);
}

TEST(a_gamepad_reads_a_lost_run_copies_its_seed_and_sets_out_again) {
    land();
    stage("depth 2");
    stage("spawn brute 1");
    stage("health 1");
    ui->clock_speed = 400;
    run_until(hud_offers_restart(&ui->hud, ui->session->now));
    SDL_Joystick *pad = plug_in_gamepad();
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    assert_int_equal(ui_screen(ui), SCREEN_CHRONICLE);
    assert_int_equal(CHRONICLE->chapter_count, 2);
    const Moment *fall = CHRONICLE->chapters[1].moments;
    assert_string_equal(moment_words(fall->kind, fall->thing, fall->name).text, "Ada fell to a brute");
    assert_true(fall->has_place && CHRONICLE->heroes[0].is_down);
    ui->must_redraw = true;
    run_frames(1);
    tap_button(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    assert_int_equal(ui->shown_chapter, 0);
    tap_button(pad, SDL_CONTROLLER_BUTTON_DPAD_UP);
    char *copied = SDL_GetClipboardText();
    assert_string_equal(copied, "5");
    SDL_free(copied);
    tap_button(pad, SDL_CONTROLLER_BUTTON_A);
    run_until(STATUS.life == LIFE_ALIVE && CHRONICLE->chapter_count == 1);
    assert_int_equal(CHRONICLE->heroes[0].falls, 0);
}

TEST(a_saved_run_keeps_its_story_and_the_codex_what_was_met) {
    land();
    stage("spawn mimic 1");
    stage("depth 4");
    stage("spawn archer 1");
    run_until(ui->journal->codex.things[THING_ARCHER] && CHRONICLE->chapter_count == 2);
    launch_in(NULL, WORDS(NULL));
    choose("Codex");
    const Codex *codex = &ui->codex->codex;
    assert_true(codex->things[THING_ARCHER] && codex->things[THING_PISTOL] && codex->strata[STRATUM_CISTERN]);
    assert_false(codex->things[THING_MIMIC] || codex->things[THING_BULL] || codex->strata[STRATUM_FOUNDRY]);
    tap(SDL_SCANCODE_UP);
    assert_int_equal(ui->codex->section, SECTION_STRATA);
    run_frames(1);
    tap(SDL_SCANCODE_ESCAPE);

    choose("Continue");
    run_until(task_result(ui->saves));
    app_lay_out(app);
    ui->menu.selected = 0;
    tap(SDL_SCANCODE_RETURN);
    choose("Play it solo");
    run_until(CHRONICLE->is_followed);
    assert_int_equal(CHRONICLE->chapter_count, 2);
    assert_true(CHRONICLE->chapters[0].routes[0].count > 0);
}

TEST(an_endless_run_keeps_its_start_its_end_and_its_gravest_moments) {
    static Chronicle chronicle;
    static Chronicle loaded;
    static View view;
    DepthPlan plan = {.camp_fire = {900, 0, 100}};
    view.terrain.maze = scenery_maze(MODE_EXPEDITION, 1, 0.5, 0.5, 1);
    view.plan = &plan;
    view.status.journey.phase = JOURNEY_DEPTH;
    for (Depth depth = 1; depth <= 100; depth++) {
        plan.landing.depth = depth;
        for (int step = 0; step <= 1500; step++) {
            view.body.position = cell_centre(cell_shift(plan.landing, -(step + 1) / 2, step / 2));
            chronicle_follow(&chronicle, &view, "Ada");
            chronicle_take_event(&chronicle,
                                 &(Event){step == 3 ? EVENT_FALL : EVENT_TRAP_SPRUNG, .thing = THING_TRAP});
        }
    }
    chronicle_follow_mate(&chronicle, &(ViewEntity){.position = cell_centre(plan.camp_fire)}, "Bo");
    assert_int_equal(chronicle.hero_count, 2);
    assert_int_equal(chronicle.chapters[CHRONICLE_CHAPTERS - 1].routes[1].count, 0);
    maze_destroy(view.terrain.maze);
    Problem warning = {""};
    chronicle_save(&chronicle, CHRONICLE_FILE, &warning);
    assert_true(chronicle_load(&loaded, &(Profile){0}, CHRONICLE_FILE, &warning));
    assert_string_equal(warning.text, "");
    assert_int_equal(loaded.chapters[CHRONICLE_CHAPTERS / 2 - 1].landing.depth, CHRONICLE_CHAPTERS / 2);
    const Chapter *last = &loaded.chapters[CHRONICLE_CHAPTERS - 1];
    assert_int_equal(last->landing.depth, 100);
    assert_int_equal(last->moments[0].kind, EVENT_FALL);
    assert_int_equal(last->moments_left_out, 1501 - CHAPTER_MOMENTS);
    assert_int_equal(last->routes[0].points[0].x, 0);
    assert_int_equal(last->routes[0].points[last->routes[0].count - 1].x, -750);
    assert_int_equal(loaded.heroes[0].falls, 100);
}

TEST(the_codex_keeps_names_that_it_does_not_know) {
    Codex codex = {.things[THING_BRUTE] = true};
    Problem warning = {""};
    scratch_write(
        CODEX_FILE,
        "{\"format\": \"gloam-codex\", \"version\": 1, \"things\": [\"wyrm\", \"leech\"], \"strata\": []}");
    codex_merge(&codex, &(Profile){.folder = path_of(".")}, &warning);
    assert_true(codex.things[THING_LEECH] && !warning.text[0]);
    assert_contains(scratch_read(CODEX_FILE), "[\"wyrm\", \"leech\", \"brute\"]");
}

/* In percent. */
static int share_unlike_corner(Frame frame) {
    int count = 0;
    for (int i = 0; i < frame.width * frame.height; i++) {
        count += frame.pixels[i / frame.width * frame.stride + i % frame.width] != frame.pixels[0];
    }
    return 100 * count / (frame.width * frame.height);
}

TEST(every_entry_has_words_that_fit_and_an_outline) {
    launch(WORDS(NULL));
    Canvas canvas = app_lay_out(app);
    PortraitStudio *studio = portrait_studio_create(app->display.renderer);
    Frame frame = frame_create(64, 64);
    for (CodexSection section = 0; section < SECTION_COUNT; section++) {
        CodexEntries list = codex_entries(section);
        assert_in_range(list.count, 1, 40);
        for (const CodexEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
            CodexWords words = codex_words(*entry);
            portrait_draw(studio, *entry, false, 0, frame);
            if (!(words.advice || words.facts[0]) || !codex_page_fits(&canvas, *entry) ||
                share_unlike_corner(frame) < 2) {
                fail_msg("%s: its words or its outline are amiss", words.title);
            }
        }
    }
    frame_destroy(frame);
    portrait_studio_destroy(studio);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DRIVEN(a_gamepad_reads_a_lost_run_copies_its_seed_and_sets_out_again),
        DRIVEN(a_saved_run_keeps_its_story_and_the_codex_what_was_met),
        DRIVEN(an_endless_run_keeps_its_start_its_end_and_its_gravest_moments),
        DRIVEN(the_codex_keeps_names_that_it_does_not_know),
        DRIVEN(every_entry_has_words_that_fit_and_an_outline),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
