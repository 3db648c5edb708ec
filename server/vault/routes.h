/* Which ways through a vault are safe: planned before it is filled, and worked out afterwards for the runes.
 */
#pragma once

#include "server/vault/content_table.h"

/* Bit i stands for room i. */
typedef uint64_t RoomSet;

/* Makes one branch deadly at about `percent` of the forks, and at one at least, while every room before a
 * deadly one keeps a way round it. Rooms that cannot be reached without passing one lie beyond. Returns false
 * if no room was made deadly. */
bool routes_plan_deadly_rooms(const VaultLayout *layout, int32_t percent, Random *random,
                              RoomPlacement *places);

/* The rooms of one path. */
RoomSet routes_draw_path(const VaultLayout *layout, Random *random);

/* Rooms among which every path is survivable, and each of which lies on such a path. A room is left out only
 * if its easiest way on would add a deadly path. Empty if no path is survivable. `gains` is by room. */
RoomSet routes_find_safe_rooms(const VaultLayout *layout, const int32_t *gains, HealthBudget budget);

/* The rooms that a passage leads to from any of these. */
RoomSet routes_next_rooms(const VaultLayout *layout, RoomSet rooms);
