#include "client/desktop/hud/wording.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef enum WordingCase { ALWAYS, WITH_CAMPS, WITH_NO_AMOUNT, WITH_ODD_AMOUNT } WordingCase;

/* An event takes the first row that fits it. `own` is the whole of it, and `other` follows a mate's name. `#`
 * stands for the amount, and `@` for the thing's title. */
static const struct {
    EventKind kind;
    Colour colour;
    const char *own, *other, *title;
    Traits traits; /* The event's thing must have all of these. */
    WordingCase condition;
    Category category; /* Of the event's thing, unless it is CATEGORY_NONE. */
} rows[] = {
    {EVENT_JOINED, INK_DIM, .other = "joined the party"},
    {EVENT_LEFT, INK_DIM, .other = "left"},
    {EVENT_KILL, INK_PARCHMENT, .own = "@ slain  +#"},
    {EVENT_BANISH, INK_PARCHMENT, .own = "@ banished  +#"},
    {EVENT_LEVEL, INK_FLAME, "Level #! More damage", .condition = WITH_ODD_AMOUNT},
    {EVENT_LEVEL, INK_FLAME, .own = "Level #! More health"},
    {EVENT_FALL, INK_BLOOD, .other = "has fallen and needs help"},
    {EVENT_REVIVAL, INK_MOSS, "Back on your feet", .other = "is back up"},
    {EVENT_DEATH, INK_BLOOD, .condition = WITH_CAMPS},
    {EVENT_DEATH, INK_BLOOD, .other = "died, with a score of #"},
    {EVENT_RESTART, INK_DIM, .other = "is back with a new hero"},
    {EVENT_ROUND, INK_FLAME, "A new maze", .condition = WITH_CAMPS},
    {EVENT_ROUND, INK_FLAME, .own = "Round #: a new maze"},
    {EVENT_POTION, INK_MOSS, .own = "@: # healing, for your wounds and then your flask"},
    {EVENT_SPRING, INK_SPRING, .own = "The spring heals you  +#"},
    {EVENT_KEY, INK_FLAME, "The key! This vault's locks are open", .other = "found the key"},
    {EVENT_CHEST, INK_FLAME, "The hoard!  +# to carry down", "took the hoard", .traits = ALARMS},
    {EVENT_CHEST, INK_FLAME, "Treasure  +# to carry down", "found # treasure", .condition = WITH_CAMPS},
    {EVENT_CHEST, INK_FLAME, "Treasure  +#", .other = "opened a chest"},
    {EVENT_TRAP_NOTICED, INK_EMBER, .own = "You notice a trap"},
    {EVENT_TRAP_DISARMED, INK_MOSS, .own = "Trap disarmed"},
    {EVENT_TRAP_SPRUNG, INK_BLOOD, .own = "You stepped on a trap!"},
    {EVENT_DESCENT, INK_FLAME, .condition = WITH_CAMPS},
    {EVENT_DESCENT, INK_FLAME, .own = "Depth #: harsher, and richer"},
    {EVENT_PICK_UP, INK_FLAME, .own = "@ taken"},
    {EVENT_MARK, INK_DIM, .other = "marked a place", .traits = POINTS_OUT},
    {EVENT_MARK, INK_EMBER, .other = "marked the @", .category = CATEGORY_ENEMY},
    {EVENT_MARK, INK_PARCHMENT, .other = "marked the @"},
    {EVENT_GIVE_UP, INK_DIM, .own = "A new run is asked for: # more must agree"},
    {EVENT_CAMP, INK_MOSS, "Your wounds are healed, and your torch is full", "has reached camp",
     .condition = WITH_NO_AMOUNT},
    {EVENT_CAMP, INK_FLAME, "You brought down # treasure", .other = "has reached camp with # treasure"},
    {EVENT_READY, INK_MOSS, .other = "is ready"},
    {EVENT_LANDING, INK_PARCHMENT, .title = "DEPTH #"},
    {EVENT_OIL, INK_FLAME, .own = "Oil  +# seconds"},
    {EVENT_SNUFFED, INK_BLOOD, .own = "Your torch is snuffed"},
    {EVENT_DRAINED, INK_BLOOD, .own = "A @ drinks your oil: shutter your torch"},
    {EVENT_DIMMED, INK_EMBER, .own = "A @ smothers your flame: shutter it"},
    {EVENT_RESISTED, INK_DIM, .condition = WITH_NO_AMOUNT},
    {EVENT_RESISTED, INK_SPRING, .own = "Only a second light lays the @ open", .traits = NEEDS_SECOND_LIGHT},
    {EVENT_RESISTED, INK_DIM, .own = "Your shots pass through the @", .traits = SEEKS_FLAME},
    {EVENT_RESISTED, INK_DIM, .own = "The @'s shield turns your shots"},
    {EVENT_CALLED, INK_BLOOD, "The new fire calls hunters to you", "has lit a fire, and hunters come",
     .traits = IS_FIRE},
    {EVENT_CALLED, INK_BLOOD, "The bell sets the hunters on you", .other = "was seen by a @"},
    {EVENT_RELIT, INK_FLAME, .own = "Your torch burns again"},
    {EVENT_KINDLED, INK_SPRING, NULL, "lit the last beacon", .traits = NEEDED, .condition = WITH_NO_AMOUNT},
    {EVENT_KINDLED, INK_SPRING, "The beacon burns: # to go", "lit a beacon: # to go", .traits = NEEDED},
    {EVENT_KINDLED, INK_FLAME, "The brazier burns", .other = "lit a brazier"},
    {EVENT_TAKE_UP, INK_EMBER, "Carry it to the vault's gate", "carries the ember, and cannot fire",
     .traits = CARRIED},
    {EVENT_TAKE_UP, INK_SPRING, "@ taken", .other = "took the @"},
    {EVENT_GATE, INK_PARCHMENT, "Follow the compass to the vault, and find the hole down",
     .title = "THE GATE IS OPEN"},
    {EVENT_UNBARRED, INK_MOSS, .own = "The bars lift"},
    {EVENT_GLOAM, INK_GLOAM, "It cannot be killed, and walls do not stop it. Get down the hole",
     .title = "THE GLOAM COMES"},
    {EVENT_WISP, INK_BLOOD, .other = "has died. Bring their lantern to a fire"},
    {EVENT_RETURN, INK_MOSS, "The fire brings you back", .other = "is back from the dead"},
    {EVENT_ABILITY, .colour = INK_DIM},
    {EVENT_WARDED, .colour = INK_DIM},
    {EVENT_CHOICE, INK_FLAME, "Your calling: @", "is a @", .category = CATEGORY_CALLING},
    {EVENT_CHOICE, INK_GLOAM, "The bargain is struck", "struck a bargain: @", .category = CATEGORY_BARGAIN},
    {EVENT_CHOICE, .colour = INK_DIM, .category = CATEGORY_WARE},
    {EVENT_CHOICE, INK_DIM, .other = "chose the @"},
    {EVENT_RELIC, .colour = INK_FLAME},
    {EVENT_HALL, INK_MOSS, "Your wounds close, and the Gloam's clock stops",
     .other = "has reached the warden's hall"},
    {EVENT_WARDEN, INK_BLOOD, .own = "@ wakes"},
    {EVENT_WARDEN_PHASE, INK_MOSS, .own = "A potion falls in the middle of the hall"},
    {EVENT_WARDEN_DOWN, INK_FLAME, "@ is no more", .title = "THE WARDEN FALLS"},
    {EVENT_VICTORY, INK_FLAME, .own = "You have won, with a score of #"},
    {EVENT_HOMECOMING, INK_FLAME, .own = "You go home"},
    {EVENT_RISE, INK_MOSS, .own = "You rise, but your oil is gone"},
};

