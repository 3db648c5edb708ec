#include "client/bot/bot.h"
#include "client/bot/hall_goal.h"
#include "client/core/view_hall.h"

#include "client/bot/ability_use.h"
#include "client/bot/answers.h"
#include "client/bot/armoury.h"
#include "client/bot/buttons.h"
#include "client/bot/choosing.h"
#include "client/bot/combat.h"
#include "client/bot/hazard_timing.h"
#include "client/bot/journey_goal.h"
#include "client/bot/orders.h"
#include "client/bot/relic_choice.h"
#include "client/bot/relic_play.h"
#include "client/bot/route.h"
#include "client/bot/scouting.h"
#include "client/core/lying_weapon.h"
#include "common/world/ray.h"
#include "common/world/reaching.h"

#include <stdlib.h>

/* Every third packet, allowing for one that is a little early. */
#define THINKING_PERIOD (90 * MILLISECOND)
#define MARKING_PAUSE (8 * SECOND)
#define MOURNING (1500 * MILLISECOND)

/* Long enough for the offer to show the last choice, so that nothing is bought twice. */
#define CHOOSING_PAUSE (700 * MILLISECOND)

/* It stands and fights what is this near. */
#define SWAP_PAUSE_TICKS TICKS_FROM_MS(900)
#define FIGHT_RANGE (6 * FIXED_ONE)

/* In the heat of a fight, it remembers to give ground only in this share of its seconds. */
#define WARY_PERCENT 40

/* It steps out of the way of an arrow, a leap or a slam in this share of them. */
#define NIMBLE_PERCENT 70

/* A newcomer does not know the way, and takes about four times as long over it. */
#define DAWDLING_PERCENT 75

/* A newcomer misses a hazard's warning in this share of its seconds. */
#define ABSENT_MINDED_PERCENT 50

/* In the dark no bot knows the way, and a newcomer only stops to look about. */
#define LINGERING_PERCENT 30

/* A route with this many cells to go leads through ground that needs no light. */
#define KNOWN_WAY_CELLS 5

/* A hunter this near is worth putting down what it carries for. */
#define CARRIER_DANGER (3 * FIXED_ONE)

struct BotScratch {
    View view;
    PathSearch *path_search;
};

/* Forgotten whenever the hero is put somewhere else. */
typedef struct Mind {
    Aim aim;
    Route route;
    BotButtons buttons;
    RelicPlay relic_play;
    Orders orders;
    Tick next_swap;
    Cell arrival;
    BotGoal wander;
    Tick wanders_until, glances_until, mood_until;
    int32_t glance;
    bool is_wary, is_nimble, dawdles, is_absent_minded;
} Mind;

struct Bot {
    BotDesc desc;
    BotCounts counts;
    Random random;
    Micros updated_at, thinks_at, restarts_at, chooses_at, marks_at;
    Steering steering;
    Intent intent;
    uint32_t arrivals;
    Mind mind;
    uint64_t level; /* Names the maze and depth that the progress is about. */
    BotProgress progress;
    JourneyMemory *journey; /* NULL in a game with no camps. */
};

BotScratch *bot_scratch_create(void) {
    BotScratch *scratch = allocate(1, sizeof *scratch);
    scratch->path_search = path_search_create(ROUTE_PATH_SEARCH_SIDE);
    return scratch;
}

void bot_scratch_destroy(BotScratch *scratch) {
    if (scratch) {
        path_search_destroy(scratch->path_search);
        free(scratch);
    }
}

Bot *bot_create(const BotDesc *desc) {
    Bot *bot = allocate(1, sizeof *bot);
    *bot =
        (Bot){.desc = *desc, .random = {hash_mix(desc->seed)}, .thinks_at = INT64_MIN, .restarts_at = NEVER};
    return bot;
}

void bot_destroy(Bot *bot) {
    if (bot) {
        free(bot->journey);
        free(bot);
    }
}

const BotCounts *bot_counts(const Bot *bot) {
    return &bot->counts;
}

static const ViewEntity *find_mate(const Bot *bot, const View *view, const char *name) {
    for (size_t i = 0; name[0] && i < view->thing_count; i++) {
        const ViewEntity *mate = &view->things[i];
        if (thing_is(mate->look.kind, CATEGORY_PLAYER) && mate->look.is_mate &&
            text_looks_alike(client_player_name(bot->desc.client, mate->id), name)) {
            return mate;
        }
    }
    return NULL;
}

