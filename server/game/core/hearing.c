#include "server/game/core/hearing.h"

#include "server/game/core/hunter.h"

#define LISTENERS_MAX 64

void hearing_make_noise(Game *game, const Player *maker, Position place, Fixed reach) {
    if (!game->rules->hunters_hear || reach <= 0 || hearing_misses(maker)) {
        return;
    }
    GridMatch near[LISTENERS_MAX];
    size_t count = grid_near(&game->hunter_grid, place, reach, near, COUNT_OF(near));
    for (size_t i = 0; i < count; i++) {
        Hunter *hunter = game->hunters.items[near[i].index];
        if (hunter_is_dozing(hunter) && !hunter->vault) {
            hunter_wake(game, hunter, maker);
        }
    }
}
