/* Writes JSON straight into a buffer. Building a tree for each observation would take longer than the tick
 * that it describes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero is empty. Free `bytes` at the end. */
typedef struct JsonWriter {
    char *bytes;
    size_t size, capacity;
} JsonWriter;

/* In each of these, `key` is one of our own words within an object, and NULL anywhere else. */
void json_write_open(JsonWriter *writer, const char *key, char bracket);
void json_write_close(JsonWriter *writer, char bracket);
void json_write_integer(JsonWriter *writer, const char *key, int64_t number);
void json_write_thousandths(JsonWriter *writer, const char *key, int64_t thousandths);
void json_write_flag(JsonWriter *writer, const char *key, bool flag);

/* For our own words, which need no escapes. NULL becomes null. */
void json_write_word(JsonWriter *writer, const char *key, const char *word);

/* For anybody's text. Bytes that are not UTF-8 are spelt out. */
void json_write_text(JsonWriter *writer, const char *key, const char *text);

void json_write_base64(JsonWriter *writer, const char *key, const uint8_t *bytes, size_t size);

struct json_t;
void json_write_value(JsonWriter *writer, const char *key, const struct json_t *value);
