/* The parts of the HUD that need no window. */
#include "client/desktop/hud/camera_effects.h"
#include "client/desktop/hud/feed.h"
#include "client/desktop/hud/hints.h"
#include "client/desktop/hud/parts.h"
#include "client/tools/scenery.h"
#include "tests/support/classic.h"
#include "tests/support/test.h"

static Explored explored;
static View view;
static Scene scene;

static void stand_in(Maze *maze, Cell cell) {
    view = (View){.terrain = {.maze = maze},
                  .body = body_at(cell_centre(cell), 0),
                  .is_own = true,
                  .status = {.maze = maze_desc(maze), .subject = 1, .vitals.health = 100},
                  .shot.age = LONG_AGO};
}

TEST(the_map_holds_what_the_party_sees_and_nothing_behind_a_wall) {
    Maze *maze = scenery_maze(MODE_CLASSIC, 1, 1, 1, MAZE_VIEWER_SECTORS);
    Cell own = {0, 0, 1};
    while (maze_edge(maze, own, SIDE_EAST) != EDGE_WALL) {
        own.y++;
    }
    Cell mates = cell_shift(own, -500, 0);
    Cell strangers = cell_shift(own, 500, 0);
    stand_in(maze, own);
    view.things[view.thing_count++] =
        (ViewEntity){.look.kind = THING_PLAYER, .look.is_mate = true, .position = cell_centre(mates)};
    view.things[view.thing_count++] =
        (ViewEntity){.look.kind = THING_PLAYER, .position = cell_centre(strangers)};
    explored_sweep(&explored, &view);
    explored_sweep(&explored, &view);
    assert_true(explored_has(&explored, own) && explored_has(&explored, mates));
    assert_false(explored_has(&explored, cell_beside(own, SIDE_EAST)) || explored_has(&explored, strangers));

    view.status.maze.seed++;
    view.thing_count = 0;
    explored_sweep(&explored, &view);
    assert_false(explored_has(&explored, mates));
    explored_clear(&explored);
    maze_destroy(maze);
}

TEST(a_full_map_forgets_the_place_seen_longest_ago) {
    for (uint32_t i = 0; i <= EXPLORED_SECTORS; i++) {
        explored.sweeps++;
        explored_mark(&explored, (Cell){0, 0, 1});
        explored_mark(&explored, (Cell){i * SECTOR_SIZE, 0, 1});
    }
    assert_true(explored_has(&explored, (Cell){0, 0, 1}) &&
                explored_has(&explored, (Cell){2 * SECTOR_SIZE, 0, 1}));
    assert_false(explored_has(&explored, (Cell){SECTOR_SIZE, 0, 1}));
    explored_clear(&explored);
}

TEST(a_descent_sinks_at_the_old_depth_and_lands_at_the_new) {
    Maze *maze = scenery_maze(MODE_CLASSIC, 1, 0.5, 0.5, MAZE_VIEWER_SECTORS);
    CameraEffects work = {0};
    Settings settings = {.field_of_view = 90};
    stand_in(maze, (Cell){0, 0, 1});
    camera_effects_compose(&work, &view, &settings, 0, SECOND, &scene);
    stand_in(maze, (Cell){9, 9, 2});
    view.body.heading = ANGLE_QUARTER;
    static const struct {
        Micros age;
        Depth depth;
        int eye_percent;
    } moments[] = {
        {0, 1, 50}, {DROP_SINKING - 1, 1, -25}, {DROP_SINKING, 2, 125}, {DROP_SINKING + DROP_LANDING, 2, 50}};
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        camera_effects_compose(&work, &view, &settings, 0, 2 * SECOND + moments[i].age, &scene);
        assert_int_equal(scene.camera.position.depth, moments[i].depth);
        assert_int_equal(lroundf(scene.camera.heading * 4 / TURN_RADIANS), moments[i].depth - 1);
        assert_int_equal(lroundf(scene.camera.eye_height * 100), moments[i].eye_percent);
    }
    maze_destroy(maze);
}

TEST(with_the_bob_off_a_walk_sways_nothing) {
    Maze *maze = scenery_maze(MODE_CLASSIC, 1, 0.5, 0.5, MAZE_VIEWER_SECTORS);
    stand_in(maze, (Cell){0, 0, 1});
    view.body.velocity.x = CLASSIC->walking_speed;
    view.walked = 0.25F;
    camera_effects_compose(&(CameraEffects){0}, &view, &(Settings){.bob = true}, 0, SECOND, &scene);
    assert_true(scene.camera.eye_height > fixed_cells(EYE_HEIGHT) && scene.weapon.bob > 0);
    camera_effects_compose(&(CameraEffects){0}, &view, &(Settings){.bob = false}, 0, SECOND, &scene);
    assert_true(scene.camera.eye_height == fixed_cells(EYE_HEIGHT) && scene.weapon.bob == 0);
    maze_destroy(maze);
}

