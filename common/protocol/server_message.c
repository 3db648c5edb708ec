#include "common/protocol/server_message.h"

#include "common/base/calendar.h"

#include <stdio.h>

static void wire_welcome(Wire *wire, Welcome *welcome) {
    WIRE_NUMBER(wire, welcome->tick, TICK_MAX);
    WIRE_NUMBER(wire, welcome->id, ENTITY_ID_MAX);
    WIRE_FLAG(wire, welcome->resumed);
    WIRE_FLAG(wire, welcome->is_admin);
    WIRE_CLEAN_TEXT(wire, welcome->server_name);
    WIRE_CLEAN_TEXT(wire, welcome->name);
    WIRE_CLEAN_TEXT(wire, welcome->party);
}

static void wire_event(Wire *wire, Event *event) {
    WIRE_RANGE(wire, event->kind, 0, EVENT_KIND_COUNT - 1);
    WIRE_NUMBER(wire, event->tick, TICK_MAX);
    WIRE_NUMBER(wire, event->amount, SCORE_MAX);
    WIRE_NUMBER(wire, event->thing, THING_KIND_COUNT - 1);
    WIRE_CLEAN_TEXT(wire, event->name);
}

static void wire_chat(Wire *wire, Chat *chat) {
    WIRE_RANGE(wire, chat->scope, 0, CHAT_SCOPE_COUNT - 1);
    WIRE_CLEAN_TEXT(wire, chat->name);
    wire_chat_text(wire, chat->text, sizeof chat->text);
}

static void wire_names(Wire *wire, NameList *list) {
    WIRE_RANGE(wire, list->count, 1, NAMES_PER_MESSAGE);
    for (size_t i = 0; i < list->count; i++) {
        WIRE_NUMBER(wire, list->ids[i], ENTITY_ID_MAX);
        WIRE_CLEAN_TEXT(wire, list->names[i]);
    }
}

static void wire_row(Wire *wire, ScoreRow *row) {
    WIRE_CLEAN_TEXT(wire, row->name);
    WIRE_NUMBER(wire, row->score, SCORE_MAX);
    WIRE_NUMBER(wire, row->kills, UINT32_MAX);
    row->is_won = wire_flag(wire, row->is_won);
    WIRE_RANGE(wire, row->level, 0, LEVEL_MAX);
    WIRE_RANGE(wire, row->depth, 0, DEPTH_MAX);
}

static void wire_scores(Wire *wire, ScoreTable *table) {
    WIRE_RANGE(wire, table->count, 0, SCOREBOARD_ROWS);
    for (size_t i = 0; i < table->count; i++) {
        wire_row(wire, &table->rows[i]);
    }
    wire_row(wire, &table->own);
    WIRE_NUMBER(wire, table->own_rank, UINT32_MAX);
    WIRE_NUMBER(wire, table->total, UINT32_MAX);
}

static void wire_stored_run(Wire *wire, ScoreTable *table) {
    wire_scores(wire, table);
    WIRE_NUMBER(wire, table->board.mode, MODE_COUNT - 1);
    WIRE_NUMBER(wire, table->board.tier, TIER_COUNT - 1);
    WIRE_NUMBER(wire, table->board.day, DAY_MAX);
    WIRE_U64(wire, table->seed);
    WIRE_NUMBER(wire, table->earlier_score, SCORE_MAX);
}

void wire_server_message(Wire *wire, ServerMessage *message) {
    switch (WIRE_RANGE(wire, message->kind, 0, MESSAGE_KIND_COUNT - 1)) {
    case MESSAGE_WELCOME:
        wire_welcome(wire, &message->welcome);
        break;
    case MESSAGE_EVENT:
        wire_event(wire, &message->event);
        break;
    case MESSAGE_CHAT:
        wire_chat(wire, &message->chat);
        break;
    case MESSAGE_NAMES:
        wire_names(wire, &message->names);
        break;
    case MESSAGE_SCOREBOARD:
        wire_scores(wire, &message->scores);
        break;
    case MESSAGE_RUN_STORED:
        wire_stored_run(wire, &message->scores);
        break;
    case MESSAGE_REPLY:
        WIRE_FLAG(wire, message->reply.failed);
        WIRE_FLAG(wire, message->reply.is_last);
        WIRE_TEXT(wire, message->reply.text);
        break;
    case MESSAGE_SANCTION:
        WIRE_NUMBER(wire, message->sanction.until, SANCTION_END_MAX);
        WIRE_CLEAN_TEXT(wire, message->sanction.reason);
        break;
    case MESSAGE_RECEIPT:
        WIRE_RANGE(wire, message->receipt.request, 0, REQUEST_KIND_COUNT - 1);
        WIRE_FLAG(wire, message->receipt.refused);
        WIRE_NUMBER(wire, message->receipt.tick, TICK_MAX);
        WIRE_CLEAN_TEXT(wire, message->receipt.reason);
        break;
    case MESSAGE_ROSTER:
        wire_roster(wire, &message->roster);
        break;
    case MESSAGE_PAUSE:
        WIRE_FLAG(wire, message->pause.is_on);
        WIRE_NUMBER(wire, message->pause.seconds_left, UINT8_MAX);
        WIRE_NUMBER(wire, message->pause.tick, TICK_MAX);
        WIRE_CLEAN_TEXT(wire, message->pause.name);
        break;
    case MESSAGE_KIND_COUNT:
        break;
    }
}

SanctionText sanction_text(const SanctionTerms *terms) {
    SanctionText result;
    snprintf(result.text, sizeof result.text, "%.40s.%s%s",
             terms->until ? calendar_utc(terms->until, " until %Y-%m-%d %H:%M:%S UTC").text : "",
             terms->reason[0] ? " Reason: " : "", terms->reason);
    return result;
}
