"""From the stock sentences of English and Korean statements to constraints."""

import re

from judge.inputs.description.syntax.pasted import SUBJECT

_SAYS_NOTHING = re.compile(
    r"(all|every)( the| of the)?( input| given)? (values?|numbers?|inputs?)( in( the)? input)?"
    r" (are|is)( an)? integers?|(입력|모든)[^\d<>=]*(?<!양의 )(?<!아닌 )정수(이다|다)?"
    r"|(入力\D*|[\w, ]+)は ?(すべて|全て)?整数(である|です)?"
    r"|constraints:?|제한|制約",
    re.IGNORECASE,
)
_SUBJECTS = rf"{SUBJECT}(?:(?:, ?| and |, and ){SUBJECT})*"
_OVER_TESTS = r"(?: (?:over|across|in|for) all (?:the )?(?:test ?cases|tests|cases))?"
_AT_MOST = r"(?:does not|doesn't|do not|will not|won't) exceed|is (?:at most|no more than)"
_OF_LISTS = r"(?:sorted|distinct|(?:strictly |non-?)?(?:in|de)creasing|odd|even|positive|symmetric)"
_OF_GRAPHS = r"(?:simple|connected|acyclic|(?:un)?directed)"
_WITH_LENGTH = re.compile(
    rf"^(?:each (?:of )?)?({_SUBJECTS})( (?:is|are) .*?),? (?:of|with)(?: a)? lengths?(?: of)? "
    r"(?:(?:between|from) (.+?) (?:and|to) |(at most |up to ))?(.+?),?( (?:consisting|made) .*|)$",
    re.IGNORECASE,
)
_IN_ENGLISH = (
    (r"^it is guaranteed that ", ""),
    (r",? \(?inclusive\)?", ""),
    (rf"(?:\bthe )?\bsum of (?:all )?(.+?){_OVER_TESTS} (?=does|is |will|won't|[<=])", r"sum(\1) "),
    (rf"(?:\bthe )?(?<!with a )\blength of ({SUBJECT})", r"len(\1)"),
    (r"\b(\w+?)_?1 ?\+ ?(?:\1_?\d ?\+ ?)*\.\.\. ?\+ ?\1_?[A-Za-z]\b", r"sum(\1)"),
    (rf" (?:{_AT_MOST}) ", " <= "),
    (r" is at least ", " >= "),
    (
        rf"(len\(\S+\)|{_SUBJECTS}) (?:is|are) (?:an integer |integers )?(?:between|from) "
        r"(.+?) (?:and|to) ([^;]+?)(?=$|[,;] )",
        r"\2 <= \1 <= \3",
    ),
    (r"\b([ij]) ?= ?([01]),(?: ?\d,)* ?\.\.+,? ?", r"\2 <= \1 <= "),
    (r"\bfor (?:all|each|every|any) (?:valid )?[ij](?:, ?[ij])?$", ""),
    (r" (?:for (?:all|each|every|any)|for|where|if)(?= \(?(?:\d <=? ?|\d<=?)?[ij]\b)", ";"),
    (rf"^({_SUBJECTS}) ?[=:] ?(?=[^<>=]*\w(?: or | ?~ ?|\.\.)-?\w[^<>=]*$)", r"\1 in "),
    (r" (is|are) (?:sorted |given )?in ([\w -]+) order\b", r" \1 \2"),
    (rf"({_SUBJECTS} (?:is|are)) ({_OF_LISTS}) and (?={_OF_LISTS})", r"\1 \2; \1 "),
    (rf" (?:is|are) ((?:{_OF_GRAPHS},? )*)(?:and )?({_OF_GRAPHS})$", r" is a \1\2 graph"),
    (r" (?:has|have|contains?) no duplicates", " is distinct"),
    (r" (?:is a|are) (?:real|decimal)(?: numbers?)? (?:given )?with ", " has "),
    (r" (is|are) (?:a )?natural numbers?", r" \1 positive"),
    (
        rf"({_SUBJECTS}) (?:is an?|are) (positive|non-?negative)(?: integers?)? (less than|up to) ",
        lambda m: f"{m[1]} is {m[2]}; {m[1]} {'<' if m[3] == 'less than' else '<='} ",
    ),
    (r" (?:is a|are) lower-?case (?:English )?letters?$", " in a-z"),
    (r" (?:is an|are) upper-?case (?:English )?letters?$", " in A-Z"),
    (r" (?:is|are)(?: an?)? (\w+er-?case)(?: words?| strings?)?(?=$|[,;])", r" is a word of \1"),
    (r"\b((?:len|sum|count)\([^()]*\)) in (\w+) ?(?:\.\.|~) ?([\w^*]+)", r"\2 <= \1 <= \3"),
)