static const ViewEntity *find_leader(const Bot *bot, const View *view) {
    const ViewEntity *named = find_mate(bot, view, bot->desc.leader);
    return named ? named : bot_goal_first_mate(view, false);
}

/* Zero once it is there, or if there is no way. */
static Offset way_to(Bot *bot, const View *view, const BotGoal *bot_goal, Hazard hazard) {
    Position here = view->body.position;
    Offset way = {0};
    if (!position_within(here, bot_goal->place, bot_goal->near_enough) ||
        !ray_is_clear(&view->terrain, here, bot_goal->place)) {
        Wayfinder finder = {bot->desc.scratch->path_search, &view->terrain,
                            bot->journey && !view_is_in_hall(view) ? &bot->journey->seen : NULL, hazard};
        route_find_way(&bot->mind.route, &finder, here, bot_goal->place, &way);
    }
    return way;
}

/* Looks the way it walks, but never quite steadily. */
static void look_about(Bot *bot, const View *view, int32_t widest_glance) {
    Mind *mind = &bot->mind;
    Intent *intent = &bot->intent;
    bool is_walking = intent->walk.x != 0 || intent->walk.y != 0;
    if (view->terrain.tick >= mind->glances_until) {
        mind->glances_until = view->terrain.tick + random_between(&bot->random, 10, 40);
        mind->glance = random_between(&bot->random, -widest_glance, widest_glance);
        intent->pitch = (int8_t)random_between(&bot->random, -8, 8);
        intent->look = (Angle)(intent->look + 2 * mind->glance);
    }
    if (is_walking) {
        intent->look = (Angle)(offset_angle(intent->walk) + mind->glance);
    }
}

/* By a room's guards, or by whatever holds what the gate needs. */
static bool is_held_up(const View *view) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (look_can_be_shot(thing->look) &&
            (thing_has(thing->look.kind, NEEDED) ||
             maze_in_vault(view->terrain.maze, position_cell(thing->position)))) {
            return true;
        }
    }
    return false;
}

static HallFighter as_fighter(const Bot *bot, const View *view) {
    return (HallFighter){bot->desc.seed, bot->desc.is_novice, bot->desc.is_companion,
                         bot->desc.is_companion ? find_leader(bot, view) : NULL};
}

static BotGoal choose_goal(Bot *bot, const View *view) {
    const ViewEntity *person = bot->desc.is_companion ? find_leader(bot, view) : NULL;
    if (!bot->journey) {
        return bot->desc.is_companion ? bot_goal_to_escort(view, person)
                                      : bot_goal_to_win(&bot->progress, view);
    }
    if (view_is_in_hall(view)) {
        HallFighter fighter = as_fighter(bot, view);
        return hall_goal_choose(&fighter, view);
    }
    BotGoal goal = journey_goal_in_depth(bot->journey, view, bot->desc.habit, person);
    relic_play_bend_goal(view, &goal);
    if (bot->desc.habit == HABIT_RUNS_PAST) {
        goal.is_hurried = true;
        goal.is_urgent = !goal.must_fight && goal.action != HAND_REVIVE;
        /* It does defend itself whenever it has to stand. */
        goal.holds_fire = goal.is_urgent &&
                          !position_within(view->body.position, goal.place,
                                           goal.is_following ? 0 : goal.near_enough + FIXED_ONE / 2) &&
                          !is_held_up(view);
        goal.is_urgent = goal.holds_fire;
    }
    return goal;
}

static bool is_hunted(const View *view, Fixed range) {
    for (const ViewEntity *thing = view->things; thing < view->things + view->thing_count; thing++) {
        if (look_can_be_shot(thing->look) && thing->look.pose != POSE_ASLEEP &&
            view_sees(view, thing->position, range)) {
            return true;
        }
    }
    return false;
}

static void work_buttons(Bot *bot, const View *view, const BotGoal *goal) {
    Mind *mind = &bot->mind;
    BotHabit habit = bot->desc.habit;
    HandAction action = goal->action;
    bool must_defend = !goal->is_urgent && is_hunted(view, CARRIER_DANGER);
    if (view->status.journey.is_carrying) {
        action = must_defend || action == HAND_REVIVE ? HAND_PUT_DOWN : HAND_NONE;
    } else if ((action == HAND_TAKE_UP && must_defend) ||
               (action == HAND_TAKE_WEAPON && (lying_weapon_at_hand(view) != goal->weapon ||
                                               !armoury_is_ready_to_take(view, goal->weapon)))) {
        action = HAND_NONE;
    }
    bool knows_the_way =
        goal->is_following ? !goal->wants_light : mind->route.count - mind->route.next > KNOWN_WAY_CELLS;
    bot->intent.use = buttons_use(&mind->buttons, view, action);
    bot->intent.sprint = goal->is_hurried;
    bool shutters =
        buttons_shutter(&mind->buttons, view, knows_the_way && !bot->desc.is_novice, goal->is_following);
    bot->intent.shutter =
        habit == HABIT_ALWAYS_SHUTTERED ||
        (habit != HABIT_ALWAYS_LIT && relic_play_shutter(&mind->relic_play, view, &mind->aim, shutters));
    bot->intent.shutter = orders_shutter(&mind->orders, view, bot->intent.shutter);
}

