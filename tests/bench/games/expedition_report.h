/* Prints an expedition as one line of JSON. tests/bench/balance adds such lines up. */
#pragma once

#include "tests/bench/games/expedition_trial.h"

void expedition_report(const ExpeditionDesc *desc, const ExpeditionTrial *trial);
