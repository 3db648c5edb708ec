/* The numbers that perks' rules and their sentences share. They are bare literals, so that they can be
 * quoted. */
#pragma once

#define QUOTED(number) #number
#define IN_WORDS(term) QUOTED(term)

#define THORNS_CELLS 2
#define NEAR_CELLS 3
#define FAR_CELLS 4
#define APART_CELLS 4

#define BURNING_SECONDS 4
#define CROSSFIRE_SECONDS 2
#define FAMILIAR_SECONDS 45
#define FLASH_CHARGE_SECONDS 5
#define FURY_SECONDS 4
#define LOW_OIL_SECONDS 60
#define OIL_SECONDS_PER_WOUND 2
#define RALLY_SECONDS 3
