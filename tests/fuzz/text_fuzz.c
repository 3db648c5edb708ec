/* The small text formats. Each is given every input, since each turns the others' away at once. */
#include "client/core/relay_bookmarks.h"
#include "client/kit/control_request.h"
#include "client/kit/script.h"
#include "common/net/pins.h"
#include "common/options/option_file.h"
#include "common/options/password_file.h"
#include "server/clients/player_name.h"
#include "server/core/options.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void read_settings(const char *text, size_t size) {
    ServerOptions options = server_default_options();
    if (option_file_parse(&server_options_table, &options, text, size, "server.ini", &(Problem){0})) {
        /* An input must not choose which files are opened. */
        options.password_file[0] = options.invite_file[0] = options.relay_password_file[0] = '\0';
        server_options_resolve(&options, &(Problem){0});
    }
}

static void read_invitation(const char *text) {
    Destination first;
    Destination again;
    Ip ip;
    if (ip_parse(text, &ip)) {
        Ip same;
        assert(ip_parse(ip_text(ip).text, &same) && ip_equal(ip, same));
        assert(strlen(ip_group_text(ip).text) < sizeof(Fingerprint));
    }
    if (!destination_parse(text, &first, &(Problem){0}) || !first.server.text[0]) {
        return;
    }
    DestinationText written = destination_secret_invitation(&first);
    if (strlen(written.text) >= DESTINATION_TEXT_SIZE) {
        return;
    }
    bool is_read = destination_parse(written.text, &again, &(Problem){0});
    assert(is_read && first.way_count == again.way_count && fingerprint_equal(&first.server, &again.server));
    assert(strcmp(first.secret.text, again.secret.text) == 0);
    for (size_t i = 0; i < first.way_count; i++) {
        assert(way_equal(&first.ways[i], &again.ways[i]));
    }
}

static void read_name(const char *text) {
    char clean[NAME_SIZE];
    text_clean(clean, sizeof clean, text);
    assert(text_is_plain_line(clean) && text_looks_alike(clean, clean));
    assert(player_names_look_alike(clean, clean) && text_is_plain_line(player_name_quoted(clean).text));
    text_escape(clean, sizeof clean, text);
    assert(text_is_plain_line(clean));
}

static void read_files(const char *path) {
    Problem problem;
    pins_look_up(path, &(Way){.host = "example.org", .port = DEFAULT_PORT}, &(Fingerprint){0}, &problem);
    key_pair_read(path, &(KeyPair){0}, &problem);
    relay_bookmarks_load(path, &(RelayBookmarks){0}, &problem);
    char password[PASSWORD_SIZE];
    password_file_read(path, password, sizeof password, &problem);
}

int fuzz_one(const uint8_t *bytes, size_t size) {
    char *text = memcpy(allocate(size + 1, 1), bytes, size);
    read_settings(text, size);
    read_invitation(text);
    read_name(text);
    read_files(fuzz_file(bytes, size).text);
    Script *script = script_parse(text, size, "script", &(Problem){0});
    if (script) {
        script_destroy(script);
    }
    ControlRequest request;
    control_request_read(&request, text, size, &(Problem){0});
    control_request_free(&request);
    free(text);
    return 0;
}
