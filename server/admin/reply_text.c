/* An answer to an admin is made once, as a JSON object. This is its form for people. */
#include "server/admin/call.h"

#include <assert.h>
#include <utf8proc.h>

#define COLUMNS_LIMIT 16
#define GAP 2

typedef struct TableCell {
    char text[1024];
} TableCell;

static TableCell cell_of(const json_t *value) {
    TableCell cell;
    if (json_is_integer(value)) {
        snprintf(cell.text, sizeof cell.text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_boolean(value)) {
        text_copy(cell.text, sizeof cell.text, json_is_true(value) ? "yes" : "no");
    } else {
        text_copy(cell.text, sizeof cell.text,
                  json_string_length(value) > 0 ? json_string_value(value) : "-");
    }
    return cell;
}

/* In a terminal's columns. */
static int width_of(const char *text) {
    int width = 0;
    utf8proc_int32_t letter;
    for (utf8proc_ssize_t size; *text && (size = utf8proc_iterate((const uint8_t *)text, -1, &letter)) > 0;
         text += size) {
        width += utf8proc_charwidth(letter);
    }
    return width;
}

/* With no `out`, it only widens the columns to fit. */
static void lay_out_row(FILE *out, json_t *row, bool is_heading, int widths[COLUMNS_LIMIT]) {
    assert(json_object_size(row) <= COLUMNS_LIMIT);
    size_t column = 0;
    const char *key;
    json_t *value;
    json_object_foreach(row, key, value) {
        TableCell cell = cell_of(value);
        const char *text = is_heading ? key : cell.text;
        int width = width_of(text);
        widths[column] = MAX(widths[column], width);
        bool is_last = column + 1 == json_object_size(row);
        if (out) {
            fprintf(out, "%s%*s%s", text, is_last ? 0 : widths[column] - width + GAP, "",
                    is_last ? "\n" : "");
        }
        column++;
    }
}

static void print_members(FILE *out, json_t *reply) {
    const char *key;
    json_t *value;
    json_object_foreach(reply, key, value) {
        if (json_is_array(value)) {
            int widths[COLUMNS_LIMIT] = {0};
            /* The first pass measures, and the second prints. */
            for (int pass = 0; pass < 2; pass++) {
                lay_out_row(pass ? out : NULL, json_array_get(value, 0), true, widths);
                for (size_t i = 0; i < json_array_size(value); i++) {
                    lay_out_row(pass ? out : NULL, json_array_get(value, i), false, widths);
                }
            }
        } else {
            fprintf(out, "%s: %s\n", key, cell_of(value).text);
        }
    }
}

char *reply_text(json_t *reply) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = file_open_memory(&text, &size);
    const json_t *sentence = json_object_get(reply, json_object_get(reply, "error") ? "error" : "message");
    if (sentence) {
        fprintf(out, "%s\n", json_string_value(sentence));
    } else {
        print_members(out, reply);
    }
    fclose(out);
    text[MAX(size, 1) - 1] = '\0';
    return text;
}
