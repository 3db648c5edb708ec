#include "client/desktop/screens/card_table.h"

#include "client/desktop/hud/card.h"

#define CARD_GAP 14.0F
#define CARDS_TOP 138.0F
#define TABS_TOP 18.0F
#define TAB_WIDTH 128.0F
#define TILES_WIDTH 560.0F
#define SHOWCASE_GAP 24.0F

/* Tiles are larger while they are few. */
#define FEW_TILES 28

static CardPage page_of(Card card) {
    Category category = thing_row(card.thing)->category;
    return category == CATEGORY_BARGAIN   ? PAGE_BARGAINS
           : category == CATEGORY_CALLING ? PAGE_CALLINGS
           : category == CATEGORY_RELIC   ? PAGE_RELICS
                                          : PAGE_WARES;
}

static void add(CardList *list, Card card) {
    if (card.thing != THING_NONE) {
        list->cards[list->count++] = card;
    }
}

CardList card_table_list(const Status *status, CardPage page) {
    CardList list = {0};
    for (size_t i = 0; i < offer_count(&status->offer); i++) {
        if (page_of(status->offer.cards[i]) == page) {
            add(&list, status->offer.cards[i]);
        }
    }
    if (page == PAGE_HERO) {
        add(&list, (Card){.thing = (uint16_t)build_calling(&status->build)});
        add(&list, (Card){.thing = (uint16_t)status->stats.weapon});
        add(&list, (Card){.thing = (uint16_t)status->stats.stowed.kind});
        for (size_t i = 0; i < build_count(&status->build); i++) {
            if (!thing_is(status->build.kinds[i], CATEGORY_CALLING)) {
                add(&list, (Card){.thing = status->build.kinds[i]});
            }
        }
    }
    return list;
}

static float top_of(const Canvas *canvas) {
    return (canvas->height - CANVAS_HEIGHT) / 2;
}

Box card_table_showcase(const Canvas *canvas) {
    return (Box){(canvas->width + TILES_WIDTH + SHOWCASE_GAP - CARD_WIDTH) / 2, top_of(canvas) + CARDS_TOP,
                 CARD_WIDTH, CARD_HEIGHT};
}

Box card_table_place(const Canvas *canvas, CardPage page, size_t index, size_t count) {
    if (page == PAGE_HERO) {
        size_t columns = count <= FEW_TILES ? 7 : 9;
        size_t row = index / columns;
        float pitch = TILES_WIDTH / (float)columns;
        Box showcase = card_table_showcase(canvas);
        return (Box){showcase.x - SHOWCASE_GAP - TILES_WIDTH + pitch * (float)(index % columns),
                     showcase.y + pitch * (float)row, pitch - 10, pitch - 10};
    }
    float pitch = CARD_WIDTH + CARD_GAP;
    return (Box){(canvas->width - pitch * (float)count + CARD_GAP) / 2 + pitch * (float)index,
                 top_of(canvas) + CARDS_TOP, CARD_WIDTH, CARD_HEIGHT};
}

Box card_table_tab(const Canvas *canvas, const Status *status, CardPage page) {
    int before = 0;
    int count = 0;
    for (CardPage other = 0; other < PAGE_COUNT; other++) {
        bool is_shown = card_table_list(status, other).count > 0;
        before += is_shown && other < page;
        count += is_shown;
    }
    return (Box){(canvas->width - TAB_WIDTH * (float)count) / 2 + TAB_WIDTH * (float)before,
                 top_of(canvas) + TABS_TOP, card_table_list(status, page).count > 0 ? TAB_WIDTH : 0, 30};
}
