/* Everything is weighed in hundredths of a point of health, as a hero with plenty of it would count them. */
#include "client/bot/choosing.h"

#include "client/bot/relic_choice.h"
#include "common/protocol/card_terms.h"

#define RELIC_WORTH 4500
#define SECOND_WEAPON_WORTH 3000
#define TREASURE_WORTH 8

/* Below these, what is left counts for several times as much. */
#define SCANT_HEALTH 50
#define SCANT_OIL_SECONDS 60
#define SCANT_GLOAM_SECONDS 300
#define SCANT_FULL_HEALTH 90

/* Relics that are all worth less than this to it are worth dealing again. */
#define POOR_RELIC_VALUE 25

/* What going from `now` by `change` is worth, where each unit below `scant` is dear. */
static int worth_of_change(int now, int change, int scant, int dear, int cheap) {
    int dear_units = MIN(now + change, scant) - MIN(now, scant);
    return dear * dear_units + cheap * (change - dear_units);
}

static int worth_of_perks(const Status *status, const Perks *perks) {
    const int16_t *amounts = perks->amounts;
    bool is_short_of_oil = status->journey.fuel_ticks < SCANT_OIL_SECONDS * TICKS_PER_SECOND;
    bool has_ability = status->stats.ability_ticks > 0;
    return 180 * amounts[PERK_DAMAGE_PERCENT] +
           worth_of_change(status->sheet.full_health, amounts[PERK_HEALTH], SCANT_FULL_HEALTH, 400, 130) +
           worth_of_change(build_perk(&status->build, PERK_SPEED_PERCENT), amounts[PERK_SPEED_PERCENT], 0,
                           550, 300) -
           (has_ability ? 70 : 0) * amounts[PERK_COOLDOWN_PERCENT] -
           (is_short_of_oil ? 200 : 80) * amounts[PERK_OIL_BURN_PERCENT];
}

static int worth_of_bargain(const Status *status, Card card, Taste taste) {
    const ThingRow *row = thing_row(card.thing);
    const BargainRow *terms = &row->bargain;
    int health = status->vitals.health;
    if (taste.defers && terms->gloam_seconds < 0) {
        return 0;
    }
    return worth_of_change(health + status->vitals.flask,
                           MIN(terms->health, status->sheet.full_health - health), SCANT_HEALTH, 300, 80) +
           worth_of_change((int)status->journey.fuel_ticks / TICKS_PER_SECOND, terms->oil_seconds,
                           SCANT_OIL_SECONDS, 120, 25) +
           worth_of_change(status->journey.gloam_seconds, terms->gloam_seconds, SCANT_GLOAM_SECONDS, 100,
                           10) +
           TREASURE_WORTH * (terms->carried_treasure - card.price) + (row->deals_relics ? RELIC_WORTH : 0) +
           worth_of_perks(status, &row->perks);
}

static bool are_relics_poor(const Status *status) {
    ThingKind best = relic_choice_pick(status, THING_NONE, NULL);
    return best != THING_NONE && relic_choice_value(status, best) < POOR_RELIC_VALUE;
}

/* Treasure buys nothing after the run, so price only ranks what it can afford. */
static int worth_of_ware(const Status *status, Card card) {
    const ThingRow *row = thing_row(card.thing);
    if (row->ware.needs_relics_on_offer) {
        return are_relics_poor(status) && status->sheet.treasure >= 3 * card.price ? RELIC_WORTH : 0;
    }
    /* What it will have to spend is settled once the free relic is taken. */
    if (offer_has(&status->offer, CATEGORY_RELIC)) {
        return 0;
    }
    int room = mode_rules(status->mode)->flask_size - status->vitals.flask;
    return (row->deals_relics ? RELIC_WORTH : 0) +
           (2 * room >= row->ware.flask ? 60 * MIN(room, row->ware.flask) : 0) +
           (row->category == CATEGORY_WEAPON && status->stats.stowed.kind == THING_NONE ? SECOND_WEAPON_WORTH
                                                                                        : 0);
}

static int worth_of(const Status *status, Card card, Taste taste) {
    switch (card_terms_are_met(card, status) ? thing_row(card.thing)->category : CATEGORY_NONE) {
    case CATEGORY_CALLING:
        return card.thing == taste.calling && !build_has(&status->build, card.thing) ? INT32_MAX : 0;
    case CATEGORY_BARGAIN:
        return worth_of_bargain(status, card, taste);
    case CATEGORY_WARE:
    case CATEGORY_WEAPON:
        return worth_of_ware(status, card);
    default:
        return 0;
    }
}

ThingKind choosing_best_card(const Status *status, Taste taste) {
    const Offer *offer = &status->offer;
    ThingKind best = THING_NONE;
    int best_worth = 0;
    for (size_t i = 0; i < offer_count(offer); i++) {
        int worth = worth_of(status, offer->cards[i], taste);
        if (worth > best_worth) {
            best = offer->cards[i].thing;
            best_worth = worth;
        }
    }
    return best;
}
