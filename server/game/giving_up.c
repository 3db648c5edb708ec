#include "server/game/giving_up.h"

#include "server/game/core/party.h"
#include "server/game/core/player.h"

static bool has_asked(const Game *game, const Player *player) {
    return game_tick(game) < player->gives_up_until;
}

bool giving_up_is_asked(const Game *game) {
    for (size_t i = 0; i < game->players.count; i++) {
        if (has_asked(game, game->players.items[i])) {
            return true;
        }
    }
    return false;
}

static void end_run(Game *game, Player *player) {
    player->gives_up_until = 0;
    if (hero_is_in_run(&player->hero)) {
        player->hero.life = LIFE_DEAD;
        player->hero.body.velocity = (Offset){0};
        player->vitals.stage_end = player->vitals.fall_tick = 0;
        player->vitals.revival_ticks = 0;
        player->vitals.hurt.cause = THING_NONE;
        game_announce(game, player, EVENT_DEATH, player->hero.score, THING_NONE);
    }
}

void giving_up_ask(Game *game, Player *player) {
    if (!game->rules->has_camps || !hero_is_in_run(&player->hero)) {
        end_run(game, player);
        return;
    }
    bool is_first = !giving_up_is_asked(game);
    player->gives_up_until = game_tick(game) + GIVING_UP_TICKS;
    int64_t missing = (int64_t)party_awaited(game, player->party);
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *mate = game->players.items[i];
        missing += !has_asked(game, mate) && !player_is_idle(game, mate);
    }
    if (missing == 0) {
        game->expedition.phase = JOURNEY_OVER;
        for (size_t i = 0; i < game->players.count; i++) {
            end_run(game, game->players.items[i]);
        }
    } else if (is_first) {
        game_announce_to_all(game, EVENT_GIVE_UP, missing, THING_NONE);
    }
}
