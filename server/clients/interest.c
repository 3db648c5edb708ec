#include "server/clients/interest.h"

#include "server/game/core/vault.h"

#define HUNTERS_IN_ALL 28
#define GHOSTS_IN_ALL 24
#define ITEMS_IN_ALL 24
#define LOOSE_IN_ALL 24

/* With this many players, they are also put in a grid of small squares, for searches within a crowd. */
#define CROWD_SIZE 128
#define CROWD_GRID_SIDE 2

/* Past this, a search would cover too many of the crowd grid's squares. */
#define CROWD_RANGE (3 * CROWD_GRID_SIDE * FIXED_ONE)

_Static_assert(PLAYERS_IN_ALL + HUNTERS_IN_ALL + GHOSTS_IN_ALL + ITEMS_IN_ALL + LOOSE_IN_ALL +
                       2 * SQUAD_SIZE + 1 <=
                   SNAPSHOT_MAX_ENTITIES,
               "everything listed must fit a snapshot");

typedef struct EntityList {
    Entity *entities;
    size_t capacity;
    Grid grid; /* Indexes `entities`. */
} EntityList;

struct EntityIndex {
    EntityList lists[VISIBLE_LIST_COUNT];
    Grid crowd;         /* Indexes the players too, or is empty. */
    GridMatch *matches; /* Room to search any one list. */
    size_t match_capacity;
};

EntityIndex *entity_index_create(void) {
    return allocate(1, sizeof(EntityIndex));
}

void entity_index_destroy(EntityIndex *index) {
    for (VisibleList kind = 0; kind < VISIBLE_LIST_COUNT; kind++) {
        free(index->lists[kind].entities);
        grid_free(&index->lists[kind].grid);
    }
    grid_free(&index->crowd);
    free(index->matches);
    free(index);
}

static void add_to_list(void *owner, Entity entity, Position position) {
    EntityList *list = owner;
    list->entities[list->grid.count] = entity;
    grid_add(&list->grid, position);
}

static void add_to_crowd(void *crowd, Entity entity, Position position) {
    (void)entity;
    grid_add(crowd, position);
}

void entity_index_update(EntityIndex *index, const Game *game) {
    for (VisibleList kind = 0; kind < VISIBLE_LIST_COUNT; kind++) {
        EntityList *list = &index->lists[kind];
        grid_reset(&list->grid, visible_most(game, kind), GRID_SIDE);
        if (list->capacity < list->grid.capacity) {
            list->capacity = list->grid.capacity;
            list->entities = reallocate(list->entities, list->capacity, sizeof(Entity));
            index->match_capacity = MAX(index->match_capacity, list->capacity);
            index->matches = reallocate(index->matches, index->match_capacity, sizeof(GridMatch));
        }
        visible_list(game, kind, add_to_list, list);
    }
    grid_reset(&index->crowd, game->players.count, CROWD_GRID_SIDE);
    if (game->players.count >= CROWD_SIZE) {
        visible_list(game, VISIBLE_PLAYERS, add_to_crowd, &index->crowd);
    }
}

typedef struct Gathering {
    const Game *game;
    EntityIndex *index;
    Interest interest;
    Position centre;
    size_t count;
    Entity entities[SNAPSHOT_MAX_ENTITIES];
} Gathering;

/* Hoare's selection: moves the nearest `wanted` to the front, in linear time. Returns how many those are. */
static size_t select_nearest(GridMatch *matches, size_t count, size_t wanted) {
    if (count <= wanted) {
        return count;
    }
    ptrdiff_t low = 0;
    ptrdiff_t high = (ptrdiff_t)count - 1;
    while (low < high) {
        uint32_t pivot = matches[wanted].square;
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (matches[left].square < pivot) {
                left++;
            }
            while (matches[right].square > pivot) {
                right--;
            }
            if (left <= right) {
                GridMatch swapped = matches[left];
                matches[left++] = matches[right];
                matches[right--] = swapped;
            }
        }
        low = right < (ptrdiff_t)wanted ? left : low;
        high = (ptrdiff_t)wanted < left ? right : high;
    }
    return wanted;
}

