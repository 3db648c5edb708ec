/* Writes down what happens in a game, and the commands that made it happen, without waiting for the disk. */
#pragma once

#include "common/os/log.h"
#include "server/game/worlds.h"

typedef struct Recorder Recorder;

/* The worlds must have no players yet. If a file has that name, a numbered one is made beside it. */
Recorder *recorder_create(const char *path, const Worlds *worlds, Log *log, Problem *problem);

const char *recorder_path(const Recorder *recorder);

/* Destroys it and removes its file, for a server that did not start after all. */
void recorder_discard(Recorder *recorder);

/* Call these after worlds_apply and worlds_step, with the events that each gave. They do nothing with NULL.
 * If the disk fails or falls far behind, the recording ends there, and says so.
 */
void recorder_note_command(Recorder *recorder, const GameCommand *command, GameEvents events);
void recorder_note_step(Recorder *recorder, GameEvents events);
void recorder_destroy(Recorder *recorder);
