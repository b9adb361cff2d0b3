/* A Baby Shark solver whose mistake is set by parameters; families.py lists their values.
   It is model-written and shares no code with the plug-in. */
#include <stdlib.h>
#include <string.h>

typedef struct { int n, answer; char cells[400]; } Grid;
typedef struct { int r, c, steps; } Place;

/* What a program ranks by. A positive key is one of these, and its negative is the reverse. */
enum { NOTHING, ROW, COLUMN, READING, COLUMN_FIRST, ROW_THEN_RIGHT, ROW_TIMES, ROW_TIMES_N_LESS,
       DIGITS, TEXT, JOINED_TEXT, SIZE, STRAIGHT, ROWS_AWAY };
enum { QUEUE, SORTED_RINGS, HEAP };
enum { WHOLE_RING, ONE_CELL };
enum { STOPS, CLAMPS, STOPS_SHORT };

/* With every field but `order` and `key` at 0, and READING as the key, the solver is right. */
typedef struct {
    char order[5];
    int key, factor, last_wins;
    /* With `by_signs`, bit 3 * (sign of rows + 1) + (sign of columns + 1) of `replaces` says
       whether a fish that lies so from the best so far takes its place. */
    int by_signs, replaces;
    /* How cells wait their turn, and by what key after the distance. */
    int frontier, frontier_key, eats_on_leaving;
    int stops_with, most_fish;
    int visited_key;
    /* `at_cap` says what a total of `total_cap` does. With `cap_per_side`, each cap gains that many
       times N. */
    int trip_cap, total_cap, at_cap, cap_per_side;
    /* Bits for the top row, left column, bottom row and right column. */
    int blind_edges, clears_corner, clears_nine;
} Member;

static const Member *m;
static int n, size, sea[20][20];
static Place shark, waiting[401];
static int head, tail;

static int joined(int r, int c) { return r * (c > 9 ? 100 : 10) + c; }
static int as_text(int x) { return x > 9 ? x / 10 * 11 + x % 10 + 1 : x * 11; }
static int sign(int x) { return (x > 0) - (x < 0); }

static int joined_text(Place p) {
    int digits[4] = {0}, length = 0;
    if (p.r > 9) digits[length++] = 2;
    digits[length++] = p.r % 10 + 1;
    if (p.c > 9) digits[length++] = 2;
    digits[length] = p.c % 10 + 1;
    return ((digits[0] * 11 + digits[1]) * 11 + digits[2]) * 11 + digits[3];
}

static int rank(int key, Place p) {
    switch (key) {
    case NOTHING: return 0;
    case ROW: return p.r;
    case COLUMN: return p.c;
    case READING: return p.r * 20 + p.c;
    case COLUMN_FIRST: return p.c * 20 + p.r;
    case ROW_THEN_RIGHT: return p.r * 20 - p.c;
    case ROW_TIMES: return p.r * m->factor + p.c;
    case ROW_TIMES_N_LESS: return p.r * (n - m->factor) + p.c;
    case DIGITS: return joined(p.r, p.c);
    case TEXT: return as_text(p.r) * 200 + as_text(p.c);
    case JOINED_TEXT: return joined_text(p);
    case SIZE: return sea[p.r][p.c];
    case STRAIGHT: return abs(p.r - shark.r) + abs(p.c - shark.c);
    case ROWS_AWAY: return abs(p.r - shark.r);
    default: return -rank(-key, p);
    }
}

static int beats(Place fish, Place best) {
    if (m->by_signs) return m->replaces >> (3 * sign(fish.r - best.r) + sign(fish.c - best.c) + 4) & 1;
    return rank(m->key, fish) < rank(m->key, best) + m->last_wins;
}

static int is_before(Place a, Place b) {
    if (a.steps != b.steps) return a.steps < b.steps;
    return rank(m->frontier_key, a) < rank(m->frontier_key, b);
}

static void push(Place p) {
    int i = tail++;
    if (m->frontier == SORTED_RINGS)
        for (; i > head && is_before(p, waiting[i - 1]); i--) waiting[i] = waiting[i - 1];
    if (m->frontier == HEAP)
        for (; i && is_before(p, waiting[(i - 1) / 2]); i = (i - 1) / 2) waiting[i] = waiting[(i - 1) / 2];
    waiting[i] = p;
}

static Place pop(void) {
    if (m->frontier != HEAP) return waiting[head++];
    Place top = waiting[0], last = waiting[--tail];
    int i = 0;
    for (int child; (child = 2 * i + 1) < tail; i = child) {
        child += child + 1 < tail && is_before(waiting[child + 1], waiting[child]);
        if (!is_before(waiting[child], last)) break;
        waiting[i] = waiting[child];
    }
    waiting[i] = last;
    return top;
}

static int is_edible(Place p) { return p.steps && sea[p.r][p.c] && sea[p.r][p.c] < size; }
static int mark(Place p) { return rank(m->visited_key ? m->visited_key : READING, p); }

/* The next meal, or a place 0 steps away if there is none. */
static Place hunt(void) {
    char seen[2000] = {0};
    Place best = {0};
    int found = 0;
    head = tail = shark.steps = 0;
    push(shark);
    seen[mark(shark)] = 1;
    while (head < tail) {
        Place from = pop();
        if (m->eats_on_leaving && is_edible(from)) return from;
        if (found && (from.steps >= best.steps || m->stops_with == ONE_CELL)) break;
        for (const char *way = m->order; *way; way++) {
            Place to = {from.r + (*way == 'd') - (*way == 'u'), from.c + (*way == 'r') - (*way == 'l'), from.steps + 1};
            if (to.r < 0 || to.r >= n || to.c < 0 || to.c >= n) continue;
            if (sea[to.r][to.c] > size || seen[mark(to)]) continue;
            seen[mark(to)] = 1;
            push(to);
            if (m->eats_on_leaving || !is_edible(to)) continue;
            if (!found++ || beats(to, best)) best = to;
            if (found == m->most_fish) return best;
        }
    }
    return best;
}

static void start(const Grid *grid) {
    n = grid->n, size = 2;
    for (int i = 0; i < n * n; i++)
        if ((sea[i / n][i % n] = grid->cells[i] - '0') == 9) shark = (Place){i / n, i % n, 0};
    int edges = !shark.r | !shark.c << 1 | (shark.r == n - 1) << 2 | (shark.c == n - 1) << 3;
    if (!(edges & m->blind_edges) || m->clears_nine) sea[shark.r][shark.c] = 0;
    if (edges & m->blind_edges) {
        shark = (Place){0};
        if (m->clears_corner) sea[0][0] = 0;
    }
}

static int reaches(int value, int cap) { return cap && value >= cap + m->cap_per_side * n; }

int answer(const Member *member, const Grid *grid) {
    int total = 0, eaten = 0;
    m = member;
    start(grid);
    while ((shark = hunt()).steps && !reaches(shark.steps, m->trip_cap)) {
        if (m->at_cap == STOPS_SHORT && reaches(total + shark.steps, m->total_cap)) break;
        total += shark.steps;
        sea[shark.r][shark.c] = 0;
        if (++eaten == size) size++, eaten = 0;
        if (reaches(total, m->total_cap)) return m->at_cap == CLAMPS ? m->total_cap : total;
    }
    return total;
}

/* The first grid that the member gets wrong, looking from `hint` onwards and round; or -1. */
int first_failure(const Member *member, const Grid *grids, int count, int hint) {
    for (int i = 0; i < count; i++) {
        int at = (hint + i) % count;
        if (answer(member, grids + at) != grids[at].answer) return at;
    }
    return -1;
}
