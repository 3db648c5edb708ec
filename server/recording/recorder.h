/* Writes down everything that changes a game, without waiting for the disk. */
#pragma once

#include "common/base/log.h"
#include "server/game/game.h"

typedef struct Recorder Recorder;

/* The game must have no players yet. A file that exists is refused, and left as it is. */
Recorder *recorder_create(const char *path, Game *game, Log *log, Problem *problem);

/* These do nothing with NULL. If the disk fails or falls far behind, the recording ends there, and says so.
 */
void recorder_note_command(Recorder *recorder, const GameCommand *command);
void recorder_note_step(Recorder *recorder);
void recorder_destroy(Recorder *recorder);
