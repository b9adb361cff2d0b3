// What a validator uses of testlib, with reads that draw a value. It follows reads.h.
#define JUDGE_PROBE judge_player::Probe() <=
#define JUDGE_LINE int line = __builtin_LINE()
#define ensure(...) ((JUDGE_PROBE __VA_ARGS__) ? (void)0 : judge_player::fail(__LINE__))
#define ensuref(condition, ...) ensure(condition)
#define quitif(condition, ...) ensure(!(condition))

enum TResult { _ok, _wa, _pe, _fail };

static inline void quit(TResult result, const std::string&, JUDGE_LINE) {
    if (result == _ok) exit(0);
    judge_player::sign = "";
    judge_player::fail(line);
}
#define quitf(result, ...) quit(result, "")

struct pattern {
    std::string text;
    pattern(const std::string& text) : text(text) {}
    std::string src() const { return text; }
    // The real validator has the last word.
    bool matches(const std::string&) const { return true; }
};

struct InStream {
    typedef long long Int;
    // A name or a pattern, with no copy made of it.
    struct Text {
        const char* bytes;
        Text(const char* text) : bytes(text) {}
        Text(const std::string& text) : bytes(text.c_str()) {}
        Text(const pattern& each) : bytes(each.text.c_str()) {}
    };

    int readInt(int low = INT_MIN, int high = INT_MAX, Text name = "", JUDGE_LINE) {
        return judge_player::number(line, name.bytes, low, high);
    }
    Int readLong(Int low = LLONG_MIN, Int high = LLONG_MAX, Text name = "", JUDGE_LINE) {
        return judge_player::number(line, name.bytes, low, high);
    }
    int readInteger(int low = INT_MIN, int high = INT_MAX, Text name = "", JUDGE_LINE) {
        return readInt(low, high, name, line);
    }
    unsigned long long readUnsignedLong(unsigned long long low = 0, unsigned long long high = -1,
                                        Text name = "", JUDGE_LINE) {
        return readLong(low, high > LLONG_MAX ? LLONG_MAX : high, name, line);
    }
    double readStrictDouble(double low, double high, int fewest, int most, Text name = "",
                            JUDGE_LINE) {
        int decimals = std::max(fewest, std::min(most, high - low < 1 ? 6 : 2));
        long double unit = powl(10, decimals);
        Int from = judge_player::clamped(ceill(low * unit - 1e-6L), LLONG_MIN, LLONG_MAX);
        Int to = judge_player::clamped(floorl(high * unit + 1e-6L), LLONG_MIN, LLONG_MAX);
        return judge_player::number(line, name.bytes, from, to, decimals) / unit;
    }
    double readStrictReal(double low, double high, int fewest, int most, Text name = "",
                          JUDGE_LINE) {
        return readStrictDouble(low, high, fewest, most, name, line);
    }
    double readDouble(double low = -1e9, double high = 1e9, Text name = "", JUDGE_LINE) {
        return readStrictDouble(low, high, 0, 6, name, line);
    }
    double readReal(double low = -1e9, double high = 1e9, Text name = "", JUDGE_LINE) {
        return readDouble(low, high, name, line);
    }
    std::string readToken(Text form = "", Text name = "", JUDGE_LINE) {
        return judge_player::word(line, name.bytes, form.bytes, judge_player::TOKEN);
    }
    std::string readWord(Text form = "", Text name = "", JUDGE_LINE) {
        return readToken(form, name, line);
    }
    std::string readLine(Text form = "", Text name = "", JUDGE_LINE) {
        return judge_player::word(line, name.bytes, form.bytes, judge_player::LINE);
    }
    std::string readString(Text form = "", Text name = "", JUDGE_LINE) {
        return readLine(form, name, line);
    }

// These are templates so that only those in use are compiled.
#define JUDGE_LIST(Type, read, is_spaced)           \
    std::vector<Type> values;                       \
    for (int at = 0; at < count; at++) {            \
        if (at && is_spaced) readSpace();           \
        values.push_back(read);                     \
    }                                               \
    return values;
    template <class T = int>
    std::vector<T> readInts(int count, int low = INT_MIN, int high = INT_MAX, Text name = "",
                            int = 1, JUDGE_LINE) {
        JUDGE_LIST(T, readInt(low, high, name, line), true)
    }
    template <class T = Int>
    std::vector<T> readLongs(int count, Int low = LLONG_MIN, Int high = LLONG_MAX, Text name = "",
                             int = 1, JUDGE_LINE) {
        JUDGE_LIST(T, readLong(low, high, name, line), true)
    }
    template <class T = double>
    std::vector<T> readDoubles(int count, double low, double high, Text name = "", int = 1,
                               JUDGE_LINE) {
        JUDGE_LIST(T, readDouble(low, high, name, line), true)
    }
    template <class T = std::string>
    std::vector<T> readTokens(int count, Text form = "", Text name = "", int = 1, JUDGE_LINE) {
        JUDGE_LIST(T, readToken(form, name, line), true)
    }
    template <class T = std::string>
    std::vector<T> readLines(int count, Text form = "", Text name = "", int = 1, JUDGE_LINE) {
        JUDGE_LIST(T, readLine(form, name, line), false)
    }

    char readChar(char wanted) { return judge_player::separate(wanted), wanted; }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() { judge_player::start(), judge_player::has_ended = true; }
    void skipBlanks() {}
    bool eof(JUDGE_LINE) { return judge_player::ends(line, true); }
    bool seekEof(JUDGE_LINE) { return eof(line); }
    bool eoln(JUDGE_LINE) { return judge_player::ends(line, false) && readChar('\n'); }
    bool seekEoln(JUDGE_LINE) { return eoln(line); }
};
static InStream inf;

static struct Validator {
    const char *group_name = "", *testset_name = "tests";
    std::string group() const { return group_name; }
    std::string testset() const { return testset_name; }
} validator;

static inline void registerValidation(int count = 0, char** words = nullptr) {
    for (int at = 1; at + 1 < count; at++) {
        if (!strcmp(words[at], "--group")) validator.group_name = words[at + 1];
        if (!strcmp(words[at], "--testset")) validator.testset_name = words[at + 1];
    }
    judge_player::start();
}
static inline void setTestCase(int) { judge_player::test_cases++; }
static inline void unsetTestCase() {}

static inline std::string format(const char* form, ...) {
    char text[4096];
    va_list values;
    va_start(values, form);
    vsnprintf(text, sizeof text, form, values);
    va_end(values);
    return text;
}
template <class T> std::string toString(const T& value) {
    std::ostringstream text;
    text << value;
    return text.str();
}
template <class T> std::string vtos(const T& value) { return toString(value); }
static inline std::string compress(const std::string& text) { return text; }
static inline std::string trim(const std::string& text) {
    size_t from = text.find_first_not_of(" \t\r\n"), to = text.find_last_not_of(" \t\r\n");
    return from == text.npos ? "" : text.substr(from, to - from + 1);
}
template <class T = std::string> std::vector<T> split(const std::string& text, char separator) {
    std::vector<T> parts(1);
    for (char each : text) each == separator ? parts.push_back("") : parts.back().push_back(each);
    return parts;
}
