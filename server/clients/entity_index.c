#include "server/clients/entity_index.h"

static void clear(EntityIndex *entity_index, EntityList *entity_list, size_t count) {
    grid_reset(&entity_list->grid, count, GRID_SIDE);
    if (entity_list->capacity < entity_list->grid.capacity) {
        entity_list->capacity = entity_list->grid.capacity;
        entity_list->entities = reallocate(entity_list->entities, entity_list->capacity, sizeof(Entity));
    }
    if (entity_index->match_capacity < entity_list->capacity) {
        entity_index->match_capacity = entity_list->capacity;
        entity_index->matches = reallocate(entity_index->matches, entity_list->capacity, sizeof(GridMatch));
    }
}

static void shelve(void *owner, Entity entity, Position position) {
    EntityList *entity_list = owner;
    entity_list->entities[entity_list->grid.count] = entity;
    grid_add(&entity_list->grid, position);
}

static void add_to_crowd(void *crowd, Entity entity, Position position) {
    (void)entity;
    grid_add(crowd, position);
}

void entity_index_update(EntityIndex *entity_index, const Game *game) {
    for (VisibleList list = 0; list < VISIBLE_LIST_COUNT; list++) {
        clear(entity_index, &entity_index->lists[list], visible_most(game, list));
        visible_list(game, list, shelve, &entity_index->lists[list]);
    }
    grid_reset(&entity_index->crowd, game->players.count, CROWD_GRID_SIDE);
    if (game->players.count >= CROWD_SIZE) {
        visible_list(game, VISIBLE_PLAYERS, add_to_crowd, &entity_index->crowd);
    }
}

void entity_index_free(EntityIndex *entity_index) {
    for (VisibleList list = 0; list < VISIBLE_LIST_COUNT; list++) {
        free(entity_index->lists[list].entities);
        grid_free(&entity_index->lists[list].grid);
    }
    grid_free(&entity_index->crowd);
    free(entity_index->matches);
    *entity_index = (EntityIndex){0};
}
