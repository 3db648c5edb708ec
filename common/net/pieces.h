/* Cuts ENet's datagrams into pieces, for a path that loses large ones, and puts them together again. */
#pragma once

#include "common/net/control.h"
#include "common/os/udp_socket.h"

/* With any IPv4 and UDP headers, this fits the 576 bytes that every host must accept. */
#define SMALL_DATAGRAM_LIMIT 500

#define PIECE_PAYLOAD (SMALL_DATAGRAM_LIMIT - CONTROL_SIZE)
#define PIECES_PENDING 4

/* What a piece's header says in its `value`. */
typedef struct PieceLabel {
    uint16_t peer;  /* The receiver's number for the connection. */
    uint8_t number; /* Of the datagram. Only the low 7 bits travel. */
    uint8_t index;
    uint16_t size; /* Of the whole datagram. */
} PieceLabel;

uint32_t piece_label_pack(PieceLabel label);
PieceLabel piece_label_unpack(uint32_t value);

/* Of the bytes that belong in that piece, which start at `index * PIECE_PAYLOAD`. 0 past the last. */
size_t piece_size(PieceLabel label);

typedef struct PartialDatagram {
    uint8_t number, heard; /* A bit for each piece. */
    uint16_t size;
    uint8_t bytes[DATAGRAM_LIMIT];
} PartialDatagram;

/* Starts empty when zeroed. A later datagram displaces one that is still incomplete. */
typedef struct Reassembly {
    PartialDatagram pending[PIECES_PENDING];
} Reassembly;

/* Returns the whole datagram, of `label.size` bytes, if this completes it. Otherwise NULL. */
uint8_t *reassembly_add(Reassembly *reassembly, PieceLabel label, const uint8_t *bytes, size_t size);
