/* Draws and presents one frame of whichever screen shows. */
#include "client/desktop/app.h"

#include "client/desktop/screens/cards_screen.h"
#include "client/desktop/screens/chronicle_screen.h"
#include "client/desktop/screens/play_screen.h"
#include "client/desktop/screens/screens.h"
#include "client/desktop/screens/viewer_screen.h"
#include "client/tools/output.h"

Canvas app_lay_out(App *app) {
    /* Only the frame's size is used here, so one from before the latest events will do. */
    Canvas canvas = canvas_over(app->display.frame, app->texts, 1);
    screen_list(&app->ui);
    menu_lay_out(&app->ui.menu, &canvas);
    return canvas;
}

static void compose_scene(App *app) {
    UiState *ui = &app->ui;
    if (ui_view(ui)) {
        camera_effects_compose(&ui->hud.camera_effects, ui_view(ui), &ui->settings, ui->inputs.pitch,
                               ui->viewer ? ui->viewer->now : ui->session->now, &app->scene);
        Effects *effects = ui->viewer ? &ui->viewer->effects : &ui->hud.effects;
        effects_update(effects, ui_view(ui));
        scene_apply_effects(&app->scene, effects, &ui->settings);
    } else {
        backdrop_compose(&app->backdrop, &app->scene);
        scene_apply_settings(&app->scene, &ui->settings);
    }
}

static void draw_toast(const UiState *ui, const Canvas *canvas) {
    TextStyle style = {.size = 14, .colour = INK_PARCHMENT, .limit = 420};
    float height = font_paragraph_height(canvas, style, ui->toast.text) + 20;
    float width = fminf(font_width(canvas, ui->toast.text, style.size), style.limit) + 28;
    Box box = {canvas->width - width - HUD_MARGIN, canvas->height - height - (ui->viewer ? 180.0F : 76.0F),
               width, height};
    canvas_panel(canvas, box);
    font_paragraph(canvas, (Point){box.x + 14, box.y + 10}, style, ui->toast.text);
}

static void draw_interface(App *app) {
    UiState *ui = &app->ui;
    if (ui_screen(ui) == SCREEN_PLAY) {
        Canvas canvas =
            canvas_over(app->display.frame, app->texts, hud_magnification(app->display.frame, &ui->settings));
        play_screen_draw(ui, &app->scene, &canvas, app->frames_per_second);
        return;
    }
    Canvas canvas = app_lay_out(app);
    if (ui_screen(ui) == SCREEN_VIEWER) {
        viewer_screen_draw(ui, &app->scene, &canvas, app->frames_per_second);
        return;
    }
    if (ui_screen(ui) == SCREEN_CARDS) {
        cards_screen_draw(ui, &canvas);
    } else if (ui_screen(ui) == SCREEN_CHRONICLE) {
        chronicle_screen_draw(ui, &canvas);
    } else if (ui_screen(ui) == SCREEN_CODEX) {
        ui->must_redraw |= !codex_page_draw(ui->codex, app->display.renderer, &canvas,
                                            seconds_of(app->backdrop.age), ui->inputs.prefers_gamepad);
    } else {
        menu_draw(&ui->menu, &canvas, ui->inputs.prefers_gamepad);
    }
    if (ui_screen(ui) == SCREEN_HIGH_SCORES) {
        screen_draw_high_scores(ui, &canvas);
    } else if (ui_screen(ui) == SCREEN_BRIGHTNESS) {
        screen_draw_test_card(ui, &canvas);
    } else if (ui_screen(ui) == SCREEN_HOW_TO_PLAY) {
        screen_draw_how_to_play(ui, &canvas);
    }
}

static void write_picture(void *data) {
    Screenshot *shot = data;
    shot->failed = !folder_create(path_folder_of(shot->path.text).text, &shot->problem) ||
                   !output_png(shot->path.text, shot->frame, &shot->problem);
    frame_destroy(shot->frame);
}

static Task *screenshot_start(Frame frame, const Profile *profile) {
    Screenshot shot = {.path = profile_dated_path(profile, "screenshots", ".png"),
                       .frame = frame_create(frame.width, frame.height)};
    for (ptrdiff_t y = 0; y < frame.height; y++) {
        memcpy(shot.frame.pixels + y * shot.frame.stride, frame.pixels + y * frame.stride,
               (size_t)frame.width * sizeof *frame.pixels);
    }
    return task_start(write_picture, &shot, sizeof shot);
}

void paint_frame(App *app) {
    UiState *ui = &app->ui;
    Display *display = &app->display;
    if (!display_begin(display)) {
        return;
    }
    Micros marks[PHASE_COUNT + 1] = {ui->now, clock_now()};
    compose_scene(app);
    display_draw_scene(display, &app->scene, ui->settings.render_scale);
    marks[PHASE_SCENE + 1] = clock_now();
    draw_interface(app);
    if (ui->keyboard.is_open) {
        Canvas canvas = canvas_over(display->frame, app->texts, 1);
        screen_keyboard_draw(&ui->keyboard, &canvas);
    }
    if (app->wants_screenshot && !app->screenshot) {
        app->screenshot = screenshot_start(display->frame, &ui->profile);
        app->wants_screenshot = false;
    }
    if (ui->toast_until) {
        Canvas canvas = canvas_over(display->frame, app->texts, 1);
        draw_toast(ui, &canvas);
    }
    marks[PHASE_HUD + 1] = clock_now();
    display_present(display);
    marks[PHASE_PRESENT + 1] = clock_now();
    app->frames_drawn++;
    if (ui_screen(ui) != SCREEN_PLAY && ui_screen(ui) != SCREEN_CARDS && ui_screen(ui) != SCREEN_VIEWER) {
        return;
    }
    if (app->timing.frames == 0 && ui->settings.report_timing) {
        printf("{\"first_playable_ms\":%.1f}\n",
               (double)(marks[PHASE_COUNT] - app->launched_at) / MILLISECOND);
        fflush(stdout);
    }
    timing_add_frame(&app->timing, marks);
}
