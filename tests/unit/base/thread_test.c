#include "common/os/thread.h"

#include "common/os/task.h"
#include "tests/support/test.h"

typedef struct Gate {
    Mutex *mutex;
    Condition *changed;
    bool is_open, has_passed;
} Gate;

static void pass(void *argument) {
    Gate *gate = argument;
    mutex_lock(gate->mutex);
    while (!gate->is_open) {
        condition_wait(gate->changed, gate->mutex, NEVER);
    }
    gate->has_passed = true;
    condition_broadcast(gate->changed);
    mutex_unlock(gate->mutex);
}

TEST(a_stuck_thread_is_left_to_finish_by_itself) {
    Gate gate = {.mutex = mutex_create(), .changed = condition_create()};
    assert_false(thread_join_or_detach(thread_create(pass, &gate), MILLISECOND));
    mutex_lock(gate.mutex);
    condition_wait(gate.changed, gate.mutex, clock_now()); /* Nobody will wake it. */
    gate.is_open = true;
    condition_broadcast(gate.changed);
    while (!gate.has_passed) {
        condition_wait(gate.changed, gate.mutex, NEVER);
    }
    mutex_unlock(gate.mutex);
    assert_true(thread_join_or_detach(thread_create(pass, &gate), 60 * SECOND));
    condition_destroy(gate.changed);
    mutex_destroy(gate.mutex);
}

static void add_slowly(void *count) {
    clock_sleep(5 * MILLISECOND);
    ++*(int *)count;
}

static void read_after_once(void *seen) {
    static atomic_int flag;
    static int count;
    thread_once(&flag, add_slowly, &count);
    *(int *)seen = count;
}

TEST(tasks_work_on_their_own_copies_and_all_wait_for_what_runs_once) {
    int original = -1;
    Task *tasks[4];
    for (int i = 0; i < 4; i++) {
        tasks[i] = task_start(read_after_once, &original, sizeof original);
    }
    for (int i = 0; i < 4; i++) {
        while (!task_result(tasks[i])) {
            clock_sleep(MILLISECOND);
        }
        assert_int_equal(*(const int *)task_result(tasks[i]), 1);
        task_finish(&tasks[i]);
        assert_null(tasks[i]);
    }
    assert_int_equal(original, -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stuck_thread_is_left_to_finish_by_itself),
        cmocka_unit_test(tasks_work_on_their_own_copies_and_all_wait_for_what_runs_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
