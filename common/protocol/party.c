#include "common/protocol/party.h"

#include <string.h>

#define AS_WORD(constant, word) word,
static const char *const action_words[] = {PARTY_ACTIONS(AS_WORD)};
static const char *const state_words[] = {MEMBER_STATES(AS_WORD)};

const char *party_action_name(PartyAction action) {
    return action_words[action];
}

PartyAction party_action_named(const char *word) {
    PartyAction action = 0;
    while (action < PARTY_ACTION_COUNT && strcmp(action_words[action], word) != 0) {
        action++;
    }
    return action;
}

const char *member_state_name(MemberState state) {
    return state_words[state];
}

void wire_party_request(Wire *wire, PartyRequest *request) {
    WIRE_RANGE(wire, request->action, 0, PARTY_ACTION_COUNT - 1);
    WIRE_NUMBER(wire, request->first_row, UINT16_MAX);
    WIRE_CLEAN_TEXT(wire, request->name);
}

void wire_roster(Wire *wire, Roster *roster) {
    WIRE_CLEAN_TEXT(wire, roster->leader);
    WIRE_FLAG(wire, roster->is_leader);
    WIRE_FLAG(wire, roster->is_locked);
    WIRE_NUMBER(wire, roster->members, UINT16_MAX);
    WIRE_NUMBER(wire, roster->size, UINT16_MAX);
    WIRE_NUMBER(wire, roster->follow_depth, DEPTH_MAX);
    WIRE_NUMBER(wire, roster->first_row, UINT16_MAX);
    WIRE_NUMBER(wire, roster->total_rows, UINT16_MAX);
    WIRE_RANGE(wire, roster->count, 0, ROSTER_ROWS);
    for (RosterRow *row = roster->rows; row < roster->rows + roster->count; row++) {
        WIRE_CLEAN_TEXT(wire, row->name);
        WIRE_RANGE(wire, row->state, 0, MEMBER_STATE_COUNT - 1);
        WIRE_NUMBER(wire, row->depth, DEPTH_MAX);
        WIRE_FLAG(wire, row->is_ignored);
    }
}
