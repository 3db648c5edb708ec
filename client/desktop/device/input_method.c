#include "client/desktop/device/input_method.h"

#include "client/desktop/platform/raw_keys.h"

#include <utf8proc.h>

static bool is_korean(const char *text) {
    int32_t first = 0;
    utf8proc_iterate((const uint8_t *)text, -1, &first);
    return (first >= 0x1100 && first <= 0x11ff) || (first >= 0x3131 && first <= 0x318e) ||
           (first >= 0xac00 && first <= 0xd7a3);
}

static bool hold(KeyBatch *batch, const SDL_Event *event, bool was_claimed) {
    if (batch->count == HELD_KEYS_MAX) {
        return false;
    }
    batch->keys[batch->count++] = (HeldKey){*event, was_claimed};
    return true;
}

static bool is_letter(const SDL_Event *event) {
    return event->type == SDL_TEXTINPUT && SDL_isalpha(event->text.text[0]);
}

/* The last report has been followed by no press, so the input method took that key. */
static void note_claim(InputMethod *method) {
    KeyBatch *batch = &method->batch;
    if (batch->awaits_press && is_letter(&batch->keys[batch->count - 1].event)) {
        batch->count--;
        batch->has_letter = method->keeps_keys = true;
    }
    batch->awaits_press = batch->awaits_text = false;
}

static void note_composition(InputMethod *method, const char *text) {
    note_claim(method);
    method->is_composing = text[0] != '\0';
    method->batch.had_composition |= method->is_composing;
    method->keeps_keys = method->is_composing ? !is_korean(text) : method->keeps_keys;
}

static void take_report(InputMethod *method, const SDL_Event *event) {
    KeyBatch *batch = &method->batch;
    SDL_Event plain;
    if (raw_key_read(event, &plain)) {
        note_claim(method);
        /* With an X input method, SDL gives a key first, and rightly ignores it when it comes back. */
        bool is_echo = plain.type == SDL_KEYDOWN && plain.key.keysym.sym == method->unreported;
        batch->awaits_press = !is_echo && hold(batch, &plain, true);
        method->unreported = SDLK_UNKNOWN;
    }
}

bool input_method_hold(InputMethod *method, const SDL_Event *event) {
    KeyBatch *batch = &method->batch;
    batch->had_composition |= method->is_composing;
    switch (event->type) {
    case SDL_SYSWMEVENT:
        take_report(method, event);
        return true;
    case SDL_KEYDOWN:
        method->unreported = batch->awaits_press ? SDLK_UNKNOWN : event->key.keysym.sym;
        batch->count -= batch->awaits_press;
        batch->awaits_press = false;
        batch->awaits_text = true;
        return method->is_composing && hold(batch, event, false);
    case SDL_TEXTINPUT:
        if (batch->awaits_text && (unsigned char)event->text.text[0] < 0x80) {
            batch->awaits_text = false;
            return method->is_composing && hold(batch, event, false);
        }
        note_composition(method, "");
        method->keeps_keys &= !is_korean(event->text.text);
        batch->has_korean |= is_korean(event->text.text);
        batch->has_other_text |= !is_korean(event->text.text);
        return false;
    case SDL_TEXTEDITING:
        note_composition(method, event->edit.text);
        return false;
    case SDL_TEXTEDITING_EXT:
        note_composition(method, event->editExt.text);
        return false;
    default:
        return false;
    }
}

/* Whether the input method had no use for a key that it claimed. */
static bool was_handed_back(const InputMethod *method, const SDL_Event *key) {
    const KeyBatch *batch = &method->batch;
    if (method->keeps_keys || batch->has_other_text) {
        return false;
    }
    bool is_backspace = key->type == SDL_KEYDOWN && key->key.keysym.sym == SDLK_BACKSPACE;
    bool ended_a_syllable =
        batch->has_korean && !is_backspace && (!method->is_composing || batch->has_letter);
    bool came_before_one = batch->has_letter && !batch->began_composing && !is_backspace;
    return ended_a_syllable || came_before_one || !batch->had_composition;
}

bool input_method_release(InputMethod *method, SDL_Event *event) {
    KeyBatch *batch = &method->batch;
    note_claim(method);
    while (batch->released < batch->count) {
        const HeldKey *key = &batch->keys[batch->released++];
        if (!key->was_claimed || was_handed_back(method, &key->event)) {
            *event = key->event;
            return true;
        }
    }
    *batch = (KeyBatch){.began_composing = method->is_composing};
    return false;
}
