/* The fork server for compiled programs. Arguments: the program, and the system call filter in hex. */

#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { RUN = 1 };
enum { ENDED, CPU, WALL, STOPPED };
enum { MOST_OUTPUT = (1 << 22) + 1, MOST_ERRORS = (1 << 16) + 1, MOST_WORDS = 256 };
enum { OWN_PID = 0x7FFF5E1F, FAILED_TO_START = 127 };

struct request { int cpu_ms, wall_ms, words_length, input_length; };
struct reply { int ending, status, cpu_ms, wall_ms, peak_kib, waits, touched, lengths[2]; };

static struct sock_filter rules[BPF_MAXINSNS], own_rules[BPF_MAXINSNS];
static struct sock_fprog filter = {0, own_rules};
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

static void make_files(int files[3], int input_length) {
    for (int at = 0; at < 3; at++)
        require((files[at] = memfd_create("judge", MFD_CLOEXEC | MFD_ALLOW_SEALING)) >= 0);
    for (int part; input_length; input_length -= part) {
        part = input_length < 1 << 16 ? input_length : 1 << 16;
        read_all(out.text, part);
        write_all(files[0], out.text, part);
    }
    lseek(files[0], 0, SEEK_SET);
    require(!fcntl(files[0], F_ADD_SEALS, F_SEAL_GROW));
    require(!fcntl(files[1], F_SETFL, O_APPEND) && !fcntl(files[2], F_SETFL, O_APPEND));
}

static pid_t start(char **words, const int files[3]) {
    pid_t pid = vfork();
    if (pid) return pid;
    unsigned own_pid = getpid();
    for (int at = 0; at < 3; at++) require(dup2(files[at], at) == at);
    for (int at = 0; at < filter.len; at++) {
        own_rules[at] = rules[at];
        if (rules[at].k == OWN_PID) own_rules[at].k = own_pid;
    }
    sigprocmask(SIG_SETMASK, &no_signals, NULL);
    require(!prctl(PR_SET_PDEATHSIG, SIGKILL));
    require(!filter.len || !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter));
    execv(words[0], words);
    _exit(FAILED_TO_START);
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
    kill(pid, SIGKILL);
    wait4(pid, status, 0, spent);
    return ending;
}

static void run(char *program, const struct stat *folder) {
    static char text[1 << 16];
    char *words[MOST_WORDS] = {program};
    struct request asked;
    int files[3], status;
    read_all(&asked, sizeof asked);
    require(asked.words_length <= (int)sizeof text);
    read_all(text, asked.words_length);
    for (int at = 0, count = 1; at < asked.words_length; at += strlen(text + at) + 1) {
        require(count < MOST_WORDS - 1);
        words[count++] = text + at;
    }
    make_files(files, asked.input_length);

    struct rusage spent;
    struct stat now;
    long began = milliseconds(CLOCK_MONOTONIC);
    pid_t pid = start(words, files);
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
    require(count == 3 && strlen(arguments[2]) <= 2 * sizeof rules && !stat(".", &folder));
    filter.len = strlen(arguments[2]) / 2 / sizeof *rules;
    for (size_t at = 0; at < filter.len * sizeof *rules; at++)
        sscanf(arguments[2] + 2 * at, "%2hhx", (unsigned char *)rules + at);
    /* A child could otherwise open the pipes through /proc. */
    require(!prctl(PR_SET_DUMPABLE, 0));
    sigemptyset(&no_signals);
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, NULL);
    for (int kind;;) {
        read_all(&kind, sizeof kind);
        if (kind == RUN) run(arguments[1], &folder);
    }
}
