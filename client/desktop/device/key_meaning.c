#include "client/desktop/device/key_meaning.h"

#include "common/base/util.h"

static const struct {
    SDL_Keycode key, without_num_lock;
} keypad[] = {{SDLK_KP_0, SDLK_INSERT},     {SDLK_KP_1, SDLK_END},  {SDLK_KP_2, SDLK_DOWN},
              {SDLK_KP_3, SDLK_PAGEDOWN},   {SDLK_KP_4, SDLK_LEFT}, {SDLK_KP_6, SDLK_RIGHT},
              {SDLK_KP_7, SDLK_HOME},       {SDLK_KP_8, SDLK_UP},   {SDLK_KP_9, SDLK_PAGEUP},
              {SDLK_KP_PERIOD, SDLK_DELETE}};

SDL_Keycode key_meaning(const SDL_Keysym *key) {
    for (size_t i = 0; i < COUNT_OF(keypad) && !(key->mod & KMOD_NUM); i++) {
        if (key->sym == keypad[i].key) {
            return keypad[i].without_num_lock;
        }
    }
    bool is_foreign = key->sym > SDLK_DELETE && !(key->sym & SDLK_SCANCODE_MASK);
    if (is_foreign && key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z) {
        return SDLK_a + (SDL_Keycode)(key->scancode - SDL_SCANCODE_A);
    }
    return key->sym == SDLK_KP_ENTER ? SDLK_RETURN : key->sym;
}
