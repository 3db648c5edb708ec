#include "client/desktop/play/records.h"

#include "client/desktop/play/journal_file.h"

#include <string.h>

#define RUN_FIELDS "ss ss sI sI sI sI sb sI"
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static bool read_run(json_t *entry, SavedRun *run) {
    const char *board = NULL;
    const char *name = NULL;
    const char *seed = NULL;
    json_int_t score = 0;
    json_int_t kills = 0;
    json_int_t level = 0;
    json_int_t depth = 0;
    json_int_t ended_at = 0;
    int is_won = 0;
    if (json_unpack(entry, "{" RUN_FIELDS " ss}", "board", &board, "name", &name, "score", &score, "kills",
                    &kills, "level", &level, "depth", &depth, "won", &is_won, "ended_at", &ended_at, "seed",
                    &seed) != 0) {
        return false;
    }
    *run = (SavedRun){.row = {"", score, (uint32_t)kills, (uint16_t)level, (Depth)depth, is_won},
                      .ended_at = ended_at,
                      .is_own = true};
    text_copy(run->board.text, sizeof run->board.text, board);
    text_clean(run->row.name, sizeof run->row.name, name);
    return is_between(score, 0, SCORE_MAX) && is_between(kills, 0, UINT32_MAX) &&
           is_between(level, 0, LEVEL_MAX) && is_between(depth, 0, DEPTH_MAX) &&
           journal_seed_parse(seed, &run->seed);
}

static bool read_runs(json_t *root, void *subject) {
    json_t *entries = json_object_get(root, "runs");
    bool is_sound = json_is_array(entries);
    for (size_t i = 0; is_sound && i < json_array_size(entries); i++) {
        SavedRun *run = allocate(1, sizeof *run);
        list_add(subject, run);
        is_sound = read_run(json_array_get(entries, i), run);
    }
    if (!is_sound) {
        list_free(subject);
    }
    return is_sound;
}

static const JournalFormat format = {"gloam-records", 1, 32 << 20, read_runs};

static json_t *own_runs_json(const List *runs) {
    json_t *entries = json_array();
    for (size_t i = 0; i < runs->count; i++) {
        const SavedRun *run = runs->items[i];
        const ScoreRow *row = &run->row;
        if (run->is_own) {
            json_array_append_new(entries,
                                  json_pack("{" RUN_FIELDS " so}", "board", run->board.text, "name",
                                            row->name, "score", (json_int_t)row->score, "kills",
                                            (json_int_t)row->kills, "level", (json_int_t)row->level, "depth",
                                            (json_int_t)row->depth, "won", row->is_won, "ended_at",
                                            (json_int_t)run->ended_at, "seed", journal_seed_json(run->seed)));
        }
    }
    return json_pack("{so}", "runs", entries);
}

/* A save and this file each time a run by their own clock, so the time is no part of what it is. */
static int compare_identities(const SavedRun *a, const SavedRun *b) {
    int order = strcmp(a->board.text, b->board.text);
    order = order ? order : ORDER(b->row.score, a->row.score);
    order = order ? order : ORDER(a->seed, b->seed);
    order = order ? order : ORDER(a->row.kills, b->row.kills);
    order = order ? order : ORDER(a->row.depth, b->row.depth);
    return order ? order : strcmp(a->row.name, b->row.name);
}

static int by_identity(const void *first, const void *second) {
    return compare_identities(*(const SavedRun *const *)first, *(const SavedRun *const *)second);
}

/* Of equal scores, the earlier ranks higher. */
static int by_rank(const void *first, const void *second) {
    const SavedRun *a = *(const SavedRun *const *)first;
    const SavedRun *b = *(const SavedRun *const *)second;
    bool is_tied = strcmp(a->board.text, b->board.text) == 0 && a->row.score == b->row.score;
    return is_tied && a->ended_at != b->ended_at ? ORDER(a->ended_at, b->ended_at) : compare_identities(a, b);
}

static void sort(List *runs, int (*compare)(const void *, const void *)) {
    if (runs->count > 0) {
        qsort(runs->items, runs->count, sizeof *runs->items, compare);
    }
}

static bool is_replaced(const Records *records, const SavedRun *run) {
    return records->earlier_score > 0 && run->row.is_won && run->row.score == records->earlier_score &&
           run->seed == records->run.seed && strcmp(run->board.text, records->run.board.text) == 0;
}

