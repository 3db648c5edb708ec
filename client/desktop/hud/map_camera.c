#include "client/desktop/hud/map_camera.h"

#include <math.h>

#define USUAL_SCALE 15.0F
#define ZOOM_STEP 1.35F
#define ZOOM_FURTHEST (-4)
#define ZOOM_CLOSEST 3
#define PAN_UNITS_PER_SECOND 420.0F
#define PAN_LIMIT_CELLS 2000.0F

float map_camera_scale(const MapCamera *camera) {
    return USUAL_SCALE * powf(ZOOM_STEP, (float)camera->zoom);
}

void map_camera_centre(MapCamera *camera) {
    *camera = (MapCamera){.zoom = camera->zoom};
}

static void pan(MapCamera *camera, float across, float down) {
    float scale = map_camera_scale(camera);
    camera->offset.x = CLAMP(camera->offset.x + across / scale, -PAN_LIMIT_CELLS, PAN_LIMIT_CELLS);
    camera->offset.y = CLAMP(camera->offset.y + down / scale, -PAN_LIMIT_CELLS, PAN_LIMIT_CELLS);
}

typedef enum MapControl {
    PAN_RIGHT,
    PAN_DOWN,
    PAN_LEFT,
    PAN_UP,
    ZOOM_IN,
    ZOOM_OUT,
    CENTRE,
    CONTROL_COUNT
} MapControl;

static MapControl control_of(const SDL_Event *event) {
    static const struct {
        SDL_Keycode keys[3];
        SDL_GameControllerButton button;
    } controls[CONTROL_COUNT] = {
        [PAN_RIGHT] = {{SDLK_RIGHT}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
        [PAN_DOWN] = {{SDLK_DOWN}, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
        [PAN_LEFT] = {{SDLK_LEFT}, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
        [PAN_UP] = {{SDLK_UP}, SDL_CONTROLLER_BUTTON_DPAD_UP},
        [ZOOM_IN] = {{SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS}, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
        [ZOOM_OUT] = {{SDLK_MINUS, SDLK_KP_MINUS}, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
        [CENTRE] = {{SDLK_HOME}, SDL_CONTROLLER_BUTTON_RIGHTSTICK},
    };
    bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
    bool is_button = event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP;
    SDL_Keycode key = is_key ? event->key.keysym.sym : SDLK_UNKNOWN;
    for (MapControl control = 0; control < CONTROL_COUNT; control++) {
        const SDL_Keycode *keys = controls[control].keys;
        if ((key && (key == keys[0] || key == keys[1] || key == keys[2])) ||
            (is_button && event->cbutton.button == controls[control].button)) {
            return control;
        }
    }
    return CONTROL_COUNT;
}

static void zoom(MapCamera *camera, int steps) {
    camera->zoom = CLAMP(camera->zoom + CLAMP(steps, -10, 10), ZOOM_FURTHEST, ZOOM_CLOSEST);
}

/* A release is never kept from the game, which may have seen the press before the map opened. */
bool map_camera_take_event(MapCamera *camera, const SDL_Event *event, float units_per_point) {
    MapControl control = control_of(event);
    bool is_down = event->type == SDL_KEYDOWN || event->type == SDL_CONTROLLERBUTTONDOWN ||
                   event->type == SDL_MOUSEBUTTONDOWN;
    if (event->type == SDL_MOUSEWHEEL) {
        zoom(camera, event->wheel.y);
        return true;
    }
    if (event->type == SDL_MOUSEMOTION && camera->is_dragging) {
        pan(camera, (float)-event->motion.xrel * units_per_point,
            (float)-event->motion.yrel * units_per_point);
        return true;
    }
    if ((event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
        event->button.button == SDL_BUTTON_LEFT) {
        camera->is_dragging = is_down;
        return is_down;
    }
    if (control <= PAN_UP) {
        camera->is_panning[control] = is_down;
    } else if (is_down && control == CENTRE) {
        map_camera_centre(camera);
    } else if (is_down && control != CONTROL_COUNT) {
        zoom(camera, control == ZOOM_IN ? 1 : -1);
    }
    return is_down && control != CONTROL_COUNT;
}

bool map_camera_moves(const MapCamera *camera) {
    const bool *held = camera->is_panning;
    return held[PAN_RIGHT] || held[PAN_DOWN] || held[PAN_LEFT] || held[PAN_UP];
}

void map_camera_update(MapCamera *camera, Micros elapsed) {
    float step = PAN_UNITS_PER_SECOND * (float)MIN(elapsed, SECOND / 5) / SECOND;
    const bool *held = camera->is_panning;
    pan(camera, (float)(held[PAN_RIGHT] - held[PAN_LEFT]) * step,
        (float)(held[PAN_DOWN] - held[PAN_UP]) * step);
}
