/* The recordings that the title menu offers: the player's own, and those in the working folder. */
#pragma once

#include "client/desktop/play/profile.h"
#include "common/base/text.h"
#include "common/base/tick.h"

/* The list holds the latest. Any others can be opened by name. */
#define RECORDINGS_LISTED 100
#define RECORDING_NAMES_SHOWN 3

typedef struct ListedRecording {
    char file_name[256];
    bool is_own; /* It is in RECORDINGS_FOLDER. */
    int64_t modified_at;
    enum { LISTED_UNREADABLE, LISTED_OLD, LISTED_READ } reading;
    Tick length;
    size_t name_count;
    bool has_more_names;
    char names[RECORDING_NAMES_SHOWN][NAME_SIZE]; /* Of the first to join. */
} ListedRecording;

typedef struct RecordingList {
    Profile profile;
    size_t count;
    ListedRecording recordings[RECORDINGS_LISTED]; /* Latest first. */
} RecordingList;

/* Fills a RecordingList whose profile is set. It waits for the disk, so it has the form of a task. */
void recordings_read(void *recording_list);

Path recording_path(const Profile *profile, const ListedRecording *recording);
