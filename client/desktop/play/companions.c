#include "client/desktop/play/companions.h"

#include "client/bot/bot.h"
#include "client/desktop/settings/settings.h"
#include "common/net/udp_transport.h"

#include <sodium.h>

static const char *const names[COMPANIONS_MAX] = {"Wick",   "Tallow", "Flint", "Cinder",
                                                  "Tinder", "Ash",    "Moth"};

typedef struct Companion {
    Transport *transport;
    Client *client;
    Bot *bot;
} Companion;

struct Companions {
    BotScratch *scratch;
    Password *password;
    size_t count;
    Companion members[COMPANIONS_MAX];
};

static KeyPair key_of(const KeyPair *leader, uint64_t number) {
    uint8_t secret[KEY_SIZE];
    crypto_kdf_derive_from_key(secret, sizeof secret, number, "teammate", leader->secret);
    return key_pair_from_secret(secret);
}

Companions *companions_create(const CompanionsDesc *desc, Micros now) {
    Companions *companions = allocate(1, sizeof *companions);
    companions->scratch = bot_scratch_create();
    companions->password = password_create(desc->password);
    for (size_t i = 0; i < (size_t)desc->count; i++) {
        Problem problem;
        ClientDesc client = {udp_transport_client((Impairment){0}, 0, &problem),
                             desc->address,
                             key_of(desc->leader_key, i),
                             desc->server,
                             companions->password,
                             .hello.role = ROLE_PLAYER};
        if (!client.transport) {
            break;
        }
        text_copy(client.hello.name, NAME_SIZE, names[i]);
        text_copy(client.hello.party, NAME_SIZE, desc->leader->party);
        BotDesc bot = {.client = client_create(&client, now),
                       .scratch = companions->scratch,
                       .behaviour = BEHAVIOUR_PLAY,
                       .seed = i + 1,
                       .is_companion = true};
        text_copy(bot.leader, NAME_SIZE, desc->leader->name);
        companions->members[companions->count++] =
            (Companion){client.transport, bot.client, bot_create(&bot)};
    }
    return companions;
}

void companions_destroy(Companions *companions) {
    if (!companions) {
        return;
    }
    for (size_t i = 0; i < companions->count; i++) {
        bot_destroy(companions->members[i].bot);
        client_destroy(companions->members[i].client);
        transport_destroy(companions->members[i].transport);
    }
    password_destroy(companions->password);
    bot_scratch_destroy(companions->scratch);
    free(companions);
}

Micros companions_update(Companions *companions, Micros now) {
    Micros next = NEVER;
    for (size_t i = 0; i < companions->count; i++) {
        bot_update(companions->members[i].bot, now);
        Micros deadline = client_deadline(companions->members[i].client);
        next = MIN(next, deadline);
    }
    return next;
}