/* After the walk and the aim have been chosen. */
static void work_weapons(Bot *bot, const View *view, const BotGoal *goal, bool is_engaged) {
    if (!mode_rules(view->status.mode)->carries_two_weapons) {
        return;
    }
    Mind *mind = &bot->mind;
    Intent *intent = &bot->intent;
    Offset to_goal = position_offset(view->body.position, goal->place);
    intent->swap = view->terrain.tick >= mind->next_swap && (is_engaged || mind->aim.target == 0) &&
                   armoury_prefers_stowed(view, &mind->aim, goal->weapon);
    if (intent->swap) {
        mind->next_swap = view->terrain.tick + SWAP_PAUSE_TICKS * (bot->desc.is_novice ? 4 : 1);
    }
    if (is_engaged && !armoury_reaches(view, &mind->aim)) {
        intent->fire = false;
        if (intent->walk.x == 0 && intent->walk.y == 0 && !intent->swap) {
            intent->walk = position_offset(view->body.position, mind->aim.position);
        }
    } else if (!is_engaged && goal->weapon != THING_NONE && view_sees(view, goal->place, REACHING_RANGE)) {
        intent->look = offset_angle(to_goal);
        if (position_within(view->body.position, goal->place, 2 * REACHING_NEAREST)) {
            intent->walk = offset_toward((Angle)(intent->look + ANGLE_HALF));
        }
    }
}

static void renew_mood(Bot *bot, const View *view) {
    Mind *mind = &bot->mind;
    if (view->terrain.tick >= mind->mood_until) {
        mind->mood_until = view->terrain.tick + TICKS_PER_SECOND;
        mind->is_wary = !bot->desc.is_novice && random_percent(&bot->random, WARY_PERCENT);
        mind->is_absent_minded = hash_mix((uint64_t)mind->mood_until) % 100 < ABSENT_MINDED_PERCENT;
        mind->is_nimble =
            bot->journey && !bot->desc.is_novice && random_percent(&bot->random, NIMBLE_PERCENT);
        mind->dawdles = bot->desc.is_novice &&
                        random_percent(&bot->random, bot->journey ? LINGERING_PERCENT : DAWDLING_PERCENT);
    }
}

static void play(Bot *bot, const View *view) {
    Mind *mind = &bot->mind;
    Intent *intent = &bot->intent;
    BotGoal bot_goal = choose_goal(bot, view);
    orders_bend_goal(&mind->orders, view, &bot_goal);
    Hazard hazard = dodge_find_hazard(view, bot_goal.avoided_traits);
    renew_mood(bot, view);
    bool is_protected = view->status.vitals.stage_end > view->snapshot_tick;
    if (!is_protected) {
        aim_choose(&mind->aim, view, &bot->random);
    }
    bool can_fire = view->status.stats.abilities & CAN_FIRE && !bot_goal.holds_fire;
    bool is_engaged = !is_protected && can_fire && aim_is_engaged(&mind->aim, view);
    bool stands = can_fire && !bot_goal.is_urgent && mind->aim.target != 0 &&
                  (is_engaged || mind->aim.is_in_fight) &&
                  position_within(view->body.position, mind->aim.position, FIGHT_RANGE);
    if (is_protected ||
        !dodge_evade(view, is_engaged && mind->is_wary && !bot_goal.is_urgent, &intent->walk)) {
        intent->walk = stands || mind->dawdles ? (Offset){0} : way_to(bot, view, &bot_goal, hazard);
        if (!bot->desc.is_novice && !bot_goal.is_hurried && answers_waits_for_ghosts(view, intent->walk)) {
            intent->walk = (Offset){0};
        }
        if (mind->is_nimble && !is_protected) {
            answers_sidestep(view, &intent->walk);
        }
    }
    if (stands && mind->is_wary && intent->walk.x == 0 && intent->walk.y == 0) {
        intent->walk = hazard_timing_way_ashore(view);
    }
    intent->walk = hazard_timing_walk(view, dodge_hazard(view, hazard, intent->walk),
                                      bot->desc.is_novice && mind->is_absent_minded);
    if (bot->journey) {
        work_buttons(bot, view, &bot_goal);
    }
    if (stands) {
        relic_play_charge(view, &mind->aim, intent);
    }
    intent->fire = false;
    intent->reload = mind->aim.target == 0 && view->body.ammo < view->status.stats.magazine * 3 / 4;
    if (is_engaged) {
        aim_track(&mind->aim, view, &bot->random, intent);
    } else {
        look_about(bot, view, ANGLE_QUARTER / 5);
    }
    work_weapons(bot, view, &bot_goal, is_engaged);
    if (bot->journey) {
        ability_use_consider(
            view, (Situation){&bot_goal, &mind->route, &bot->journey->seen, is_engaged ? &mind->aim : NULL},
            intent);
    }
    if (view_is_in_hall(view)) {
        HallFighter fighter = as_fighter(bot, view);
        hall_goal_react(&fighter, view, is_engaged, intent);
    }
}

