/* The fork server for compiled programs. Arguments: the program, and the system call filter in hex.
 *
 * Loading a filter takes as long as a short run, so the server loads it once, and its children
 * inherit it. The few calls that the server needs beyond it pass only with a random key in their
 * spare arguments. A child has lost the key with its exec, and can't read the server's memory.
 */

#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { RUN = 1 };
enum { ENDED, CPU, WALL, STOPPED };
enum { MOST_OUTPUT = (1 << 22) + 1, MOST_ERRORS = (1 << 16) + 1, MOST_WORDS = 256 };
enum { FAILED_TO_START = 127 };

struct request { int cpu_ms, wall_ms, words_length, input_length; };
struct reply { int ending, status, cpu_ms, wall_ms, peak_kib, waits, touched, lengths[2]; };

static union { long whole; unsigned half[2]; } key;
static char *words[MOST_WORDS];
static int files[3];
static struct { struct reply head; char text[MOST_OUTPUT + MOST_ERRORS]; } out;
static sigset_t no_signals, child_signal;

static void require(int holds) {
    if (!holds) _exit(FAILED_TO_START);
}

static void read_all(void *into, size_t length) {
    for (ssize_t done; length; into = (char *)into + done, length -= done)
        require((done = read(0, into, length)) > 0);
}

static void write_all(int file, const void *from, size_t length) {
    for (ssize_t done; length; from = (const char *)from + done, length -= done)
        require((done = write(file, from, length)) > 0);
}

static long milliseconds(clockid_t clock) {
    struct timespec now = {0, 0};
    clock_gettime(clock, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static long with_key(long call, long first, long second, long third) {
    return syscall(call, first, second, third, key.whole);
}

static void confine(const char *hex) {
    enum { LOAD = BPF_LD | BPF_W | BPF_ABS, IS = BPF_JMP | BPF_JEQ | BPF_K, AHEAD = 10 };
    const unsigned place = offsetof(struct seccomp_data, args[3]);
    struct sock_filter rules[BPF_MAXINSNS] = {
        BPF_STMT(LOAD, place), BPF_JUMP(IS, key.half[0], 0, 3),
        BPF_STMT(LOAD, place + 4), BPF_JUMP(IS, key.half[1], 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
        /* The filter can't know a child's id. One that signals ends with SIGSYS, and is run fresh. */
        BPF_STMT(LOAD, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(IS, SYS_kill, 2, 0), BPF_JUMP(IS, SYS_tkill, 1, 0), BPF_JUMP(IS, SYS_tgkill, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_KILL_PROCESS),
    };
    size_t length = strlen(hex) / 2;
    require(length <= sizeof rules - AHEAD * sizeof *rules);
    for (size_t at = 0; at < length; at++)
        sscanf(hex + 2 * at, "%2hhx", (unsigned char *)(rules + AHEAD) + at);
    struct sock_fprog filter = {AHEAD + length / sizeof *rules, rules};
    require(!length || !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter));
}

static void make_files(int input_length) {
    for (int at = 0; at < 3; at++) {
        files[at] = with_key(SYS_memfd_create, (long)"judge", MFD_CLOEXEC | MFD_ALLOW_SEALING, 0);
        require(files[at] >= 0);
    }
    for (int part; input_length; input_length -= part) {
        part = input_length < 1 << 16 ? input_length : 1 << 16;
        read_all(out.text, part);
        write_all(files[0], out.text, part);
    }
    lseek(files[0], 0, SEEK_SET);
    require(!with_key(SYS_fcntl, files[0], F_ADD_SEALS, F_SEAL_GROW));
    require(!fcntl(files[1], F_SETFL, O_APPEND) && !fcntl(files[2], F_SETFL, O_APPEND));
}

static int become_program(void *unused) {
    for (int at = 0; at < 3; at++) require(dup2(files[at], at) == at);
    sigprocmask(SIG_SETMASK, &no_signals, NULL);
    require(!with_key(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0));
    execv(words[0], words);
    _exit(FAILED_TO_START);
}

static pid_t start(void) {
    static char stack[1 << 16] __attribute__((aligned(16)));
    const int flags = CLONE_VM | CLONE_VFORK | SIGCHLD;
    /* The last two arguments change places from one processor to another. */
    return clone(become_program, stack + sizeof stack, flags, NULL, NULL, key.whole, key.whole);
}

static int wait_for(pid_t pid, long cpu_ms, long due, int *status, struct rusage *spent) {
    const struct timespec interval = {0, 10000000};
    struct pollfd requests = {0, POLLIN, 0};
    int ending = ENDED;
    for (clockid_t clock; !ending;) {
        if (sigtimedwait(&child_signal, NULL, &interval) > 0) {
            if (wait4(pid, status, WNOHANG, spent) > 0) return ENDED;
        } else if (!clock_getcpuclockid(pid, &clock) && milliseconds(clock) > cpu_ms) ending = CPU;
        else if (milliseconds(CLOCK_MONOTONIC) > due) ending = WALL;
        else if (poll(&requests, 1, 0) > 0) ending = STOPPED;
    }
    with_key(SYS_kill, pid, SIGKILL, 0);
    wait4(pid, status, 0, spent);
    return ending;
}

static void run(const struct stat *folder) {
    static char text[1 << 16];
    struct request asked;
    int status, count = 1;
    read_all(&asked, sizeof asked);
    require(asked.words_length <= (int)sizeof text);
    read_all(text, asked.words_length);
    for (int at = 0; at < asked.words_length; at += strlen(text + at) + 1) {
        require(count < MOST_WORDS - 1);
        words[count++] = text + at;
    }
    words[count] = NULL;
    make_files(asked.input_length);

    struct rusage spent;
    struct stat now;
    long began = milliseconds(CLOCK_MONOTONIC);
    pid_t pid = start();
    require(pid > 0);
    int ending = wait_for(pid, asked.cpu_ms, began + asked.wall_ms, &status, &spent);
    int printed = pread(files[1], out.text, MOST_OUTPUT, 0);
    int errors = pread(files[2], out.text + printed, MOST_ERRORS, 0);
    require(printed >= 0 && errors >= 0 && !stat(".", &now));
    long seconds = spent.ru_utime.tv_sec + spent.ru_stime.tv_sec;
    out.head = (struct reply){
        .ending = ending,
        .status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status),
        .cpu_ms = seconds * 1000 + (spent.ru_utime.tv_usec + spent.ru_stime.tv_usec) / 1000,
        .wall_ms = milliseconds(CLOCK_MONOTONIC) - began,
        .peak_kib = spent.ru_maxrss,
        .waits = spent.ru_nvcsw,
        .touched = now.st_mtime != folder->st_mtime,
        .lengths = {printed, errors},
    };
    write_all(1, &out, sizeof out.head + printed + errors);
    for (int at = 0; at < 3; at++) close(files[at]);
}

int main(int count, char **arguments) {
    struct stat folder;
    require(count == 3 && !stat(".", &folder));
    /* A child could otherwise read its memory, and open its pipes, through /proc. */
    require(!prctl(PR_SET_DUMPABLE, 0));
    require(sizeof key.whole == 8 && getrandom(&key, sizeof key, 0) == sizeof key);
    confine(arguments[2]);
    words[0] = arguments[1];
    sigemptyset(&no_signals);
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, NULL);
    for (int kind;;) {
        read_all(&kind, sizeof kind);
        if (kind == RUN) run(&folder);
    }
}
