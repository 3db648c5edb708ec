#include "common/net/pieces.h"

#include "common/base/util.h"

uint32_t piece_label_pack(PieceLabel label) {
    return (uint32_t)label.peer << 20 | (label.number & 0x7fU) << 13 | (uint32_t)label.index << 11 |
           label.size;
}

PieceLabel piece_label_unpack(uint32_t value) {
    return (PieceLabel){(uint16_t)(value >> 20), value >> 13 & 0x7f, value >> 11 & 3, value & 0x7ff};
}

size_t piece_size(PieceLabel label) {
    size_t start = (size_t)label.index * PIECE_PAYLOAD;
    return start < label.size ? MIN(label.size - start, PIECE_PAYLOAD) : 0;
}

uint8_t *reassembly_add(Reassembly *reassembly, PieceLabel label, const uint8_t *bytes, size_t size) {
    if (label.size > DATAGRAM_LIMIT || size == 0 || size != piece_size(label)) {
        return NULL;
    }
    PartialDatagram *partial = &reassembly->pending[label.number % PIECES_PENDING];
    if (partial->number != label.number || partial->size != label.size) {
        partial->number = label.number;
        partial->size = label.size;
        partial->heard = 0;
    }
    memcpy(partial->bytes + (size_t)label.index * PIECE_PAYLOAD, bytes, size);
    partial->heard |= (uint8_t)(1 << label.index);
    if (partial->heard != (1 << (label.size + PIECE_PAYLOAD - 1) / PIECE_PAYLOAD) - 1) {
        return NULL;
    }
    partial->heard = 0;
    return partial->bytes;
}
