#include "common/protocol/notice.h"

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
    WIRE_CLEAN_TEXT(wire, chat->text);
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

void wire_notice(Wire *wire, Notice *notice) {
    switch (WIRE_RANGE(wire, notice->kind, 0, NOTICE_KIND_COUNT - 1)) {
    case NOTICE_WELCOME:
        wire_welcome(wire, &notice->welcome);
        break;
    case NOTICE_EVENT:
        wire_event(wire, &notice->event);
        break;
    case NOTICE_CHAT:
        wire_chat(wire, &notice->chat);
        break;
    case NOTICE_NAMES:
        wire_names(wire, &notice->names);
        break;
    case NOTICE_SCOREBOARD:
    case NOTICE_RUN_STORED:
        wire_scores(wire, &notice->scores);
        break;
    case NOTICE_REPLY:
        WIRE_FLAG(wire, notice->reply.failed);
        WIRE_FLAG(wire, notice->reply.is_last);
        WIRE_TEXT(wire, notice->reply.text);
        break;
    case NOTICE_SANCTION:
        WIRE_NUMBER(wire, notice->sanction.until, SANCTION_END_MAX);
        WIRE_CLEAN_TEXT(wire, notice->sanction.reason);
        break;
    case NOTICE_KIND_COUNT:
        break;
    }
}
