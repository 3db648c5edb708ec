#include "client/desktop/menu/text_field.h"

#include "client/desktop/device/key_meaning.h"
#include "client/desktop/draw/text_layout.h"
#include "common/base/text.h"

#include <assert.h>
#include <utf8proc.h>

#define TEXT_SIZE 16
#define PADDING 8
#define CARET_WIDTH 1.5F

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static size_t read_character(const char *text, int32_t *character) {
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, character);
    *character = size > 0 ? *character : '?';
    return (size_t)MAX(size, 1);
}

/* Over what a reader takes for one character, such as a letter with its marks. */
static size_t step_on(const char *text, size_t at) {
    int32_t state = 0;
    for (int32_t before = 0, character; text[at]; before = character) {
        size_t size = read_character(text + at, &character);
        if (before && utf8proc_grapheme_break_stateful(before, character, &state)) {
            break;
        }
        at += size;
    }
    return at;
}

static size_t step_back(const char *text, size_t at) {
    size_t start = 0;
    for (size_t next = 0; next < at; next = step_on(text, next)) {
        start = next;
    }
    return start;
}

/* Thai, Hindi and others type a vowel as a mark, and expect to erase it alone. An emoji goes whole. */
static size_t backspace_to(const char *text, size_t at) {
    size_t start = step_back(text, at);
    int32_t first;
    read_character(text + start, &first);
    if (utf8proc_category(first) != UTF8PROC_CATEGORY_LO) {
        return start;
    }
    while (at > start && continues_character(text[--at])) {
    }
    return at;
}

static size_t place_of(TextField field, size_t after) {
    size_t length = strlen(field.text);
    return length - MIN(after, length);
}

typedef struct TextSpan {
    size_t from, to;
} TextSpan;

static TextSpan selection_of(TextField field, const TextCursor *cursor) {
    return (TextSpan){place_of(field, MAX(cursor->after_caret, cursor->after_anchor)),
                      place_of(field, MIN(cursor->after_caret, cursor->after_anchor))};
}

/* As much as fits goes in. */
static void replace(TextField field, TextCursor *cursor, TextSpan span, const char *typed) {
    assert(field.size <= TEXT_FIELD_SIZE_MAX);
    size_t tail = strlen(field.text + span.to);
    char fitting[TEXT_FIELD_SIZE_MAX];
    text_copy(fitting, field.size - span.from - tail, typed);
    if (text_is_plain_line(fitting)) {
        size_t count = strlen(fitting);
        memmove(field.text + span.from + count, field.text + span.to, tail + 1);
        memcpy(field.text + span.from, fitting, count);
        cursor->after_caret = cursor->after_anchor = tail;
    }
}

void text_field_paste(TextField field, TextCursor *cursor) {
    char *clipboard = SDL_GetClipboardText();
    for (char *line_end = clipboard; (line_end = strpbrk(line_end, "\t\r\n"));) {
        *line_end = ' ';
    }
    const char *pasted = text_trim(clipboard);
    if (pasted[0]) {
        replace(field, cursor, selection_of(field, cursor), pasted);
    }
    SDL_free(clipboard);
}

static bool take_shortcut(TextField field, TextCursor *cursor, SDL_Keycode key) {
    TextSpan span = selection_of(field, cursor);
    if (key == SDLK_v) {
        text_field_paste(field, cursor);
    } else if (key == SDLK_a) {
        cursor->after_caret = 0;
        cursor->after_anchor = strlen(field.text);
    } else if ((key == SDLK_c || key == SDLK_x) && span.from < span.to && !field.is_secret) {
        char copied[TEXT_FIELD_SIZE_MAX];
        text_copy(copied, span.to - span.from + 1, field.text + span.from);
        if (SDL_SetClipboardText(copied) == 0 && key == SDLK_x) {
            replace(field, cursor, span, "");
        }
    } else {
        return false;
    }
    return true;
}

static bool take_key(TextField field, TextCursor *cursor, const SDL_Keysym *keysym) {
    SDL_Keycode key = key_meaning(keysym);
    /* Windows reports AltGr, which types letters, as Ctrl with Alt. */
    bool with_control = keysym->mod & (KMOD_CTRL | KMOD_GUI) && !(keysym->mod & KMOD_ALT);
    bool with_shift = keysym->mod & KMOD_SHIFT;
    TextSpan span = selection_of(field, cursor);
    bool has_selection = span.from < span.to;
    size_t caret = place_of(field, cursor->after_caret);
    switch (key) {
    case SDLK_BACKSPACE:
        span.from = has_selection ? span.from : with_control ? 0 : backspace_to(field.text, caret);
        replace(field, cursor, span, "");
        return true;
    case SDLK_DELETE:
        span.to = has_selection ? span.to : step_on(field.text, caret);
        replace(field, cursor, span, "");
        return true;
    case SDLK_LEFT:
    case SDLK_RIGHT:
        if ((key == SDLK_LEFT) == (!field.is_secret && text_reads_right_to_left(field.text))) {
            caret = has_selection && !with_shift ? span.to : step_on(field.text, caret);
        } else {
            caret = has_selection && !with_shift ? span.from : step_back(field.text, caret);
        }
        break;
    case SDLK_HOME:
        caret = 0;
        break;
    case SDLK_END:
        caret = strlen(field.text);
        break;
    case SDLK_INSERT:
        return with_shift && take_shortcut(field, cursor, SDLK_v);
    default:
        return with_control && take_shortcut(field, cursor, key);
    }
    cursor->after_caret = strlen(field.text + caret);
    cursor->after_anchor = with_shift ? cursor->after_anchor : cursor->after_caret;
    return true;
}

