#include "common/base/id_map.h"

#include "common/base/hash.h"
#include "tests/support/test.h"

enum { KEY_COUNT = 300 };

TEST(agrees_with_an_array_through_puts_and_removals) {
    IdMap map = {0};
    assert_null(id_map_get(&map, 0));
    id_map_remove(&map, 0);
    char values[8];
    void *expected[KEY_COUNT] = {0};
    Random random = {1};
    for (int step = 0; step < 3000; step++) {
        uint64_t changed = random_below(&random, KEY_COUNT);
        expected[changed] = random_percent(&random, 60) ? &values[step % 8] : NULL;
        if (expected[changed]) {
            id_map_put(&map, changed << 40, expected[changed]);
        } else {
            id_map_remove(&map, changed << 40);
        }
        size_t count = 0;
        for (uint64_t key = 0; key < KEY_COUNT; key++) {
            assert_ptr_equal(id_map_get(&map, key << 40), expected[key]);
            count += expected[key] != NULL;
        }
        assert_int_equal(map.count, count);
    }
    id_map_free(&map);
    assert_null(id_map_get(&map, 0));
}

TEST(endless_turnover_does_not_grow_it) {
    IdMap map = {0};
    for (uint64_t key = 0; key < 10000; key++) {
        id_map_put(&map, key, &map);
        id_map_remove(&map, key - 5);
    }
    assert_int_equal(map.count, 5);
    assert_int_equal(map.capacity, 16);
    id_map_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_an_array_through_puts_and_removals),
        cmocka_unit_test(endless_turnover_does_not_grow_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
