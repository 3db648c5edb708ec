#include "client/desktop/screens/cards_screen.h"

#include "client/desktop/hud/card.h"
#include "client/desktop/hud/icons.h"
#include "common/protocol/card_terms.h"

#include <inttypes.h>

/* A trigger that was being pulled as the cards appeared must not take one. */
#define SETTLING_TIME (350 * MILLISECOND)

/* A request that the server has ignored is given up after this long. */
#define ANSWER_TIME (2 * SECOND)

#define SELECTED_LIFT 8.0F

static const struct {
    const char *tab, *title, *words, *verb;
} pages[PAGE_COUNT] = {
    [PAGE_BARGAINS] = {"BARGAINS", "A WAYSIDE SHRINE",
                       "It will strike one bargain with you. You may also walk away", "Strike it"},
    [PAGE_CALLINGS] = {"CALLING", "CHOOSE YOUR CALLING", "It is yours for the whole run", "Choose"},
    [PAGE_RELICS] = {"RELIC", "TAKE A RELIC", "One of these is yours for the rest of the run", "Take"},
    [PAGE_WARES] = {"WARES", "SPEND TREASURE", "Spending takes nothing from your score. The cask sells oil",
                    "Buy"},
    [PAGE_HERO] = {"YOUR HERO", "YOUR HERO", "Your calling, weapons, relics and bargains", NULL},
};

static const Status *status_of(const UiState *ui) {
    return &ui->session->view.status;
}

/* Somebody else's offer is only to be looked at. */
static bool may_choose(const UiState *ui) {
    return ui->session->view.is_own && pages[ui->cards.page].verb;
}

static bool awaits_choice(const Status *status, CardPage page) {
    CardList list = card_table_list(status, page);
    bool can_take_one = false;
    for (size_t i = 0; i < list.count; i++) {
        can_take_one |= card_terms_are_met(list.cards[i], status);
    }
    return page == PAGE_BARGAINS ? list.count > 0
           : page == PAGE_CALLINGS
               ? can_take_one && (build_calling(&status->build) == THING_NONE || !status->journey.is_in_camp)
               : page != PAGE_HERO && can_take_one;
}

/* PAGE_HERO if there is none. */
static CardPage pressing_page(const Status *status) {
    CardPage page = 0;
    while (page < PAGE_HERO && !awaits_choice(status, page)) {
        page++;
    }
    return page;
}

static void show_page(UiState *ui, CardPage page) {
    CardList list = card_table_list(status_of(ui), page);
    ui->cards.page = page;
    ui->cards.selected = 0;
    for (size_t i = 0; page == PAGE_CALLINGS && i < list.count; i++) {
        ui->cards.selected = build_has(&status_of(ui)->build, list.cards[i].thing) ? i : ui->cards.selected;
    }
    ui->must_redraw = true;
}

void cards_screen_open(UiState *ui) {
    const Status *status = status_of(ui);
    CardPage page = pressing_page(status);
    show_page(ui, page == PAGE_HERO && offer_has(&status->offer, CATEGORY_CALLING) ? PAGE_CALLINGS : page);
    ui->cards.shown_at = ui->now;
    ui->cards.taken = THING_NONE;
    ui->hud.panel = PANEL_NONE;
    /* The press that opened it is not for the hero. */
    memset(ui->inputs.tapped, 0, sizeof ui->inputs.tapped);
    ui_open(ui, SCREEN_CARDS);
}

static void request(UiState *ui, ThingKind thing) {
    game_session_request(ui->session, (Request){.kind = REQUEST_CHOOSE, .choice = thing});
}

/* Returns whether the command line has chosen for the player. A new run asks again. */
static bool ask_for_named_calling(UiState *ui) {
    const View *view = &ui->session->view;
    ThingKind named = ui->settings.calling_given ? calling_at(ui->settings.calling) : THING_NONE;
    bool is_due = ui->cards.calling_asked_in == 0 || build_calling(&view->status.build) == THING_NONE;
    if (is_due && ui->cards.calling_asked_in != view->arrivals && offer_find(&view->status.offer, named)) {
        ui->cards.calling_asked_in = view->arrivals;
        request(ui, named);
    }
    return named != THING_NONE;
}