/* Leaves each run once, by rank. Those that are too far down their board are no longer the player's to keep.
 */
static void settle(List *runs) {
    sort(runs, by_identity);
    size_t count = 0;
    for (size_t i = 0; i < runs->count; i++) {
        SavedRun *run = runs->items[i];
        SavedRun *last = count > 0 ? runs->items[count - 1] : NULL;
        if (last && compare_identities(last, run) == 0) {
            last->is_own |= run->is_own;
            last->ended_at = MIN(last->ended_at, run->ended_at);
            free(run);
        } else {
            runs->items[count++] = run;
        }
    }
    runs->count = count;
    sort(runs, by_rank);
    for (size_t i = 0, own = 0; i < count; i++) {
        SavedRun *run = runs->items[i];
        own = i > 0 && strcmp(((const SavedRun *)runs->items[i - 1])->board.text, run->board.text) == 0 ? own
                                                                                                        : 0;
        run->is_own = run->is_own && ++own <= RUNS_READ_PER_BOARD;
    }
}

static void add_row(ScoreTable *table, const SavedRun *run, bool is_new) {
    table->total++;
    if (table->count < HIGH_SCORE_COUNT) {
        table->rows[table->count++] = run->row;
    }
    /* Further down, some runs may have gone unread. */
    if (is_new && table->total <= RUNS_READ_PER_BOARD) {
        table->own = run->row;
        table->own_rank = table->total;
    }
}

static void list_board(Records *records, const RecordBoard *board) {
    size_t place = 0;
    while (place < records->count && records->boards[place].played_at >= board->played_at) {
        place++;
    }
    if (place < RECORD_BOARDS_LISTED) {
        records->count = MIN(records->count + 1, RECORD_BOARDS_LISTED);
        memmove(records->boards + place + 1, records->boards + place,
                (records->count - 1 - place) * sizeof *board);
        records->boards[place] = *board;
    }
}

static void list_boards(Records *records, const List *runs) {
    RecordBoard board = {0};
    for (size_t i = 0; i < runs->count; i++) {
        const SavedRun *run = runs->items[i];
        bool is_new = compare_identities(run, &records->run) == 0;
        board.played_at = MAX(board.played_at, is_new ? INT64_MAX : run->ended_at);
        add_row(&board.everybody, run, is_new);
        if (run->is_own) {
            add_row(&board.own, run, is_new);
        }
        if (i + 1 == runs->count ||
            strcmp(((const SavedRun *)runs->items[i + 1])->board.text, run->board.text) != 0) {
            if (board_parse(run->board.text, &board.board)) {
                list_board(records, &board);
            }
            board = (RecordBoard){0};
        }
    }
}

typedef struct SaveSearch {
    Path folder;
    const PublicKey *player;
    List *runs;
} SaveSearch;

/* The list of saves reports one that cannot be read. */
static bool read_save(void *context, const char *name) {
    const SaveSearch *search = context;
    if (name[0] != '.') {
        save_runs_read(path_join(search->folder.text, name).text, search->player, search->runs,
                       &(Problem){""});
    }
    return true;
}

void records_gather(void *data) {
    Records *records = data;
    const Profile *profile = &records->profile;
    Path path = path_join(profile->folder.text, RECORDS_FILE);
    List runs = {0};
    bool is_writable = journal_file_load(&format, profile, path.text, &runs, &records->warning);
    json_t *before = own_runs_json(&runs);
    SaveSearch search = {path_join(profile->folder.text, SAVES_FOLDER), &profile->key.public_key, &runs};
    folder_each(search.folder.text, read_save, &search);
    for (size_t i = runs.count; i-- > 0;) {
        if (is_replaced(records, runs.items[i])) {
            free(runs.items[i]);
            list_remove_at(&runs, i);
        }
    }
    if (records->run.board.text[0]) {
        list_add(&runs, duplicate(&records->run, sizeof records->run));
    }
    settle(&runs);
    list_boards(records, &runs);
    json_t *after = own_runs_json(&runs);
    if (is_writable && !json_equal(before, after)) {
        journal_file_save(&format, path.text, json_incref(after), &records->warning);
    }
    json_decref(before);
    json_decref(after);
    list_free(&runs);
}

const RecordBoard *records_find(const Records *records, Board board) {
    for (size_t i = 0; i < records->count; i++) {
        if (board_equal(records->boards[i].board, board)) {
            return &records->boards[i];
        }
    }
    return NULL;
}