static void roam(Bot *bot, const View *view) {
    Mind *mind = &bot->mind;
    Intent *intent = &bot->intent;
    if (view->terrain.tick >= mind->wanders_until ||
        position_within(view->body.position, mind->wander.place, FIXED_ONE / 2)) {
        /* An expedition's crowd stays where it landed. */
        const Cell *place = bot->journey                           ? &mind->arrival
                            : view->status.goal.kind == GOAL_VAULT ? &view->status.goal.cell
                                                                   : NULL;
        mind->wander =
            bot_goal_to_wander(view, bot->desc.behaviour == BEHAVIOUR_CROWD ? place : NULL, &bot->random);
        mind->wanders_until = view->terrain.tick + random_between(&bot->random, 2, 5) * TICKS_PER_SECOND;
    }
    Hazard hazard = dodge_find_hazard(view, mind->wander.avoided_traits);
    intent->walk = dodge_hazard(view, hazard, way_to(bot, view, &mind->wander, hazard));
    aim_choose(&mind->aim, view, &bot->random);
    if (aim_is_engaged(&mind->aim, view)) {
        aim_track(&mind->aim, view, &bot->random, intent);
    } else {
        look_about(bot, view, ANGLE_QUARTER * 2 / 3);
    }
    intent->fire = true;
}

/* A room has no walls in the way, and none stops a wisp. */
static void go_straight(Bot *bot, const View *view, BotGoal goal) {
    Intent *intent = &bot->intent;
    bool is_there = position_within(view->body.position, goal.place, goal.near_enough);
    *intent = (Intent){.look = intent->look,
                       .walk = is_there ? (Offset){0} : position_offset(view->body.position, goal.place),
                       .use = buttons_use(&bot->mind.buttons, view, goal.action)};
    look_about(bot, view, ANGLE_QUARTER / 16);
}

static void camp(Bot *bot, const View *view) {
    const ViewEntity *person = bot->desc.is_companion ? find_leader(bot, view) : NULL;
    bool is_ready = !bot->desc.is_companion || (person && person->look.is_ready);
    BotGoal goal = journey_goal_in_camp(view, is_ready);
    /* A person does not wait while a companion shops. */
    if (person && is_ready && view->status.journey.action != HAND_BUY_OIL) {
        goal = bot_goal_at(view->body.position, FIXED_ONE);
        goal.action = HAND_READY;
    }
    go_straight(bot, view, goal);
}

static void take_bearings(Bot *bot, View *view) {
    Depth depth = view->body.position.depth;
    uint64_t level = hash_add(view->status.maze.seed, 2U * depth + view->status.journey.is_in_camp);
    if (level != bot->level) {
        bot->level = level;
        bot->progress = (BotProgress){0};
        free(bot->journey);
        bot->journey = mode_rules(view->status.mode)->has_camps ? allocate(1, sizeof *bot->journey) : NULL;
    }
    /* A hall is small, and whatever matters in it glows. */
    if (bot->journey && !view_is_in_hall(view)) {
        journey_goal_observe(bot->journey, view, bot->desc.habit);
    }
    if (view->arrivals != bot->arrivals) {
        bot->arrivals = view->arrivals;
        bot->mind =
            (Mind){.aim.is_clumsy = bot->desc.is_novice, .arrival = position_cell(view->body.position)};
        bot->intent = (Intent){.look = view->body.heading};
    }
    bot->steering.heading = view->body.heading;
    bot->counts.deepest = MAX(bot->counts.deepest, depth);
}

