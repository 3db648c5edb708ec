#include "server/recording/format.h"

static void wire_arrival(Wire *wire, Arrival *arrival) {
    WIRE_TEXT(wire, arrival->name);
    WIRE_TEXT(wire, arrival->party);
    wire_require(wire, text_is_plain_line(arrival->name) && text_is_plain_line(arrival->party));
    if (WIRE_FLAG(wire, arrival->has_hero)) {
        char text[1024] = "";
        char *written = wire_is_reading(wire) ? NULL : hero_write(&arrival->hero);
        text_copy(text, sizeof text, written ? written : "");
        free(written);
        WIRE_TEXT(wire, text);
        wire_require(wire, hero_read(text, strlen(text), &arrival->hero) == FORMAT_READ);
    }
}

void wire_entry(Wire *wire, Entry *entry, EntryContext *context) {
    GameCommand *command = &entry->command;
    if (WIRE_RANGE(wire, entry->kind, 0, ENTRY_KIND_COUNT - 1) == ENTRY_HASH) {
        WIRE_U64(wire, entry->hash);
    }
    if (entry->kind != ENTRY_COMMAND) {
        return;
    }
    WIRE_RANGE(wire, command->kind, 0, COMMAND_KIND_COUNT - 1);
    /* Inputs mostly come in the order of their slots. */
    context->slot = WIRE_CHANGE(wire, command->slot, (context->slot + 1) % PLAYER_SLOTS, PLAYER_SLOTS - 1);
    if (command->kind == COMMAND_INPUT) {
        wire_input(wire, &command->input, &context->inputs[command->slot]);
        context->inputs[command->slot] = command->input;
    } else if (command->kind == COMMAND_JOIN) {
        wire_arrival(wire, &entry->arrival);
        command->arrival = &entry->arrival;
    }
}

uint32_t chunk_checksum(const uint8_t *bytes, size_t size) {
    return (uint32_t)hash_bytes(size, bytes, size);
}
