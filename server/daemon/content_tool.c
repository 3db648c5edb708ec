/* `gloam-server content`: the rows of content, as JSON. */
#include "common/content/card_text.h"
#include "common/content/strata.h"
#include "server/daemon/tools.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static json_t *modes_json(uint32_t modes) {
    json_t *names = json_array();
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (modes >> mode & 1) {
            json_array_append_new(names, json_string(mode_rules(mode)->name));
        }
    }
    return names;
}

static json_t *things_json(Category category, bool lists_wardens) {
    json_t *things = json_array();
    for (ThingKind kind = THING_NONE + 1; kind < THING_KIND_COUNT; kind++) {
        const ThingRow *row = thing_row(kind);
        if (row->category == category && thing_is_warden(kind) == lists_wardens) {
            json_t *modes = row->spawn.modes ? modes_json(row->spawn.modes) : NULL;
            CardText text = card_text(kind);
            char card[sizeof text.parts] = "";
            for (const CardPart *part = text.parts; part < text.parts + CARD_PARTS && part->text[0]; part++) {
                snprintf(card + strlen(card), sizeof card - strlen(card), "%s%s%s%s", card[0] ? " " : "",
                         part->heading ? part->heading : "", part->heading ? ": " : "", part->text);
            }
            json_array_append_new(things, json_pack("{ss ss ss* ss* so*}", "name", row->name, "title",
                                                    row->title, "hint", row->hint, "card",
                                                    card[0] ? card : NULL, "modes", modes));
        }
    }
    return things;
}

static json_t *strata_json(void) {
    json_t *strata = json_array();
    for (Stratum stratum = STRATUM_NONE + 1; stratum < STRATUM_COUNT; stratum++) {
        const StratumRow *row = stratum_row(stratum);
        json_array_append_new(
            strata, json_pack("{ss ss ss}", "name", row->name, "title", row->title, "hint", row->epigraph));
    }
    return strata;
}

static int print_content(const void *options, const Invocation *invocation) {
    (void)options;
    (void)invocation;
    static const struct {
        const char *key;
        Category category;
    } lists[] = {{"callings", CATEGORY_CALLING}, {"bargains", CATEGORY_BARGAIN}, {"wares", CATEGORY_WARE},
                 {"weapons", CATEGORY_WEAPON},   {"relics", CATEGORY_RELIC},     {"items", CATEGORY_ITEM},
                 {"ghosts", CATEGORY_GHOST},     {"hunters", CATEGORY_ENEMY}};
    json_t *content = json_object();
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        json_object_set_new(content, lists[i].key, things_json(lists[i].category, false));
    }
    json_object_set_new(content, "wardens", things_json(CATEGORY_ENEMY, true));
    json_object_set_new(content, "strata", strata_json());
    json_dumpf(content, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(content);
    return EXIT_SUCCESS;
}

const Command content_tool = {
    .name = "gloam-server content",
    .summary = "List the game's callings, weapons, relics, items, enemies and strata, as one JSON object",
    .run = print_content};
