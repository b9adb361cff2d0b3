/* A Baby Shark solution with the mistakes MISTAKE and SECOND, or none. It is model-written and
   shares no code with the catalogue. IS marks the catalogue's mistakes, and NEW marks others. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IS(name) (!strcmp(MISTAKE, name) || !strcmp(SECOND, name))
#define NEW IS
#define EACH_CELL for (int r = 0; r < n; r++) for (int c = 0; c < n; c++)

typedef struct { int r, c; } Cell;

static int n, sea[20][20], far[20][20], closed[20][20], forgotten[20][20], parent[20][20];
static int size = 2, eaten, meals, seconds, visited, last_prey;
static Cell at, start, queue[400];

static void hang(void) { for (volatile int forever = 1; forever;) {} }
static int apart(Cell a, Cell b) { return abs(a.r - b.r) + abs(a.c - b.c); }

static const char *order(void) {
    if (IS("search-order-up-left-right-down")) return "ulrd";
    if (IS("search-order-up-left-down-right")) return "uldr";
    if (IS("search-order-up-down-left-right")) return "udlr";
    if (IS("search-order-up-down-right-left")) return "udrl";
    if (IS("search-order-up-right-down-left")) return "urdl";
    if (IS("search-order-left-up-right-down")) return "lurd";
    if (IS("search-order-left-right-up-down")) return "lrud";
    if (IS("search-order-right-left-down-up")) return "rldu";
    if (IS("search-order-right-down-left-up")) return "rdlu";
    if (IS("search-order-down-up-right-left")) return "durl";
    if (IS("search-order-down-right-up-left")) return "drul";
    if (NEW("search-order-down-left-right-up")) return "dlru";
    if (NEW("search-order-up-right-left-down")) return "urld";
    return NULL;
}

static int is_edible(int r, int c) {
    int fish = sea[r][c];
    if (forgotten[r][c] || !fish || (r == at.r && c == at.c)) return 0;
    if (IS("eats-equal-fish") || (NEW("eats-equal-from-size-3") && size > 2)) return fish <= size;
    if (NEW("eats-only-the-next-size-down")) return fish == size - 1;
    if (NEW("never-eats-a-three") && fish == 3) return 0;
    if (NEW("never-eats-a-four") && fish == 4) return 0;
    if (NEW("never-eats-in-the-corner") && r == 0 && c == 0) return 0;
    return fish < size;
}

static int can_enter(Cell from, int r, int c) {
    int fish = sea[r][c];
    if (closed[r][c] || (IS("start-is-a-wall") && r == start.r && c == start.c)) return 0;
    if (IS("never-enters-first-row-or-column") && (!r || !c)) return 0;
    if (IS("never-enters-last-row-or-column") && (r == n - 1 || c == n - 1)) return 0;
    if (IS("straight-line-distance") || (IS("eats-the-nine") && fish == 9)) return 1;
    if (IS("equal-fish-block") || (NEW("equal-blocks-from-size-3") && size > 2)) return fish < size;
    if (NEW("equal-blocks-at-size-4") && size == 4) return fish < size;
    if (NEW("no-two-equal-fish-running") && fish == size && sea[from.r][from.c] == size) return 0;
    if (NEW("nothing-blocks-from-size-4") && size >= 4) return 1;
    if (NEW("sixes-never-block") && fish == 6) return 1;
    if (IS("passes-fish-one-bigger")) return fish <= size + 1;
    if (IS("walls-never-open")) return fish <= 2;
    return fish <= size;
}

static void step(Cell from, int down, int right) {
    int r = from.r + down, c = from.c + right;
    if (IS("negative-index-wraps")) r += n * (r < 0), c += n * (c < 0);
    if (IS("row-ends-joined") && (c < 0 || c == n)) r += c < 0 ? -1 : 1, c = (c + n) % n;
    if (r < 0 || r >= n || c < 0 || c >= n || far[r][c] >= 0 || !can_enter(from, r, c)) return;
    far[r][c] = far[from.r][from.c] + 1;
    queue[visited++] = (Cell){r, c};
}

static void search(void) {
    memset(far, -1, sizeof far);
    far[at.r][at.c] = visited = 0;
    queue[visited++] = at;
    for (int next = 0; next < visited; next++) {
        for (const char *way = order() ? order() : "ulrd"; *way; way++) {
            if (NEW("never-swims-down-after-growing") && size > 2 && *way == 'd') continue;
            step(queue[next], (*way == 'd') - (*way == 'u'), (*way == 'r') - (*way == 'l'));
        }
        for (int way = 0; IS("diagonal-steps") && way < 4; way++)
            step(queue[next], way / 2 * 2 - 1, way % 2 * 2 - 1);
    }
    EACH_CELL {
        parent[r][c] = 400;
        for (int i = 0; IS("eats-on-sight-from-heap") && i < visited; i++) {
            Cell near = queue[i];
            int place = near.r * 20 + near.c, before = far[near.r][near.c] == far[r][c] - 1;
            if (before && apart(near, (Cell){r, c}) == 1 && place < parent[r][c]) parent[r][c] = place;
        }
    }
}

static long as_text(int number) {
    char text[8] = {0};
    sprintf(text, "%d", number);
    return text[0] << 16 | text[1] << 8 | text[2];
}

/* The fish with the least rank is eaten. Equal ranks go to the topmost, then leftmost. */
static long rank(Cell fish, int found) {
    long d = far[fish.r][fish.c], r = fish.r, c = fish.c, tie = 0;
    if (IS("topmost-before-nearest")) return 0;
    if (IS("nearest-by-straight-line")) return apart(at, fish);
    if (IS("smallest-fish-first")) return sea[r][c] * 1000 + d;
    if (NEW("biggest-fish-first")) return -sea[r][c] * 1000 + d;
    if (IS("distance-compared-as-text")) return as_text(d);
    if (IS("key-distance-times-100-row-times-10")) return (d * 100 + r * 10 + c) * 400 + d;
    if (IS("key-distance-times-100-row-times-20")) return (d * 100 + r * 20 + c) * 400 + d;
    if (IS("key-distance-times-1000-row-times-100")) return (d * 1000 + r * 100 + c) * 400 + d;
    if (NEW("key-distance-times-10-row-times-4")) return d * 10 + r * 4 + c;
    if (order() || (NEW("search-order-after-growing") && size > 2)) tie = found;
    if (NEW("search-order-past-three-steps") && d > 3) tie = found;
    if (IS("eats-on-sight-from-heap")) tie = parent[r][c];
    if (IS("tie-ignores-column")) tie = r * 400 + found;
    if (IS("tie-leftmost-before-topmost")) tie = c;
    if (IS("tie-bottommost")) tie = -r;
    if (IS("tie-rightmost") || (NEW("tie-rightmost-at-size-4") && size > 3)) tie = r * 20 - c;
    if (IS("tie-last-in-scan")) tie = -r * 20 - c;
    if (IS("tie-by-row-plus-column")) tie = r + c;
    if (IS("tie-compared-as-text")) tie = (as_text(r) >> 8) * 65536 + (as_text(c) >> 8);
    if (IS("tie-key-row-times-10")) tie = r * 10 + c;
    if (IS("tie-key-row-times-16")) tie = r * 16 + c;
    if (IS("tie-smallest-fish")) tie = sea[r][c];
    if (IS("tie-biggest-fish")) tie = -sea[r][c];
    if (NEW("tie-by-straight-line")) tie = apart(at, fish);
    if (NEW("tie-nearest-row")) tie = abs(fish.r - at.r);
    if (NEW("tie-column-only-in-own-row") && r == at.r) tie = r * 20 + 19 - c;
    else if (NEW("tie-column-only-in-own-row")) tie = r * 20;
    return (d << 32) + tie;
}

