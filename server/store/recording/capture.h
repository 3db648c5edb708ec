/* A game in the rows of a recording. The recorder writes them, and `verify` compares them with a file's. */
#pragma once

#include "common/protocol/recording/reader.h"
#include "common/protocol/recording/tables.h"
#include "server/game/worlds.h"

/* Of this build's rules. It is made from their source files. */
extern const char rules_digest[];

typedef void RowSink(void *owner, RecordingTable table, uint64_t key, const void *row);

/* Gives each row of each state table once. */
void capture_frame(const Worlds *worlds, RowSink *sink, void *owner);

/* Gives each event, and also as a mark if it is one. */
void capture_events(GameEvents events, RowSink *sink, void *owner);

void capture_command(const GameCommand *command, RowSink *sink, void *owner);

/* A saved world on each line, the common one first. For the caller to free. */
char *capture_worlds(const Worlds *worlds);

/* As they were when the recording began, or NULL if this build cannot load them. */
Worlds *restore_worlds(RecordingReader *reader);

/* The reverse of capture_command, for an entry of TABLE_INPUTS or TABLE_COMMANDS. A join points to `arrival`.
 * False if this build has no such command. */
bool restore_command(RecordingTable table, uint64_t key, const void *row, GameCommand *command,
                     Arrival *arrival);
