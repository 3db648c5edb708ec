#include "server/daemon/verify_tool.h"

#include "server/store/recording/recording_file.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct VerifyOptions {
#define OPTIONS_FILE "server/daemon/file_options.def"
#include "common/options/option_fields.h"
} VerifyOptions;

static const OptionSpec verify_specs[] = {
#define OPTIONS_FILE "server/daemon/file_options.def"
#define OPTIONS_TYPE VerifyOptions
#include "common/options/option_specs.h"
};

static int verify(const void *values, const Invocation *invocation) {
    Problem problem;
    Verification result;
    if (!recording_verify(((const VerifyOptions *)values)->file, &result, &problem)) {
        return command_failed(invocation->command, &problem);
    }
    printf("ticks: %" PRIu64 "\njoins: %" PRIu64 "\n", result.ticks, result.joins);
    if (result.is_simulated) {
        printf("hashes checked: %" PRIu64 "\nlast hash: %016" PRIx64 "\n%s\n", result.hashes,
               result.last_hash,
               result.is_cut_short ? "The recording is cut short. All before the cut is verified."
                                   : "The recording is verified.");
    } else {
        printf("hashes checked: 0\nThe recording %s. It was made by Gloam %s under other rules than this "
               "build's, so "
               "only its integrity was checked, and not its game.\n",
               result.is_cut_short ? "is cut short, and intact before the cut" : "is intact", result.release);
    }
    return EXIT_SUCCESS;
}

const Command verify_tool = {.name = "gloam-server verify",
                             .summary = "Check a recording, and play it again if this build has its rules",
                             COMMAND_OPTIONS(VerifyOptions, verify_specs),
                             .run = verify};
