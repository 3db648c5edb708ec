#include "tests/fuzz/fuzz.h"

#include "common/base/util.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

bool piece_next(Piece *piece, size_t limit) {
    free(piece->bytes);
    piece->bytes = NULL;
    if (piece->left == 0) {
        return false;
    }
    const uint8_t *start = piece->rest + 1;
    const uint8_t *mark = memmem(start, piece->left - 1, PIECE_MARK, strlen(PIECE_MARK));
    size_t length = mark ? (size_t)(mark - start) : piece->left - 1;
    piece->order = piece->rest[0];
    piece->size = MIN(length, limit);
    piece->bytes = memcpy(allocate(MAX(piece->size, 1), 1), start, piece->size);
    size_t taken = 1 + length + (mark ? strlen(PIECE_MARK) : 0);
    piece->rest += taken;
    piece->left -= taken;
    return true;
}

Path fuzz_file(const uint8_t *bytes, size_t size) {
    static int descriptor = -1;
    if (descriptor < 0) {
        descriptor = memfd_create("input", MFD_CLOEXEC);
    }
    bool written = ftruncate(descriptor, 0) == 0 && pwrite(descriptor, bytes, size, 0) == (ssize_t)size;
    assert(written);
    Path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}
