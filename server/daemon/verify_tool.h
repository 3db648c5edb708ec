/* `gloam-server verify`. */
#pragma once

#include "common/options/options.h"

extern const Command verify_tool;
