/* A recording, played to a spectator as `gloam replay` would. Its checksums and hashes are all zero. */
#include "tests/fuzz/bare_server.h"
#include "tests/fuzz/fuzz.h"

int fuzz_one(const uint8_t *bytes, size_t size) {
    if (bare_server_start(fuzz_file(bytes, size).text)) {
        bare_server_request(0, (Request){.kind = REQUEST_HELLO, .hello.role = ROLE_SPECTATOR});
        for (int turn = 0; turn < 8; turn++) {
            bare_server_run(20);
            bare_server_request(0, (Request){.kind = turn % 2 ? REQUEST_WATCH : REQUEST_SCOREBOARD});
        }
        bare_server_stop();
    }
    return 0;
}
