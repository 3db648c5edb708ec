#include "server/game/core/effect.h"

#define SHOWING_TICKS TICKS_FROM_MS(500)

/* It must outlast the rest of this tick, and the start of the next. */
#define KEEPING_TICKS 3

static EntityId add(Game *game, Effect effect) {
    if (game->effects.count >= EFFECTS_MAX) {
        return 0;
    }
    effect.id = game_new_id(game);
    list_add(&game->effects, duplicate(&effect, sizeof effect));
    return effect.id;
}

void effect_show(Game *game, ThingKind kind, Position position, Fixed size) {
    add(game, (Effect){.kind = kind, .position = position, .size = size, .ticks_left = SHOWING_TICKS});
}

void effect_show_between(Game *game, ThingKind kind, Position from, Position to) {
    Offset way = position_offset(from, to);
    add(game, (Effect){.kind = kind,
                       .position = from,
                       .heading = offset_angle(way),
                       .size = offset_length(way),
                       .ticks_left = SHOWING_TICKS / 2});
}

void effect_keep(Game *game, EntityId *id, ThingKind kind, Position position) {
    for (size_t i = 0; i < game->effects.count; i++) {
        Effect *effect = game->effects.items[i];
        if (effect->id == *id) {
            effect->position = position;
            effect->ticks_left = KEEPING_TICKS;
            return;
        }
    }
    *id = add(game, (Effect){.kind = kind, .position = position, .ticks_left = KEEPING_TICKS});
}

void effects_step(Game *game) {
    for (size_t i = game->effects.count; i-- > 0;) {
        Effect *effect = game->effects.items[i];
        if (--effect->ticks_left <= 0) {
            list_remove_at(&game->effects, i);
            free(effect);
        }
    }
}
