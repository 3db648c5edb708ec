#include "client/desktop/platform/raw_keys.h"

#include "common/base/util.h"

#include <SDL_syswm.h>
#include <X11/Xutil.h>

static const struct {
    KeySym symbol;
    SDL_Keycode key;
} editing_keys[] = {
    {XK_Return, SDLK_RETURN}, {XK_KP_Enter, SDLK_RETURN},     {XK_Escape, SDLK_ESCAPE},
    {XK_Tab, SDLK_TAB},       {XK_BackSpace, SDLK_BACKSPACE}, {XK_Delete, SDLK_DELETE},
    {XK_Left, SDLK_LEFT},     {XK_Right, SDLK_RIGHT},         {XK_Up, SDLK_UP},
    {XK_Down, SDLK_DOWN},     {XK_Home, SDLK_HOME},           {XK_End, SDLK_END},
};

bool raw_key_read(const SDL_Event *event, SDL_Event *plain) {
    const SDL_SysWMmsg *message = event->syswm.msg;
    if (!message || message->subsystem != SDL_SYSWM_X11 || message->msg.x11.event.type != KeyPress) {
        return false;
    }
    XKeyEvent press = message->msg.x11.event.xkey;
    bool with_shift = press.state & ShiftMask;
    KeySym symbol = NoSymbol;
    char text[8] = "";
    XLookupString(&press, text, sizeof text - 1, &symbol, NULL);
    /* These are how people switch between input methods, and between their alphabets. */
    if (press.state & (ControlMask | Mod1Mask | Mod4Mask) || (with_shift && symbol == XK_space)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(editing_keys); i++) {
        if (editing_keys[i].symbol == symbol) {
            *plain = (SDL_Event){
                .key = {.type = SDL_KEYDOWN,
                        .keysym = {.sym = editing_keys[i].key, .mod = with_shift ? KMOD_LSHIFT : KMOD_NONE}}};
            return true;
        }
    }
    *plain = (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = {text[0]}}};
    return text[0] >= ' ' && text[0] <= '~';
}
