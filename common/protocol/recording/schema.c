#include "common/protocol/recording/schema.h"

#include "common/base/hash.h"

#include <string.h>

static uint64_t load(const void *place, size_t size) {
    union {
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } value;
    switch (size) {
    case sizeof value.u16:
        memcpy(&value.u16, place, sizeof value.u16);
        return value.u16;
    case sizeof value.u32:
        memcpy(&value.u32, place, sizeof value.u32);
        return value.u32;
    case sizeof value.u64:
        memcpy(&value.u64, place, sizeof value.u64);
        return value.u64;
    default:
        return *(const uint8_t *)place;
    }
}

int64_t recorded_field_get(const RecordedField *field, const void *row) {
    const char *place = (const char *)row + field->offset;
    if (field->type == RECORDED_TEXT) {
        return (int64_t)hash_bytes(0, place, strlen(place));
    }
    /* Rounding wraps at the field's own width, as angles and coordinates do. */
    int spare = 64 - 8 * (int)field->size;
    uint64_t raised = (load(place, field->size) + (UINT64_C(1) << field->shift >> 1)) << spare;
    return field->type == RECORDED_SIGNED ? (int64_t)raised >> (spare + field->shift)
                                          : (int64_t)(raised >> (spare + field->shift));
}

void recorded_field_set(const RecordedField *field, void *row, int64_t value) {
    char *place = (char *)row + field->offset;
    if (field->lowest != 0 || field->highest != 0) {
        value = CLAMP(value, field->lowest, field->highest);
    }
    switch (field->size) {
    case sizeof(uint16_t):
        memcpy(place, &(uint16_t){(uint16_t)value}, sizeof(uint16_t));
        break;
    case sizeof(uint32_t):
        memcpy(place, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
        break;
    case sizeof(uint64_t):
        memcpy(place, &value, sizeof value);
        break;
    default:
        *(uint8_t *)place = (uint8_t)value;
    }
}

uint64_t recorded_row_hash(const RecordedTable *table, uint64_t key, const void *row) {
    /* A sum, since a chain would make each field wait for the last. */
    uint64_t sum = (uint64_t)table->name[0];
    for (size_t i = 0; i < table->field_count; i++) {
        sum += hash_add(i, (uint64_t)recorded_field_get(&table->fields[i], row));
    }
    return hash_add(key, sum);
}
