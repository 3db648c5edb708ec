#include "common/protocol/input_packet.h"
#include "common/protocol/server_message.h"
#include "tests/support/test.h"

#include <string.h>

#define ROOM 1100
#define NOW ((Tick)5 << 32)

typedef union Message {
    Request request;
    ServerMessage message;
    InputPacket packet;
} Message;

typedef void Codec(Wire *wire, Message *message);

static void request_codec(Wire *wire, Message *message) {
    wire_request(wire, &message->request);
}

static void message_codec(Wire *wire, Message *message) {
    wire_server_message(wire, &message->message);
}

static void packet_codec(Wire *wire, Message *message) {
    wire_input_packet(wire, &message->packet, NOW);
}

static size_t run(Codec *codec, Wire wire, Message *message) {
    if (wire_is_reading(&wire)) {
        memset(message, 0, sizeof *message);
    }
    codec(&wire, message);
    return wire_finish(&wire);
}

/* `sent` must have been zeroed whole, as it is compared by its bytes. */
static void check(Codec *codec, Message *sent) {
    uint8_t bytes[ROOM + 1] = {0};
    size_t size = run(codec, wire_writer(bytes, ROOM), sent);
    Message got;
    assert_true(size > 0);
    assert_int_equal(run(codec, wire_reader(bytes, size), &got), size);
    assert_memory_equal(&got, sent, sizeof got);
    assert_int_equal(run(codec, wire_reader(bytes, size + 1), &got), 0);
    for (size_t cut = 0; cut < size; cut += 1 + size / 50) {
        assert_int_equal(run(codec, wire_reader(bytes, cut), &got), 0);
    }
}

/* Every other one is as long as it can be. */
static void make_text(Random *random, char *text, size_t size) {
    size_t length = random_percent(random, 50) ? size - 1 : random_below(random, (uint32_t)size);
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)random_between(random, '!', '~');
    }
}

#define TEXT(field) make_text(random, field, sizeof(field))
#define UP_TO(field, highest) ((field) = (__typeof__(field))(random_next(random) % ((uint64_t)(highest) + 1)))

static void make_request(Random *random, Request *request) {
    UP_TO(request->kind, REQUEST_KIND_COUNT - 1);
    if (request->kind == REQUEST_HELLO) {
        UP_TO(request->hello.role, ROLE_COUNT - 1);
        TEXT(request->hello.name);
        TEXT(request->hello.party);
        UP_TO(request->hello.joins_anyway, 1);
        UP_TO(request->hello.colour_wish, 8);
    } else if (request->kind == REQUEST_MARK && UP_TO(request->mark.target, THING_KIND_COUNT - 1)) {
        UP_TO(request->mark.quarry, ENTITY_ID_MAX);
        UP_TO(request->mark.cell.x, UINT32_MAX);
        UP_TO(request->mark.cell.y, UINT32_MAX);
        request->mark.cell.depth = (Depth)random_between(random, 1, DEPTH_MAX);
        UP_TO(request->mark.east, UINT8_MAX);
        UP_TO(request->mark.south, UINT8_MAX);
    } else if (request->kind == REQUEST_PARTY) {
        UP_TO(request->party.action, PARTY_ACTION_COUNT - 1);
        UP_TO(request->party.first_row, UINT16_MAX);
        TEXT(request->party.name);
    } else if (request->kind == REQUEST_CHOOSE) {
        UP_TO(request->choice, THING_KIND_COUNT - 1);
    } else if (request->kind == REQUEST_SAY) {
        TEXT(request->chat);
    } else if (request->kind == REQUEST_STAGE) {
        TEXT(request->order);
    } else if (request->kind == REQUEST_WATCH) {
        UP_TO(request->watch_previous, 1);
    } else if (request->kind == REQUEST_COMMAND) {
        UP_TO(request->command.wants_json, 1);
        TEXT(request->command.line);
    } else if (request->kind == REQUEST_NAMES) {
        request->names.count = (uint8_t)random_between(random, 1, NAMES_PER_MESSAGE);
        for (size_t i = 0; i < request->names.count; i++) {
            UP_TO(request->names.ids[i], ENTITY_ID_MAX);
        }
    }
}

static void make_row(Random *random, ScoreRow *row) {
    TEXT(row->name);
    UP_TO(row->score, SCORE_MAX);
    UP_TO(row->kills, UINT32_MAX);
    UP_TO(row->level, LEVEL_MAX);
    UP_TO(row->depth, DEPTH_MAX);
}

static void make_roster(Random *random, Roster *roster) {
    TEXT(roster->leader);
    UP_TO(roster->is_leader, 1);
    UP_TO(roster->is_locked, 1);
    UP_TO(roster->members, UINT16_MAX);
    UP_TO(roster->size, UINT16_MAX);
    UP_TO(roster->follow_depth, DEPTH_MAX);
    UP_TO(roster->first_row, UINT16_MAX);
    UP_TO(roster->total_rows, UINT16_MAX);
    UP_TO(roster->count, ROSTER_ROWS);
    for (RosterRow *row = roster->rows; row < roster->rows + roster->count; row++) {
        UP_TO(row->is_ignored, 1);
        TEXT(row->name);
        UP_TO(row->state, MEMBER_STATE_COUNT - 1);
        UP_TO(row->depth, DEPTH_MAX);
    }
}

