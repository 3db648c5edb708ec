#include "client/desktop/paint.h"

#include "client/desktop/screens/play_screen.h"
#include "client/desktop/screens/screens.h"
#include "client/desktop/screenshot.h"

Canvas app_lay_out(App *app) {
    /* Only the frame's size is used here, so one from before the latest events will do. */
    Canvas canvas = canvas_over(app->display.frame, app->texts, 1);
    screen_list(&app->shell);
    menu_lay_out(&app->shell.menu, &canvas);
    return canvas;
}

static void compose_scene(App *app) {
    Shell *shell = &app->shell;
    const Visit *visit = shell->visit;
    if (visit && visit->has_view) {
        camera_work_compose(&shell->hud.camera_work, &visit->view, &shell->settings, shell->inputs.pitch,
                            visit->now, &app->scene);
    } else {
        backdrop_compose(&app->backdrop, &app->scene);
        scene_apply_settings(&app->scene, &shell->settings);
    }
}

static void draw_toast(const Shell *shell, const Canvas *canvas) {
    TypeStyle style = {.size = 14, .colour = INK_PARCHMENT, .limit = 420};
    float height = type_paragraph_height(canvas, style, shell->toast.text) + 20;
    float width = fminf(type_width(canvas, shell->toast.text, style.size), style.limit) + 28;
    Box box = {canvas->width - width - HUD_MARGIN, canvas->height - height - 76, width, height};
    canvas_panel(canvas, box);
    type_paragraph(canvas, (Point){box.x + 14, box.y + 10}, style, shell->toast.text);
}

static void draw_interface(App *app) {
    Shell *shell = &app->shell;
    if (shell_screen(shell) == SCREEN_PLAY) {
        Canvas canvas = canvas_over(app->display.frame, app->texts, (float)shell->settings.hud_size / 100);
        play_screen_draw(shell, &app->scene, &canvas, app->frames_per_second);
        return;
    }
    Canvas canvas = app_lay_out(app);
    menu_draw(&shell->menu, &canvas, shell->inputs.prefers_gamepad);
    if (shell_screen(shell) == SCREEN_HIGH_SCORES) {
        screen_draw_high_scores(shell, &canvas);
    }
}

void paint_frame(App *app) {
    Shell *shell = &app->shell;
    Display *display = &app->display;
    if (!display_begin(display)) {
        return;
    }
    Micros marks[STAGE_COUNT + 1] = {shell->now, clock_now()};
    compose_scene(app);
    display_draw_scene(display, &app->scene, shell->settings.render_scale);
    marks[STAGE_SCENE + 1] = clock_now();
    draw_interface(app);
    if (app->wants_screenshot && !app->screenshot) {
        app->screenshot = screenshot_start(display->frame, &shell->profile);
        app->wants_screenshot = false;
    }
    if (shell->toast_until) {
        Canvas canvas = canvas_over(display->frame, app->texts, 1);
        draw_toast(shell, &canvas);
    }
    marks[STAGE_HUD + 1] = clock_now();
    display_present(display);
    marks[STAGE_PRESENT + 1] = clock_now();
    app->frames_drawn++;
    if (shell_screen(shell) != SCREEN_PLAY) {
        return;
    }
    if (app->timing.frames == 0 && shell->settings.report_timing) {
        printf("{\"first_playable_ms\":%.1f}\n",
               (double)(marks[STAGE_COUNT] - app->launched_at) / MILLISECOND);
        fflush(stdout);
    }
    timing_add_frame(&app->timing, marks);
}