static size_t find_nearest(Gathering *gathering, const EntityList *list, Fixed range, size_t wanted) {
    GridMatch *matches = gathering->index->matches;
    size_t count = grid_near(&list->grid, gathering->centre, range, matches, list->grid.count);
    return select_nearest(matches, count, wanted);
}

/* In a crowd, a little more than the range that held enough last time will do, however many stand beyond it.
 */
static size_t find_nearest_players(Gathering *gathering, size_t wanted) {
    const EntityIndex *index = gathering->index;
    Fixed *range = gathering->interest.crowd_range;
    GridMatch *matches = index->matches;
    size_t count = 0;
    if (*range > 0) {
        const Grid *grid = *range <= CROWD_RANGE && index->crowd.count > 0
                               ? &index->crowd
                               : &index->lists[VISIBLE_PLAYERS].grid;
        count =
            select_nearest(matches, grid_near(grid, gathering->centre, *range, matches, grid->count), wanted);
    }
    if (count < wanted) {
        count = find_nearest(gathering, &index->lists[VISIBLE_PLAYERS], VIEW_DISTANCE, wanted);
    }
    uint32_t furthest = 0;
    for (size_t i = 0; i < count; i++) {
        furthest = MAX(furthest, matches[i].square);
    }
    Fixed ample = fixed_root((int64_t)furthest << 16) + 4 * gathering->game->rules->walking_speed;
    *range = count == wanted ? MIN(ample, VIEW_DISTANCE) : 0;
    return count;
}

static void add(Gathering *gathering, Entity entity, bool is_urgent) {
    entity.held = !is_urgent && (gathering->interest.sequence + entity.id) % HELD_PERIOD != 0;
    gathering->entities[gathering->count++] = entity;
}

static void gather_list(Gathering *gathering, const EntityList *list, Fixed range, size_t wanted) {
    size_t count = find_nearest(gathering, list, range, wanted >> gathering->interest.thrift);
    for (size_t i = 0; i < count; i++) {
        add(gathering, list->entities[gathering->index->matches[i].index], true);
    }
}

static void gather_players(Gathering *gathering) {
    /* The squad is listed wherever it is. The subject is in the status instead. */
    const Player *subject = gathering->interest.subject;
    Player *const *squad = player_squad(subject);
    EntityId listed[SQUAD_SIZE] = {0};
    for (size_t i = 0; i < SQUAD_SIZE; i++) {
        listed[i] = squad[i] ? squad[i]->id : 0;
        if (squad[i] && squad[i] != subject) {
            Entity mate = visible_player(gathering->game, squad[i]);
            mate.look.is_mate = true;
            add(gathering, mate,
                position_within(gathering->centre, player_position(squad[i]), VIEW_DISTANCE));
        }
    }

    const EntityList *list = &gathering->index->lists[VISIBLE_PLAYERS];
    GridMatch *matches = gathering->index->matches;
    size_t itself = player_has_run(subject) || player_is_moving(subject);
    size_t count = find_nearest_players(gathering, (PLAYERS_IN_ALL >> gathering->interest.thrift) + itself);
    size_t urgent = select_nearest(matches, count, PLAYERS_ALWAYS + itself);
    for (size_t i = 0; i < count; i++) {
        const Entity *entity = &list->entities[matches[i].index];
        bool is_listed = false;
        for (size_t mate = 0; mate < SQUAD_SIZE; mate++) {
            is_listed |= listed[mate] == entity->id;
        }
        if (!is_listed) {
            add(gathering, *entity, i < urgent);
        }
    }
}

static void add_sign(void *gathering, Entity entity, Position position) {
    (void)position;
    add(gathering, entity, true);
}

