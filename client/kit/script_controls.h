/* The lines that work a player's controls, and find what to work them on. */
#pragma once

#include "client/kit/script_step.h"

bool script_walk(ScriptStep *step);
bool script_walk_to(ScriptStep *step);
bool script_turn(ScriptStep *step);
bool script_aim_at(ScriptStep *step);
bool script_fire(ScriptStep *step);
bool script_reload(ScriptStep *step);
bool script_swap(ScriptStep *step);
bool script_hold(ScriptStep *step);
bool script_use(ScriptStep *step);
bool script_use_ability(ScriptStep *step);
bool script_ready(ScriptStep *step);
bool script_expect_sees(ScriptStep *step);
