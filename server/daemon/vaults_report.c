/* The body of `gloam-server vaults`. */
#include "server/daemon/tools.h"

#include <jansson.h>
#include <stdlib.h>

static json_t *room_json(const VaultRules *rules, const VaultLayout *layout, int room, RoomContent content) {
    Area area = layout->rooms[room];
    Cell corner = cell_shift(layout->sector, area.x, area.y);
    return json_pack(
        "{ss ss si si si si si si si si si}", "content", vault_rules_content_name(rules, content.content),
        "kind", room_kind_name(content), "health", content.health, "monsters", content.monsters, "chests",
        thing_has(content.item, TREASURE), "keys", thing_has(content.item, UNLOCKS), "value", content.value,
        "x", (int32_t)corner.x, "y", (int32_t)corner.y, "width", area.width, "height", area.height);
}

static json_t *vault_json(const VaultRules *rules, uint64_t seed, Cell sector) {
    VaultLayout layout;
    VaultFilling filling;
    vault_layout_generate(&layout, seed, sector);
    bool filled = vault_fill(rules, &layout, seed, 0, NULL, &filling);
    json_t *rooms = json_array();
    for (int room = 0; filled && room < layout.room_count; room++) {
        json_array_append_new(rooms, room_json(rules, &layout, room, filling.rooms[room]));
    }
    json_t *passages = json_array();
    for (int i = 0; filled && i < layout.passage_count; i++) {
        json_array_append_new(passages,
                              json_pack("{si si sb}", "from", layout.passages[i].from, "to",
                                        layout.passages[i].to, "locked", (int)(filling.locked >> i & 1)));
    }
    Cell doorstep = vault_doorstep(&layout);
    return json_pack("{si si si sb si si si so so}", "x", (int32_t)doorstep.x, "y", (int32_t)doorstep.y,
                     "depth", sector.depth, "shut", !filled, "start_health", vault_rules_start_health(rules),
                     "entrance", 0, "exit", layout.room_count - 1, "rooms", rooms, "passages", passages);
}

/* The next square of a spiral around the origin. */
static void spiral_step(int32_t *x, int32_t *y) {
    if (abs(*x) <= abs(*y) && (*x != *y || *x >= 0)) {
        *x += *y >= 0 ? 1 : -1;
    } else {
        *y += *x >= 0 ? -1 : 1;
    }
}

void vaults_report(FILE *out, const VaultRules *rules, uint64_t seed, Depth depth, uint32_t count) {
    int32_t x = 0;
    int32_t y = 0;
    for (uint32_t i = 0; i < count && !ferror(out); i++) {
        Cell square = cell_shift((Cell){0, 0, depth}, x * VAULT_SPACING, y * VAULT_SPACING);
        json_t *vault = vault_json(rules, seed, vault_site(seed, square));
        char *line = json_dumps(vault, JSON_COMPACT);
        fprintf(out, "%s\n", line);
        free(line);
        json_decref(vault);
        spiral_step(&x, &y);
    }
}