typedef struct RoomItems {
    Position centre;
    uint32_t count;
    Entity items[SNAPSHOT_VAULTS * VISIBLE_IN_VAULT_MAX];
    GridMatch matches[SNAPSHOT_VAULTS * VISIBLE_IN_VAULT_MAX];
} RoomItems;

static void add_room_item(void *owner, Entity entity, Position position) {
    RoomItems *found = owner;
    int64_t square = position_square(found->centre, position);
    if (square <= fixed_square(VIEW_DISTANCE)) {
        found->items[found->count] = entity;
        found->matches[found->count] = (GridMatch){found->count, (uint32_t)(square >> 16)};
        found->count++;
    }
}

static void gather_vaults(Gathering *gathering, Snapshot *snapshot) {
    RoomItems found;
    found.centre = gathering->centre;
    found.count = 0;
    Cell cell = position_cell(gathering->centre);
    /* A view is as wide as a sector, so its corners lie in every sector that it touches. */
    for (int corner = 0; corner < 4; corner++) {
        Cell sector = sector_of(cell_shift(cell, corner % 2 * SECTOR_SIZE - SECTOR_SIZE / 2,
                                           corner / 2 * SECTOR_SIZE - SECTOR_SIZE / 2));
        const Vault *vault = vault_find(gathering->game, sector);
        if (vault) {
            snapshot->head.doors[snapshot_vault_index(sector)] = vault->doors;
            visible_in_vault(gathering->game, vault, add_room_item, &found);
        }
    }
    size_t nearest = select_nearest(found.matches, found.count, ITEMS_IN_ALL >> gathering->interest.thrift);
    for (size_t i = 0; i < nearest; i++) {
        add(gathering, found.items[found.matches[i].index], true);
    }
}

static void copy_by_id(const Gathering *gathering, Snapshot *snapshot) {
    uint64_t order[SNAPSHOT_MAX_ENTITIES];
    for (size_t i = 0; i < gathering->count; i++) {
        uint64_t key = (uint64_t)gathering->entities[i].id << 32 | i;
        size_t place = i;
        for (; place > 0 && order[place - 1] > key; place--) {
            order[place] = order[place - 1];
        }
        order[place] = key;
    }
    uint16_t count = 0;
    for (size_t i = 0; i < gathering->count; i++) {
        /* Ids wrap, so in principle two things could share one. */
        const Entity *entity = &gathering->entities[(uint32_t)order[i]];
        if (count == 0 || snapshot->entities[count - 1].id != entity->id) {
            snapshot->entities[count++] = *entity;
        }
    }
    snapshot->head.entity_count = count;
}

void interest_gather(Snapshot *snapshot, const Game *game, EntityIndex *index, Interest interest) {
    Gathering gathering;
    gathering.game = game;
    gathering.index = index;
    gathering.interest = interest;
    gathering.centre = player_position(interest.subject);
    gathering.count = 0;
    gather_players(&gathering);
    visible_signs(game, interest.subject, add_sign, &gathering);
    gather_list(&gathering, &index->lists[VISIBLE_HUNTERS], VIEW_DISTANCE, HUNTERS_IN_ALL);
    gather_list(&gathering, &index->lists[VISIBLE_LOOSE], VIEW_DISTANCE, LOOSE_IN_ALL);
    /* A swollen ghost shows from further off, and its place in the list is a little stale. */
    Fixed ghost_range = VIEW_DISTANCE + THING_GREATEST(CATEGORY_GHOST, ghost.burst_radius) + FIXED_ONE;
    gather_list(&gathering, &index->lists[VISIBLE_GHOSTS], ghost_range, GHOSTS_IN_ALL);
    /* A hall has no vault's items, and its threats take their room. */
    _Static_assert(FIGHT_THREATS_MAX + 2 <= ITEMS_IN_ALL, "a hall's things must fit");
    if (hall_holds(gathering.centre)) {
        visible_in_hall(game, add_sign, &gathering);
    } else {
        gather_vaults(&gathering, snapshot);
    }
    copy_by_id(&gathering, snapshot);
}
