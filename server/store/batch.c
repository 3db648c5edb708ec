#include "server/store/batch.h"

#include "server/store/tables.h"

#include <string.h>

static void replace(IdMap *map, uint64_t id, const void *item, size_t size) {
    free(id_map_get(map, id));
    id_map_put(map, id, duplicate(item, size));
}

static void replace_all(IdMap *map, const IdMap *later, size_t size) {
    for (size_t i = 0; i < later->capacity; i++) {
        if (later->slots[i].value) {
            replace(map, later->slots[i].key, later->slots[i].value, size);
        }
    }
}

void batch_put_player(Batch *batch, const PlayerRecord *player) {
    replace(&batch->players, public_key_id(&player->key), player, sizeof *player);
}

void batch_put_sanction(Batch *batch, const Sanction *sanction) {
    replace(&batch->sanctions, sanction_id(sanction->kind, sanction->subject), sanction, sizeof *sanction);
}

void batch_put_setting(Batch *batch, const StoredSetting *setting) {
    replace(&batch->settings, hash_bytes(0, setting->name, strlen(setting->name)), setting, sizeof *setting);
}

void batch_add_run(Batch *batch, const PendingRun *run) {
    list_add(&batch->runs, duplicate(run, sizeof *run));
}

void batch_put_world(Batch *batch, SavedWorld *world) {
    saved_world_destroy(id_map_get(&batch->worlds, world->number));
    id_map_put(&batch->worlds, world->number, world);
}

const PlayerRecord *batch_player(const Batch *batch, const PublicKey *key) {
    const PlayerRecord *player = id_map_get(&batch->players, public_key_id(key));
    return player && public_key_equal(&player->key, key) ? player : NULL;
}

bool batch_is_empty(const Batch *batch) {
    return batch->players.count + batch->sanctions.count + batch->settings.count + batch->runs.count +
               batch->worlds.count ==
           0;
}

void batch_copy(Batch *batch, const Batch *later, size_t runs_left_out) {
    replace_all(&batch->players, &later->players, sizeof(PlayerRecord));
    replace_all(&batch->sanctions, &later->sanctions, sizeof(Sanction));
    replace_all(&batch->settings, &later->settings, sizeof(StoredSetting));
    for (size_t i = 0, stored = 0; i < later->runs.count; i++) {
        const PendingRun *pending = later->runs.items[i];
        if (!pending->run.is_staged && stored++ >= runs_left_out) {
            batch_add_run(batch, &(PendingRun){.key = pending->key, .run = pending->run});
        }
    }
    for (size_t i = 0; i < later->worlds.capacity; i++) {
        if (later->worlds.slots[i].value) {
            batch_put_world(batch, saved_world_copy(later->worlds.slots[i].value));
        }
    }
}

void batch_merge(Batch *batch, Batch *later) {
    replace_all(&batch->players, &later->players, sizeof(PlayerRecord));
    replace_all(&batch->sanctions, &later->sanctions, sizeof(Sanction));
    replace_all(&batch->settings, &later->settings, sizeof(StoredSetting));
    for (size_t i = 0; i < later->runs.count; i++) {
        batch_add_run(batch, later->runs.items[i]);
    }
    for (size_t i = 0; i < later->worlds.capacity; i++) {
        if (later->worlds.slots[i].value) {
            batch_put_world(batch, later->worlds.slots[i].value);
        }
    }
    id_map_free(&later->worlds);
    batch_clear(later);
}

static void clear_map(IdMap *map) {
    for (size_t i = 0; i < map->capacity; i++) {
        free(map->slots[i].value);
    }
    id_map_free(map);
}

void batch_clear(Batch *batch) {
    clear_map(&batch->players);
    clear_map(&batch->sanctions);
    clear_map(&batch->settings);
    list_free(&batch->runs);
    for (size_t i = 0; i < batch->worlds.capacity; i++) {
        saved_world_destroy(batch->worlds.slots[i].value);
    }
    id_map_free(&batch->worlds);
}

static bool has_achieved_something(const PlayerRecord *player) {
    return player->has_hero && (player->hero.score > 0 || player->hero.body.position.depth > 1);
}

void batch_write(Batch *batch, Database *database, bool is_lasting) {
    for (size_t i = 0; i < batch->players.capacity; i++) {
        const PlayerRecord *player = batch->players.slots[i].value;
        if (player) {
            tables_put_player(database, player, is_lasting && has_achieved_something(player));
        }
    }
    for (size_t i = 0; i < batch->sanctions.capacity; i++) {
        if (batch->sanctions.slots[i].value) {
            tables_put_sanction(database, batch->sanctions.slots[i].value);
        }
    }
    for (size_t i = 0; i < batch->settings.capacity; i++) {
        if (batch->settings.slots[i].value) {
            tables_put_setting(database, batch->settings.slots[i].value);
        }
    }
    for (size_t i = 0; i < batch->runs.count; i++) {
        PendingRun *pending = batch->runs.items[i];
        pending->rank =
            pending->run.is_staged ? 0 : tables_add_run(database, &pending->key, &pending->run, is_lasting);
    }
    for (size_t i = 0; i < batch->worlds.capacity; i++) {
        if (batch->worlds.slots[i].value) {
            tables_put_world(database, batch->worlds.slots[i].value);
        }
    }
}
