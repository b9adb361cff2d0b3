// Notes each check that fails, with the numbers that it compared. It follows player.h.
namespace judge_player {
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
