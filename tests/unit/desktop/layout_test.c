/* With everything showing at once, no two of the HUD's words, bars or emblems overlap, at any size. */
#include "client/core/view_hall.h"
#include "client/desktop/hud/emblems.h"
#include "client/desktop/hud/parts.h"
#include "tests/unit/desktop/driver.h"

#include <string.h>

#define DRAWN_MAX 512

typedef struct Drawn {
    Box box;
    char text[128];
} Drawn;

static Drawn drawn[DRAWN_MAX];
static size_t drawn_count;
static bool is_noting;

static void note(const Canvas *canvas, Point at, Align align, float width, float height, const char *text) {
    if (is_noting && text[0] && canvas->clip.right > canvas->clip.left) {
        assert_true(drawn_count < DRAWN_MAX);
        drawn[drawn_count].box = (Box){at.x - width * (float)align / 2, at.y - height / 2, width, height};
        text_copy(drawn[drawn_count++].text, sizeof drawn->text, text);
    }
}

#define FORMAT(text, format)                                                                                 \
    char text[1024];                                                                                         \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    vsnprintf(text, sizeof(text), format, arguments);                                                        \
    va_end(arguments)

/* The linker gives these their names. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
__typeof__(font_line) __real_font_line, __wrap_font_line;
__typeof__(pixel_text) __real_pixel_text, __wrap_pixel_text;
__typeof__(font_paragraph) __real_font_paragraph, __wrap_font_paragraph;
__typeof__(key_hints_draw) __real_key_hints_draw, __wrap_key_hints_draw;
__typeof__(emblem_draw) __real_emblem_draw, __wrap_emblem_draw;
__typeof__(canvas_bar) __real_canvas_bar, __wrap_canvas_bar;

__attribute__((format(printf, 4, 5))) float __wrap_font_line(const Canvas *canvas, Point at, TextStyle style,
                                                             const char *format, ...) {
    FORMAT(text, format);
    float width = __real_font_line(canvas, at, style, "%s", text);
    note(canvas, at, style.align, width, style.size, text);
    return width;
}

__attribute__((format(printf, 4, 5))) float __wrap_pixel_text(const Canvas *canvas, Point at, TextStyle style,
                                                              const char *format, ...) {
    FORMAT(text, format);
    float width = __real_pixel_text(canvas, at, style, "%s", text);
    note(canvas, at, style.align, width, 5 * style.size, text);
    return width;
}

void __wrap_font_paragraph(const Canvas *canvas, Point at, TextStyle style, const char *text) {
    __real_font_paragraph(canvas, at, style, text);
    float height = font_paragraph_height(canvas, style, text);
    note(canvas, (Point){at.x, at.y + height / 2}, ALIGN_LEFT,
         fminf(font_width(canvas, text, style.size), style.limit), height - 2, text);
}

void __wrap_key_hints_draw(const Canvas *canvas, Point at, Align align, float opacity, const KeyHint *hints,
                           size_t count) {
    bool was_noting = is_noting;
    is_noting = false;
    __real_key_hints_draw(canvas, at, align, opacity, hints, count);
    is_noting = was_noting;
    float width = -20;
    for (size_t i = 0; i < count; i++) {
        width += 39 + font_width(canvas, hints[i].key, 13) + font_width(canvas, hints[i].action, 14);
    }
    /* A bare key is a badge on its gauge. */
    note(canvas, at, align, width, 22, hints[0].action);
}

void __wrap_emblem_draw(const Canvas *canvas, Point centre, ThingKind kind, float size) {
    __real_emblem_draw(canvas, centre, kind, size);
    note(canvas, centre, ALIGN_CENTRE, size, size, thing_row(kind)->name);
}

