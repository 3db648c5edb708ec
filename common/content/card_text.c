#include "common/content/card_text.h"

#include "common/base/text.h"
#include "common/content/weapon_words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((format(printf, 2, 3))) static void add_sentence(CardPart *part, const char *format, ...) {
    char sentence[sizeof part->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    size_t used = strlen(part->text);
    text_copy(part->text + used, sizeof part->text - used, used > 0 && sentence[0] ? " " : "");
    used = strlen(part->text);
    text_copy(part->text + used, sizeof part->text - used, sentence);
}

static void add_perks(CardPart *part, const Perks *perks) {
    char text[PERKS_TEXT_SIZE];
    perks_describe(perks, text);
    add_sentence(part, "%s", text);
}

static int seconds_in(int ticks) {
    return ticks / TICKS_PER_SECOND;
}

static void add_ability(CardPart *part, const CallingRow *calling) {
    const ItemRow *ward = &thing_row(THING_WARD)->item;
    switch (calling->effect) {
    case ABILITY_FLARE:
        add_sentence(part, "Throw a flare that lights the maze and scorches enemies for %d seconds.",
                     seconds_in(thing_row(THING_FLARE)->item.burn_ticks));
        break;
    case ABILITY_WARD:
        add_sentence(part, "Plant a ring that stops blows and bursts for %d seconds, or up to %d harm.",
                     seconds_in(ward->ward_ticks), ward->amount);
        break;
    case ABILITY_SIGHT:
        add_sentence(part, "For %d seconds, the party sees hunters and ghosts' paths through walls.",
                     calling->sight_seconds);
        break;
    case ABILITY_STEP:
        add_sentence(part, "Step through the wall ahead, unless it is a vault's or a camp's.");
        break;
    case ABILITY_NONE:
    case ABILITY_EFFECT_COUNT:
        break;
    }
    add_sentence(part, "It returns in %d seconds.", seconds_in(calling->cooldown_ticks));
}

static CardText calling_text(const ThingRow *row) {
    CardText card = {"Calling", .parts = {{.heading = row->calling.ability}, {.heading = "Leanings"}}};
    add_ability(&card.parts[0], &row->calling);
    add_perks(&card.parts[1], &row->perks);
    return card;
}

static CardText bargain_text(const ThingRow *row) {
    const BargainRow *terms = &row->bargain;
    CardText card = {"Bargain", .parts = {{.heading = "You gain"}, {.heading = "You pay", .is_price = true}}};
    CardPart *gain = &card.parts[0];
    CardPart *price = &card.parts[1];
    if (terms->health != 0) {
        add_sentence(terms->health > 0 ? gain : price,
                     terms->health > 0 ? "Up to %d healing, now." : "%d health, now.", abs(terms->health));
    }
    if (terms->oil_seconds != 0) {
        add_sentence(terms->oil_seconds > 0 ? gain : price,
                     terms->oil_seconds > 0 ? "%d seconds of oil, even on top of a full torch."
                                            : "%d seconds of oil.",
                     abs(terms->oil_seconds));
    }
    if (terms->gloam_seconds != 0) {
        add_sentence(terms->gloam_seconds > 0 ? gain : price,
                     "At this depth the Gloam comes %d seconds %s, for the whole party.",
                     abs(terms->gloam_seconds), terms->gloam_seconds > 0 ? "later" : "sooner");
    }
    if (terms->carried_treasure > 0) {
        add_sentence(gain, "%d treasure to carry down.", terms->carried_treasure);
    }
    if (row->deals_relics) {
        add_sentence(gain, "A relic, of the shrine's choosing.");
    }
    if (row->price > 0) {
        add_sentence(price, "%u treasure.", row->price);
    }
    Perks gained = row->perks;
    Perks paid = {{0}};
    paid.amounts[terms->paid_in] = gained.amounts[terms->paid_in];
    gained.amounts[terms->paid_in] = 0;
    add_perks(gain, &gained);
    add_perks(price, &paid);
    if (paid.amounts[terms->paid_in] != 0) {
        add_sentence(price, "Both last for the rest of the run.");
    }
    return card;
}

static CardText ware_text(const ThingRow *row) {
    CardText card = {.sort = "For sale"};
    if (row->deals_relics) {
        add_sentence(card.parts, row->ware.needs_relics_on_offer
                                     ? "Three other relics take the place of those on offer."
                                     : "Take one more relic, out of three that are dealt to you.");
    }
    if (row->ware.flask > 0) {
        add_sentence(card.parts, "Up to %d healing goes into your flask, and you drink it as you are hurt.",
                     row->ware.flask);
    }
    return card;
}

static CardText weapon_text(ThingKind kind) {
    WeaponWords words = weapon_words(kind, &(Build){{0}}, 0);
    CardText card = {"Weapon", .parts[1].heading = "Base numbers"};
    add_sentence(&card.parts[0], "%s.", thing_row(kind)->hint);
    add_sentence(&card.parts[1], "%s. %s. %s.", words.damage, words.magazine, words.reach);
    return card;
}

CardText card_text(ThingKind kind) {
    const ThingRow *row = thing_row(kind);
    CardText relic = {.sort = "Relic"};
    switch (row->category) {
    case CATEGORY_CALLING:
        return calling_text(row);
    case CATEGORY_BARGAIN:
        return bargain_text(row);
    case CATEGORY_WARE:
        return ware_text(row);
    case CATEGORY_WEAPON:
        return weapon_text(kind);
    case CATEGORY_RELIC:
        add_perks(relic.parts, &row->perks);
        return relic;
    default:
        return (CardText){.sort = NULL};
    }
}
