#include "client/desktop/draw/occupancy.h"

#include "common/base/util.h"

#define COLUMNS (64 * OCCUPANCY_WORDS)
#define STEP 4.0F

/* The cells that a box touches, or only those that lie wholly inside it, so that boxes may abut. */
static PixelBox cells_of(const Canvas *canvas, PixelBox box, bool is_inner) {
    int width = canvas->frame.width / COLUMNS + 1;
    int height = canvas->frame.height / OCCUPANCY_ROWS + 1;
    return (PixelBox){MAX((box.left + (is_inner ? width - 1 : 0)) / width, 0),
                      MAX((box.top + (is_inner ? height - 1 : 0)) / height, 0),
                      MIN((box.right + (is_inner ? 0 : width - 1)) / width, COLUMNS),
                      MIN((box.bottom + (is_inner ? 0 : height - 1)) / height, OCCUPANCY_ROWS)};
}

static uint64_t bits_below(int count) {
    return count <= 0 ? 0 : count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

static uint64_t mask_of(PixelBox cells, int word) {
    return bits_below(cells.right - 64 * word) & ~bits_below(cells.left - 64 * word);
}

void occupancy_note(const Canvas *canvas, PixelBox box) {
    if (!canvas->occupancy) {
        return;
    }
    PixelBox cells = cells_of(canvas, box, false);
    for (int word = cells.left / 64; 64 * word < cells.right; word++) {
        uint64_t mask = mask_of(cells, word);
        for (int y = cells.top; y < cells.bottom; y++) {
            canvas->occupancy->rows[y][word] |= mask;
        }
    }
}

bool occupancy_is_free(const Canvas *canvas, Box box) {
    PixelBox cells = cells_of(canvas, canvas_pixel_box(canvas, box), true);
    uint64_t taken = 0;
    for (int word = cells.left / 64; canvas->occupancy && 64 * word < cells.right; word++) {
        uint64_t mask = mask_of(cells, word);
        for (int y = cells.top; y < cells.bottom && !taken; y++) {
            taken = canvas->occupancy->rows[y][word] & mask;
        }
    }
    return !taken && box.y >= 0 && box.y + box.height <= canvas->height;
}

bool occupancy_settle(const Canvas *canvas, Box *box) {
    for (int tried = 0; (float)tried * STEP < canvas->height; tried++) {
        int steps = tried % 2 ? -(tried + 1) / 2 : tried / 2;
        Box moved = {box->x, box->y + (float)steps * STEP, box->width, box->height};
        if (occupancy_is_free(canvas, moved)) {
            *box = moved;
            return true;
        }
    }
    return false;
}

Point occupancy_place(const Canvas *canvas, Point at, Box box) {
    float top = box.y;
    occupancy_settle(canvas, &box);
    return (Point){at.x, at.y + box.y - top};
}