static bool is_newly_offered(const UiState *ui, Category category) {
    const Offer *offer = &status_of(ui)->offer;
    for (size_t i = 0; i < offer_count(offer); i++) {
        if (thing_is(offer->cards[i].thing, category) &&
            !offer_find(&ui->cards.seen, offer->cards[i].thing)) {
            return true;
        }
    }
    return false;
}

/* In camp the screen stays until the answer comes, and then moves on to whatever is left to choose. */
static void follow_open_screen(UiState *ui) {
    const Status *status = status_of(ui);
    CardTable *table = &ui->cards;
    bool is_answered = table->taken != THING_NONE &&
                       (memcmp(&table->seen, &status->offer, sizeof table->seen) != 0 ||
                        build_has(&status->build, table->taken) || ui->now - table->taken_at > ANSWER_TIME);
    size_t count = card_table_list(status, table->page).count;
    if (status->vitals.hurt.tick != table->hurt_tick || status->life == LIFE_DEAD ||
        ((is_answered || count == 0) && pressing_page(status) == PAGE_HERO)) {
        ui_back(ui);
    } else if (is_answered || count == 0) {
        table->taken = THING_NONE;
        table->shown_at = ui->now;
        show_page(ui, pressing_page(status));
    } else {
        table->selected = MIN(table->selected, count - 1);
    }
}

void cards_screen_follow(UiState *ui) {
    const View *view = &ui->session->view;
    const Status *status = &view->status;
    bool is_named = view->is_own && ask_for_named_calling(ui);
    if (ui_screen(ui) == SCREEN_CARDS) {
        follow_open_screen(ui);
    } else if (ui_screen(ui) != SCREEN_PLAY || ui->hud.is_chatting) {
        return;
    } else if (view->is_own && status->journey.is_in_camp &&
               (is_newly_offered(ui, CATEGORY_RELIC) ||
                (!is_named && is_newly_offered(ui, CATEGORY_CALLING) &&
                 build_calling(&status->build) == THING_NONE))) {
        /* The drop into camp is seen to its end first. */
        if (camera_effects_is_dropping(&ui->hud.camera_effects, view, ui->session->now)) {
            return;
        }
        cards_screen_open(ui);
    }
    ui->cards.seen = status->offer;
    ui->cards.hurt_tick = status->vitals.hurt.tick;
}

static void take_selected(UiState *ui) {
    const Status *status = status_of(ui);
    CardTable *table = &ui->cards;
    Card card = card_table_list(status, table->page).cards[table->selected];
    if (!may_choose(ui) || table->taken != THING_NONE || ui->now - table->shown_at < SETTLING_TIME) {
        return;
    }
    bool is_met = card_terms_are_met(card, status);
    sound_click(ui->speaker.sound, is_met ? CLICK_ACCEPT : CLICK_REFUSE);
    if (is_met) {
        request(ui, card.thing);
        table->taken = card.thing;
        table->taken_at = ui->now;
    }
    if (is_met && !status->journey.is_in_camp) {
        ui_back(ui);
    }
}

static void turn_page(UiState *ui, int by) {
    CardPage page = ui->cards.page;
    for (int tries = 0; tries < PAGE_COUNT; tries++) {
        page = (CardPage)(((int)page + PAGE_COUNT + by) % PAGE_COUNT);
        if (card_table_list(status_of(ui), page).count > 0) {
            show_page(ui, page);
            return;
        }
    }
}

