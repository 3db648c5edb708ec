/* A saved game and then heroes, who walk and fire in it. What comes of that must save and load again. */
#include "server/game/core/player.h"
#include "server/store/formats.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

#define HEROES 4
#define TICKS 60

static void join(Game *game, const Piece *piece) {
    Arrival arrival = {.name = "ada", .has_hero = true};
    if (hero_read(piece->bytes, piece->size, &arrival.hero) == FORMAT_READ) {
        arrival.hero.world = piece->order & ORDER_FAST ? arrival.hero.world : game->world;
        game_apply(game, &(GameCommand){COMMAND_JOIN, piece->order % HEROES, .arrival = &arrival});
    }
}

static void play(Game *game) {
    for (int tick = 0; tick < TICKS && game->players.count > 0; tick++) {
        for (size_t i = 0; i < game->players.count; i++) {
            const Player *player = game->players.items[i];
            Input input = {.heading = player->hero.body.heading, .forward = INPUT_STRIDE, .fire = true};
            game_apply(game, &(GameCommand){COMMAND_INPUT, player->slot, .input = input});
            game_apply(game, &(GameCommand){tick % 2 ? COMMAND_RESTART : COMMAND_MARK, .slot = player->slot});
        }
        game_step(game);
    }
}

static Game *load(const void *bytes, size_t size) {
    SavedWorld *world;
    saved_world_read(bytes, size, &world);
    Game *game = world ? game_load(world, HEROES, &(Problem){0}) : NULL;
    saved_world_destroy(world);
    return game;
}

static void check_it_can_be_stored(Game *game) {
    for (size_t i = 0; i < game->players.count; i++) {
        char *text = hero_write(&((Player *)game->players.items[i])->hero);
        FormatResult result = hero_read(text, strlen(text), &(Hero){0});
        assert(result == FORMAT_READ);
        free(text);
    }
    SavedWorld *world = game_save(game);
    char *saved = saved_world_write(world);
    saved_world_destroy(world);
    Game *again = load(saved, strlen(saved));
    assert(again || game_tick(game) > TICK_MAX / 2);
    game_destroy(again);
    free(saved);
}

int fuzz_one(const uint8_t *bytes, size_t size) {
    Game *game = NULL;
    for (Piece piece = {.rest = bytes, .left = size}; piece_next(&piece, SIZE_MAX);) {
        if (game) {
            join(game, &piece);
        } else {
            game = load(piece.bytes, piece.size);
        }
    }
    if (game) {
        play(game);
        check_it_can_be_stored(game);
        game_destroy(game);
    }
    return 0;
}
