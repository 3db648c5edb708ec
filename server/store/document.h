/* Named fields in a JSON object. A Document knows its direction, so one function both writes and reads a
 * format.
 *
 * Each call takes a value and returns one: the same when writing, and when reading a field that is absent.
 * Fields that nothing asks for are ignored. A field of the wrong type, or out of range, fails the whole
 * document. */
#pragma once

#include "common/content/things.h"

#include <jansson.h>

typedef struct Document {
    json_t *object; /* NULL for one that is absent. */
    bool is_reading;
    bool omits_zeros; /* For objects that readers start from all zero. */
    bool *failed;
} Document;

int64_t document_number(Document document, const char *name, int64_t value, int64_t lowest, int64_t highest);
bool document_flag(Document document, const char *name, bool value);

/* In hexadecimal, as JSON's numbers cannot hold 64 bits. */
uint64_t document_bits(Document document, const char *name, uint64_t value);

/* The result lasts as long as the document, or the value. */
const char *document_text(Document document, const char *name, const char *value);

/* A thing that this release lacks, or that has become another sort of thing, counts as absent. */
ThingKind document_thing(Document document, const char *name, ThingKind value, bool (*fits)(ThingKind kind));

/* An index into `names`. A name that is not among them counts as absent. */
size_t document_choice(Document document, const char *name, size_t value, const char *const *names,
                       size_t count);

Document document_object(Document document, const char *name);

/* A list of objects: first its length, and then each in turn. */
size_t document_count(Document document, const char *name, size_t count, size_t highest);
Document document_element(Document document, const char *name, size_t index);

/* These assign to a field. */
#define DOCUMENT_NUMBER(document, name, field, lowest, highest)                                              \
    ((field) = (__typeof__(field))document_number(document, name, (int64_t)(field), lowest, highest))
#define DOCUMENT_FLAG(document, name, field) ((field) = document_flag(document, name, field))
#define DOCUMENT_CHOICE(document, name, field, names)                                                        \
    ((field) = (__typeof__(field))document_choice(document, name, field, names, COUNT_OF(names)))
#define DOCUMENT_BITS(document, name, field) ((field) = document_bits(document, name, field))
