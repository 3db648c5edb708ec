/* Writes first inputs for the harnesses, from real traffic, into the folders under the current one. */
#include "common/net/control.h"
#include "common/net/udp_host.h"
#include "common/protocol/recording/chunk.h"
#include "server/game/core/player.h"
#include "server/store/formats.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/loopback_pair.h"
#include "tests/sim/sim.h"
#include "tests/support/classic.h"

#include <assert.h>
#include <string.h>
#include <zstd.h>

#define SCRATCH_RECORDING "seed.rec"
#define AFTER_A_PACKET (2 << ORDER_WAIT_SHIFT)

void tap_down(Listener *, Slot, Channel, const uint8_t *, size_t) __asm__("__wrap_listener_send");
void send_down(Listener *, Slot, Channel, const uint8_t *, size_t) __asm__("__real_listener_send");
void tap_up(Connection *, Channel, const uint8_t *, size_t) __asm__("__wrap_connection_send");
void send_up(Connection *, Channel, const uint8_t *, size_t) __asm__("__real_connection_send");

static FILE *down, *up;
static Slot tapped_slot;
static const Connection *connections[ORDER_WHO + 1];

static FILE *open_seed(const char *harness, int number) {
    char path[64];
    snprintf(path, sizeof path, "%s/seed-%d", harness, number);
    FILE *file = fopen(path, "wbe");
    assert(file);
    return file;
}

static void put_piece(FILE *file, unsigned order, const void *bytes, size_t size) {
    fputc((int)order, file);
    fwrite(bytes, 1, size, file);
    fputs(PIECE_MARK, file);
}

void tap_down(Listener *listener, Slot slot, Channel channel, const uint8_t *bytes, size_t size) {
    if (down && slot == tapped_slot) {
        put_piece(down, channel == CHANNEL_FAST ? ORDER_FAST | ORDER_WHO | AFTER_A_PACKET : 0, bytes, size);
    }
    send_down(listener, slot, channel, bytes, size);
}

void tap_up(Connection *connection, Channel channel, const uint8_t *bytes, size_t size) {
    unsigned who = 0;
    while (who < ORDER_WHO && connections[who] && connections[who] != connection) {
        who++;
    }
    if (up) {
        connections[who] = connection;
        put_piece(up, who | (channel == CHANNEL_FAST ? ORDER_FAST | (who ? 0 : AFTER_A_PACKET) : 0), bytes,
                  size);
    }
    send_up(connection, channel, bytes, size);
}

static void ask_everything(const SimClient *client) {
    client_request(client->client, (Request){.kind = REQUEST_SAY, .chat = "/all well met"});
    client_request(client->client, (Request){.kind = REQUEST_SAY, .chat = "/players"});
    client_request(client->client, (Request){.kind = REQUEST_NAMES, .names = {2, {1, 2}}});
    static const RequestKind plain[] = {REQUEST_RESTART, REQUEST_MARK, REQUEST_WATCH, REQUEST_SCOREBOARD};
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        client_request(client->client, (Request){.kind = plain[i]});
    }
}

/* Takes the recording apart into the pieces that its harness puts together. Only the first keeps its header.
 */
static void seed_recording(int number) {
    static uint8_t stored[HEADER_LIMIT];
    static uint8_t plain[HEADER_LIMIT];
    FILE *in = fopen(SCRATCH_RECORDING, "rb");
    FILE *out = open_seed("recording", number);
    ZSTD_DCtx *decompressor = ZSTD_createDCtx();
    fseek(in, RECORDING_PREAMBLE_SIZE, SEEK_SET);
    uint32_t ticks = 0;
    for (ChunkHead head; fread(stored, CHUNK_HEAD_SIZE, 1, in) == 1 && chunk_head_read(&head, stored) &&
                         head.size < sizeof plain && fread(stored, 1, head.size, in) == head.size;
         ticks = head.ticks) {
        ZSTD_outBuffer piece = {plain, sizeof plain, 1};
        plain[0] = (uint8_t)(head.ticks - ticks);
        if (head.kind == CHUNK_MARKS) {
            memcpy(plain + 1, stored, head.size);
            piece.pos += head.size;
        } else {
            ZSTD_decompressStream(decompressor, &piece, &(ZSTD_inBuffer){stored, head.size, 0});
        }
        if (head.kind != CHUNK_HEADER || number == 0) {
            put_piece(out, head.kind, plain, piece.pos);
        }
    }
    ZSTD_freeDCtx(decompressor);
    fclose(in);
    fclose(out);
}