TEST(a_rune_is_not_read_from_the_room_that_it_tells_of) {
    Cell door = {5, 5, 1};
    ViewEntity rune = {.position = cell_centre(door), .heading = ANGLE_QUARTER};
    assert_true(hud_rune_faces(&rune, cell_centre(cell_shift(door, -3, 1))));
    assert_false(hud_rune_faces(&rune, cell_centre(cell_shift(door, 0, -2))));
}

TEST(a_rune_name_gives_way_to_a_mate_or_a_statue_before_it) {
    Maze *maze = scenery_maze(MODE_CLASSIC, 1, 0, 0, MAZE_VIEWER_SECTORS);
    Frame frame = {.width = 1280, .height = 720};
    Position eye = cell_centre((Cell){0, 0, 1});
    static const struct {
        Look look;
        Offset place;
        bool covers;
    } cases[] = {{{.kind = THING_PLAYER}, {CELLS(2), CELLS(0.2)}, true},
                 {{.kind = THING_GUARD, .pose = POSE_ASLEEP}, {CELLS(1), 0}, true},
                 {{.kind = THING_PLAYER}, {CELLS(2), CELLS(0.6)}, false},
                 {{.kind = THING_PLAYER}, {CELLS(4), 0}, false},
                 {{.kind = THING_PLAYER}, {-CELLS(1), 0}, false},
                 {{.kind = THING_GUARD, .pose = POSE_SPENT}, {CELLS(2), 0}, false},
                 {{.kind = THING_CHEST}, {CELLS(2), 0}, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene_start(&scene, (Terrain){.maze = maze}, eye, 0);
        scene_add_thing(&scene,
                        (SceneThing){.look = cases[i].look, .position = position_add(eye, cases[i].place)});
        ScreenPoint tag =
            scene_project(&scene, frame.width, frame.height, position_add(eye, (Offset){CELLS(3), 0}), 0.6F);
        assert_int_equal(hud_tag_is_covered(&scene, frame, tag, 40), cases[i].covers);
    }
    maze_destroy(maze);
}

TEST(a_shot_kicks_the_camera_for_a_moment_unless_the_bob_is_off) {
    static Effects effects;
    Maze *maze = scenery_maze(MODE_CLASSIC, 1, 0.5, 0.5, MAZE_VIEWER_SECTORS);
    stand_in(maze, (Cell){0, 0, 1});
    view.status.stats.weapon = THING_PISTOL;
    view.shot.end = view.body.position;
    for (int age = 0; age <= 20; age++, view.terrain.tick++) {
        view.shot.age = (float)age;
        effects_update(&effects, &view);
        view_to_scene(&view, &scene);
        scene_apply_effects(&scene, &effects, &(Settings){.bob = false});
        assert_true(scene.camera.pitch == 0);
        scene_apply_effects(&scene, &effects, &(Settings){.bob = true});
        assert_between(lroundf(scene.camera.pitch * 1000), age == 2 ? 5 : 0, age < 15 ? 25 : 0);
    }
    maze_destroy(maze);
}

TEST(a_hint_comes_once_and_only_when_its_subject_is_in_sight) {
    Maze *maze = scenery_maze(MODE_CLASSIC, 1, 0.5, 0.5, MAZE_VIEWER_SECTORS);
    VaultLayout layout = *maze_vault(maze, vault_site(1, (Cell){0, 0, 1}));
    stand_in(maze, vault_room_middle(&layout, 0));
    view.status.life = LIFE_ALIVE;
    view.things[view.thing_count++] = (ViewEntity){
        .look.kind = THING_HOLE, .position = position_add(view.body.position, (Offset){-FIXED_ONE / 3, 0})};
    Hints hints = {0};
    static const Hint expected[] = {HINT_WALK, HINT_FIRE, HINT_DOORS, HINT_PANELS, HINT_NONE};
    Micros now = 0;
    for (size_t i = 0; i < COUNT_OF(expected); i++, now += HINT_TIME) {
        hints_update(&hints, &view, true, now);
        assert_int_equal(hints.showing, expected[i]);
    }
    view.body.heading = ANGLE_HALF;
    hints_update(&hints, &view, true, now);
    assert_int_equal(hints.showing, HINT_DANGER);
    assert_int_equal(hints.subject, THING_HOLE);
    hints_update(&hints, &view, true, now + HINT_TIME);
    assert_int_equal(hints.showing, HINT_NONE);
    maze_destroy(maze);
}

/* Destroys the frame. */
static int bright_pixels(Frame frame) {
    int lit = 0;
    for (int i = 0; i < frame.stride * frame.height; i++) {
        lit += (frame.pixels[i] >> 16 & 0xff) > 0x80;
    }
    frame_destroy(frame);
    return lit;
}

static int count_lit(Micros age) {
    Canvas canvas = canvas_over(frame_create(860, 600), NULL, 1);
    game_over_draw(&(HudContext){.canvas = &canvas, .view = &view}, age, NULL);
    return bright_pixels(canvas.frame);
}

static const VaultDoors *doors_of(const void *owner, Cell sector) {
    (void)sector;
    return owner;
}

static bool shows_prompt(TextCache *texts, uint64_t locked) {
    VaultDoors doors = {.locked = locked};
    view.terrain.find_doors = doors_of;
    view.terrain.door_owner = &doors;
    Canvas canvas = canvas_over(frame_create(215, 150), texts, 1);
    hud_draw_prompt(&(HudContext){.canvas = &canvas, .view = &view});
    view.terrain.door_owner = NULL;
    return bright_pixels(canvas.frame) > 0;
}

TEST(only_a_locked_door_ahead_is_called_locked) {
    Problem problem;
    TextCache *texts = text_cache_create("", &problem);
    Maze *maze = scenery_maze(MODE_CLASSIC, 1, 0.5, 0.5, MAZE_VIEWER_SECTORS);
    VaultLayout layout = *maze_vault(maze, vault_site(1, (Cell){0, 0, 1}));
    for (int door = 0; door < layout.passage_count; door++) {
        Doorway doorway = layout.passages[door].doorway;
        stand_in(maze, cell_shift(layout.sector, doorway.x, doorway.y));
        view.body.heading = (Angle)(doorway.side * ANGLE_QUARTER);
        assert_true(shows_prompt(texts, UINT64_C(1) << door));
        assert_false(shows_prompt(texts, ~(UINT64_C(1) << door)));
    }
    maze_destroy(maze);
    text_cache_destroy(texts);
}

TEST(game_over_emerges_slowly_and_then_fast) {
    int whole = count_lit(GAME_OVER_EMERGING);
    assert_int_equal(count_lit(0), 0);
    assert_between(count_lit(GAME_OVER_EMERGING / 2), 1, whole / 4);
    assert_between(count_lit(GAME_OVER_EMERGING * 9 / 10), whole / 2, whole - 1);
}

TEST(a_reply_is_split_into_clean_lines_across_its_parts) {
    static Feed feed;
    feed_take_message(&feed, &(ServerMessage){MESSAGE_REPLY, .reply = {.text = "one\ntw"}}, CLASSIC, 0);
    feed_take_message(&feed, &(ServerMessage){MESSAGE_REPLY, .reply = {.is_last = true, .text = "o\x1b %s"}},
                      CLASSIC, 0);
    assert_string_equal(feed_line(&feed, 1)->text, "one");
    assert_string_equal(feed_line(&feed, 0)->text, "two %s");
    assert_null(feed_line(&feed, 2));
}

TEST(nothing_that_a_player_types_changes_who_a_line_is_from) {
    static Feed feed;
    const Chat chats[] = {{CHAT_ALL, "Ada", "go: now"},
                          {CHAT_PARTY, "Ada (to all)", "go: now"},
                          {CHAT_ALL, "Ada: go", "now"},
                          {CHAT_SERVER, "", "Ada: go: now"}};
    const char *const labels[] = {"ALL", "PARTY", "ALL", "SERVER"};
    const size_t plates[] = {strlen("Ada:"), strlen("Ada (to all):"), strlen("Ada: go:"), 0};
    for (size_t i = 0; i < COUNT_OF(chats); i++) {
        feed_take_message(&feed, &(ServerMessage){MESSAGE_CHAT, .chat = chats[i]}, CLASSIC, 0);
        assert_string_equal(feed_line(&feed, 0)->label, labels[i]);
        assert_int_equal(feed_line(&feed, 0)->name_size, plates[i]);
    }
}

static int count_explored(Cell middle) {
    int count = 0;
    for (int i = 0; i < 21 * 21; i++) {
        count += explored_has(&explored, cell_shift(middle, i % 21 - 10, i / 21 - 10));
    }
    return count;
}

TEST(in_the_dark_the_map_holds_only_what_light_has_shown) {
    Maze *maze = scenery_maze(MODE_CLASSIC, 1, 0, 0, MAZE_VIEWER_SECTORS);
    Cell own = {3, 3, 1};
    stand_in(maze, own);
    view.status.mode = MODE_EXPEDITION;
    view.lights[view.light_count++] = (LightSource){view.body.position, 0};
    explored_sweep(&explored, &view);
    assert_int_equal(count_explored(own), 1);
    view.lights[0].reach = CELLS(3);
    explored_sweep(&explored, &view);
    int by_torch = count_explored(own);
    view.status.mode = MODE_CLASSIC;
    explored_sweep(&explored, &view);
    assert_between(by_torch, 2, count_explored(own) - 1);
    explored_clear(&explored);
    maze_destroy(maze);
}

TEST(oil_stays_on_the_map_until_it_is_seen_to_be_gone) {
    Maze *maze = scenery_maze(MODE_CLASSIC, 1, 0.5, 0.5, MAZE_VIEWER_SECTORS);
    Cell dead_end = {3, 3, 1};
    stand_in(maze, dead_end);
    view.status.mode = MODE_EXPEDITION;
    view.things[view.thing_count++] =
        (ViewEntity){.id = 2, .look.kind = THING_OIL, .position = view.body.position};
    explored_sweep(&explored, &view);
    view.thing_count = 0;
    view.body.position = cell_centre(cell_shift(dead_end, 40, 0));
    explored_sweep(&explored, &view);
    assert_int_equal(explored.landmarks.count, 1);
    view.body.position = cell_centre(dead_end);
    explored_sweep(&explored, &view);
    assert_int_equal(explored.landmarks.count, 0);
    explored_clear(&explored);
    maze_destroy(maze);
}

TEST(every_event_that_a_player_is_told_of_has_words) {
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        bool has_words = false;
        for (Mode mode = 0; mode < MODE_COUNT; mode++) {
            Event event = {kind, .amount = 2, .thing = THING_OIL, .name = "Ada"};
            event.name[0] = event_audience(kind) == AUDIENCE_SQUAD ? 'A' : '\0';
            Wording wording = wording_of_event(&event, mode_rules(mode));
            has_words |= wording.text[0] || wording.title[0];
            assert_null(strpbrk(wording.text, "#@"));
        }
        /* These are seen and heard, and words for them would flood the feed. */
        bool is_frequent = kind == EVENT_RELIC || kind == EVENT_ABILITY || kind == EVENT_WARDED;
        assert_int_equal(has_words, event_audience(kind) != AUDIENCE_NOBODY && !is_frequent);
    }
}

