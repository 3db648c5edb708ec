/* Writes down everything that changes a game, without waiting for the disk. */
#pragma once

#include "common/os/log.h"
#include "server/game/game.h"

typedef struct Recorder Recorder;

/* The game must have no players yet. If a file has that name, a numbered one is made beside it. */
Recorder *recorder_create(const char *path, Game *game, Log *log, Problem *problem);

const char *recorder_path(const Recorder *recorder);

/* Destroys it and removes its file, for a server that did not start after all. */
void recorder_discard(Recorder *recorder);

/* These do nothing with NULL. If the disk fails or falls far behind, the recording ends there, and says so.
 */
void recorder_note_command(Recorder *recorder, const GameCommand *command);
void recorder_note_step(Recorder *recorder);
void recorder_destroy(Recorder *recorder);
