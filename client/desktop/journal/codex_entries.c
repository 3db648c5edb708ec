#include "client/desktop/journal/codex_entries.h"

#include "common/content/card_text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The codex tells of the mode that has everything in it. */
#define RULES mode_rules(MODE_EXPEDITION)

const char *codex_section_title(CodexSection section) {
    static const char *const titles[SECTION_COUNT] = {"Hunters", "Ghosts", "Wardens",  "Weapons",
                                                      "Relics",  "Items",  "Callings", "Strata"};
    return titles[section];
}

CodexSection codex_section_of(ThingKind kind) {
    switch (thing_row(kind)->category) {
    case CATEGORY_ENEMY:
        return thing_is_warden(kind) ? SECTION_WARDENS : SECTION_HUNTERS;
    case CATEGORY_GHOST:
        return SECTION_GHOSTS;
    case CATEGORY_WEAPON:
        return SECTION_WEAPONS;
    case CATEGORY_RELIC:
        return SECTION_RELICS;
    case CATEGORY_ITEM:
        return SECTION_ITEMS;
    case CATEGORY_CALLING:
        return SECTION_CALLINGS;
    default:
        return thing_has(kind, DOOMS) ? SECTION_GHOSTS : SECTION_COUNT;
    }
}

CodexEntries codex_entries(CodexSection section) {
    CodexEntries list = {0};
    for (ThingKind kind = 1; kind < THING_KIND_COUNT; kind++) {
        if (codex_section_of(kind) == section) {
            list.entries[list.count++].thing = kind;
        }
    }
    for (Stratum stratum = 1; section == SECTION_STRATA && stratum < STRATUM_COUNT; stratum++) {
        list.entries[list.count++].stratum = stratum;
    }
    return list;
}

__attribute__((format(printf, 3, 4))) static void say_if(CodexWords *words, bool is_true, const char *format,
                                                         ...) {
    if (!is_true) {
        return;
    }
    char line[sizeof words->facts];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    size_t length = strlen(words->facts);
    snprintf(words->facts + length, sizeof words->facts - length, "%s%.500s", length ? "\n" : "", line);
}

static double in_seconds(int ticks) {
    return (double)ticks / TICKS_PER_SECOND;
}

static double in_cells(Fixed length) {
    return (double)length / FIXED_ONE;
}

static void describe_hunter(CodexWords *words, const ThingRow *row) {
    const EnemyRow *enemy = &row->enemy;
    bool has_own_strength = !(row->traits & KEEPS_TO_ROOM) && enemy->health.base > 0;
    say_if(words, has_own_strength, "At its weakest it has %d health, and strikes for %d.",
           enemy->health.base, enemy->damage.base);
    say_if(words, !has_own_strength, "It guards a vault's room, which sets its health and its blows.");
    say_if(words, enemy->wind_up_ticks > 0, "It warns for %.2g s before it strikes.",
           in_seconds(enemy->wind_up_ticks));
    say_if(words, enemy->shield_percent > 0, "Its shield stops %d%% of a shot.", enemy->shield_percent);
    say_if(words, enemy->gaps_percent > 0, "%d%% of a shot passes through it.", enemy->gaps_percent);
    say_if(words, enemy->call_range > 0, "Its call carries %.3g cells.", in_cells(enemy->call_range));
    say_if(words, row->points > 0, "It is worth %u points, times the depth.", row->points);
}

static void describe_ghost(CodexWords *words, const ThingRow *row) {
    const GhostRow *ghost = &row->ghost;
    if (row->traits & DOOMS) {
        say_if(words, true, "It comes through walls, faster all the time, and takes %d health every %.2g s.",
               row->enemy.damage.base, in_seconds(row->enemy.strike_ticks));
    } else if (ghost->walkers > 0) {
        say_if(words, true,
               "It is harmless for %.2g s, warns for %.2g s, and then hurts at a touch for %.2g s.",
               in_seconds(ghost->rest_ticks), in_seconds(ghost->swell_ticks), in_seconds(ghost->burst_ticks));
    } else {
        say_if(words, true, "It has %d health, and notices an open torch %.2g cells away.", ghost->health,
               in_cells(ghost->sight));
        say_if(words, ghost->thirst > 0, "It drinks %d s of oil every second.", ghost->thirst);
        say_if(words, ghost->thirst == 0, "It swells for %.2g s, and its burst reaches %.2g cells.",
               in_seconds(ghost->swell_ticks), in_cells(ghost->burst_radius));
    }
}

static void describe_warden(CodexWords *words, const WardenRow *warden) {
    say_if(words, true, "%s, at depth %d.", warden->hall_title, warden->depth);
    say_if(words, true, "It takes only %d%% of any harm until it is laid open.", warden->guarded_percent);
    for (int i = 0; i < WARDEN_PHASES; i++) {
        const char *advice = warden->phases[i].advice;
        say_if(words, advice && !strstr(words->facts, advice), "%s.", advice ? advice : "");
    }
}

static void describe_item(CodexWords *words, const ThingRow *row) {
    const ItemRow *item = &row->item;
    say_if(words, row->traits & HEALS, "It heals %d, unless a vault says otherwise.", item->amount);
    say_if(words, row->traits & HURTS, "A vault sets how much it hurts.");
    say_if(words, row->traits & TREASURE, "Its treasure counts once it is carried down to camp.");
    say_if(words, row->traits & FUELS, "It holds %d s of oil, unless a vault says otherwise.", item->amount);
    say_if(words, row->traits & UNLOCKS, "It opens the locked door of its vault.");
    say_if(words, item->burn_ticks > 0, "It burns for %.3g s.", in_seconds(item->burn_ticks));
    say_if(words, item->ward_ticks > 0, "It lasts %.3g s.", in_seconds(item->ward_ticks));
    say_if(words, row->light > 0, "It lights the maze for %.2g cells.", in_cells(row->light));
}

static CodexWords stratum_words(Stratum stratum) {
    const StratumRow *row = stratum_row(stratum);
    const ThingRow *hazard = thing_row(row->hazard);
    CodexWords words = {.title = row->title, .advice = row->epigraph};
    int last = (int)stratum * RULES->stratum_depths;
    say_if(&words, true, "Depths %d to %d.", last - RULES->stratum_depths + 1, last);
    say_if(&words, true, "%s.", hazard->hint);
    return words;
}

CodexWords codex_words(CodexEntry entry) {
    if (entry.stratum != STRATUM_NONE) {
        return stratum_words(entry.stratum);
    }
    const ThingRow *row = thing_row(entry.thing);
    CardText card = card_text(entry.thing);
    CodexWords words = {.title = row->title, .advice = card.sort ? NULL : rules_hint(RULES, entry.thing)};
    for (const CardPart *part = card.parts; part < card.parts + CARD_PARTS; part++) {
        say_if(&words, part->text[0], "%s%s%s", part->heading ? part->heading : "", part->heading ? ": " : "",
               part->text);
    }
    CodexSection section = codex_section_of(entry.thing);
    if (section == SECTION_HUNTERS) {
        describe_hunter(&words, row);
    } else if (section == SECTION_GHOSTS) {
        describe_ghost(&words, row);
    } else if (section == SECTION_WARDENS) {
        describe_warden(&words, &row->warden);
    } else if (section == SECTION_ITEMS) {
        describe_item(&words, row);
    }
    return words;
}
