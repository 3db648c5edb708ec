#include "server/store/records.h"

#include "common/base/hash.h"

#include <string.h>

uint64_t ruling_id(RulingKind kind, const char *subject) {
    return hash_bytes(kind, subject, strlen(subject));
}

bool player_record_hero(const PlayerRecord *player, Hero *hero) {
    *hero = (Hero){0};
    Wire wire = wire_reader(player->hero, player->hero_size);
    wire_hero(&wire, hero);
    return wire_finish(&wire) > 0;
}
