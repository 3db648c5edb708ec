#include "client/desktop/menu/text_field.h"

#include "common/base/text.h"

#include <assert.h>

#define TEXT_SIZE 16
#define PADDING 8

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static size_t step_back(const char *text, size_t at) {
    while (at > 0 && continues_character(text[--at])) {
    }
    return at;
}

static size_t step_on(const char *text, size_t at) {
    while (text[at] && continues_character(text[++at])) {
    }
    return at;
}

static size_t caret_of(TextField field, size_t after_caret) {
    size_t length = strlen(field.text);
    return length - MIN(after_caret, length);
}

static void insert(TextField field, size_t caret, const char *typed) {
    assert(field.size <= TEXT_FIELD_SIZE_MAX);
    char fitting[TEXT_FIELD_SIZE_MAX];
    text_copy(fitting, field.size - strlen(field.text), typed);
    size_t count = text_is_plain_line(fitting) ? strlen(fitting) : 0;
    memmove(field.text + caret + count, field.text + caret, strlen(field.text + caret) + 1);
    memcpy(field.text + caret, fitting, count);
}

static void erase(char *text, size_t from, size_t to) {
    memmove(text + from, text + to, strlen(text + to) + 1);
}

void text_field_paste(TextField field, size_t after_caret) {
    char *clipboard = SDL_GetClipboardText();
    for (char *line_end = clipboard; (line_end = strpbrk(line_end, "\t\r\n"));) {
        *line_end = ' ';
    }
    insert(field, caret_of(field, after_caret), text_trim(clipboard));
    SDL_free(clipboard);
}

bool text_field_take_event(TextField field, size_t *after_caret, const SDL_Event *event) {
    size_t caret = caret_of(field, *after_caret);
    if (event->type == SDL_TEXTINPUT) {
        insert(field, caret, event->text.text);
        return true;
    }
    if (event->type != SDL_KEYDOWN) {
        return false;
    }
    const SDL_Keysym *key = &event->key.keysym;
    bool with_control = key->mod & (KMOD_CTRL | KMOD_GUI);
    bool is_v = key->sym == SDLK_v || (key->sym > SDLK_DELETE && key->scancode == SDL_SCANCODE_V);
    if ((with_control && is_v) || (key->scancode == SDL_SCANCODE_INSERT && key->mod & KMOD_SHIFT)) {
        text_field_paste(field, *after_caret);
        return true;
    }
    switch (key->scancode) {
    case SDL_SCANCODE_BACKSPACE:
        erase(field.text, with_control ? 0 : step_back(field.text, caret), caret);
        return true;
    case SDL_SCANCODE_DELETE:
        erase(field.text, caret, step_on(field.text, caret));
        break;
    case SDL_SCANCODE_LEFT:
        caret = step_back(field.text, caret);
        break;
    case SDL_SCANCODE_RIGHT:
        caret = step_on(field.text, caret);
        break;
    case SDL_SCANCODE_HOME:
        caret = 0;
        break;
    case SDL_SCANCODE_END:
        caret = strlen(field.text);
        break;
    default:
        return false;
    }
    *after_caret = strlen(field.text + caret);
    return true;
}

/* The first `length` bytes, as they are shown. */
static void show(TextField field, size_t length, char shown[TEXT_FIELD_SIZE_MAX]) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        if (!field.is_secret || !continues_character(field.text[i])) {
            shown[count++] = field.is_secret ? '*' : field.text[i];
        }
    }
    shown[count] = '\0';
}

void text_field_draw(const Canvas *canvas, Box box, TextField field, const size_t *after_caret,
                     const char *placeholder) {
    canvas_fill(canvas, box, 0xe0050403U);
    canvas_fill(canvas, (Box){box.x, box.y + box.height - 1, box.width, 1},
                after_caret ? INK_FLAME : INK_FAINT);
    Canvas inside = canvas_clipped(canvas, (Box){box.x + 2, box.y, box.width - 4, box.height});
    char shown[TEXT_FIELD_SIZE_MAX];
    show(field, after_caret ? caret_of(field, *after_caret) : 0, shown);
    float caret_x = font_width(canvas, shown, TEXT_SIZE);
    Point at = {box.x + PADDING - MAX(caret_x - (box.width - 2 * PADDING), 0), box.y + box.height / 2};
    show(field, strlen(field.text), shown);
    font_line(&inside, at,
              LEFT(shown[0] ? TEXT_SIZE : 14, shown[0] ? INK_PARCHMENT : colour_faded(INK_DIM, 0.7F)), "%s",
              shown[0] ? shown : placeholder);
    if (after_caret) {
        canvas_fill(&inside, (Box){at.x + caret_x, at.y - 9, 1.5F, 18}, INK_FLAME);
    }
}
