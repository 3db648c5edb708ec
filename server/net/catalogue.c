#include "server/net/catalogue.h"

#include "server/game/ghosts.h"
#include "server/game/hunter.h"

static uint8_t health_percent(int health, int full) {
    return (uint8_t)MIN((health * ENTITY_FULL_HEALTH + full - 1) / full, ENTITY_FULL_HEALTH);
}

static Pose pose_of_player(const Game *game, const Player *player) {
    if (player_is_alive(player)) {
        return player_is_protected(game, player) ? POSE_PROTECTED : POSE_READY;
    }
    return player_has_run(player) ? POSE_FALLEN : POSE_SPENT;
}

Entity entity_of_player(const Game *game, const Player *player) {
    Entity entity = entity_of_thing(player->id, THING_PLAYER, pose_of_player(game, player),
                                    player_position(player), player->hero.body.heading);
    entity.shots = player->shots % 4;
    entity.details.variant = player->seat % PLAYER_COLOUR_COUNT;
    entity.details.health = health_percent(player->hero.health, hero_full_health(&player->hero));
    return entity;
}

static Entity entity_of_hunter(const Hunter *hunter) {
    Entity entity =
        entity_of_thing(hunter->id, THING_HUNTER, hunter->pose, hunter->position, hunter->heading);
    entity.details.variant = (uint8_t)hunter->desc.breed;
    entity.details.health = health_percent(hunter->health, hunter->desc.health);
    return entity;
}

static void clear(Catalogue *catalogue, Shelf *shelf, size_t count) {
    grid_reset(&shelf->grid, count, GRID_SIDE);
    if (shelf->capacity < shelf->grid.capacity) {
        shelf->capacity = shelf->grid.capacity;
        shelf->entities = reallocate(shelf->entities, shelf->capacity, sizeof(Entity));
    }
    if (catalogue->match_capacity < shelf->capacity) {
        catalogue->match_capacity = shelf->capacity;
        catalogue->matches = reallocate(catalogue->matches, shelf->capacity, sizeof(GridMatch));
    }
}

static void shelve(Shelf *shelf, Entity entity, Position position) {
    shelf->entities[shelf->grid.count] = entity;
    grid_add(&shelf->grid, position);
}

void catalogue_update(Catalogue *catalogue, const Game *game) {
    clear(catalogue, &catalogue->players, game->players.count);
    grid_reset(&catalogue->crowd, game->players.count, CROWD_GRID_SIDE);
    for (size_t i = 0; i < game->players.count; i++) {
        const Player *player = game->players.items[i];
        if (player_has_run(player)) {
            shelve(&catalogue->players, entity_of_player(game, player), player_position(player));
            if (game->players.count >= CROWD_SIZE) {
                grid_add(&catalogue->crowd, player_position(player));
            }
        }
    }
    clear(catalogue, &catalogue->hunters, game->hunters.count);
    for (size_t i = 0; i < game->hunters.count; i++) {
        const Hunter *hunter = game->hunters.items[i];
        shelve(&catalogue->hunters, entity_of_hunter(hunter), hunter->position);
    }
    clear(catalogue, &catalogue->ghosts, game->haunts.count);
    for (size_t i = 0; i < game->haunts.count; i++) {
        const Haunt *haunt = game->haunts.items[i];
        shelve(&catalogue->ghosts, entity_of_ghost(&haunt->ghost, haunt->state), haunt->whereabouts);
    }
}

static void free_shelf(Shelf *shelf) {
    free(shelf->entities);
    grid_free(&shelf->grid);
}

void catalogue_free(Catalogue *catalogue) {
    free_shelf(&catalogue->players);
    free_shelf(&catalogue->hunters);
    free_shelf(&catalogue->ghosts);
    grid_free(&catalogue->crowd);
    free(catalogue->matches);
    *catalogue = (Catalogue){0};
}
