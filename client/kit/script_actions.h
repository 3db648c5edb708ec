/* What each kind of line does. */
#pragma once

#include "client/kit/script_runner.h"

/* A failure with no message has run out of time. */
bool script_action_perform(ScriptRunner *runner, const ScriptLine *line, LineFailure *failure);
