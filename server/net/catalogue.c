#include "server/net/catalogue.h"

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

static void shelve(void *owner, Entity entity, Position position) {
    Shelf *shelf = owner;
    shelf->entities[shelf->grid.count] = entity;
    grid_add(&shelf->grid, position);
}

static void add_to_crowd(void *crowd, Entity entity, Position position) {
    (void)entity;
    grid_add(crowd, position);
}

void catalogue_update(Catalogue *catalogue, const Game *game) {
    for (VisibleList list = 0; list < VISIBLE_LIST_COUNT; list++) {
        clear(catalogue, &catalogue->shelves[list], visible_most(game, list));
        visible_list(game, list, shelve, &catalogue->shelves[list]);
    }
    grid_reset(&catalogue->crowd, game->players.count, CROWD_GRID_SIDE);
    if (game->players.count >= CROWD_SIZE) {
        visible_list(game, VISIBLE_PLAYERS, add_to_crowd, &catalogue->crowd);
    }
}

void catalogue_free(Catalogue *catalogue) {
    for (VisibleList list = 0; list < VISIBLE_LIST_COUNT; list++) {
        free(catalogue->shelves[list].entities);
        grid_free(&catalogue->shelves[list].grid);
    }
    grid_free(&catalogue->crowd);
    free(catalogue->matches);
    *catalogue = (Catalogue){0};
}
