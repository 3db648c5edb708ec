/* The commands that list and remove stored runs. The store's thread does the work. */
#include "common/base/calendar.h"
#include "server/admin/call.h"
#include "server/clients/player_name.h"

#include <inttypes.h>
#include <string.h>

/* 0 unless the whole text is a number of at most 15 digits, which no page can overflow. */
static int64_t number_of(const char *text) {
    size_t digits = strspn(text, "0123456789");
    return digits <= 15 && !text[digits] ? strtoll(text, NULL, 10) : 0;
}

static json_t *ask_page(const Call *call, ScoresQuery query, const char *page) {
    int64_t number = page[0] ? number_of(page) : 1;
    if (number < 1) {
        return CALL_FAILED("\"%.200s\" is no page. Give a number from 1.", page);
    }
    query.rows = call->caller.source == CALL_CHAT ? ROWS_PER_CHAT_PAGE : SCORES_PAGE_ROWS;
    query.first = (number - 1) * query.rows;
    return call_ask_scores(call, &query, CALL_FAILED("The scores cannot be read"));
}

json_t *call_boards(Call *call) {
    return ask_page(call, (ScoresQuery){.action = SCORES_LIST_BOARDS}, call->argument);
}

json_t *call_scores(Call *call) {
    Board board = game_board(call->server->worlds->common);
    char *page = call->argument;
    if (page[0] && !strchr("0123456789", page[0])) {
        const char *name = text_split(&page, ' ');
        if (!board_parse(name, &board)) {
            return CALL_FAILED("There is no board \"%.200s\". `boards` lists those that have runs.", name);
        }
    }
    return ask_page(call, (ScoresQuery){.action = SCORES_LIST, .board = board_name(board)}, page ? page : "");
}

json_t *call_remove_score(Call *call) {
    ScoresQuery query = {.action = SCORES_REMOVE_RUN, .id = number_of(call->argument)};
    if (fingerprint_parse(call->argument, &query.key)) {
        query.action = SCORES_REMOVE_KEY;
    } else if (query.id == 0) {
        return CALL_FAILED("Give a run's id, or a key to remove all of its runs. `scores` shows both.");
    }
    return call_ask_scores(call, &query,
                           CALL_FAILED("The removal is not confirmed, so look at `scores` later"));
}

static json_t *run_row(const StoredRun *run, int64_t rank) {
    return json_pack("{sI sI ss sI si sb ss ss}", "rank", (json_int_t)rank, "id", (json_int_t)run->id, "name",
                     run->name, "score", (json_int_t)run->score, "depth", run->depth, "won", run->is_won,
                     "ended", calendar_utc(run->ended_at, CALENDAR_ISO_8601).text, "key", run->key.text);
}

static json_t *board_row(const StoredRun *best) {
    return json_pack("{ss sI sI ss}", "board", best->board.text, "runs", (json_int_t)best->board_runs, "best",
                     (json_int_t)best->score, "name", best->name);
}

static json_t *list_reply(const ScoresPage *page) {
    const ScoresQuery *query = &page->query;
    if (page->count == 0 && query->first > 0) {
        return CALL_FAILED("Give a page from 1 to %" PRId64 ".",
                           MAX((page->total + query->rows - 1) / query->rows, 1));
    }
    bool lists_boards = query->action == SCORES_LIST_BOARDS;
    json_t *rows = json_array();
    for (size_t i = 0; i < page->count; i++) {
        const StoredRun *run = &page->runs[i];
        json_array_append_new(rows,
                              lists_boards ? board_row(run) : run_row(run, query->first + (int64_t)i + 1));
    }
    const char *subject = lists_boards ? "boards" : "scores";
    json_t *reply = json_pack("{ss* so sI}", "board", lists_boards ? NULL : query->board.text, subject, rows,
                              "total", (json_int_t)page->total);
    if (query->first + query->rows < page->total) {
        json_object_set_new(reply, "next",
                            json_sprintf("%s %s%s%" PRId64, subject, query->board.text,
                                         lists_boards ? "" : " ", query->first / query->rows + 2));
    }
    return reply;
}

static json_t *removal_reply(const Server *server, const ScoresPage *page) {
    if (page->total == 0) {
        return CALL_FAILED("No stored run has that %s. `scores` lists them.",
                           page->query.action == SCORES_REMOVE_KEY ? "key" : "id");
    }
    const StoredRun *run = &page->runs[0];
    json_t *reply =
        page->total == 1
            ? CALL_DONE("Removed the run of %s (key %s), with %" PRId64 " points, from %s.",
                        player_name_quoted(run->name).text, run->key.text, run->score, run->board.text)
            : CALL_DONE("Removed %" PRId64 " runs of key %s.", page->total, run->key.text);
    log_event(server->log, LEVEL_INFO, "scores_removed",
              FIELDS(TEXT_FIELD("key", run->key.text), NUMBER_FIELD("runs", page->total)), "%s",
              json_string_value(json_object_get(reply, "message")));
    json_object_set_new(reply, "removed", json_integer(page->total));
    json_object_set_new(reply, "stored", json_boolean(server_keeps_data(server)));
    return reply;
}

json_t *call_scores_reply(const Server *server, const ScoresPage *page) {
    return scores_query_removes(&page->query) ? removal_reply(server, page) : list_reply(page);
}
