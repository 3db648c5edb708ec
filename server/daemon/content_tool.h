/* `gloam-server content`: the rows of content, as JSON. */
#pragma once

#include "common/options/options.h"

extern const Command content_tool;
