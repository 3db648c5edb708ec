/* An answer to an admin's command that is too long for the feed, as a table that scrolls. */
#pragma once

#include "client/desktop/draw/text.h"
#include "common/protocol/server_message.h"

#define REPLY_SHEET_SIZE 32768

/* All zero is empty. What does not fit is left off. */
typedef struct ReplySheet {
    char text[REPLY_SHEET_SIZE];
    size_t line_count, scroll;
    bool is_whole;
} ReplySheet;

/* Returns whether that part ended a reply which needs the sheet. */
bool reply_sheet_take(ReplySheet *sheet, const Reply *reply);

void reply_sheet_scroll(ReplySheet *sheet, int lines);
void reply_sheet_draw(const ReplySheet *sheet, const Canvas *canvas, bool names_gamepad);
