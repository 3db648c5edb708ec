#include "server/game/core/defences.h"

#include "server/game/core/ghosts.h"
#include "server/game/core/hunter.h"
#include "server/game/core/torch.h"

#include <stdlib.h>

/* To each side of where its bearer faces. */
#define SHIELD_ARC (ANGLE_QUARTER * 2 / 3)

/* For whoever sees through a disguise, and strikes first. */
#define UNMASKING_PERCENT 300

int defences_of_hunter(const Game *game, const Hunter *hunter, Position from, bool covers_area) {
    const EnemyRow *row = hunter_row(hunter);
    if (look_is_disguised(hunter->look)) {
        return UNMASKING_PERCENT;
    }
    if (covers_area || !game->rules->hunters_have_tactics) {
        return 100;
    }
    int32_t aside = angle_turn(hunter->heading, offset_angle(position_offset(hunter->position, from)));
    bool is_shielded = hunter->look.pose == POSE_READY && abs(aside) <= SHIELD_ARC;
    return 100 - (is_shielded ? row->shield_percent : 0) - row->gaps_percent;
}

int defences_of_ghost(const Game *game, const Ghost *ghost, const Player *dealer) {
    bool is_veiled = thing_has(ghosts_state(game, ghost).kind, NEEDS_SECOND_LIGHT) &&
                     !game_is_lit_besides(game, ghosts_place(game, ghost), dealer);
    return is_veiled ? 0 : 100;
}
