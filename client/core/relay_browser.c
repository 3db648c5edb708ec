#include "client/core/relay_browser.h"

#include "common/base/util.h"
#include "common/net/relay_message.h"
#include "common/os/task.h"

#include <sodium.h>
#include <stdlib.h>

#define QUESTION_PERIOD (3 * SECOND)
#define RETRY_PERIOD (750 * MILLISECOND)
#define SILENT_AFTER (2 * SECOND)
#define FORGET_AFTER (10 * SECOND)
#define LOOK_UP_PERIOD (10 * SECOND)

#define EAGER_FOR (400 * MILLISECOND)
#define LAZY_WAIT (50 * MILLISECOND)

#define PAGES_LIMIT ((GAMES_PER_RELAY + RELAY_LISTINGS_PER_PAGE - 1) / RELAY_LISTINGS_PER_PAGE)
#define READS_PER_UPDATE 256
#define BUFFER_SIZE (1 << 20)

typedef struct RelayNames {
    Destination relay;
    AddressList addresses;
} RelayNames;

typedef struct RelayContact {
    BrowsedRelay shown;
    Task *look_up;
    AddressList addresses;
    uint64_t passes[ADDRESS_LIST_LIMIT];
    Micros asked_at[ADDRESS_LIST_LIMIT];
    Micros next_look_up, next_question;
    Micros unanswered_since; /* NEVER once the first page has come. */
} RelayContact;

struct RelayBrowser {
    UdpSocket socket;
    Micros asked_at;
    size_t count;
    RelayContact contacts[];
};

RelayBrowser *relay_browser_create(const Way *relays, size_t count, Problem *problem) {
    crypto_start();
    UdpSocket socket;
    if (!udp_socket_open(&socket, &(UdpSocketDesc){.buffer_size = BUFFER_SIZE}, problem)) {
        return NULL;
    }
    RelayBrowser *browser = allocate(1, sizeof *browser + count * sizeof(RelayContact));
    browser->socket = socket;
    browser->count = count;
    for (size_t i = 0; i < count; i++) {
        browser->contacts[i].shown.way = relays[i];
        browser->contacts[i].unanswered_since = NEVER;
    }
    return browser;
}

void relay_browser_destroy(RelayBrowser *browser) {
    if (browser) {
        for (size_t i = 0; i < browser->count; i++) {
            task_abandon(&browser->contacts[i].look_up);
        }
        udp_socket_close(&browser->socket);
        free(browser);
    }
}

static void look_up(void *data) {
    RelayNames *names = data;
    destination_resolve(&names->relay, &names->addresses, &(Problem){""});
}

static void step_look_up(RelayContact *contact, Micros now) {
    const RelayNames *found = task_result(contact->look_up);
    if (found) {
        contact->addresses = found->addresses;
        contact->shown.state = found->addresses.count > 0 ? contact->shown.state : BROWSED_UNKNOWN_NAME;
        contact->next_look_up = now + LOOK_UP_PERIOD;
        randombytes_buf(contact->passes, sizeof contact->passes);
        task_finish(&contact->look_up);
    } else if (!contact->look_up && contact->shown.state != BROWSED_ANSWERS && now >= contact->next_look_up) {
        RelayNames names = {.relay = {.way_count = 1, .ways = {contact->shown.way}}};
        contact->look_up = task_start(look_up, &names, sizeof names);
    }
}

static void ask(RelayBrowser *browser, RelayContact *contact, size_t place, uint16_t page, Micros now) {
    uint8_t bytes[DATAGRAM_LIMIT];
    size_t size = relay_message_write(
        &(RelayMessage){RELAY_LIST_REQUEST, .token = contact->passes[place], .page = page}, bytes);
    udp_socket_send(&browser->socket, (UdpPath){.remote = contact->addresses.addresses[place]}, bytes, size);
    browser->asked_at = contact->asked_at[place] = now;
}

/* Returns whether there is news. */
static bool step_contact(RelayBrowser *browser, RelayContact *contact, Micros now) {
    BrowsedRelay *shown = &contact->shown;
    BrowsedState before = shown->state;
    step_look_up(contact, now);
    if (contact->addresses.count > 0 && now >= contact->next_question) {
        for (size_t place = 0; place < contact->addresses.count; place++) {
            ask(browser, contact, place, 0, now);
        }
        contact->unanswered_since = MIN(contact->unanswered_since, now);
        shown->state = now - contact->unanswered_since >= SILENT_AFTER ? BROWSED_SILENT : shown->state;
        contact->next_question = now + (shown->state == BROWSED_SILENT ? QUESTION_PERIOD : RETRY_PERIOD);
    }
    size_t count = shown->game_count;
    for (size_t i = count; i-- > 0;) {
        if (now - shown->games[i].heard_at >= FORGET_AFTER) {
            shown->games[i] = shown->games[--shown->game_count];
        }
    }
    return shown->state != before || shown->game_count != count;
}