_NAME = r"[A-Za-z][A-Za-z0-9_\[\]{}]*"
_KOREAN = re.compile(rf"(|.*?[,;] )({_NAME}(?:(?:,|와|과) ?{_NAME})*)(의 길이)? ?[은는이가] (.+)")
_BOUND = r"([-+*^,{}A-Za-z0-9]+[만억]?) ?"
_CLAUSES = {
    rf"{_BOUND}(?:보다 작거나 같|이하|[을를] 넘지 않)": "{} <= {}",
    rf"{_BOUND}(?:보다 크거나 같|이상)": "{} >= {}",
    rf"{_BOUND}(?:보다 작|미만)": "{} < {}",
    rf"{_BOUND}(?:보다 [크큰]|초과)": "{} > {}",
    "자연수|양의 정수": "{} >= 1",
    "음이 아닌 정수": "{} >= 0",
    "짝수": "{} % 2 = 0",
    "홀수": "{} % 2 = 1",
    "정수": "",
}
_ENDING = r"(?:[은는의인]|[이으는]?[다고며])?(?:,? |$)"


def in_plain_terms(text: str) -> str:
    """A line with the sentences that are known here rewritten. The rest stays as it is."""
    if _SAYS_NOTHING.fullmatch(text):
        return ""
    if korean := _KOREAN.fullmatch(text):
        return _from_korean(korean)
    for old, new in _IN_ENGLISH:
        text = re.sub(old, new, text, flags=re.IGNORECASE)
    return _WITH_LENGTH.sub(_with_length_apart, text)


def _with_length_apart(found: re.Match[str]) -> str:
    """`S is a string of length N consisting of a-z` is two constraints."""
    subjects, before, low, is_most, high, after = found.groups()
    if "permutation" in before:
        return found[0]
    lengths = ", ".join(f"len({name})" for name in re.split(", and |, ?| and ", subjects))
    bounds = f"{low} <= {lengths} <= {high}" if low else f"{lengths} {'<' * bool(is_most)}= {high}"
    is_bare = not after and re.fullmatch(" (is a|are) (string|word)s?", before)
    return bounds if is_bare else f"{bounds}; {subjects}{before}{after}"


def _from_korean(found: re.Match[str]) -> str:
    """Such as `N은 1,000보다 작거나 같은 자연수이다`."""
    before, subjects, is_length, rest = found.groups()
    names = re.findall(_NAME, subjects)
    values = [f"len({name})" for name in names] if is_length else names
    if rest.startswith(("절댓값이 ", "절대값이 ")):
        rest, values = rest.partition(" ")[2], [f"abs({name})" for name in names]
    formulas = [before.rstrip(",; ")]
    while rest:
        for form, formula in _CLAUSES.items():
            if clause := re.match(f"(?:{form}){_ENDING}", rest):
                # Only a bound is of the absolute value; a kind of number is of the value itself.
                own = values if clause.groups() or is_length else names
                formulas += (formula.format(value, *clause.groups()) for value in own)
                rest = rest[clause.end() :]
                break
        else:
            return found[0]
    return "; ".join(formulas)
