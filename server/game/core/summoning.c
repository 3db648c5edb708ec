#include "server/game/core/summoning.h"

#include "server/game/core/hunter.h"
#include "server/game/core/lairs.h"

#define SUMMONED_PER_CALL 2
#define SUMMONING_TRIES 6

bool summoning_reaches(const ThingRow *row, int depth) {
    (void)depth;
    return row->traits & ROAMS && !(row->traits & (DISGUISED | SEEKS_FLAME)) && row->enemy.call_range == 0;
}

int summoning_call(Game *game, const Player *prey) {
    int summoned = 0;
    Cell lair = {0};
    for (int i = 0; i < SUMMONING_TRIES && summoned < SUMMONED_PER_CALL && lairs_choose(game, prey, &lair);
         i++) {
        ThingKind kind = mode_choose_at_depth(game->settings.mode, summoning_reaches, lair.depth,
                                              random_next(&game->random));
        Hunter *hunter = kind != THING_NONE && lairs_is_hidden(game, lair)
                             ? hunter_spawn(game, kind, lair, lairs_menace(game, prey))
                             : NULL;
        if (hunter) {
            hunter_wake(game, hunter, prey);
            summoned++;
        }
    }
    return summoned;
}
