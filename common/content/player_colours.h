/* The colours that tell the members of a squad apart, and how a player wishes for one. */
#pragma once

#include "common/content/look.h"

/* In the order of their numbers, as an option takes them. */
#define PLAYER_COLOUR_CHOICES "blue|gold|green|violet|orange|teal|pink|white"

const char *player_colour_name(unsigned colour);

/* PLAYER_COLOUR_COUNT if none has the name, which may be NULL. */
unsigned player_colour_named(const char *name);
