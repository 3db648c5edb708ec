#include "server/clients/interest.h"

#include "server/game/core/vault.h"

#define HUNTERS_IN_ALL 28
#define GHOSTS_IN_ALL 24
#define ITEMS_IN_ALL 24
#define LOOSE_IN_ALL 24

/* Past this, a search would cover too many of the crowd grid's squares. */
#define CROWD_RANGE (3 * CROWD_GRID_SIDE * FIXED_ONE)

_Static_assert(PLAYERS_IN_ALL + HUNTERS_IN_ALL + GHOSTS_IN_ALL + ITEMS_IN_ALL + LOOSE_IN_ALL +
                       2 * SQUAD_SIZE + 1 <=
                   SNAPSHOT_MAX_ENTITIES,
               "everything listed must fit a snapshot");

typedef struct Gathering {
    const Game *game;
    EntityIndex *entity_index;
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

static size_t find_nearest(Gathering *gathering, const EntityList *entity_list, Fixed range, size_t wanted) {
    GridMatch *matches = gathering->entity_index->matches;
    size_t count = grid_near(&entity_list->grid, gathering->centre, range, matches, entity_list->grid.count);
    return select_nearest(matches, count, wanted);
}

/* In a crowd, a little more than the range that held enough last time will do, however many stand beyond it.
 */
static size_t find_nearest_players(Gathering *gathering, size_t wanted) {
    const EntityIndex *entity_index = gathering->entity_index;
    Fixed *range = gathering->interest.crowd_range;
    GridMatch *matches = entity_index->matches;
    size_t count = 0;
    if (*range > 0) {
        const Grid *grid = *range <= CROWD_RANGE && entity_index->crowd.count > 0
                               ? &entity_index->crowd
                               : &entity_index->lists[VISIBLE_PLAYERS].grid;
        count =
            select_nearest(matches, grid_near(grid, gathering->centre, *range, matches, grid->count), wanted);
    }
    if (count < wanted) {
        count = find_nearest(gathering, &entity_index->lists[VISIBLE_PLAYERS], VIEW_DISTANCE, wanted);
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

static void gather_entity_list(Gathering *gathering, const EntityList *entity_list, Fixed range,
                               size_t wanted) {
    size_t count = find_nearest(gathering, entity_list, range, wanted >> gathering->interest.thrift);
    for (size_t i = 0; i < count; i++) {
        add(gathering, entity_list->entities[gathering->entity_index->matches[i].index], true);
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

    const EntityList *entity_list = &gathering->entity_index->lists[VISIBLE_PLAYERS];
    GridMatch *matches = gathering->entity_index->matches;
    size_t itself = player_has_run(subject);
    size_t count = find_nearest_players(gathering, (PLAYERS_IN_ALL >> gathering->interest.thrift) + itself);
    size_t urgent = select_nearest(matches, count, PLAYERS_ALWAYS + itself);
    for (size_t i = 0; i < count; i++) {
        const Entity *entity = &entity_list->entities[matches[i].index];
        bool is_listed = false;
        for (size_t seat = 0; seat < SQUAD_SIZE; seat++) {
            is_listed |= listed[seat] == entity->id;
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
    Entity items[SNAPSHOT_VAULTS * (VAULT_MAX_ROOMS + 1)];
    GridMatch matches[SNAPSHOT_VAULTS * (VAULT_MAX_ROOMS + 1)];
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

void interest_gather(Snapshot *snapshot, const Game *game, EntityIndex *entity_index, Interest interest) {
    Gathering gathering;
    gathering.game = game;
    gathering.entity_index = entity_index;
    gathering.interest = interest;
    gathering.centre = player_position(interest.subject);
    gathering.count = 0;
    gather_players(&gathering);
    visible_signs(game, interest.subject, add_sign, &gathering);
    gather_entity_list(&gathering, &entity_index->lists[VISIBLE_HUNTERS], VIEW_DISTANCE, HUNTERS_IN_ALL);
    gather_entity_list(&gathering, &entity_index->lists[VISIBLE_LOOSE], VIEW_DISTANCE, LOOSE_IN_ALL);
    /* A swollen ghost shows from further off, and its place on the shelf is a little stale. */
    Fixed ghost_range = VIEW_DISTANCE + THING_GREATEST(CATEGORY_GHOST, ghost.burst_radius) + FIXED_ONE;
    gather_entity_list(&gathering, &entity_index->lists[VISIBLE_GHOSTS], ghost_range, GHOSTS_IN_ALL);
    gather_vaults(&gathering, snapshot);
    copy_by_id(&gathering, snapshot);
}
