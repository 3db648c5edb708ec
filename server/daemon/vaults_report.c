/* The body of `gloam-server vaults`. */
#include "server/daemon/tools.h"

#include "common/content/look.h"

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

static json_t *room_mode_fields(const Rules *mode, RoomContent content) {
    json_t *guards = json_array();
    for (int i = 0; i < content.monsters; i++) {
        ThingKind kind = content.guard_kinds[i];
        json_array_append_new(guards, json_string(kind == THING_NONE ? "any" : thing_row(kind)->name));
    }
    return json_pack("{ss? si so ss?}", "rune", mode->has_runes ? rune_names[content.rune] : NULL, "oil",
                     content.oil, "guards", guards, "holds",
                     content.holds == THING_NONE ? NULL : thing_row(content.holds)->name);
}

static void add_mode_fields(json_t *vault, const VaultsReportDesc *desc, const VaultFilling *filling) {
    const Rules *mode = mode_rules(vault_rules_mode(desc->rules));
    const VaultParty *party = desc->party;
    json_object_set_new(vault, "mode", json_string(mode->name));
    json_object_set_new(vault, "party",
                        party ? json_pack("{si si si}", "players", party->size, "health", party->health,
                                          "oil", party->oil_seconds)
                              : json_null());
    size_t i;
    json_t *entry;
    json_array_foreach(json_object_get(vault, "rooms"), i, entry) {
        json_object_update_new(entry, room_mode_fields(mode, filling->rooms[i]));
    }
    json_array_foreach(json_object_get(vault, "passages"), i, entry) {
        json_object_set_new(entry, "plated", json_boolean(filling->plated >> i & 1));
    }
}

static json_t *vault_json(const VaultsReportDesc *desc, Cell sector) {
    const VaultRules *rules = desc->rules;
    VaultLayout layout;
    VaultFilling filling;
    vault_layout_generate(&layout, desc->seed, sector);
    bool filled = vault_fill(rules, &layout, desc->seed, 0, desc->party, &filling);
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
    json_t *vault =
        json_pack("{si si si sb si si si so so}", "x", (int32_t)doorstep.x, "y", (int32_t)doorstep.y, "depth",
                  sector.depth, "shut", !filled, "start_health", vault_rules_start_health(rules), "entrance",
                  0, "exit", layout.room_count - 1, "rooms", rooms, "passages", passages);
    if (desc->has_mode_fields) {
        add_mode_fields(vault, desc, &filling);
    }
    return vault;
}

/* The next square of a spiral around the origin. */
static void spiral_step(int32_t *x, int32_t *y) {
    if (abs(*x) <= abs(*y) && (*x != *y || *x >= 0)) {
        *x += *y >= 0 ? 1 : -1;
    } else {
        *y += *x >= 0 ? -1 : 1;
    }
}

void vaults_report(FILE *out, const VaultsReportDesc *desc) {
    int32_t x = 0;
    int32_t y = 0;
    for (uint32_t i = 0; i < desc->count && !ferror(out); i++) {
        Cell square = cell_shift((Cell){0, 0, desc->depth}, x * VAULT_SPACING, y * VAULT_SPACING);
        json_t *vault = vault_json(desc, vault_site(desc->seed, square));
        char *line = json_dumps(vault, JSON_COMPACT);
        fprintf(out, "%s\n", line);
        free(line);
        json_decref(vault);
        spiral_step(&x, &y);
    }
}
