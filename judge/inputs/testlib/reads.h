// Gives each read a value from its tape, or from a given text. It follows checks.h.
namespace judge_player {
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
    bool is_second = reads_on_line > 1 && before.high == high && low < high;
    if (!is_second || low < 0 || low > 1) return UNTAPED;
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
    s.decimals = decimals;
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
    else if (from == s.next_word) s.next_word += count + 1;
    if (s.next_word >= s.words_end) s.next_word = s.words;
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
}  // namespace judge_player
