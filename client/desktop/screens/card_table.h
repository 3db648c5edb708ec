/* The pages of cards that a status gives, and where each card lies on the screen. */
#pragma once

#include "client/desktop/draw/canvas.h"
#include "common/os/clock.h"
#include "common/protocol/status.h"

/* The most pressing first. */
typedef enum CardPage {
    PAGE_BARGAINS,
    PAGE_CALLINGS,
    PAGE_RELICS,
    PAGE_WARES,
    PAGE_HERO,
    PAGE_COUNT
} CardPage;

/* A build and two weapons. */
#define PAGE_CARDS_MAX (BUILD_SIZE + 2)

typedef struct CardList {
    size_t count;
    Card cards[PAGE_CARDS_MAX];
} CardList;

/* What the screen of cards remembers. All zero is ready for a new session. */
typedef struct CardTable {
    CardPage page;
    size_t selected;
    Micros shown_at;
    Offer seen; /* So that each new choice is laid before the player once. */
    Tick hurt_tick;
    ThingKind taken; /* Asked for, and not yet answered. */
    Micros taken_at;
    uint32_t calling_asked_in; /* The view's arrival in which --calling was last asked for. */
} CardTable;

CardList card_table_list(const Status *status, CardPage page);

/* Of a card, or on the hero's page of its tile. */
Box card_table_place(const Canvas *canvas, CardPage page, size_t index, size_t count);

/* Of the whole card that the hero's page shows. */
Box card_table_showcase(const Canvas *canvas);

/* Of a page's tab. Its width is 0 if the page has no cards. */
Box card_table_tab(const Canvas *canvas, const Status *status, CardPage page);