static int beats(Cell fish, int found, Cell best, int best_found) {
    int tied = far[fish.r][fish.c] == far[best.r][best.c];
    if (IS("tie-higher-or-further-left")) return tied && (fish.r < best.r || fish.c < best.c);
    if (IS("tie-higher-and-further-left")) return tied && fish.r <= best.r && fish.c <= best.c;
    long ours = rank(fish, found), theirs = rank(best, best_found);
    return ours != theirs ? ours < theirs : fish.r * 20 + fish.c < best.r * 20 + best.c;
}

static int is_too_far(int steps) {
    return (IS("no-fish-is-2n") && steps >= 2 * n) || (IS("no-fish-is-40") && steps >= 40)
        || (IS("no-fish-is-50") && steps >= 50) || (IS("no-fish-is-99") && steps >= 99)
        || (IS("no-fish-is-100") && steps >= 100) || (IS("no-fish-is-200") && steps >= 200)
        || (NEW("no-fish-is-9") && steps >= 9) || (NEW("no-fish-is-64") && steps >= 64)
        || (NEW("no-fish-is-n-plus-2") && steps >= n + 2);
}

static void count_work(int steps, int food) {
    static double visits;
    double paths[20][20] = {{0}}, all_paths = 0;
    int searched = 0, water = 0;
    paths[at.r][at.c] = 1;
    for (int i = 0; i < visited && far[queue[i].r][queue[i].c] <= steps; i++, searched++) {
        Cell to = queue[i];
        for (int j = 0; IS("marks-visited-too-late") && j < i; j++) {
            Cell from = queue[j];
            if (apart(from, to) == 1) paths[to.r][to.c] += paths[from.r][from.c];
        }
        all_paths += paths[to.r][to.c];
    }
    EACH_CELL water += sea[r][c] <= size;
    visits += food * water;
    if ((IS("queue-of-100") && searched > 100) || (IS("queue-of-256") && searched > 256)) abort();
    if (all_paths > 5e7 || (IS("one-search-for-each-fish") && visits > 2e7)) hang();
}