static void take_listing(BrowsedRelay *relay, const RelayListing *listing, Micros now) {
    size_t i = 0;
    while (i < relay->game_count &&
           !fingerprint_equal(&relay->games[i].status.fingerprint, &listing->status.fingerprint)) {
        i++;
    }
    if (i < GAMES_PER_RELAY) {
        bool is_new = i == relay->game_count;
        relay->games[i] = (ListedGame){listing->status, relay->ping + listing->round_trip_ms * MILLISECOND,
                                       now, is_new ? listing->status.players : relay->games[i].first_players};
        relay->game_count += is_new;
    }
}

static void hear_page(RelayBrowser *browser, RelayContact *contact, size_t place, const RelayMessage *page,
                      Micros now) {
    /* The first of the relay's addresses to answer is asked for the rest. */
    if (page->page == 0 && contact->unanswered_since != NEVER) {
        contact->unanswered_since = NEVER;
        contact->next_question = now + QUESTION_PERIOD;
        /* A slow frame adds to a sample, and nothing takes from one, so the figure rises only slowly. */
        BrowsedRelay *shown = &contact->shown;
        Micros sample = now - contact->asked_at[place];
        shown->ping = shown->state == BROWSED_ANSWERS ? MIN(sample, (7 * shown->ping + sample) / 8) : sample;
        shown->state = BROWSED_ANSWERS;
        for (int number = 1; number < MIN(page->page_count, PAGES_LIMIT); number++) {
            ask(browser, contact, place, (uint16_t)number, now);
        }
    }
    for (size_t at = 0; at < page->payload_size; at += RELAY_LISTING_SIZE) {
        RelayListing listing;
        if (relay_listing_read(page->payload + at, &listing)) {
            take_listing(&contact->shown, &listing, now);
        }
    }
}

/* Returns whether there is news. */
static bool hear(RelayBrowser *browser, Address from, const RelayMessage *message, Micros now) {
    bool has_news = false;
    for (size_t i = 0; i < browser->count; i++) {
        RelayContact *contact = &browser->contacts[i];
        size_t place = address_list_find(&contact->addresses, from);
        if (place == contact->addresses.count || contact->passes[place] != message->token) {
            continue;
        }
        if (message->kind == RELAY_PASS) {
            contact->passes[place] = message->grant;
            ask(browser, contact, place, 0, now);
        } else if (message->kind == RELAY_LIST) {
            hear_page(browser, contact, place, message, now);
            has_news = true;
        }
    }
    return has_news;
}

bool relay_browser_update(RelayBrowser *browser, Micros now) {
    if (!browser) {
        return false;
    }
    bool has_news = false;
    UdpDatagram heard;
    for (int reads = 0; reads < READS_PER_UPDATE && udp_socket_receive(&browser->socket, &heard, 1) == 1;
         reads++) {
        RelayMessage message;
        has_news |= relay_message_read(heard.bytes, heard.size, &message) &&
                    hear(browser, heard.path.remote, &message, now);
    }
    for (size_t i = 0; i < browser->count; i++) {
        has_news |= step_contact(browser, &browser->contacts[i], now);
    }
    return has_news;
}

Micros relay_browser_wait(const RelayBrowser *browser, Micros now) {
    Micros wait = relay_browser_count(browser) > 0 ? LAZY_WAIT : NEVER;
    for (size_t i = 0; i < relay_browser_count(browser); i++) {
        const RelayContact *contact = &browser->contacts[i];
        bool is_due = contact->unanswered_since != NEVER && contact->shown.state != BROWSED_SILENT;
        wait = is_due && now - browser->asked_at < EAGER_FOR ? MILLISECOND : wait;
    }
    return wait;
}

size_t relay_browser_count(const RelayBrowser *browser) {
    return browser ? browser->count : 0;
}

const BrowsedRelay *relay_browser_relay(const RelayBrowser *browser, size_t index) {
    return &browser->contacts[index].shown;
}