/* `caret` counts characters, and is negative if the input method names none. */
static void compose(TextField field, TextCursor *cursor, const char *text, int caret) {
    if (text[0]) {
        replace(field, cursor, selection_of(field, cursor), "");
    }
    text_copy(cursor->composition, sizeof cursor->composition, text);
    size_t at = 0;
    for (int32_t character; cursor->composition[at] && caret != 0; caret--) {
        at += read_character(cursor->composition + at, &character);
    }
    cursor->composition_caret = at;
}

bool text_field_take_event(TextField field, TextCursor *cursor, const SDL_Event *event) {
    switch (event->type) {
    case SDL_TEXTINPUT:
        compose(field, cursor, "", 0);
        replace(field, cursor, selection_of(field, cursor), event->text.text);
        return true;
    case SDL_TEXTEDITING:
        compose(field, cursor, event->edit.text, event->edit.start + MAX(event->edit.length, 0));
        return true;
    case SDL_TEXTEDITING_EXT:
        compose(field, cursor, event->editExt.text, event->editExt.start + MAX(event->editExt.length, 0));
        return true;
    case SDL_KEYDOWN:
        return take_key(field, cursor, &event->key.keysym);
    default:
        return false;
    }
}

/* The text as it is shown, with the composition in it and a secret hidden. */
typedef struct ShownField {
    char text[TEXT_FIELD_SIZE_MAX + COMPOSITION_SIZE];
    TextSpan selection, composition;
    float left, caret_x;
} ShownField;

static const TextStyle field_style = {.size = TEXT_SIZE, .colour = INK_PARCHMENT, .is_typed = true};

static size_t shown_size(TextField field, const char *text, size_t size) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += !field.is_secret || !continues_character(text[i]);
    }
    return count;
}

static ShownField show(const Canvas *canvas, Box box, TextField field, const TextCursor *cursor) {
    size_t caret = place_of(field, cursor->after_caret);
    TextSpan selection = selection_of(field, cursor);
    ShownField shown = {0};
    char *text = shown.text;
    snprintf(text, sizeof shown.text, "%.*s%s%s", (int)caret, field.text, cursor->composition,
             field.text + caret);
    shown.selection =
        (TextSpan){shown_size(field, text, selection.from), shown_size(field, text, selection.to)};
    shown.composition = (TextSpan){shown_size(field, text, caret),
                                   shown_size(field, text, caret + strlen(cursor->composition))};
    caret = shown_size(field, text, caret + cursor->composition_caret);
    if (field.is_secret) {
        size_t count = shown_size(field, text, strlen(text));
        memset(text, '*', count);
        text[count] = '\0';
    }
    float room = box.width - 2 * PADDING;
    float caret_x = font_caret(canvas, field_style, text, caret);
    float left = text_reads_right_to_left(text) ? room - font_width(canvas, text, TEXT_SIZE) : 0;
    shown.left = box.x + PADDING + CLAMP(left, -caret_x, room - caret_x);
    shown.caret_x = shown.left + caret_x;
    return shown;
}

Box text_field_caret_box(const Canvas *canvas, Box box, TextField field, const TextCursor *cursor) {
    return (Box){show(canvas, box, field, cursor).caret_x, box.y, CARET_WIDTH, box.height};
}

void text_field_draw(const Canvas *canvas, Box box, TextField field, const TextCursor *cursor,
                     const char *placeholder) {
    canvas_fill(canvas, box, 0xe0050403U);
    canvas_fill(canvas, (Box){box.x, box.y + box.height - 1, box.width, 1}, cursor ? INK_FLAME : INK_FAINT);
    Canvas inside = canvas_clipped(canvas, (Box){box.x + 2, box.y, box.width - 4, box.height});
    TextCursor at_start = {.after_caret = SIZE_MAX, .after_anchor = SIZE_MAX};
    ShownField shown = show(canvas, box, field, cursor ? cursor : &at_start);
    Point at = {shown.left, box.y + box.height / 2};
    TextStyle marking = field_style;
    marking.colour = colour_faded(INK_EMBER, 0.55F);
    font_highlight(&inside, (Box){at.x, at.y - 10, 0, 20}, marking, shown.text, shown.selection.from,
                   shown.selection.to);
    marking.colour = INK_FLAME;
    font_highlight(&inside, (Box){at.x, at.y + 9, 0, 1.5F}, marking, shown.text, shown.composition.from,
                   shown.composition.to);
    font_line(&inside, at, shown.text[0] ? field_style : LEFT(14, colour_faded(INK_DIM, 0.7F)), "%s",
              shown.text[0] ? shown.text : placeholder);
    if (cursor) {
        canvas_fill(&inside, (Box){shown.caret_x, at.y - 9, CARET_WIDTH, 18}, INK_FLAME);
    }
}
