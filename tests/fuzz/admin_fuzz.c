/* Lines of admins' commands, to a server with two players. It is temporary, so no command writes a file. */
#include "tests/fuzz/bare_server.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <string.h>

static void greet(Slot slot, Hello hello) {
    bare_server_request(slot, (Request){.kind = REQUEST_HELLO, .hello = hello});
}

int fuzz_one(const uint8_t *bytes, size_t size) {
    bool started = bare_server_start();
    assert(started);
    greet(0, (Hello){ROLE_PLAYER, .name = "ada"});
    greet(1, (Hello){ROLE_SPECTATOR, .name = "bob \"%s\" 7d"});
    greet(BARE_OWNER_SLOT, (Hello){.role = ROLE_ADMIN});
    for (size_t at = 0, asked = 1; at < size && asked <= 32; asked++) {
        const uint8_t *end = memchr(bytes + at, '\n', size - at);
        size_t length = end ? (size_t)(end - bytes) - at : size - at;
        Request request = {.kind = REQUEST_COMMAND, .command.wants_json = asked % 2 == 0};
        memcpy(request.command.line, bytes + at, MIN(length, COMMAND_SIZE - 1));
        if (!text_is_utf8(request.command.line)) {
            text_clean(request.command.line, COMMAND_SIZE, request.command.line);
        }
        bare_server_request(BARE_OWNER_SLOT, request);
        bare_server_run(1);
        assert(bare_server_replies() == asked);
        at += length + 1;
    }
    bare_server_stop();
    return 0;
}