static void choose_card(Bot *bot, const View *view, Micros now) {
    if (now < bot->chooses_at) {
        return;
    }
    ThingKind card = choosing_best_card(&view->status, (Taste){bot->desc.calling, bot->desc.is_companion});
    if (card == THING_NONE) {
        card = relic_choice_pick(&view->status, bot->desc.shunned_relic,
                                 bot->desc.habit == HABIT_RANDOM_RELICS ? &bot->random : NULL);
    }
    if (card != THING_NONE) {
        bot->chooses_at = now + CHOOSING_PAUSE;
        client_request(bot->desc.client, (Request){.kind = REQUEST_CHOOSE, .choice = card});
    }
}

static void scout(Bot *bot, const View *view, Micros now) {
    Mark mark = now >= bot->marks_at ? scouting_find(view) : (Mark){0};
    if (mark.target != THING_NONE) {
        bot->marks_at = now + MARKING_PAUSE;
        client_request(bot->desc.client, (Request){.kind = REQUEST_MARK, .mark = mark});
    }
}

static void hear(Bot *bot, const Chat *chat) {
    View *view = &bot->desc.scratch->view;
    if (!bot->desc.is_companion || chat->scope != CHAT_PARTY || !client_view(bot->desc.client, view)) {
        return;
    }
    const char *answer =
        orders_take(&bot->mind.orders, view, phrase_of_line(mode_rules(view->status.mode), chat->text),
                    find_mate(bot, view, chat->name));
    if (answer && bot->desc.answers) {
        Request request = {.kind = REQUEST_SAY};
        text_copy(request.chat, sizeof request.chat, answer);
        client_request(bot->desc.client, request);
    }
}

static void think(Bot *bot, Micros now) {
    View *view = &bot->desc.scratch->view;
    if (!client_view(bot->desc.client, view)) {
        return;
    }
    /* A restart takes a whole expedition with it, so a companion leaves that to its person. */
    if (view->status.life != LIFE_DEAD || (bot->desc.is_companion && bot->journey)) {
        bot->restarts_at = NEVER;
    } else if (bot->restarts_at == NEVER) {
        bot->restarts_at = now + MOURNING;
    } else if (now >= bot->restarts_at) {
        bot->restarts_at = now + MOURNING;
        client_request(bot->desc.client, (Request){.kind = REQUEST_RESTART});
    }
    if (view->is_own) {
        take_bearings(bot, view);
        choose_card(bot, view, now);
    }
    if (view->is_own && view->status.life == LIFE_ALIVE && view->status.journey.is_in_camp) {
        camp(bot, view);
    } else if (view->is_own && view->status.life == LIFE_WISP && bot->desc.behaviour != BEHAVIOUR_IDLE) {
        go_straight(bot, view, journey_goal_as_wisp(view));
        scout(bot, view, now);
    } else if (!view->is_own || view->status.life != LIFE_ALIVE || bot->desc.behaviour == BEHAVIOUR_IDLE) {
        bot->intent = (Intent){.look = bot->steering.heading};
    } else if (bot->desc.behaviour == BEHAVIOUR_PLAY) {
        play(bot, view);
    } else {
        roam(bot, view);
    }
}

void bot_update(Bot *bot, Micros now) {
    Client *client = bot->desc.client;
    Controls controls = {0};
    if (client_state(client)->phase == CLIENT_JOINED && !client_state(client)->pause.is_on) {
        if (now >= bot->thinks_at) {
            bot->thinks_at = now + THINKING_PERIOD;
            think(bot, now);
        }
        controls = steering_move(&bot->steering, &bot->intent, now - bot->updated_at);
    }
    bot->updated_at = now;
    client_update(client, now, controls);
    for (ServerMessage message; client_next_message(client, &message);) {
        if (bot->desc.on_message) {
            bot->desc.on_message(bot->desc.owner, &message);
        }
        if (message.kind == MESSAGE_CHAT) {
            hear(bot, &message.chat);
        } else if (message.kind == MESSAGE_EVENT && message.event.kind == EVENT_GIVE_UP) {
            /* It never stands in the way of a person who wants to start again. */
            client_request(client, (Request){.kind = REQUEST_GIVE_UP});
        }
        if (message.kind == MESSAGE_EVENT) {
            bot->counts.events[message.event.kind] += message.event.name[0] == '\0';
            bot->progress.has_looted |= message.event.kind == EVENT_CHEST;
        }
    }
}
