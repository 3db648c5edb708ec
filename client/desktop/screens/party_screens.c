/* The player list, and what a party's leader can do from it. */
#include "client/desktop/screens/screens.h"

#include <string.h>

static const ClientState *state_of(const UiState *ui) {
    return client_state(ui->session->client);
}

static const Roster *ask_roster(UiState *ui) {
    client_ask_roster(ui->session->client, ui->first_member);
    return &state_of(ui)->roster;
}

static void act(UiState *ui, int action) {
    Request request = {.kind = REQUEST_PARTY, .party = {(PartyAction)action, ui->first_member, ""}};
    text_copy(request.party.name, NAME_SIZE,
              party_action_needs_name(request.party.action) ? ui->chosen_member : "");
    game_session_request(ui->session, request);
}

static void act_and_go_back(UiState *ui, int action) {
    act(ui, action);
    ui_back(ui);
}

static void follow(UiState *ui) {
    act_and_go_back(ui, PARTY_FOLLOW);
    ui_back(ui);
}

static void choose_member(UiState *ui, int row) {
    text_copy(ui->chosen_member, NAME_SIZE, state_of(ui)->roster.rows[row].name);
    ui_open(ui, SCREEN_MEMBER);
}

static void turn_page(UiState *ui) {
    const Roster *roster = &state_of(ui)->roster;
    int next = roster->first_row + roster->count;
    ui->first_member = (uint16_t)(next < roster->total_rows ? next : 0);
}

static const char *state_words(MemberState state) {
    static const char *const words[MEMBER_STATE_COUNT] = {[MEMBER_PLAYING] = "Playing",
                                                          [MEMBER_IDLE] = "Idle",
                                                          [MEMBER_AWAITED] = "Reconnecting",
                                                          [MEMBER_AWAY] = "Away",
                                                          [MEMBER_WATCHING] = "Watching",
                                                          [MEMBER_ASKS_TO_PLAY] = "Asks to join",
                                                          [MEMBER_ASKS_TO_WATCH] = "Asks to watch",
                                                          [MEMBER_ADMITTED] = "Admitted",
                                                          [MEMBER_REMOVED] = "Removed"};
    return words[state];
}

static bool is_asking(MemberState state) {
    return state == MEMBER_ASKS_TO_PLAY || state == MEMBER_ASKS_TO_WATCH;
}

static bool is_present(MemberState state) {
    return state == MEMBER_PLAYING || state == MEMBER_IDLE;
}

static void add_member(UiState *ui, const Roster *roster, int index) {
    const RosterRow *row = &roster->rows[index];
    bool is_self = is_present(row->state) && strcmp(row->name, state_of(ui)->welcome.name) == 0;
    bool leads =
        (is_present(row->state) || row->state == MEMBER_AWAITED) && strcmp(row->name, roster->leader) == 0;
    MenuItem *item = menu_choice(&ui->menu, row->name, choose_member, index);
    char depth[32] = "";
    if (is_present(row->state)) {
        snprintf(depth, sizeof depth, ", depth %d", row->depth);
    }
    menu_describe(item, "%s%s%s%s", leads ? "Leader. " : "", is_self ? "You" : state_words(row->state), depth,
                  row->is_ignored ? ", muted" : "");
    item->help = is_self             ? NULL
                 : roster->is_leader ? "Choose what to do about them"
                                     : "You can mute them for yourself";
}

void add_party_button(UiState *ui) {
    if (!ui->session || ui->plan.kind == SESSION_SOLO || ui->plan.spectates) {
        return;
    }
    ui->first_member = 0;
    const Roster *roster = ask_roster(ui);
    MenuItem *item = menu_choice(&ui->menu, "Party", ui_open, SCREEN_PARTY);
    item->help = "Who is with you, and who may join";
    if (roster->count > 0 && is_asking(roster->rows[0].state)) {
        menu_describe(item, "Somebody asks to come in");
    } else if (roster->size > 0) {
        menu_describe(item, "%d of %d%s", roster->members, roster->size, roster->is_locked ? ", locked" : "");
    }
}

