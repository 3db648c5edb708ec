#include "common/protocol/recording/header.h"

#include "common/base/text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_TICK_MAX ((Tick)1 << 40)

static const char *const kind_names[] = {
    [RECORDED_STATE] = "state", [RECORDED_LOG] = "log", [RECORDED_MARKS] = "marks"};

static json_t *describe_field(const RecordedField *field) {
    json_t *names = field->value_name ? json_array() : NULL;
    for (int value = 0; names && value <= field->highest; value++) {
        const char *name = field->value_name(value);
        json_array_append_new(names, json_string(name ? name : ""));
    }
    return json_pack("{ss so* so* so* so*}", "name", field->name, "text",
                     field->type == RECORDED_TEXT ? json_true() : NULL, "steady",
                     field->is_steady ? json_true() : NULL, "shift",
                     field->shift ? json_integer(field->shift) : NULL, "names", names);
}

char *recording_header_write(const RecordingOrigin *origin, const RecordingSchema *schema) {
    json_t *tables = json_array();
    for (const RecordedTable *table = schema->tables; table < schema->tables + schema->table_count; table++) {
        json_t *fields = json_array();
        for (size_t i = 0; i < table->field_count; i++) {
            json_array_append_new(fields, describe_field(&table->fields[i]));
        }
        json_array_append_new(tables, json_pack("{ss ss so}", "name", table->name, "kind",
                                                kind_names[table->kind], "fields", fields));
    }
    json_t *header = json_pack("{ss ss sI sI so}", "release", origin->release, "rules", origin->rules,
                               "generator", (json_int_t)origin->generator, "first_tick",
                               (json_int_t)origin->first_tick, "tables", tables);
    char *text = json_dumps(header, JSON_COMPACT);
    json_decref(header);
    return text;
}

static int64_t value_named(const RecordedField *field, const char *wanted) {
    for (int value = 0; wanted && value <= field->highest; value++) {
        const char *name = field->value_name(value);
        if (strcmp(name ? name : "", wanted) == 0) {
            return value;
        }
    }
    return field->fallback;
}

static bool read_field(FileField *file, json_t *description, const RecordedTable *table) {
    const char *name;
    int is_text = false;
    int is_steady = false;
    json_t *names = NULL;
    if (json_unpack(description, "{ss s?b s?b s?i s?o}", "name", &name, "text", &is_text, "steady",
                    &is_steady, "shift", &file->shift, "names", &names) != 0 ||
        file->shift < 0 || file->shift > 63 || json_array_size(names) > RECORDING_NAMES_MAX) {
        return false;
    }
    file->is_text = is_text;
    file->is_steady = is_steady && !is_text;
    for (size_t i = 0; table && i < table->field_count; i++) {
        const RecordedField *field = &table->fields[i];
        if (strcmp(field->name, name) == 0 && file->is_text == (field->type == RECORDED_TEXT) &&
            !names == !field->value_name) {
            file->field = field;
        }
    }
    if (file->field && names) {
        file->name_count = json_array_size(names);
        file->named_values = allocate(file->name_count + 1, sizeof(int64_t));
        for (size_t i = 0; i < file->name_count; i++) {
            file->named_values[i] = value_named(file->field, json_string_value(json_array_get(names, i)));
        }
    }
    return true;
}

static bool read_table(RecordingHeader *header, json_t *description, const RecordingSchema *schema) {
    const char *name;
    const char *kind;
    json_t *fields;
    if (json_unpack(description, "{ss ss so}", "name", &name, "kind", &kind, "fields", &fields) != 0 ||
        json_array_size(fields) > RECORDING_FIELDS_MAX) {
        return false;
    }
    FileTable *file = &header->tables[header->table_count++];
    while (file->kind < COUNT_OF(kind_names) && strcmp(kind, kind_names[file->kind]) != 0) {
        file->kind++;
    }
    for (const RecordedTable *table = schema->tables; table < schema->tables + schema->table_count; table++) {
        file->table = strcmp(table->name, name) == 0 && table->kind == file->kind ? table : file->table;
    }
    bool good = true;
    for (const FileTable *earlier = header->tables; earlier < file; earlier++) {
        good &= !file->table || earlier->table != file->table;
    }
    file->field_count = json_array_size(fields);
    file->fields = allocate(file->field_count + 1, sizeof(FileField));
    for (size_t i = 0; good && i < file->field_count; i++) {
        good = read_field(&file->fields[i], json_array_get(fields, i), file->table);
    }
    return good;
}

bool recording_header_read(RecordingHeader *header, const char *text, size_t size,
                           const RecordingSchema *schema) {
    json_t *root = json_loadb(text, size, 0, NULL);
    const char *release = "";
    const char *rules = "";
    json_int_t generator = 1;
    json_int_t first_tick = 0;
    json_t *tables = NULL;
    bool good = json_unpack(root, "{s?s s?s s?I s?I so}", "release", &release, "rules", &rules, "generator",
                            &generator, "first_tick", &first_tick, "tables", &tables) == 0 &&
                generator >= 1 && generator <= UINT32_MAX && first_tick >= 0 &&
                first_tick <= FIRST_TICK_MAX && json_array_size(tables) <= RECORDING_TABLES_MAX;
    header->origin = (RecordingOrigin){.generator = (uint32_t)generator, .first_tick = first_tick};
    text_clean(header->origin.release, sizeof header->origin.release, release);
    text_clean(header->origin.rules, sizeof header->origin.rules, rules);
    for (size_t i = 0; good && i < json_array_size(tables); i++) {
        good = read_table(header, json_array_get(tables, i), schema);
    }
    json_decref(root);
    return good;
}

void recording_header_free(RecordingHeader *header) {
    for (FileTable *table = header->tables; table < header->tables + header->table_count; table++) {
        for (size_t i = 0; i < table->field_count; i++) {
            free(table->fields[i].named_values);
        }
        free(table->fields);
    }
}
