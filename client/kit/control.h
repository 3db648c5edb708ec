/* Lets a program in any language drive players: one JSON request a line on standard input, and one answer a
 * line on standard output. docs/control.md gives the protocol. */
#pragma once

#include "client/kit/setup.h"

/* Returns when the input ends or a signal comes. A request that fails is no failure of this. */
bool control_serve(const Setup *setup, Problem *problem);