static void make_message(Random *random, ServerMessage *message) {
    UP_TO(message->kind, MESSAGE_KIND_COUNT - 1);
    if (message->kind == MESSAGE_WELCOME) {
        UP_TO(message->welcome.tick, TICK_MAX);
        UP_TO(message->welcome.id, ENTITY_ID_MAX);
        UP_TO(message->welcome.resumed, 1);
        UP_TO(message->welcome.is_admin, 1);
        TEXT(message->welcome.server_name);
        TEXT(message->welcome.name);
        TEXT(message->welcome.party);
    } else if (message->kind == MESSAGE_EVENT) {
        UP_TO(message->event.kind, EVENT_KIND_COUNT - 1);
        UP_TO(message->event.tick, TICK_MAX);
        UP_TO(message->event.amount, SCORE_MAX);
        TEXT(message->event.name);
    } else if (message->kind == MESSAGE_CHAT) {
        UP_TO(message->chat.scope, CHAT_SCOPE_COUNT - 1);
        TEXT(message->chat.name);
        TEXT(message->chat.text);
    } else if (message->kind == MESSAGE_NAMES) {
        message->names.count = (uint8_t)random_between(random, 1, NAMES_PER_MESSAGE);
        for (size_t i = 0; i < message->names.count; i++) {
            UP_TO(message->names.ids[i], ENTITY_ID_MAX);
            TEXT(message->names.names[i]);
        }
    } else if (message->kind == MESSAGE_PAUSE) {
        UP_TO(message->pause.is_on, 1);
        UP_TO(message->pause.seconds_left, UINT8_MAX);
        UP_TO(message->pause.tick, TICK_MAX);
        TEXT(message->pause.name);
    } else if (message->kind == MESSAGE_SANCTION) {
        UP_TO(message->sanction.until, SANCTION_END_MAX);
        TEXT(message->sanction.reason);
    } else if (message->kind == MESSAGE_RECEIPT) {
        UP_TO(message->receipt.request, REQUEST_KIND_COUNT - 1);
        UP_TO(message->receipt.refused, 1);
        UP_TO(message->receipt.tick, TICK_MAX);
        TEXT(message->receipt.reason);
    } else if (message->kind == MESSAGE_ROSTER) {
        make_roster(random, &message->roster);
    } else if (message->kind == MESSAGE_REPLY) {
        UP_TO(message->reply.failed, 1);
        UP_TO(message->reply.is_last, 1);
        TEXT(message->reply.text);
    } else {
        UP_TO(message->scores.count, SCOREBOARD_ROWS);
        for (size_t i = 0; i < message->scores.count; i++) {
            make_row(random, &message->scores.rows[i]);
        }
        make_row(random, &message->scores.own);
        UP_TO(message->scores.own_rank, UINT32_MAX);
        UP_TO(message->scores.total, UINT32_MAX);
    }
}

static void make_packet(Random *random, InputPacket *packet) {
    packet->newest = NOW + random_between(random, -30000, 30000);
    packet->acknowledged = packet->newest - random_between(random, 0, 200);
    UP_TO(packet->count, PACKET_MAX_INPUTS);
    for (size_t i = 0; i < packet->count; i++) {
        Input *input = &packet->inputs[i];
        UP_TO(input->heading, UINT16_MAX);
        input->pitch = (int8_t)random_between(random, -PITCH_LIMIT, PITCH_LIMIT);
        input->forward = (int8_t)random_between(random, -INPUT_STRIDE, INPUT_STRIDE);
        input->strafe = (int8_t)random_between(random, -1, 1);
        UP_TO(input->reload, 1);
        UP_TO(input->fire, 1);
        UP_TO(input->view_lag, input->fire ? REWIND_MAX_TICKS : 0);
    }
}

TEST(every_message_comes_back_whole_and_no_part_of_one_is_taken) {
    Random random = {2};
    for (int i = 0; i < 300; i++) {
        Message messages[3];
        memset(messages, 0, sizeof messages);
        make_request(&random, &messages[0].request);
        make_message(&random, &messages[1].message);
        make_packet(&random, &messages[2].packet);
        check(request_codec, &messages[0]);
        check(message_codec, &messages[1]);
        check(packet_codec, &messages[2]);
    }
}

TEST(text_from_the_other_end_is_made_clean) {
    Message sent = {.request = {.kind = REQUEST_SAY, .chat = " a\x1b[2J\n\xff b "}};
    uint8_t bytes[ROOM];
    Message got;
    assert_true(
        run(request_codec, wire_reader(bytes, run(request_codec, wire_writer(bytes, ROOM), &sent)), &got));
    assert_true(text_is_plain_line(got.request.chat));
    assert_contains(got.request.chat, "[2J");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_comes_back_whole_and_no_part_of_one_is_taken),
        cmocka_unit_test(text_from_the_other_end_is_made_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
