#include "server/store/records.h"

#include "common/base/hash.h"

#include <string.h>

uint64_t sanction_id(SanctionKind kind, const char *subject) {
    return hash_bytes(kind, subject, strlen(subject));
}