/* A save, and a recording that starts from it. */
static void seed_stored(Game *game, int number) {
    SavedWorld *world = game_save(game);
    char *saved = saved_world_write(world);
    FILE *file = open_seed("save", number);
    put_piece(file, 0, saved, strlen(saved));
    Worlds *copy = worlds_create(game_load(world, 4, &(Problem){0}));
    saved_world_destroy(world);
    remove(SCRATCH_RECORDING);
    Recorder *recorder = recorder_create(SCRATCH_RECORDING, copy, NULL, &(Problem){0});
    for (size_t i = 0; i < game->players.count; i++) {
        Arrival arrival = {"ada", .has_hero = i > 0, .hero = ((Player *)game->players.items[i])->hero};
        char *hero = hero_write(&arrival.hero);
        put_piece(file, (unsigned)i, hero, strlen(hero));
        free(hero);
        GameCommand join = {COMMAND_JOIN, (uint16_t)i, .arrival = &arrival};
        worlds_apply(copy, &join);
        recorder_note_command(recorder, &join, worlds_take_events(copy));
    }
    for (int tick = 0; tick < 150; tick++) {
        Input input = {.heading = (Angle)(tick * 99), .forward = INPUT_STRIDE, .fire = true};
        GameCommand command = {COMMAND_INPUT, 1, .input = input};
        worlds_apply(copy, &command);
        recorder_note_command(recorder, &command, worlds_take_events(copy));
        worlds_step(copy);
        recorder_note_step(recorder, worlds_take_events(copy));
    }
    recorder_destroy(recorder);
    seed_recording(number);
    worlds_destroy(copy);
    fclose(file);
    free(saved);
}

/* A fuzzer seldom finds the ends of a range in packed bits, so it is started at them. */
static int64_t edge(Random *random, int64_t highest) {
    const int64_t choices[] = {0, 1, highest / 2, highest - 1, highest, highest};
    return choices[random_below(random, COUNT_OF(choices))];
}

static void seed_stored_edges(Game *game, int number) {
    Random random = {(uint64_t)number};
    game->round = (uint32_t)(1 + edge(&random, UINT32_MAX - 1));
    game->terrain.tick = (1 + edge(&random, TICK_MAX / 2 - 1));
    game->starts = game->open_parties = (uint32_t)edge(&random, UINT32_MAX);
    for (size_t i = 0; i < game->players.count; i++) {
        Hero *hero = &((Player *)game->players.items[i])->hero;
        hero->life = number % 2 ? (Life)random_below(&random, LIFE_SPECTATING) : LIFE_ALIVE;
        hero->age = edge(&random, TICK_MAX);
        hero->score = hero->treasure = edge(&random, SCORE_MAX);
        hero->kills = (uint32_t)edge(&random, UINT32_MAX);
        hero->health = (int16_t)edge(&random, HEALTH_MAX);
        hero->flask = (int16_t)edge(&random, HEALTH_MAX);
        hero->level = (uint16_t)(1 + edge(&random, 500 - 1));
        hero->body.position.depth = (Depth)(1 + edge(&random, DEPTH_MAX - 1));
    }
    seed_stored(game, number);
}

static Entity lying_entity(Random *random, uint32_t index, Position near) {
    near.x += (uint64_t)(edge(random, 6) - 3) << (random_below(random, 8) ? 30 : 54);
    near.y += (uint64_t)(edge(random, 6) - 3) << 31;
    Look look;
#define LOOK(field, form, highest) look.field = (uint8_t)random_below(random, (highest) + 1);
#include "common/content/look.def"
    look.kind = thing_is(look.kind, CATEGORY_GHOST) ? THING_PLAYER : look.kind;
    return entity_of_thing(index + 1, look, near, 0);
}

