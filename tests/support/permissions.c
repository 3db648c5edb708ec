#include "tests/support/permissions.h"

#include "tests/support/test.h"

#include <linux/capability.h>
#include <linux/securebits.h>
#include <stdbool.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool use_capabilities(bool used) {
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {0};
    bool known = syscall(SYS_capget, &header, sets) == 0;
    for (size_t i = 0; i < _LINUX_CAPABILITY_U32S_3; i++) {
        sets[i].effective = used ? sets[i].permitted : 0;
    }
    return known && syscall(SYS_capset, &header, sets) == 0;
}

void permissions_enforce(void) {
    if (geteuid() != 0) {
        return;
    }
    /* Without these bits, exec and access would each give root its powers back. */
    if (prctl(PR_SET_SECUREBITS, SECBIT_NOROOT | SECBIT_NO_SETUID_FIXUP) != 0 || !use_capabilities(false)) {
        skip_because("root cannot give up its powers here");
    }
    if (access(GLOAM_BIN_DIR, X_OK) != 0) {
        skip_because("the build is in another user's private folder");
    }
}

int permissions_relax(void **state) {
    (void)state;
    if (geteuid() == 0) {
        use_capabilities(true);
        prctl(PR_SET_SECUREBITS, 0);
    }
    return 0;
}