void __wrap_canvas_bar(const Canvas *canvas, Box box, float share, Colour colour) {
    __real_canvas_bar(canvas, box, share, colour);
    note(canvas, (Point){box.x, box.y + box.height / 2}, ALIGN_LEFT, box.width, box.height, "a bar");
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

typedef enum Showing { IN_CAMP, LANDING, AT_A_WEAPON, FALLEN, AS_A_WISP, AT_A_WARDEN, SHOWING_COUNT } Showing;

static View view;
static Hud hud;

static void give_everything(Status *status) {
    size_t count = build_count(&status->build);
    for (ThingKind kind = 0; kind < THING_KIND_COUNT && count < 17; kind++) {
        if (thing_is(kind, CATEGORY_RELIC)) {
            status->build.kinds[count++] = (uint8_t)kind;
        }
    }
    status->stats.stowed = (WeaponStats){.kind = THING_CROSSBOW, .magazine = 1};
    status->sheet.score = 123456;
    status->journey.carried_treasure = 2500;
    status->journey.lanterns = 1;
    status->journey.gloam_seconds = 200;
    status->journey.sight_ticks = 300;
}

static void fill_feed_and_captions(Micros now) {
    hud = (Hud){.hints = {.showing = HINT_PREMISE, .shown_at = now}};
    for (int i = 0; i < 9; i++) {
        ServerMessage line = {
            MESSAGE_CHAT, .chat = {CHAT_PARTY, "Tallow", "There is oil behind the second door on the left"}};
        hud_take_message(&hud, &line, &view, now);
    }
    hud_take_message(&hud, &(ServerMessage){MESSAGE_CHAT, .chat = {CHAT_ALL, "Wick", "the newest"}}, &view,
                     now);
    for (Cue cue = 1; hud.captions.count < CAPTIONS_MAX; cue++) {
        if (cue_patch(cue)->caption) {
            hud.captions.lines[hud.captions.count++] =
                (Caption){.cue = cue, .heard = {.gain = 1, .right = 1}};
        }
    }
}

static void tell(EventKind kind, int64_t amount, Micros at) {
    hud_take_message(&hud, &(ServerMessage){MESSAGE_EVENT, .event = {kind, 0, amount, THING_STALKER, ""}},
                     &view, at);
}

static void set_scene(Showing showing, Micros now) {
    view = ui->session->view;
    Journey *journey = &view.status.journey;
    give_everything(&view.status);
    fill_feed_and_captions(now);
    if (showing == IN_CAMP) {
        journey->countdown_ticks = 100;
        return;
    }
    view.status.offer = (Offer){0};
    journey->is_in_camp = false;
    journey->phase = JOURNEY_DEPTH;
    journey->action = HAND_KINDLE;
    tell(EVENT_KILL, 30, now);
    if (showing == LANDING) {
        view.status.vitals.stage_end = view.snapshot_tick + 60;
        tell(EVENT_LANDING, 1, now - SECOND);
    } else if (showing == AT_A_WEAPON) {
        journey->action = HAND_TAKE_WEAPON;
        view.things[view.thing_count++] =
            (ViewEntity){.look.kind = THING_SCATTERGUN,
                         .position = position_add(
                             view.body.position, offset_scale(offset_toward(view.body.heading), CELLS(0.6)))};
    } else if (showing == AT_A_WARDEN) {
        journey->hall = HALL_FIGHT;
        journey->warden_health = WARDEN_FULL_HEALTH / 2;
        view.body.position = hall_middle(hall_last_depth());
        view.things[view.thing_count++] =
            (ViewEntity){.look = {.kind = (uint8_t)hall_warden(hall_last_depth()), .pose = POSE_SWELLING},
                         .position = view.body.position};
    } else {
        view.status.life = showing == FALLEN ? LIFE_FALLEN : LIFE_WISP;
        view.status.vitals.health = 0;
        hud.hints.showing = HINT_NONE;
    }
}

/* A label in the world goes wherever its thing is, so the mates stand where none shows: at the eye. */
static void hide_tags(void) {
    for (ViewEntity *thing = view.things; thing < view.things + view.thing_count; thing++) {
        if (thing_is(thing->look.kind, CATEGORY_PLAYER)) {
            thing->position = app->scene.camera.position;
            thing->position.depth = view.body.position.depth;
        }
    }
}

static bool was_drawn(const char *text) {
    for (size_t i = 0; i < drawn_count; i++) {
        if (strstr(drawn[i].text, text)) {
            return true;
        }
    }
    return false;
}

static int count_overlaps(const char *where) {
    int overlaps = 0;
    for (const Drawn *a = drawn; a < drawn + drawn_count; a++) {
        for (const Drawn *b = drawn; b < a; b++) {
            float across =
                fminf(a->box.x + a->box.width, b->box.x + b->box.width) - fmaxf(a->box.x, b->box.x);
            float down =
                fminf(a->box.y + a->box.height, b->box.y + b->box.height) - fmaxf(a->box.y, b->box.y);
            if (across > 1.5F && down > 1.5F) {
                print_error("%s: \"%s\" overlaps \"%s\"\n", where, a->text, b->text);
                overlaps++;
            }
        }
    }
    return overlaps;
}

static int check(Frame frame, int hud_size, Showing showing) {
    Settings settings = ui->settings;
    settings.hud_size = hud_size;
    Canvas canvas = canvas_over(frame, app->texts, hud_magnification(frame, &settings));
    HudContext context = {.canvas = &canvas,
                          .view = &view,
                          .scene = &app->scene,
                          .client = ui->session->client,
                          .explored = &ui->session->explored,
                          .inputs = &ui->inputs,
                          .settings = &settings,
                          .now = ui->session->now,
                          .invitation = "192.168.100.200:24660"};
    set_scene(showing, context.now);
    hide_tags();
    drawn_count = 0;
    is_noting = true;
    hud_draw(&hud, &context, 60);
    is_noting = false;
    char where[64];
    snprintf(where, sizeof where, "%dx%d at %d%%, showing %d", frame.width, frame.height, hud_size, showing);
    assert_true(was_drawn("the newest"));
    assert_true(was_drawn("Moth"));
    assert_true(showing != AT_A_WEAPON || was_drawn("Take: "));
    return count_overlaps(where);
}

/* A name is asked for when it is first wanted, and comes later. */
static int count_named_mates(void) {
    const View *seen = &ui->session->view;
    int count = 0;
    for (const ViewEntity *mate = seen->things; mate < seen->things + seen->thing_count; mate++) {
        count += mate->look.is_mate && mate->id != seen->status.subject &&
                 client_player_name(ui->session->client, mate->id)[0];
    }
    return count;
}

TEST(nothing_overlaps_with_seven_mates_and_all_else_showing) {
    launch_in("expedition", WORDS("--solo", "--companions=7", "--calling=seer", "--seed=3", "--captions"));
    await_screen(SCREEN_PLAY);
    run_until(count_named_mates() == 7 && build_calling(&ui->session->view.status.build) != THING_NONE);
    run_frames(2);
    const OptionSize windows[] = {{860, 600}, {1280, 720}, {1920, 1080}};
    int overlaps = 0;
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        Frame frame = frame_create(windows[i].width, windows[i].height);
        for (int hud_size = 60; hud_size <= 130; hud_size += 10) {
            for (Showing showing = 0; showing < SHOWING_COUNT; showing++) {
                overlaps += check(frame, hud_size, showing);
            }
        }
        frame_destroy(frame);
    }
    assert_int_equal(overlaps, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {DRIVEN(nothing_overlaps_with_seven_mates_and_all_else_showing)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