TEST(a_death_names_its_cause) {
    assert_string_equal(wording_of_death(THING_DRIFTER, 2).text, "Killed by a ghost at depth 2");
    assert_string_equal(wording_of_death(THING_GLOAM, 12).text, "Killed by the Gloam at depth 12");
    assert_string_equal(wording_of_death(THING_NONE, 1).text, "Lost at depth 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_holds_what_the_party_sees_and_nothing_behind_a_wall),
        cmocka_unit_test(a_full_map_forgets_the_place_seen_longest_ago),
        cmocka_unit_test(a_descent_sinks_at_the_old_depth_and_lands_at_the_new),
        cmocka_unit_test(with_the_bob_off_a_walk_sways_nothing),
        cmocka_unit_test(a_rune_is_not_read_from_the_room_that_it_tells_of),
        cmocka_unit_test(a_rune_name_gives_way_to_a_mate_or_a_statue_before_it),
        cmocka_unit_test(a_shot_kicks_the_camera_for_a_moment_unless_the_bob_is_off),
        cmocka_unit_test(a_hint_comes_once_and_only_when_its_subject_is_in_sight),
        cmocka_unit_test(only_a_locked_door_ahead_is_called_locked),
        cmocka_unit_test(game_over_emerges_slowly_and_then_fast),
        cmocka_unit_test(a_reply_is_split_into_clean_lines_across_its_parts),
        cmocka_unit_test(nothing_that_a_player_types_changes_who_a_line_is_from),
        cmocka_unit_test(in_the_dark_the_map_holds_only_what_light_has_shown),
        cmocka_unit_test(oil_stays_on_the_map_until_it_is_seen_to_be_gone),
        cmocka_unit_test(every_event_that_a_player_is_told_of_has_words),
        cmocka_unit_test(a_death_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
