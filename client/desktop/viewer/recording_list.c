#include "client/desktop/viewer/recording_list.h"

#include "common/protocol/recording/chunk.h"
#include "common/protocol/recording/reader.h"
#include "common/protocol/recording/tables.h"

#include <string.h>

Path recording_path(const Profile *profile, const ListedRecording *recording) {
    return recording->is_own
               ? path_join(path_join(profile->folder.text, RECORDINGS_FOLDER).text, recording->file_name)
               : path_of(recording->file_name);
}

static void add_recording(RecordingList *list, const ListedRecording *recording) {
    size_t place = 0;
    while (place < list->count && list->recordings[place].modified_at > recording->modified_at) {
        place++;
    }
    if (place < RECORDINGS_LISTED) {
        list->count = MIN(list->count + 1, RECORDINGS_LISTED);
        memmove(list->recordings + place + 1, list->recordings + place,
                (list->count - 1 - place) * sizeof *recording);
        list->recordings[place] = *recording;
    }
}

typedef struct Listing {
    RecordingList *list;
    bool is_own;
} Listing;

static bool list_file(void *context, const char *name) {
    const Listing *listing = context;
    const char *ending = strrchr(name, '.');
    if (ending && strcmp(ending, RECORDING_ENDING) == 0) {
        ListedRecording recording = {.is_own = listing->is_own};
        snprintf(recording.file_name, sizeof recording.file_name, "%s", name);
        FileInfo info = file_info(recording_path(&listing->list->profile, &recording).text);
        recording.modified_at = info.modified_at;
        if (info.kind == FILE_REGULAR) {
            add_recording(listing->list, &recording);
        }
    }
    return true;
}

static void take_name(void *owner, const Record *record) {
    ListedRecording *recording = owner;
    const RecordedEvent *mark = record->row;
    if (mark->kind != EVENT_JOINED || recording->has_more_names) {
        return;
    }
    char name[NAME_SIZE];
    text_clean(name, sizeof name, mark->name);
    for (size_t i = 0; i < recording->name_count; i++) {
        if (strcmp(recording->names[i], name) == 0) {
            return;
        }
    }
    recording->has_more_names = recording->name_count == RECORDING_NAMES_SHOWN;
    if (!recording->has_more_names) {
        memcpy(recording->names[recording->name_count++], name, sizeof name);
    }
}

static void summarise(const Profile *profile, ListedRecording *recording) {
    FILE *stream = fopen(recording_path(profile, recording).text, "rb");
    if (!stream) {
        return;
    }
    recording->reading = recording_format_of(stream) == 1 ? LISTED_OLD : LISTED_UNREADABLE;
    RecordingReader *reader = recording_reader_open(
        &(RecordingReaderDesc){stream, "", &recording_schema, take_name, recording}, &(Problem){0});
    if (reader) {
        recording->reading = LISTED_READ;
        recording->length = recording_info(reader)->last_tick - recording_info(reader)->origin.first_tick;
    }
    recording_reader_close(reader);
    fclose(stream);
}

void recordings_read(void *recording_list) {
    RecordingList *list = recording_list;
    folder_each(path_join(list->profile.folder.text, RECORDINGS_FOLDER).text, list_file,
                &(Listing){list, true});
    folder_each(".", list_file, &(Listing){list, false});
    for (size_t i = 0; i < list->count; i++) {
        summarise(&list->profile, &list->recordings[i]);
    }
}