/* Finds the next meal and its distance. Returns 0 if there is none. */
static int hunt(Cell *meal, int *steps) {
    static Cell waiting[400];
    static int first_waiting, last_waiting;
    if (IS("eats-all-tied-fish") && first_waiting < last_waiting) {
        *meal = waiting[first_waiting++], *steps = apart(at, *meal);
        return 1;
    }
    search();
    int food = 0, unreached = 0, found = 0;
    Cell any = at, lost = at;
    EACH_CELL if (is_edible(r, c)) {
        food++, any = (Cell){r, c};
        if (far[r][c] < 0 && !unreached++) lost = any;
        if (far[r][c] < 0 && IS("forgets-unreachable-fish")) forgotten[r][c] = 1;
    }
    for (int i = 1; i < visited; i++)
        if (is_edible(queue[i].r, queue[i].c) && (!found || beats(queue[i], i, *meal, found)))
            *meal = queue[found = i];
    *steps = found ? far[meal->r][meal->c] : far[queue[visited - 1].r][queue[visited - 1].c];
    count_work(*steps, food);
    EACH_CELL if (IS("visited-not-cleared") && far[r][c] >= 0 && far[r][c] <= *steps) closed[r][c] = 1;
    if (IS("straight-line-to-lone-fish") && food == 1) return *meal = any, *steps = apart(at, any), 1;
    if (IS("unreachable-fish-at-distance-zero") && unreached) return *meal = lost, *steps = 0, 1;
    if (IS("gives-up-on-unreachable-fish") && unreached) return 0;
    if (NEW("gives-up-after-growing") && unreached && size > 2) return 0;
    if (IS("waits-for-unreachable-fish") && food && !found) hang();
    if (NEW("hangs-on-a-three-way-tie") && found) {
        int tied = 0;
        EACH_CELL tied += is_edible(r, c) && far[r][c] == *steps;
        if (tied == 3) hang();
    }
    if (IS("counts-the-failed-search") && !found) seconds += *steps;
    if (IS("eats-all-tied-fish") && found) {
        first_waiting = 1, last_waiting = 0;
        EACH_CELL if (is_edible(r, c) && far[r][c] == *steps) waiting[last_waiting++] = (Cell){r, c};
    }
    return found && !is_too_far(*steps);
}

