/* A saved game and then heroes, who walk and fire in it. What comes of that must save and load again. */
#include "server/game/player.h"
#include "server/game/save.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>

#define HEROES 4
#define TICKS 60

static void join(Game *game, const Piece *piece) {
    Arrival arrival = {.name = "ada", .has_hero = true};
    Wire wire = wire_reader(piece->bytes, piece->size);
    wire_hero(&wire, &arrival.hero);
    if (wire_finish(&wire)) {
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

static void check_it_can_be_stored(Game *game) {
    for (size_t i = 0; i < game->players.count; i++) {
        uint8_t bytes[HERO_BYTES_LIMIT];
        Wire wire = wire_writer(bytes, sizeof bytes);
        wire_hero(&wire, &((Player *)game->players.items[i])->hero);
        size_t size = wire_finish(&wire);
        assert(size > 0);
    }
    size_t size;
    uint8_t *saved = game_save(game, &size);
    Game *again = game_load(saved, size, HEROES, &(bool){false}, &(Problem){0});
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
            game = game_load(piece.bytes, piece.size, HEROES, &(bool){false}, &(Problem){0});
        }
    }
    if (game) {
        play(game);
        check_it_can_be_stored(game);
        game_destroy(game);
    }
    return 0;
}
