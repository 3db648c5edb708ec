#include "client/desktop/viewer/viewer_controls.h"

#include "client/desktop/device/key_meaning.h"
#include <math.h>

#define SKIP (5 * SECOND)
#define TRIGGER_PULLED 0.3F

/* A held key skips once. After this long it winds, at a speed that doubles each second. */
#define WINDING_DELAY (350 * MILLISECOND)
#define FIRST_WINDING_SPEED 12.0F
#define WINDING_DOUBLINGS 6.0F

static void press_part(Viewer *viewer, TimelinePart part, const Canvas *canvas) {
    const RecordedEvent *mark = timeline_mark_at(viewer, canvas, viewer->pointer);
    switch (part) {
    case TIMELINE_PREVIOUS_MARK:
    case TIMELINE_NEXT_MARK:
        viewer_skip_to_mark(viewer, part == TIMELINE_PREVIOUS_MARK);
        break;
    case TIMELINE_SLOWER:
    case TIMELINE_FASTER:
        viewer_change_speed(viewer, part == TIMELINE_FASTER);
        break;
    case TIMELINE_PREVIOUS_PLAYER:
    case TIMELINE_NEXT_PLAYER:
        viewer_watch_another(viewer, part == TIMELINE_PREVIOUS_PLAYER);
        break;
    case TIMELINE_TRACK:
        if (mark) {
            viewer_seek_mark(viewer, mark);
        } else {
            viewer->is_dragging = true;
            viewer_seek(viewer, timeline_moment_at(viewer, canvas, viewer->pointer.x));
        }
        break;
    case TIMELINE_PAUSE:
    case TIMELINE_OUTSIDE:
        viewer_toggle_pause(viewer);
        break;
    case TIMELINE_BACKGROUND:
        break;
    }
}

/* Seeking waits for the frame, since a mouse can report many moves in one. */
static void follow_drag(Viewer *viewer, const Canvas *canvas) {
    FractionalTick moment = timeline_moment_at(viewer, canvas, viewer->pointer.x);
    if (viewer->is_dragging && moment != playback_moment(viewer->playback)) {
        viewer_seek(viewer, moment);
    }
}

static bool take_key(Viewer *viewer, const SDL_Keysym *keysym) {
    SDL_Keycode meaning = key_meaning(keysym);
    SDL_Scancode key = keysym->scancode;
    if (meaning == SDLK_PAGEUP || meaning == SDLK_PAGEDOWN) {
        viewer_skip_to_mark(viewer, meaning == SDLK_PAGEUP);
    } else if (meaning == SDLK_HOME || key == SDL_SCANCODE_0 || meaning == SDLK_END) {
        viewer_seek(viewer, viewer_moment_at(viewer, meaning == SDLK_END ? 1 : 0));
    } else if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) {
        viewer_seek(viewer, viewer_moment_at(viewer, (float)(key - SDL_SCANCODE_1 + 1) / 10));
    } else if (key == SDL_SCANCODE_COMMA || key == SDL_SCANCODE_PERIOD) {
        viewer->is_paused = true;
        viewer_seek(viewer,
                    playback_moment(viewer->playback) + fractional_tick(key == SDL_SCANCODE_COMMA ? -1 : 1));
    } else {
        return false;
    }
    return true;
}

static bool take_press(Viewer *viewer, const SDL_Event *event, Press press) {
    bool is_key = event->type == SDL_KEYDOWN;
    int button =
        event->type == SDL_CONTROLLERBUTTONDOWN ? event->cbutton.button : SDL_CONTROLLER_BUTTON_INVALID;
    bool is_space = is_key && !event->key.repeat && event->key.keysym.scancode == SDL_SCANCODE_SPACE;
    if (button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER || button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) {
        viewer_skip_to_mark(viewer, button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    } else if (press.nav == NAV_LEFT || press.nav == NAV_RIGHT) {
        viewer_watch_another(viewer, press.nav == NAV_LEFT);
    } else if (press.nav == NAV_CONFIRM || is_space || (is_key && press.action == ACTION_FIRE)) {
        viewer_toggle_pause(viewer);
    } else if ((press.nav == NAV_UP || press.nav == NAV_DOWN) &&
               !(is_key && event->key.keysym.sym == SDLK_TAB)) {
        viewer_change_speed(viewer, press.nav == NAV_UP);
    } else if (press.action == ACTION_LEFT || press.action == ACTION_RIGHT) {
        viewer_skip(viewer, press.action == ACTION_LEFT ? -SKIP : SKIP);
        viewer->winding_for = 1;
    } else {
        return is_key && press.action == ACTION_COUNT && take_key(viewer, &event->key.keysym);
    }
    return true;
}

bool viewer_take_event(Viewer *viewer, const SDL_Event *event, Press press, const Canvas *canvas,
                       Point pointer) {
    bool is_click = (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
                    event->button.button == SDL_BUTTON_LEFT;
    if (event->type == SDL_MOUSEWHEEL) {
        viewer_skip(viewer, -CLAMP(event->wheel.y, -10, 10) * SKIP);
        return true;
    }
    if (event->type != SDL_MOUSEMOTION && !is_click) {
        return take_press(viewer, event, press);
    }
    viewer->pointer = pointer;
    viewer->has_pointer = true;
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        press_part(viewer, timeline_part_at(canvas, pointer), canvas);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        follow_drag(viewer, canvas);
        viewer->is_dragging = false;
    }
    return true;
}

bool viewer_follow_held(Viewer *viewer, const Inputs *inputs, const Canvas *canvas, Micros elapsed) {
    follow_drag(viewer, canvas);
    int way =
        (inputs_hold(inputs, ACTION_RIGHT) ||
         inputs->axes[SDL_CONTROLLER_AXIS_TRIGGERRIGHT] > TRIGGER_PULLED) -
        (inputs_hold(inputs, ACTION_LEFT) || inputs->axes[SDL_CONTROLLER_AXIS_TRIGGERLEFT] > TRIGGER_PULLED);
    /* A key has skipped as it went down, but a trigger gives no press. */
    if (way != 0 && viewer->winding_for == 0) {
        viewer_skip(viewer, way * SKIP);
    }
    elapsed = CLAMP(elapsed, 1, WINDING_DELAY / 2);
    viewer->winding_for = way != 0 ? viewer->winding_for + elapsed : 0;
    if (viewer->winding_for > WINDING_DELAY) {
        float speed =
            FIRST_WINDING_SPEED * exp2f(fminf((float)viewer->winding_for / SECOND, WINDING_DOUBLINGS));
        viewer_skip(viewer, way * (Micros)(speed * (float)elapsed));
    }
    return way != 0 || viewer->is_dragging;
}