static int is_full(void) {
    int food = 0;
    EACH_CELL food += is_edible(r, c);
    if (IS("never-grows") || (IS("size-capped-at-6") && size == 6)) return 0;
    if ((NEW("size-capped-at-3") && size == 3) || (NEW("size-capped-at-5") && size == 5)) return 0;
    if (IS("stops-before-growing") && !food) return 0;
    if (IS("grows-at-every-meal")) return 1;
    if (IS("grows-every-two-meals")) return eaten == 2;
    if (NEW("grows-every-three-meals-at-most")) return eaten == (size < 3 ? size : 3);
    if (IS("grows-a-meal-late")) return eaten > size;
    if (IS("grows-a-meal-early")) return eaten == size - 1;
    return eaten >= size;
}

static void grow(void) {
    size += 1 + (NEW("grows-by-two-from-size-3") && size > 2);
    if (!IS("meal-count-not-reset")) eaten = IS("meal-count-reset-to-one");
    if ((IS("size-table-ends-at-6") && size > 6) || (IS("size-table-ends-at-7") && size > 7)) abort();
    if (IS("size-table-ends-at-20") && size > 20) abort();
    if (NEW("size-table-ends-at-4") && size > 4) abort();
}

static int has_stopped(void) {
    if (IS("eats-itself") && size > 9) hang();
    if (IS("fish-not-removed") && meals > n * n + 1) hang();
    return (IS("stops-after-one-meal") && meals) || (IS("stops-at-size-7") && size >= 7)
        || (IS("stops-at-size-9") && size >= 9) || (IS("at-most-100-meals") && meals == 100)
        || (IS("at-most-255-meals") && meals == 255) || (NEW("at-most-2n-meals") && meals == 2 * n)
        || (IS("stops-after-400-seconds") && seconds >= 400)
        || (IS("stops-after-1000-seconds") && seconds >= 1000)
        || (NEW("stops-after-n-squared-seconds") && seconds >= n * n);
}

int main(void) {
    scanf("%d", &n);
    if ((IS("n-read-as-one-digit") && n > 9) || (IS("array-too-small-for-20") && n > 19)) abort();
    EACH_CELL {
        scanf("%d", &sea[r][c]);
        if (sea[r][c] != 9) continue;
        if ((IS("misses-shark-in-first-column") && !c) || (IS("misses-shark-in-first-row") && !r)) continue;
        start = at = IS("start-row-and-column-swapped") ? (Cell){c, r} : (Cell){r, c};
        if (!IS("nine-left-on-board") && !IS("eats-the-nine")) sea[r][c] = 0;
    }
    size = IS("always-zero") ? 1 : IS("starts-at-size-3") ? 3 : IS("starts-at-size-9") ? 9 : 2;
    Cell meal;
    for (int steps; !has_stopped() && hunt(&meal, &steps); meals++) {
        if (IS("straight-line-time")) steps = apart(at, meal);
        if (IS("distance-in-signed-byte")) steps = (signed char)steps;
        if (NEW("a-second-to-eat-a-two") && sea[meal.r][meal.c] == 2) steps++;
        seconds += IS("counts-meals-not-steps") ? 1 : steps + IS("extra-second-a-meal");
        if (IS("searches-before-growing") && is_full()) grow();
        eaten += IS("grows-by-weight") ? sea[meal.r][meal.c] : 1;
        if (NEW("counts-a-repeated-size-once") && size > 2) eaten -= last_prey == sea[meal.r][meal.c];
        last_prey = sea[meal.r][meal.c];
        if (!IS("fish-not-removed")) sea[meal.r][meal.c] = 0;
        if (NEW("eaten-cell-is-a-wall")) closed[meal.r][meal.c] = 1;
        if (!IS("shark-never-moves")) at = meal;
        if (!IS("searches-before-growing") && is_full()) grow();
    }
    if (IS("no-answer-without-a-meal") && !seconds) return 0;
    printf("%d\n", IS("time-in-a-byte") ? seconds % 256 : seconds);
    return 0;
}