/* Of a title within a sentence. A name keeps its capital, but the article before one does not. */
static char first_letter(ThingKind kind) {
    const char *title = thing_row(kind)->title;
    bool is_name = thing_is(kind, CATEGORY_RELIC) || strpbrk(title + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return is_name && strncmp(title, "The ", 4) != 0 ? title[0] : (char)tolower(title[0]);
}

static void expand(char *text, size_t size, const char *pattern, const Event *event) {
    char amount[24];
    snprintf(amount, sizeof amount, "%" PRId64, event->amount);
    const char *title = thing_row(event->thing)->title;
    for (; pattern && *pattern; pattern++) {
        const char letter[] = {*pattern, '\0'};
        size_t length = strlen(text);
        /* A title may bring its own article. */
        if (*pattern == '@' && title && strncmp(title, "The ", 4) == 0 && length > 4 &&
            strcmp(text + length - 4, "the ") == 0) {
            length -= 4;
        }
        text_copy(text + length, size - length,
                  *pattern == '#'            ? amount
                  : *pattern == '@' && title ? title
                                             : letter);
        if (*pattern == '@' && title && length > 0 && text[length]) {
            text[length] = first_letter(event->thing);
        }
    }
}

Wording wording_of_demand(const DepthPlan *plan) {
    static const char *const demands[DEMAND_COUNT] = {
        [DEMAND_BEACONS] = "light # beacons to open the vault",
        [DEMAND_EMBER] = "carry the ember to the vault's gate",
        [DEMAND_NONE] = "find the vault, and face the warden below it",
        [DEMAND_KEEPER] = "hunt the keeper for the vault's seal",
    };
    Wording wording = {.colour = INK_PARCHMENT};
    expand(wording.text, sizeof wording.text, demands[plan->demand], &(Event){.amount = plan->task_count});
    return wording;
}

Wording wording_of_event(const Event *event, const Rules *rules) {
    Wording wording = {0};
    const bool holds[] = {[WITH_ODD_AMOUNT] = event->amount % 2 != 0,
                          [ALWAYS] = true,
                          [WITH_CAMPS] = rules->has_camps,
                          [WITH_NO_AMOUNT] = event->amount == 0};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].kind == event->kind && holds[rows[i].condition] &&
            (!rows[i].category || thing_is(event->thing, rows[i].category)) &&
            (thing_row(event->thing)->traits & rows[i].traits) == rows[i].traits) {
            wording.colour = rows[i].colour;
            expand(wording.text, sizeof wording.text, event->name[0] ? rows[i].other : rows[i].own, event);
            expand(wording.title, sizeof wording.title, event->name[0] ? NULL : rows[i].title, event);
            break;
        }
    }
    return wording;
}

