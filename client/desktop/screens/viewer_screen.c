#include "client/desktop/screens/viewer_screen.h"

#include "client/desktop/screens/play_screen.h"
#include "client/desktop/viewer/viewer_controls.h"

bool viewer_screen_moves(const UiState *ui) {
    const Viewer *viewer = ui->viewer;
    return ui_screen(ui) == SCREEN_VIEWER &&
           (viewer_is_playing(viewer) || viewer->is_dragging || viewer->winding_for > 0 ||
            map_camera_moves(&ui->hud.map_camera));
}

void viewer_screen_take_event(UiState *ui, const SDL_Event *event, Press press, const Canvas *canvas,
                              Point pointer) {
    Viewer *viewer = ui->viewer;
    if (event->type != SDL_CONTROLLERAXISMOTION || press.nav) {
        viewer->last_touch = ui->now;
    }
    if (press.is_menu_key && ui->hud.panel != PANEL_NONE) {
        ui->hud.panel = PANEL_NONE;
        map_camera_centre(&ui->hud.map_camera);
    } else if (press.is_menu_key) {
        viewer->is_dragging = false;
        inputs_release_all(&ui->inputs);
        ui_open(ui, SCREEN_PAUSE);
    } else if (!viewer_take_event(viewer, event, press, canvas, pointer)) {
        play_screen_take_display_action(ui, press.action);
    }
}

static void follow_opening(UiState *ui) {
    Viewer *viewer = ui->viewer;
    bool had_failed = viewer->has_failed;
    viewer_update(viewer, 0);
    ui->must_redraw |= !had_failed && (viewer->has_failed || viewer->opening.percent_converted >= 0);
    if (viewer->playback) {
        viewer->last_touch = ui->now;
        ui_replace_screen(ui, SCREEN_VIEWER);
    }
}

static void show_news(UiState *ui) {
    Viewer *viewer = ui->viewer;
    Hud *hud = &ui->hud;
    if (viewer->has_jumped) {
        viewer->has_jumped = false;
        hud->feed = (Feed){0};
        hud->camera_effects = (CameraEffects){0};
        ui->must_redraw = true;
    }
    for (ServerMessage message = {.kind = MESSAGE_EVENT};
         playback_next_event(viewer->playback, &message.event);) {
        hud_take_message(hud, &message, &viewer->view, viewer->now);
        sound_event(ui->speaker.sound, &message.event);
    }
    hud->shows_scoreboard = inputs_hold(&ui->inputs, ACTION_SCORES);
    if (hud->shows_scoreboard) {
        hud->players = playback_scores(viewer->playback);
    }
    if (viewer->problem.text[0]) {
        ui_warn(ui, &viewer->problem);
        viewer->problem.text[0] = '\0';
    }
}

void viewer_screen_update(UiState *ui, const Canvas *canvas, Micros elapsed, bool is_seen) {
    Viewer *viewer = ui->viewer;
    if (!viewer->playback) {
        follow_opening(ui);
        elapsed = 0;
    }
    bool is_shown = is_seen && ui_screen(ui) == SCREEN_VIEWER;
    if (is_shown) {
        viewer->last_touch =
            viewer_follow_held(viewer, &ui->inputs, canvas, elapsed) ? ui->now : viewer->last_touch;
        viewer_update(viewer, elapsed);
        show_news(ui);
        map_camera_update(&ui->hud.map_camera, elapsed);
    }
    sound_update(ui->speaker.sound, is_shown && viewer_is_playing(viewer) ? &viewer->view : NULL);
    ui->hud.captions = *sound_captions(ui->speaker.sound);
}

void viewer_screen_draw(UiState *ui, const Scene *scene, const Canvas *canvas, float frames_per_second) {
    Viewer *viewer = ui->viewer;
    /* The HUD stands on the timeline. */
    Canvas above = canvas_over(canvas->frame, canvas->texts, hud_magnification(canvas->frame, &ui->settings));
    above.height -= TIMELINE_HEIGHT * timeline_raised(viewer, canvas, ui->now) * canvas->scale / above.scale;
    HudContext context = {.canvas = &above,
                          .view = &viewer->view,
                          .scene = scene,
                          .playback = viewer->playback,
                          .explored = &viewer->explored,
                          .inputs = &ui->inputs,
                          .settings = &ui->settings,
                          .now = viewer->now};
    hud_draw(&ui->hud, &context, frames_per_second);
    timeline_draw(viewer, canvas, &ui->inputs, ui->now);
}