static void take_pointer(UiState *ui, bool is_click, const Canvas *canvas, Point pointer) {
    CardTable *table = &ui->cards;
    size_t count = card_table_list(status_of(ui), table->page).count;
    for (CardPage page = 0; is_click && page < PAGE_COUNT; page++) {
        if (box_holds(card_table_tab(canvas, status_of(ui), page), pointer)) {
            show_page(ui, page);
            return;
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (box_holds(card_table_place(canvas, table->page, i, count), pointer)) {
            table->selected = i;
            if (is_click) {
                take_selected(ui);
            }
            return;
        }
    }
}

/* The keys that walk and use also work here, so that the hand need not move. */
static NavInput nav_of(const SDL_Event *event, Press press) {
    static const NavInput of_action[ACTION_COUNT + 1] = {
        [ACTION_FORWARD] = NAV_UP,  [ACTION_BACK] = NAV_DOWN,   [ACTION_LEFT] = NAV_LEFT,
        [ACTION_RIGHT] = NAV_RIGHT, [ACTION_USE] = NAV_CONFIRM, [ACTION_CARDS] = NAV_BACK};
    if (press.is_menu_key ||
        (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_RIGHT)) {
        return NAV_BACK;
    }
    if (event->type == SDL_CONTROLLERBUTTONDOWN && !press.nav) {
        return event->cbutton.button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER    ? NAV_UP
               : event->cbutton.button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER ? NAV_DOWN
                                                                              : NAV_NONE;
    }
    return press.nav ? press.nav : of_action[press.action];
}

void cards_screen_take_event(UiState *ui, const SDL_Event *event, Press press, const Canvas *canvas,
                             Point pointer) {
    CardTable *table = &ui->cards;
    CardTable before = *table;
    size_t count = MAX(card_table_list(status_of(ui), table->page).count, 1);
    bool is_click = event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT;
    NavInput nav = nav_of(event, press);
    if (is_click || event->type == SDL_MOUSEMOTION) {
        take_pointer(ui, is_click, canvas, pointer);
    } else if (nav == NAV_LEFT || nav == NAV_RIGHT) {
        table->selected = (table->selected + (nav == NAV_LEFT ? count - 1 : 1)) % count;
    } else if (nav == NAV_UP || nav == NAV_DOWN) {
        turn_page(ui, nav == NAV_UP ? -1 : 1);
    } else if (nav == NAV_CONFIRM) {
        take_selected(ui);
    } else if (nav == NAV_BACK) {
        sound_click(ui->speaker.sound, CLICK_BACK);
        ui_back(ui);
    }
    if (table->page != before.page || table->selected != before.selected) {
        sound_click(ui->speaker.sound, CLICK_MOVE);
    }
}

static int draw_tabs(const UiState *ui, const Canvas *canvas) {
    int count = 0;
    for (CardPage page = 0; page < PAGE_COUNT; page++) {
        Box box = card_table_tab(canvas, status_of(ui), page);
        bool is_open = page == ui->cards.page;
        if (box.width > 0) {
            count++;
            pixel_text(canvas, (Point){box.x + box.width / 2, box.y + 13},
                       CENTRED(2, is_open ? INK_FLAME : INK_DIM), "%s", pages[page].tab);
            canvas_fill(canvas, (Box){box.x + 4, box.y + box.height - 3, box.width - 8, is_open ? 2 : 1},
                        is_open ? INK_EMBER : INK_FAINT);
        }
    }
    return count;
}

static bool is_mates_calling(const View *view, ThingKind kind) {
    for (const ViewEntity *mate = view->things; mate < view->things + view->thing_count; mate++) {
        if (mate->look.is_mate && mate->id != view->status.subject && mate->look.calling == kind) {
            return true;
        }
    }
    return false;
}

static CardFace face_of(const UiState *ui, Card card) {
    const Status *status = status_of(ui);
    CardFace face = {card.thing, card.price,
                     .obstacle =
                         card_terms_obstacle(card, card_terms_means(status), mode_rules(status->mode))};
    if (thing_is(card.thing, CATEGORY_CALLING)) {
        face.note = build_has(&status->build, card.thing)              ? "Your calling"
                    : is_mates_calling(&ui->session->view, card.thing) ? "A mate has this calling"
                                                                       : NULL;
    }
    return face;
}

static void draw_cards(const UiState *ui, const Canvas *canvas) {
    const CardTable *table = &ui->cards;
    CardList list = card_table_list(status_of(ui), table->page);
    for (size_t i = 0; i < list.count; i++) {
        Box box = card_table_place(canvas, table->page, i, list.count);
        CardFace face = face_of(ui, list.cards[i]);
        face.is_selected = i == table->selected;
        if (table->page != PAGE_HERO) {
            box.y -= face.is_selected ? SELECTED_LIFT : 0;
            card_draw(canvas, box, face);
            continue;
        }
        card_draw_tile(canvas, box, face.thing, face.is_selected);
        if (face.is_selected) {
            card_draw(canvas, card_table_showcase(canvas),
                      (CardFace){face.thing,
                                 .note = face.thing == status_of(ui)->stats.weapon ? "In your hand" : NULL,
                                 .is_selected = true});
        }
    }
}

void cards_screen_draw(const UiState *ui, const Canvas *canvas) {
    const Status *status = status_of(ui);
    CardPage page = ui->cards.page;
    Point at = {canvas->width / 2, (canvas->height - CANVAS_HEIGHT) / 2};
    canvas_fill(canvas, (Box){0, 0, canvas->width, canvas->height}, colour_faded(INK_SOOT, 0.78F));
    int tabs = draw_tabs(ui, canvas);
    pixel_text(canvas, (Point){at.x, at.y + 78}, TITLE(4.5F, ALIGN_CENTRE), "%s", pages[page].title);
    font_line(canvas, (Point){at.x, at.y + 108}, CENTRED(15, INK_DIM), "%s", pages[page].words);
    draw_cards(ui, canvas);
    if (status->sheet.treasure > 0 || page == PAGE_WARES) {
        Point purse = {at.x + CANVAS_WIDTH / 2 - 16, at.y + 78};
        purse.x -= pixel_text(canvas, purse, RIGHT(3, INK_FLAME), "%" PRId64, status->sheet.treasure) + 18;
        icon_draw(canvas, purse, ICON_TREASURE, 3, INK_FLAME);
    }
    Point line = {at.x, at.y + 551};
    if (status->journey.countdown_ticks > 0 && status->journey.phase == JOURNEY_CAMP) {
        font_line(canvas, line, CENTRED(15, INK_FLAME), "The party leaves in %d",
                  whole_seconds(status->journey.countdown_ticks));
    } else if (page == PAGE_BARGAINS) {
        font_line(canvas, line, CENTRED(14, INK_PARCHMENT),
                  "You have %d of %d health and %d seconds of oil. The Gloam is %d seconds away",
                  status->vitals.health, status->sheet.full_health, whole_seconds(status->journey.fuel_ticks),
                  status->journey.gloam_seconds);
    } else if (page == PAGE_CALLINGS) {
        font_line(canvas, line, CENTRED(15, INK_PARCHMENT), "%s",
                  thing_row(card_table_list(status, page).cards[ui->cards.selected].thing)->hint);
    }
    bool has_pad = ui->inputs.prefers_gamepad;
    KeyHint hints[4] = {{"Left / Right", "Card"}};
    size_t count = 1;
    if (may_choose(ui)) {
        hints[count++] = (KeyHint){inputs_confirm_label(&ui->inputs), pages[page].verb};
    }
    if (tabs > 1) {
        hints[count++] = (KeyHint){has_pad ? "LB / RB" : "Tab", "Page"};
    }
    hints[count++] = (KeyHint){has_pad ? "B" : "Esc", "Close"};
    key_hints_draw(canvas, (Point){at.x, at.y + 580}, ALIGN_CENTRE, 0.8F, hints, count);
}
