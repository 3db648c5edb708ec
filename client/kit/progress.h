/* What is shown while bots play: a line of progress, or one bot's view. */
#pragma once

#include "client/kit/swarm.h"

typedef struct Progress Progress;

/* Progress goes to stderr, if that is a terminal. A view goes to stdout: live on a terminal, and otherwise as
 * a frame every few seconds. */
Progress *progress_create(bool watches);

/* Leaves the terminal ready for the report. */
void progress_destroy(Progress *progress);

/* Does nothing until the next showing is due. */
void progress_show(Progress *progress, const Swarm *swarm, Micros now);