static void seed_lies(int number) {
    Random random = {(uint64_t)number};
    FILE *file = open_seed("client", number);
    uint8_t bytes[MESSAGE_LIMIT];
    Wire wire = wire_writer(bytes, sizeof bytes);
    Tick start = edge(&random, TICK_MAX - 100);
    wire_server_message(&wire, &(ServerMessage){MESSAGE_WELCOME, .welcome = {start, .id = 1}});
    put_piece(file, 0, bytes, wire_finish(&wire));
    Snapshot snapshot = {.head = {start, .status = {.subject = 1}}};
    SnapshotHistory history = {0};
    Status *status = &snapshot.head.status;
    status->maze = (MazeDesc){1, (Fixed)edge(&random, FIXED_ONE), (Fixed)edge(&random, FIXED_ONE), 0};
    Cell site = vault_site(1, (Cell){.depth = (Depth)(1 + edge(&random, DEPTH_MAX - 1))});
    status->body = body_at(cell_centre(cell_shift(site, 16, 16)), 0);
    status->body.position.x &= number % 2 ? UINT64_MAX << 32 : UINT64_MAX;
    for (int i = 0; i < 5; i++) {
        snapshot.head.tick += TICKS_PER_PACKET;
        status->life = number % 3 ? LIFE_ALIVE : (Life)random_below(&random, LIFE_COUNT);
        status->vitals = (Vitals){.hurt.tick = edge(&random, TICK_MAX),
                                  .shot_tick = edge(&random, TICK_MAX),
                                  .stage_end = edge(&random, TICK_MAX),
                                  .fall_tick = edge(&random, TICK_MAX),
                                  .health = (int16_t)edge(&random, HEALTH_MAX)};
        status->sheet.full_health = (int16_t)edge(&random, HEALTH_MAX);
        snapshot.head.doors[snapshot_vault_index(site)] =
            (VaultDoors){.sector = site,
                         .locked = random_next(&random),
                         .opening = random_next(&random),
                         .opening_tick = edge(&random, TICK_MAX)};
        snapshot.head.entity_count = number % 4 ? 12 : 100;
        for (uint32_t n = 0; n < snapshot.head.entity_count; n++) {
            snapshot.entities[n] =
                lying_entity(&random, number % 8 ? n : n + 100U * (uint32_t)i, status->body.position);
        }
        put_piece(file, ORDER_FAST | ORDER_WHO | ORDER_DRAW | AFTER_A_PACKET, bytes,
                  snapshot_write(&history, &snapshot, snapshot.head.tick - 200, bytes, sizeof bytes));
    }
    snapshot_history_clear(&history);
    fclose(file);
}

static void seed_play(void) {
    Sim *sim = sim_create(1);
    up = open_seed("server", 0);
    SimClient *ada = sim_give_brain(sim_join(sim, &(SimClientDesc){.name = "ada"}), BEHAVIOUR_PLAY, 1);
    sim_give_brain(sim_join(sim, &(SimClientDesc){.name = "Ada", .party = "owls"}), BEHAVIOUR_PLAY, 2);
    ask_everything(sim_join(sim, &(SimClientDesc){.role = ROLE_SPECTATOR}));
    ask_everything(sim_join(sim, &(SimClientDesc){.role = ROLE_ADMIN, .key = &sim->owner}));
    ask_everything(ada);
    sim_run_ms(sim, 500);
    fclose(up);
    up = NULL;
    /* Ada comes back now and then, and so is sent a whole snapshot of wherever she has got to. */
    for (int number = 0; number < 10; number++) {
        KeyPair key = ada->key;
        tapped_slot = sim_player(ada)->slot;
        sim_leave(ada);
        sim_run_ms(sim, 100);
        down = open_seed("client", number);
        ada = sim_give_brain(sim_join(sim, &(SimClientDesc){.name = "ada", .key = &key}), BEHAVIOUR_PLAY, 1);
        ask_everything(ada);
        sim_run_ms(sim, 300);
        fclose(down);
        down = NULL;
        seed_stored(sim_game(sim), number);
        sim_run_ms(sim, 15000);
    }
    for (int number = 10; number < 40; number++) {
        seed_lies(number);
        seed_stored_edges(sim_game(sim), number);
    }
    sim_destroy(sim);
}

