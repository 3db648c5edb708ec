/* Choosing cards and using abilities, for a party of party.h. */
#pragma once

#include "server/game/expedition/choosing.h"
#include "server/game/save.h"
#include "server/store/formats.h"
#include "tests/unit/game/party.h"

static inline bool choose(const Player *player, ThingKind card) {
    return game_apply(game, &(GameCommand){COMMAND_CHOOSE, player->slot, .order = thing_row(card)->name});
}

static inline bool is_offered(const Player *player, Category category) {
    Offer offer = choosing_offer(game, player);
    return offer_has(&offer, category);
}

static inline void use_ability(const Player *player) {
    hold(player, (Input){.ability = true});
    run_ticks(1);
}

/* As a save would bring it back. */
static inline Hero stored(const Hero *hero) {
    char *text = hero_write(hero);
    Hero copy;
    assert_int_equal(hero_read(text, strlen(text), &copy), FORMAT_READ);
    free(text);
    return copy;
}
