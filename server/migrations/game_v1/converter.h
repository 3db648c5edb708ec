/* Writes what happens in the frozen game as a recording of format 2. It has tables of its own, which a reader
 * matches by name as it would those of any earlier release. */
#pragma once

#include "server/migrations/game_v1/game.h"

#include <stdio.h>

typedef struct Converter Converter;

/* Observes the game from now on. A failure to write shows in the stream's error flag. */
Converter *v1_converter_create(Game *game, FILE *out);
void v1_converter_note_step(Converter *converter);
void v1_converter_finish(Converter *converter, bool is_whole);
