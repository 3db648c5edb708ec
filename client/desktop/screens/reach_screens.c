/* The ways by which friends get into a hosted game: before it starts, and while it runs. */
#include "client/desktop/screens/screens.h"

static Colour colour_of(ReachState state) {
    static const Colour colours[] = {
        [REACH_OFF] = INK_DIM,          [REACH_FAILED] = INK_FLAME,   [REACH_UNKNOWN] = INK_PARCHMENT,
        [REACH_ASKING] = INK_PARCHMENT, [REACH_PLANNED] = INK_SPRING, [REACH_READY] = INK_SPRING,
        [REACH_WORKS] = INK_MOSS};
    return colours[state];
}

static Reachability reachability_now(const UiState *ui) {
    if (ui->session) {
        return ui->session->reach;
    }
    uint16_t port;
    if (!address_parse_port(ui->port, &port)) {
        port = (uint16_t)ui->settings.port;
    }
    return reach_preview_describe(&ui->reach_preview, &ui->settings, port);
}

/* The dot sets it apart from the buttons around it. */
static void add_way(Menu *menu, const Reachability *reach, ReachWay way, bool has_detail) {
    const ReachFinding *found = &reach->ways[way];
    MenuItem *note = menu_add(menu, ITEM_NOTE, "\u00b7 %s: %s%s%s", reach_way_words(way).title,
                              reach_state_words(found->state).title, has_detail ? ". " : "",
                              has_detail ? found->detail.text : "");
    text_clean(note->label, sizeof note->label, note->label);
    note->colour = colour_of(found->state);
}

static void add_verdict(UiState *ui, const Reachability *reach) {
    ReachState state = reach->verdict.state;
    /* Somebody who has asked for nothing more needs no cure. */
    bool is_content = state == REACH_OFF && !ui->settings.map_port && ui_screen(ui) != SCREEN_WAYS;
    menu_add(&ui->menu, ITEM_NOTE, "%s", is_content ? reach->headline : reach->verdict.detail.text)->colour =
        state <= REACH_FAILED && !is_content ? INK_FLAME : INK_PARCHMENT;
}

static void change_friends(UiState *ui) {
    ui->settings.map_port = !ui->settings.map_port;
    if (ui->session) {
        embedded_map_port(ui->session->embedded, ui->settings.map_port);
    }
}

void add_reach(UiState *ui) {
    Menu *menu = &ui->menu;
    bool maps_port = ui->settings.map_port;
    MenuItem *friends = menu_button(menu, "Friends", change_friends);
    friends->cycles = true;
    menu_describe(friends, "< %s >", maps_port ? "On the internet" : "On my network");
    friends->help = maps_port ? "Your router is asked to let the game in, until you leave"
                              : "For friends elsewhere, change this, and your router is asked to let them in";
    Reachability reach = reachability_now(ui);
    add_verdict(ui, &reach);
    for (ReachWay way = 0; way < REACH_WAY_COUNT; way++) {
        add_way(menu, &reach, way, false);
    }
    menu_choice(menu, "Ways in...", ui_open, SCREEN_WAYS)->help =
        ui->session ? "More about each way" : "More about each way, the port, and a relay";
}

void screen_ways(UiState *ui) {
    Menu *menu = &ui->menu;
    Settings *settings = &ui->settings;
    menu_begin(menu, "WAYS IN");
    Reachability reach = reachability_now(ui);
    if (!ui->session) {
        menu_field(menu, "UDP port", (TextField){ui->port, sizeof ui->port, false}, "")->help =
            "This machine's firewall must allow it";
        menu_field(menu, "Relay", (TextField){settings->relay, sizeof settings->relay, false}, "None")->help =
            "HOST or HOST:PORT of a gloam-relay, which anybody with a public address can run";
    }
    if (!ui->session && settings->relay[0]) {
        MenuItem *listed = menu_add(menu, ITEM_SWITCH, "List the game there");
        listed->flag = &settings->is_listed;
        listed->help = "Anybody who asks the relay sees its name and players";
    }
    add_verdict(ui, &reach);
    for (ReachWay way = 0; way < REACH_WAY_COUNT; way++) {
        add_way(menu, &reach, way, true);
    }
    add_back(ui);
}

/* A host often copies the invitation before the router has answered. */
static void follow_copied_invitation(UiState *ui) {
    GameSession *session = ui->session;
    if (!session->copied.text[0] || strcmp(session->copied.text, session->invitation.text) == 0) {
        return;
    }
    char *clipboard = SDL_GetClipboardText();
    if (strcmp(clipboard, session->copied.text) == 0 && SDL_SetClipboardText(session->invitation.text) == 0) {
        session->copied = session->invitation;
        ui_toast(ui, "The invitation has changed. The new one is on the clipboard");
    } else {
        session->copied.text[0] = '\0';
        ui_toast(ui, "The invitation has changed. Copy it again");
    }
    SDL_free(clipboard);
}

static void tell_verdict(UiState *ui) {
    GameSession *session = ui->session;
    const Reachability *reach = &session->reach;
    bool is_wanted = ui->settings.map_port || ui->settings.relay[0];
    if (is_wanted && reach->headline != session->told_headline && reach->verdict.state != REACH_ASKING) {
        bool has_failed = reach->verdict.state <= REACH_FAILED;
        feed_add(&ui->hud.feed, session->now, has_failed ? INK_FLAME : INK_SPRING, "%s%s", reach->headline,
                 has_failed ? " The menu says what to do." : "");
        session->told_headline = reach->headline;
    }
}

void screen_follow_reach(UiState *ui) {
    if (ui->session && ui->session->has_view && ui->session->plan.kind == SESSION_HOST) {
        follow_copied_invitation(ui);
        tell_verdict(ui);
    }
    Screen screen = ui_screen(ui);
    if (!ui->session && (screen == SCREEN_HOST || screen == SCREEN_WAYS)) {
        ui->must_redraw |= reach_preview_update(&ui->reach_preview, &ui->settings, ui->now);
    } else {
        reach_preview_stop(&ui->reach_preview);
    }
}
