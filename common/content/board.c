#include "common/content/board.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

BoardText board_name(Board board) {
    BoardText name;
    bool names_tier = board.tier != TIER_NORMAL || board.day != 0;
    snprintf(name.text, sizeof name.text, "%s%s%s%s%.10s", mode_rules(board.mode)->name,
             names_tier ? "/" : "", names_tier ? tier_row(board.tier)->name : "", board.day ? "/" : "",
             day_text(board.day).text);
    return name;
}

bool board_parse(const char *name, Board *board) {
    char mode[32] = "";
    char tier[32] = "";
    char day[32] = "";
    int parts = sscanf(name, "%31[^/]/%31[^/]/%31s", mode, tier, day);
    *board = (Board){mode_named(mode), parts > 1 ? tier_named(tier) : TIER_NORMAL, 0};
    return board->mode < MODE_COUNT && board->tier < TIER_COUNT &&
           (parts < 3 || day_parse(day, &board->day)) && strcmp(board_name(*board).text, name) == 0;
}

BoardText board_title(Board board) {
    BoardText title;
    const TierRow *tier = tier_row(board.tier);
    size_t length = (size_t)snprintf(title.text, sizeof title.text, "%s%.10s",
                                     board.day ? "Daily maze of " : mode_rules(board.mode)->name,
                                     day_text(board.day).text);
    if (tier->number > 0) {
        snprintf(title.text + length, sizeof title.text - length, ", tier %d: %s", tier->number, tier->title);
    } else if (tier->number < 0) {
        snprintf(title.text + length, sizeof title.text - length, ", easy: %s", tier->title);
    }
    title.text[0] = (char)toupper(title.text[0]);
    return title;
}