static void seed_datagrams(void) {
    LoopbackPair pair = loopback_pair_create();
    uint8_t bytes[DATAGRAM_LIMIT];
    /* Each has the connection brought as far as one turn, and then that turn's first datagram. */
    for (int turn = 0; turn < 14; turn++) {
        End to = (End)(turn % END_COUNT);
        ssize_t size = recv(transport_descriptor(pair.ends[to]), bytes, sizeof bytes, MSG_PEEK);
        FILE *file = open_seed("datagram", turn);
        for (int left = turn; left > 0; left -= 6) {
            put_piece(file, (unsigned)MIN(left, 6) << DATAGRAM_TURNS_SHIFT, "x", 1);
        }
        unsigned mended = bytes[2] == 'G' ? 0 : DATAGRAM_MENDED;
        put_piece(file, to | mended | 4 << DATAGRAM_TURNS_SHIFT, bytes, (size_t)MAX(size, 0));
        fclose(file);
        loopback_pair_turn(&pair, to);
    }
    loopback_pair_destroy(&pair);
    FILE *file = open_seed("datagram", 14);
    put_piece(file, 0, bytes, control_write((ControlHeader){.kind = CONTROL_STATUS_REQUEST}, bytes));
    control_write((ControlHeader){.kind = CONTROL_STATUS}, bytes);
    control_write_status(&(ServerStatus){"Gloam", .fingerprint = public_key_fingerprint(&(PublicKey){{0}})},
                         bytes);
    put_piece(file, DATAGRAM_TO_CLIENT, bytes, CONTROL_STATUS_SIZE);
    fclose(file);
}

/* An empty piece stands for the genuine packet. */
static void seed_handshakes(void) {
    for (int kind = 0; kind < 4; kind++) {
        FILE *file = open_seed("handshake", kind);
        fputc(kind, file);
        for (int i = 0; i < 6; i++) {
            put_piece(file, i < 4 ? 0 : ORDER_FAST, "", 0);
        }
        fclose(file);
    }
}

static void seed_commands(void) {
    static const char *const names[] = {
#define ADMIN_COMMAND(handler, name, ...) name,
#include "common/protocol/admin_commands.def"
#undef ADMIN_COMMAND
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        FILE *file = open_seed("admin", (int)i);
        const char *name = names[i];
        fprintf(file, "%s\n%s ada\n%s 10.0.0.3 30m\n%s %s 7d\n%s 1\nrulings\n", name, name, name, name,
                public_key_fingerprint(&(PublicKey){{0}}).text, name);
        fclose(file);
    }
}

static void seed_texts(void) {
    Fingerprint server = public_key_fingerprint(&(PublicKey){{0}});
    FILE *files[] = {open_seed("text", 0), open_seed("text", 1), open_seed("text", 2), open_seed("rules", 0)};
    ServerOptions options = server_default_options();
    options_print(&server_options_table, &options, files[0]);
    fprintf(files[1], "gloam://example.org:24660/%s", server.text);
    fprintf(files[2], "gloam-pins 1\ngloam://example.org:24660/%s\n", server.text);
    fputs(vault_rules_default_text(MODE_CLASSIC), files[3]);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        fclose(files[i]);
    }
    key_pair_load("text/seed-key", &(KeyPair){0}, &(Problem){0});
}

int main(void) {
    seed_play();
    seed_datagrams();
    seed_handshakes();
    seed_commands();
    seed_texts();
    return 0;
}
