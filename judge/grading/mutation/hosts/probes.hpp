// Goes before an instrumented C++ program. It includes nothing, so that it adds no names.
// Standard input starts with 40 bytes of text: the mutant, and the most steps that it may take.
// The report follows the program's own output. runs.py tells its form.
#define JUDGE_TEXT(words) #words
#define JUDGE_SYMBOL(prefix, name) __asm__(JUDGE_TEXT(prefix) name)
namespace judge_probes {
extern "C" long read_bytes(int, void*, unsigned long) JUDGE_SYMBOL(__USER_LABEL_PREFIX__, "read");
static const long long FAR = 4000000000000000000;
static int mutant;
static long long steps, most_steps;
static struct { long long count, low, high, since, turns; bool is_set; } probes[PROBES];

static inline void note(int at, long long number) {
    auto& probe = probes[at];
    if (!probe.is_set || number < probe.low) probe.low = number;
    if (!probe.is_set || number > probe.high) probe.high = number;
    probe.is_set = true;
}
static inline void branch(int at) { probes[at].count++; }
static inline void call(int at) {
    probes[at].count++;
    if (++steps > most_steps) __builtin__Exit(1);
}
static inline void turn(int at, int outer) {
    call(at);
    auto& probe = probes[at];
    if (probe.since != probes[outer].count) probe.since = probes[outer].count, probe.turns = 0;
    if (++probe.turns > probe.high) probe.high = probe.turns, probe.is_set = true;
}

// A collection's size is noted, and a number's value. Any other type is passed over.
template <class T> auto look(int at, const T& items, int) -> decltype(void(items.size())) {
    note(at, items.size());
}
template <class T> void look(int, const T&, long) {}
#define JUDGE_NUMBER(T) template <> inline void look(int at, const T& number, long) { \
    note(at, number < FAR && (number > 0 || -FAR < (double)number) ? (long long)number : FAR); \
}
JUDGE_NUMBER(int) JUDGE_NUMBER(long) JUDGE_NUMBER(long long) JUDGE_NUMBER(double)
JUDGE_NUMBER(unsigned) JUDGE_NUMBER(unsigned long) JUDGE_NUMBER(unsigned long long)
template <class T> T&& value(int at, T&& it) {
    if (mutant < 0) look(at, it, 0);
    return static_cast<T&&>(it);
}

__attribute__((constructor(101))) static void begin() {
    char request[41] = {};
    read_bytes(0, request, 40);
    __builtin_sscanf(request, "%d %lld", &mutant, &most_steps);
    probes[0].count = 1;
}
__attribute__((destructor(101))) static void report() {
    __builtin_printf("\n%lld", steps);
    for (int at = 0; mutant < 0 && at < PROBES; at++) {
        __builtin_printf(" %lld %lld %lld", probes[at].count, probes[at].low, probes[at].high);
    }
}
}