/* A gate is locked only if its vault could not be filled. */
const char *wording_of_lock(const View *view) {
    Cell cell = position_cell(view->body.position);
    const VaultLayout *layout = maze_vault(view->terrain.maze, cell);
    int room = layout ? vault_room_at(layout, cell) : -1;
    if (room < 0) {
        return "This vault has no key. Find another";
    }
    for (const ViewEntity *seen = view->things; seen < view->things + view->thing_count; seen++) {
        if (thing_has(seen->look.kind, UNLOCKS) &&
            vault_room_at(layout, position_cell(seen->position)) == room) {
            return "The key lies in this room";
        }
    }
    return "The key lies in another room of this vault";
}

Wording wording_of_thing(ThingKind kind) {
    Wording wording = {.colour = INK_PARCHMENT};
    const char *title = thing_row(kind)->title ? thing_row(kind)->title : "The dark";
    bool is_bare = strncmp(title, "The ", 4) == 0 || title[strlen(title) - 1] == 's';
    is_bare &= !thing_is(kind, CATEGORY_WEAPON);
    const char *article = is_bare ? "" : strchr("AEIOU", title[0]) ? "an " : "a ";
    snprintf(wording.text, sizeof wording.text, "%s%c%s", article, first_letter(kind), title + 1);
    return wording;
}

Wording wording_of_death(ThingKind cause, Depth depth) {
    Wording wording = {.colour = INK_PARCHMENT};
    if (cause == THING_NONE || !thing_row(cause)->title) {
        snprintf(wording.text, sizeof wording.text, "Lost at depth %d", depth);
    } else {
        snprintf(wording.text, sizeof wording.text, "Killed by %.64s at depth %d",
                 wording_of_thing(cause).text, depth);
    }
    return wording;
}
