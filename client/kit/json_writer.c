#include "client/kit/json_writer.h"

#include "common/base/text.h"
#include "common/base/util.h"

#include <jansson.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* Returns where the added bytes go. */
static char *extend(JsonWriter *writer, size_t size) {
    if (writer->size + size > writer->capacity) {
        writer->capacity = 2 * (writer->size + size);
        writer->bytes = reallocate(writer->bytes, writer->capacity, 1);
    }
    writer->size += size;
    return writer->bytes + writer->size - size;
}

static void put(JsonWriter *writer, const char *text, size_t size) {
    memcpy(extend(writer, size), text, size);
}

static void put_quoted(JsonWriter *writer, const char *word) {
    put(writer, "\"", 1);
    put(writer, word, strlen(word));
    put(writer, "\"", 1);
}

static void begin_value(JsonWriter *writer, const char *key) {
    const char *last = writer->size > 0 ? &writer->bytes[writer->size - 1] : "{";
    if (*last != '{' && *last != '[') {
        put(writer, ",", 1);
    }
    if (key) {
        put_quoted(writer, key);
        put(writer, ":", 1);
    }
}

void json_write_open(JsonWriter *writer, const char *key, char bracket) {
    begin_value(writer, key);
    put(writer, &bracket, 1);
}

void json_write_close(JsonWriter *writer, char bracket) {
    put(writer, &bracket, 1);
}

static void write_decimal(JsonWriter *writer, const char *key, int64_t number, int places) {
    char digits[32];
    char *start = digits + sizeof digits;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    for (int place = 0; rest > 0 || place <= places; place++, rest /= 10) {
        if (place == places && places > 0) {
            *--start = '.';
        }
        *--start = (char)('0' + rest % 10);
    }
    if (number < 0) {
        *--start = '-';
    }
    begin_value(writer, key);
    put(writer, start, (size_t)(digits + sizeof digits - start));
}

void json_write_integer(JsonWriter *writer, const char *key, int64_t number) {
    write_decimal(writer, key, number, 0);
}

void json_write_thousandths(JsonWriter *writer, const char *key, int64_t thousandths) {
    write_decimal(writer, key, thousandths, 3);
}

static void write_literal(JsonWriter *writer, const char *key, const char *literal) {
    begin_value(writer, key);
    put(writer, literal, strlen(literal));
}

void json_write_flag(JsonWriter *writer, const char *key, bool flag) {
    write_literal(writer, key, flag ? "true" : "false");
}

void json_write_word(JsonWriter *writer, const char *key, const char *word) {
    if (word) {
        begin_value(writer, key);
        put_quoted(writer, word);
    } else {
        write_literal(writer, key, "null");
    }
}

static int take_dump(const char *bytes, size_t size, void *writer) {
    put(writer, bytes, size);
    return 0;
}

void json_write_value(JsonWriter *writer, const char *key, const json_t *value) {
    begin_value(writer, key);
    json_dump_callback(value, take_dump, writer, JSON_ENCODE_ANY | JSON_COMPACT);
}

void json_write_text(JsonWriter *writer, const char *key, const char *text) {
    json_t *value = json_string(text);
    if (!value) {
        size_t size = 6 * strlen(text) + 1;
        char *spelt = allocate(size, 1);
        text_escape(spelt, size, text);
        value = json_string(spelt);
        free(spelt);
    }
    json_write_value(writer, key, value);
    json_decref(value);
}

void json_write_base64(JsonWriter *writer, const char *key, const uint8_t *bytes, size_t size) {
    size_t length = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
    begin_value(writer, key);
    put(writer, "\"", 1);
    sodium_bin2base64(extend(writer, length), length, bytes, size, sodium_base64_VARIANT_ORIGINAL);
    writer->bytes[writer->size - 1] = '"';
}
