/* The database file's layout, and opening a file of this or any earlier version. */
#pragma once

#include "server/store/database.h"

/* Step N takes a file from version N to N + 1. A released step never changes: add another. */
typedef struct Schema {
    const char *const *steps;
    int version; /* How many steps there are. */
} Schema;

extern const Schema current_schema;

/* Makes a missing file, and upgrades an older one after copying it to PATH.vN. Any other file that cannot be
 * used is refused and left as it is. With no path, the database is in memory. */
Database *schema_open(const Schema *schema, const char *path, Problem *problem);

/* The same for a file, but like database_connect: check `failed`, and close it either way. */
Database *schema_try(const Schema *schema, const char *path);

/* A copy in memory, upgraded there. It writes nothing, so it works on a full disk, but not beside a writer.
 */
Database *schema_open_stand_in(const Schema *schema, const char *path, Problem *problem);

/* Only for reading, and upgrades nothing. A server may be using the file. */
Database *schema_open_to_read(const Schema *schema, const char *path, Problem *problem);
