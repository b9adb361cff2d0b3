// Plays tapes of values to a validator's reads, and reports what they asked for. See player.py.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>
#include <sys/time.h>
#include <unistd.h>

namespace judge_player {
typedef long long Int;
enum { MOST_SITES = 256, MOST_CHECKS = 64, MOST_SPOTS = 100000, RECENT = 6, UNTAPED = 3 };
enum Kind { NUMBER, TOKEN, LINE, END };
struct Bound { Int sign, other, factor, offset; };
struct Site {
    // From the plan.
    const char *name, *taped_pattern, *closing, *words, *words_end;
    const Int* tape;
    const Bound* bounds;
    Int line, length, tape_low, tape_high, is_size, margin, step, rest, rounds, bound_count;
    // What was met.
    const char *label, *pattern, *next_word;
    Int order, kind, count, low, high, top_low, least, most, last, first_on_line;
    Int on_line, most_on_line, line_seen;
};
struct Check { Int line, fails, after, left, right, worst, lasts[MOST_SITES]; const char* sign; };
struct Spot { Int site, place; };

// Nothing here has a constructor, so a validator's own globals may be made in any order.
static Site sites[MOST_SITES], *met[MOST_SITES];
static Check checks[MOST_CHECKS];
static Spot spots[MOST_SPOTS], recent[RECENT];
static Int site_count, met_count, check_count, spot_count, reads, letters, lines, reads_on_line;
static Int first_on_line, room, most_bytes, patience, test_cases, size, left, right, spotted;
static const char *sign = "", *given;
static char* text;
static bool is_started, is_strict, has_ended, is_reporting;

static void print_hex(const char* bytes) {
    printf(",\"");
    while (bytes && *bytes) printf("%02x", (unsigned char)*bytes++);
    printf("\"");
}

[[noreturn]] static void report(const char* ending) {
    if (is_reporting) _exit(1);
    is_reporting = true;
    signal(SIGPROF, SIG_IGN);
    printf("[\"%s\",%lld,%lld,%lld,[", ending, reads, letters, test_cases);
    for (Int at = 0; at < met_count; at++) {
        Site& s = *met[at];
        printf("%s[%lld,%lld,%lld,%lld,%lld,%lld,%lld,%lld,%lld,%lld,%lld", at ? "," : "", s.line,
               s.kind, s.count, s.low, s.high, s.top_low, s.least, s.most, s.last, s.first_on_line,
               s.most_on_line);
        print_hex(s.name), print_hex(s.label), print_hex(s.pattern), printf("]");
    }
    printf("],[");
    for (Int at = 0; at < check_count; at++) {
        Check& c = checks[at];
        printf("%s[%lld,%lld,%lld,%lld,\"%s\",%lld,%lld,[", at ? "," : "", c.line, c.fails, c.after,
               c.left, c.sign, c.right, c.worst);
        for (Int s = 0; s < met_count; s++) printf("%s%lld", s ? "," : "", c.lasts[s]);
        printf("]]");
    }
    printf("],[");
    for (Int at = 0; at < spot_count; at++)
        printf("%s[%lld,%lld]", at ? "," : "", spots[at].site, spots[at].place);
    printf("]]\n");
    fwrite(text, 1, size, stdout);
    fflush(stdout);
    _exit(0);
}

static void fail(int line);
static void on_signal(int number) { report(number == SIGPROF ? "stuck" : "crashed"); }
static void on_exit_call() { report(has_ended ? "ended" : "crashed"); }

static void set_timer(Int milliseconds) {
    itimerval timer = {};
    timer.it_value.tv_sec = milliseconds / 1000, timer.it_value.tv_usec = milliseconds % 1000 * 1000;
    setitimer(ITIMER_PROF, &timer, nullptr);
}

static Int take() {
    Int value = 0;
    if (fread(&value, sizeof value, 1, stdin) != 1) _exit(1);
    return value;
}

static char* take_bytes(Int* length = nullptr) {
    Int count = take();
    char* bytes = (char*)calloc(count + 1, 1);
    if (!bytes || (Int)fread(bytes, 1, count, stdin) != count) _exit(1);
    if (length) *length = count;
    return bytes;
}

static void start() {
    if (is_started) return;
    is_started = true;
    room = take(), most_bytes = take(), patience = take(), is_strict = take();
    if (take()) given = take_bytes();
    for (Int count = take(); site_count < count; site_count++) {
        Site& s = sites[site_count];
        for (Int* field : {&s.line, &s.tape_low, &s.tape_high, &s.is_size, &s.margin, &s.step,
                           &s.rest, &s.rounds})
            *field = take();
        s.name = take_bytes(), s.taped_pattern = take_bytes(), s.closing = take_bytes();
        s.bounds = (Bound*)take_bytes(&s.bound_count), s.bound_count /= sizeof(Bound);
        s.next_word = s.words = take_bytes(&s.length), s.words_end = s.words + s.length;
        s.tape = (const Int*)s.words, s.length /= sizeof(Int);
    }
    text = (char*)malloc(most_bytes + 1);
    static char spare_stack[1 << 16];
    stack_t stack = {};
    stack.ss_sp = spare_stack, stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_handler = on_signal, action.sa_flags = SA_ONSTACK;
    for (int number : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGILL, SIGTRAP, SIGPROF})
        sigaction(number, &action, nullptr);
    atexit(on_exit_call);
    set_timer(patience + 1000);
}

