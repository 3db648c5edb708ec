#include "server/store/document.h"

#include <inttypes.h>
#include <string.h>

/* What a reader finds under the name, or NULL. A writer puts `value` there, unless that is NULL. */
static json_t *exchange(Document document, const char *name, json_t *value, json_type type) {
    if (!document.is_reading) {
        json_object_set_new(document.object, name, value);
        return NULL;
    }
    json_t *found = json_object_get(document.object, name);
    bool fits = !found || json_typeof(found) == type || (type == JSON_TRUE && json_is_false(found));
    *document.failed |= !fits;
    return fits ? found : NULL;
}

static bool writes(Document document, bool is_zero) {
    return !document.is_reading && !(is_zero && document.omits_zeros);
}

int64_t document_number(Document document, const char *name, int64_t value, int64_t lowest, int64_t highest) {
    json_t *found =
        exchange(document, name, writes(document, !value) ? json_integer(value) : NULL, JSON_INTEGER);
    int64_t number = found ? json_integer_value(found) : value;
    *document.failed |= number < lowest || number > highest;
    return CLAMP(number, lowest, highest);
}

bool document_flag(Document document, const char *name, bool value) {
    json_t *found =
        exchange(document, name, writes(document, !value) ? json_boolean(value) : NULL, JSON_TRUE);
    return found ? json_is_true(found) : value;
}

const char *document_text(Document document, const char *name, const char *value) {
    json_t *found =
        exchange(document, name, writes(document, !value[0]) ? json_string(value) : NULL, JSON_STRING);
    return found ? json_string_value(found) : value;
}

uint64_t document_bits(Document document, const char *name, uint64_t value) {
    char written[17];
    snprintf(written, sizeof written, "%" PRIx64, value);
    const char *text = document_text(document, name, written);
    *document.failed |= !text[0] || strlen(text) >= sizeof written || text[strspn(text, "0123456789abcdef")];
    return strtoull(text, NULL, 16);
}

ThingKind document_thing(Document document, const char *name, ThingKind value, bool (*fits)(ThingKind kind)) {
    ThingKind kind = thing_named(document_text(document, name, thing_row(value)->name));
    return fits(kind) ? kind : value;
}

size_t document_choice(Document document, const char *name, size_t value, const char *const *names,
                       size_t count) {
    const char *chosen =
        document_text(document, name, value == 0 && document.omits_zeros ? "" : names[value]);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(chosen, names[i]) == 0) {
            return i;
        }
    }
    return value;
}

Document document_object(Document document, const char *name) {
    json_t *made = document.is_reading ? NULL : json_object();
    json_t *found = exchange(document, name, made, JSON_OBJECT);
    document.object = made ? made : found;
    return document;
}

size_t document_count(Document document, const char *name, size_t count, size_t highest) {
    json_t *found = exchange(document, name, document.is_reading ? NULL : json_array(), JSON_ARRAY);
    *document.failed |= json_array_size(found) > highest;
    return document.is_reading ? MIN(json_array_size(found), highest) : count;
}

Document document_element(Document document, const char *name, size_t index) {
    json_t *list = json_object_get(document.object, name);
    if (!document.is_reading) {
        json_array_append_new(list, json_object());
    }
    document.object = json_array_get(list, index);
    *document.failed |= !json_is_object(document.object);
    return document;
}