void screen_party(UiState *ui) {
    Menu *menu = &ui->menu;
    const Roster *roster = ask_roster(ui);
    menu_begin(menu, "PARTY");
    menu_add(menu, ITEM_NOTE, "%s", state_of(ui)->welcome.party)->colour = INK_SPRING;
    menu_add(menu, ITEM_NOTE, "%d of %d places taken. %s", roster->members, roster->size,
             roster->is_locked ? "Others must ask the leader." : "Anybody can join or watch.");
    add_back(ui);
    if (roster->is_leader) {
        menu_choice(menu, roster->is_locked ? "Open the party" : "Lock the party", act,
                    roster->is_locked ? PARTY_UNLOCK : PARTY_LOCK)
            ->help = roster->is_locked ? "Anybody whom you have not removed can then join"
                                       : "Others must then ask you to let them in";
    }
    if (roster->follow_depth > 0) {
        MenuItem *item = menu_button(menu, "Go to your party", follow);
        menu_describe(item, "Depth %d", roster->follow_depth);
        item->help = "You leave this depth, and keep your hero";
    }
    menu_add(menu, ITEM_HEADING, "PLAYERS");
    for (int i = 0; i < roster->count; i++) {
        add_member(ui, roster, i);
    }
    if (roster->total_rows > roster->count) {
        menu_describe(menu_button(menu, "More", turn_page), "%d to %d of %d", roster->first_row + 1,
                      roster->first_row + roster->count, roster->total_rows);
    }
}

/* As on the server, whoever is connected has the name, rather than somebody who had it and left. */
static const RosterRow *find_row(const Roster *roster, const char *name) {
    const RosterRow *found = NULL;
    for (const RosterRow *row = roster->rows; row < roster->rows + roster->count; row++) {
        if ((!found || is_present(row->state) || row->state == MEMBER_WATCHING) &&
            strcmp(row->name, name) == 0) {
            found = row;
        }
    }
    return found;
}

void screen_member(UiState *ui) {
    Menu *menu = &ui->menu;
    const Roster *roster = ask_roster(ui);
    const RosterRow *row = find_row(roster, ui->chosen_member);
    bool is_listed = row != NULL;
    menu_begin(menu, "PLAYER");
    menu_add(menu, ITEM_NOTE, "%s", ui->chosen_member)->colour = INK_SPRING;
    menu_add(menu, ITEM_NOTE, "%s.%s", is_listed ? state_words(row->state) : "Gone",
             roster->is_leader ? "" : " Only the party's leader can admit or remove anybody.");
    /* First, so that a change of the list under a pressed key does nothing to anybody. */
    add_back(ui);
    if (!is_listed || strcmp(row->name, state_of(ui)->welcome.name) == 0) {
        return;
    }
    menu_choice(menu, row->is_ignored ? "Unmute" : "Mute for yourself", act_and_go_back,
                row->is_ignored ? PARTY_UNIGNORE : PARTY_IGNORE)
        ->help =
        row->is_ignored ? "You see their chat again" : "You no longer see their chat. They are not told";
    if (!roster->is_leader) {
        return;
    }
    if (is_asking(row->state) || row->state == MEMBER_REMOVED || row->state == MEMBER_WATCHING ||
        row->state == MEMBER_AWAY) {
        menu_choice(menu, "Admit", act_and_go_back, PARTY_ADMIT)->help =
            "They can then join or watch, even while the party is locked";
    }
    if (is_present(row->state)) {
        menu_choice(menu, "Make them the leader", act_and_go_back, PARTY_PROMOTE);
    }
    if (row->state != MEMBER_REMOVED) {
        menu_choice(menu, is_asking(row->state) ? "Turn away" : "Remove", act_and_go_back, PARTY_REMOVE)
            ->help = "They cannot come back unless you admit them";
    }
}