static void put(const char* bytes, Int count) {
    if (size + count > most_bytes) report("full");
    memcpy(text + size, bytes, count), size += count;
}

// A character between values.
static void separate(char character) {
    start();
    if (character == '\n') lines++, reads_on_line = 0;
    if (!given) return put(&character, 1);
    if (*given++ != character) report("crashed");
}

// Names such as "a_1" and "a_2" on one line of the source are one site.
static bool is_named(const char* name, const char* label) {
    for (;; label++)
        if (!isdigit((unsigned char)*label)) {
            if (*name++ != *label) return false;
            if (!*label) return true;
        }
}

static Site& meet(int line, const char* label, Kind kind, Int low, Int high) {
    start();
    if (++reads + letters / 2 > room) report("full");
    Site* s = sites;
    while (s < sites + site_count && !(s->line == line && is_named(s->name, label))) s++;
    if (s == sites + site_count) {
        if (++site_count == MOST_SITES) report("crashed");
        char* name = strdup(label);
        *std::remove_if(name, name + strlen(name), [](char c) { return c >= '0' && c <= '9'; }) = 0;
        s->line = line, s->name = name;
    }
    if (!s->label) {
        s->label = strdup(label), s->kind = kind, s->order = met_count, met[met_count++] = s;
        s->low = s->top_low = low, s->high = high, s->least = LLONG_MAX, s->most = LLONG_MIN;
        s->first_on_line = reads_on_line && kind != END ? first_on_line : s->order;
    }
    if (low < s->low) s->low = low;
    if (low > s->top_low) s->top_low = low;
    if (high > s->high) s->high = high;
    if (kind == END) return *s;
    if (!reads_on_line++) first_on_line = s->order;
    if (s->line_seen != lines) s->line_seen = lines, s->on_line = 0;
    if (++s->on_line > s->most_on_line) s->most_on_line = s->on_line;
    recent[reads % RECENT] = {s->order, s->count};
    return *s;
}

static void note(Site& s, Int value) {
    if (value < s.least) s.least = value;
    if (value > s.most) s.most = value;
    s.last = value, s.count++;
}

// Where a text is given, what is put out is each value after its site's place.
static void put_value(Site& s, const char* bytes, Int count) {
    char place[24];
    if (given) put(place, snprintf(place, sizeof place, "%lld ", s.order));
    put(bytes, count);
    if (given) put("\n", 1);
}

static bool is_closing(Site& s) { return s.rounds && (s.count + 1) % (s.rounds + 1) == 0; }

static Int clamped(long double value, Int low, Int high) {
    return value <= low ? low : value >= high ? high : (Int)value;
}

// A small value. Two indexes on a line make a star, since a loop in a graph may hang the validator.
static Int untaped(Site& s, Int low, Int high) {
    Site& before = *met[recent[(reads - 1) % RECENT].site];
    if (reads_on_line < 2 || before.high != high || low >= high || low < 0 || low > 1) return UNTAPED;
    for (Int at = 0; at < s.first_on_line; at++)
        if (met[at]->last == high - low + 1)
            return low + (before.last - low + 1 + s.count % (high - low)) % (high - low + 1);
    return UNTAPED;
}

// The tape's next value, moved into the range and the bounds if it is outside them.
static Int from_tape(Site& s, Int low, Int high) {
    const Int lowest = low, highest = high;
    Int avoided[MOST_CHECKS], avoided_count = 0;
    if (high - s.margin >= low) high -= s.margin;
    for (const Bound* b = s.bounds; b < s.bounds + s.bound_count; b++) {
        if (b->other >= 0 && !sites[b->other].count) continue;
        long double base = b->other < 0 ? 0 : sites[b->other].last;
        Int limit = clamped(base * b->factor + b->offset, LLONG_MIN, LLONG_MAX);
        if (b->sign < 0 && limit < high) high = limit < low ? low : limit;
        if (b->sign > 0 && limit > low) low = limit > high ? high : limit;
        if (!b->sign && avoided_count < MOST_CHECKS) avoided[avoided_count++] = limit;
    }
    Int value = s.length ? s.tape[s.count % s.length] : untaped(s, low, high);
    if (value < low || value > high) {
        long double span = (long double)s.tape_high - s.tape_low, moved = value;
        if (!s.is_size && span > 0)
            moved = low + floorl((moved - s.tape_low) / span * ((long double)high - low) + 0.5L);
        value = clamped(moved, low, high);
    }
    for (Int tries = 0; tries < avoided_count; tries++)
        for (Int at = 0; at < avoided_count; at++)
            if (value == avoided[at]) value = value > low ? value - 1 : high;
    if (s.step > 1) {
        value -= ((value % s.step - s.rest) % s.step + s.step) % s.step;
        if (value < low) value += s.step;
    }
    return value < lowest ? lowest : value > highest ? highest : value;
}

