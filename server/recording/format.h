/* A recording's layout, which docs/testing.md describes.
 *
 * After the signature come chunks: a size, that many bytes, and a checksum. The first chunk is a saved game.
 * Each later one is a run of entries that ends with the game's hash. */
#pragma once

#include "server/store/formats.h"

#define RECORDING_SIGNATURE "GLOAMREC"
#define RECORDING_FORMAT 2

#define CHUNK_LIMIT ((size_t)16 << 20)

typedef enum EntryKind { ENTRY_COMMAND, ENTRY_STEP, ENTRY_HASH, ENTRY_KIND_COUNT } EntryKind;

typedef struct Entry {
    EntryKind kind;
    GameCommand command;
    Arrival arrival; /* The command points here. */
    uint64_t hash;
} Entry;

/* No entry takes more. */
#define ENTRY_BYTES_LIMIT (1024 + 4 * NAME_SIZE)

/* What entries are written as changes from. All zero at the start. */
typedef struct EntryContext {
    uint16_t slot;
    Input inputs[PLAYER_SLOTS];
} EntryContext;

void wire_entry(Wire *wire, Entry *entry, EntryContext *context);

uint32_t chunk_checksum(const uint8_t *bytes, size_t size);
