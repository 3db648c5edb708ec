/* The lines that give orders to the server. */
#pragma once

#include "client/kit/script_step.h"

bool script_stage(ScriptStep *step);
bool script_command(ScriptStep *step);
bool script_require_mode(ScriptStep *step);
bool script_restart_server(ScriptStep *step);