// A number in units of its last decimal.
static Int number(int line, const char* label, Int low, Int high, int decimals = 0) {
    Site& s = meet(line, label, NUMBER, low, high);
    if (low > high) sign = "", fail(line), high = low;
    Int value;
    if (given) {
        char* end;
        value = llroundl(strtold(given, &end) * powl(10, decimals));
        if (!decimals && !memchr(given, '.', end - given)) value = strtoll(given, &end, 10);
        if (end == given) report("crashed");
        given = end, decimals = 0;
    } else {
        value = is_closing(s) ? clamped(atoll(s.closing), low, high) : from_tape(s, low, high);
    }
    char digits[48], *end = digits + sizeof digits, *at = end;
    unsigned long long rest = value < 0 ? 0ULL - value : value;
    for (int place = 0; rest || place <= decimals; place++, rest /= 10) {
        if (place && place == decimals) *--at = '.';
        *--at = '0' + rest % 10;
    }
    if (value < 0) *--at = '-';
    put_value(s, at, end - at), note(s, value);
    return value;
}

static std::string word(int line, const char* label, const char* pattern, Kind kind) {
    Site& s = meet(line, label, kind, 0, 0);
    if (!s.pattern || strcmp(s.pattern, pattern)) s.pattern = strdup(pattern);
    const char* from = given ? given : is_closing(s) ? s.closing : s.next_word;
    if (!given && (s.words == s.words_end || strcmp(s.taped_pattern, pattern))) report("untaped");
    Int count = strcspn(from, given && kind == TOKEN ? " \n" : "\n");
    if (given) given += count;
    else if (from == s.next_word && (s.next_word += count + 1) >= s.words_end) s.next_word = s.words;
    letters += count;
    put_value(s, from, count), note(s, count);
    if (kind == LINE) separate('\n');
    return std::string(from, count);
}

// Whether the file or the line ends here. The site's value is how often it has said no before.
static bool ends(int line, bool is_file) {
    Site& s = meet(line, is_file ? "lines" : "values on a line", END, 0, 100000);
    Int rounds = s.length ? s.tape[0] : (Int)UNTAPED, done = s.count % (rounds + 1);
    bool is_end = done == rounds || (is_file && has_ended);
    if (given) is_end = !*given || (!is_file && *given == '\n'), done = s.count;
    note(s, done);
    has_ended |= is_file && is_end;
    return is_end;
}

// The validator goes on after a check has failed, so that one run shows all that is wrong.
// A strict run stops, for a validator that hangs on what it has refused.
static void fail(int line) {
    start();
    if (!check_count) set_timer(patience);
    Check* c = checks;
    while (c < checks + check_count && c->line != line) c++;
    if (c == checks + check_count) {
        if (check_count == MOST_CHECKS) report("crashed");
        check_count++;
        c->line = line, c->after = recent[reads % RECENT].site;
        c->left = c->worst = left, c->sign = sign, c->right = right;
        for (Int at = 0; at < met_count; at++) c->lasts[at] = met[at]->last;
    }
    if (left > c->worst) c->worst = left;
    if (++c->fails > 50 * (reads + letters) + 5000) report("stuck");
    if (is_strict) report("failed");
    if (spotted == reads || spot_count + RECENT >= MOST_SPOTS) return;
    for (Int back = 0; back < RECENT && back < reads - spotted; back++) {
        Spot spot = spots[spot_count++] = recent[(reads - back) % RECENT];
        if (met[spot.site]->first_on_line == spot.site) break;
    }
    spotted = reads;
}

// `Probe() <= a < b` means `a < b`, and notes both numbers for the report.
struct Probe {};
template <class T> struct Operand {
    T value;
    operator T() const { return value; }
};
template <class T, class Then> using IfNumber = typename std::enable_if<
    std::is_arithmetic<typename std::decay<T>::type>::value, Then>::type;
template <class T> IfNumber<T, Operand<T>> operator<=(Probe, T value) {
    sign = "";
    return {value};
}
template <class T, class = typename std::enable_if<
                       !std::is_arithmetic<typename std::decay<T>::type>::value>::type>
T&& operator<=(Probe, T&& value) {
    sign = "";
    return static_cast<T&&>(value);
}
#define JUDGE_COMPARISON(op)                                                    \
    template <class T, class U> IfNumber<U, bool> operator op(Operand<T> a, U b) { \
        left = (Int)a.value, right = (Int)b, sign = #op;                        \
        return a.value op b;                                                    \
    }
JUDGE_COMPARISON(<) JUDGE_COMPARISON(<=) JUDGE_COMPARISON(>) JUDGE_COMPARISON(>=)
JUDGE_COMPARISON(==) JUDGE_COMPARISON(!=)
}  // namespace judge_player
