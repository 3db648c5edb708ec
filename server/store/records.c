#include "server/store/records.h"

#include "common/base/hash.h"

#include <string.h>

uint64_t ruling_id(RulingKind kind, const char *subject) {
    return hash_bytes(kind, subject, strlen(subject));
}
