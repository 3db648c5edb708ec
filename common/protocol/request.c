#include "common/protocol/request.h"

#include "common/content/look.h"

void wire_request(Wire *wire, Request *request) {
    switch (WIRE_RANGE(wire, request->kind, 0, REQUEST_KIND_COUNT - 1)) {
    case REQUEST_HELLO:
        WIRE_RANGE(wire, request->hello.role, 0, ROLE_COUNT - 1);
        WIRE_CLEAN_TEXT(wire, request->hello.name);
        WIRE_CLEAN_TEXT(wire, request->hello.party);
        WIRE_FLAG(wire, request->hello.joins_anyway);
        WIRE_RANGE(wire, request->hello.colour_wish, 0, PLAYER_COLOUR_COUNT);
        break;
    case REQUEST_SAY:
        wire_chat_text(wire, request->chat, sizeof request->chat);
        break;
    case REQUEST_WATCH:
        WIRE_FLAG(wire, request->watch_previous);
        break;
    case REQUEST_NAMES:
        WIRE_RANGE(wire, request->names.count, 1, NAMES_PER_MESSAGE);
        for (size_t i = 0; i < request->names.count; i++) {
            WIRE_NUMBER(wire, request->names.ids[i], ENTITY_ID_MAX);
        }
        break;
    case REQUEST_COMMAND:
        WIRE_FLAG(wire, request->command.wants_json);
        WIRE_CLEAN_TEXT(wire, request->command.line);
        break;
    case REQUEST_STAGE:
        WIRE_CLEAN_TEXT(wire, request->order);
        break;
    case REQUEST_PARTY:
        wire_party_request(wire, &request->party);
        break;
    case REQUEST_CHOOSE:
        WIRE_NUMBER(wire, request->choice, THING_KIND_COUNT - 1);
        break;
    case REQUEST_MARK:
        wire_mark(wire, &request->mark);
        break;
    case REQUEST_RESTART:
    case REQUEST_GIVE_UP:
    case REQUEST_SCOREBOARD:
    case REQUEST_KIND_COUNT:
        break;
    }
}
