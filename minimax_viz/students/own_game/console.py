"""The person at the keyboard: reads what was printed, and types something plausible."""

import io
import re
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from types import CodeType

from minimax_viz.students.own_game.habits import ANSWERS, Habits, Stuck

# A notation has 9 for a number, and a or A for a letter.
_PAIRS = ("9 9", "9,9", "9, 9", "9-9")
_SQUARES = ("a9", "A9", "a", "A", "9a", "9A", "a 9", "A 9")
_JOURNEYS = ("a9 a9", "A9 A9", "a9a9", "a9-a9", "9 9 9 9", "9,9 9,9", "9,9,9,9", "9 9 9")
_WORD_AND_NUMBER = "red 9"
_SPANS = {range(3): 1, range(1, 4): 1, range(7): 1, range(1, 10): 0.8, range(16): 0.4, range(65): 0.1}
_DEPTHS = {1: 0.3, 2: 1, 3: 1, 4: 0.5}
_SIZES = {3: 1, 4: 0.7, 5: 0.4, 6: 0.4, 7: 0.4, 8: 0.4}  # no game is written for a board of size 0
_USUAL_WORDS = ("y", "n", "X", "O", "", "Ada", "yes", "no")

_CELL = r"(?:[a-zA-Z]\d\d?|\d\d?(?:, ?|-)\d\d?)"
_MOVE = re.compile(rf"\b{_CELL}(?:[ -]?{_CELL})?\b")
_RANGE = re.compile(r"(\d+) ?(?:-|\.\.+|to|and) ?(\d+)")
_LISTED = re.compile(r"(?<=[\[(/'\"])\w+(?=[\])/'\"])|\w+(?=/| or )|(?<= or )\w+|^\W*\w(?= ?[-.):\]])", re.M)
_ASKS_FOR_A_SIZE = re.compile(r"\bsize|dimens|width|height|(many|number of) (rows|col)|tama[nñ]h?o|taille", re.I)
_ASKS_FOR_A_DEPTH = re.compile(r"depth|\bpl(y|ies)\b|ahead|profond|profund|tiefe", re.I)


class Console(io.TextIOBase):
    """Serves as both standard output and standard input."""

    encoding = "utf-8"

    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self._printed: deque[str] = deque(maxlen=60)
        self._words: dict[CodeType, list[str]] = {}

    def write(self, text: str, /) -> int:
        if self._habits.is_over:
            raise Stuck("ended")
        self._printed.append(text)
        return len(text)

    def reconfigure(self, **_: object) -> None:
        pass

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self.input() + "\n"

    def input(self, prompt: object = "") -> str:
        printed = re.sub(r"\x1b\[[\d;]*\w", "", "".join(self._printed)[-600:])
        self._printed.clear()
        question = str(prompt).strip() or printed.strip().rpartition("\n")[2]
        place = self._habits.place(), re.sub(r"[\W\d]", "", str(prompt))[:20]
        self._habits.act(place, ANSWERS, f"asked {question[-60:]!r} and took none of our answers")
        return self.answer(place, question, printed)

    def answer(self, place: Hashable, question: str, printed: str = "") -> str:
        choose, shown = self._habits.choose, f"{printed}\n{question}"
        if _ASKS_FOR_A_DEPTH.search(question) and not _LISTED.search(printed):
            return str(choose(place, _DEPTHS))
        if _ASKS_FOR_A_SIZE.search(question) and not _LISTED.search(printed) and not _offers(question):
            return str(choose(place, _SIZES))
        codes = [frame.f_code for frame in self._habits.their_frames()[:2]]
        known = [word for code in codes for word in self._words_of(code)]
        seen = set(re.findall(r"\w+", shown.lower()))
        moves = _MOVE.findall(shown)
        lists = {
            "offered": [*_offers(question), *(word for word in known if word.lower() in seen)],
            "listed": [each.strip()[-1] if not each.isalnum() else each for each in _LISTED.findall(printed)],
            "printed numbers": re.findall(r"\b\d\d?\b", printed),
            "printed moves": moves,
            "printed names": re.findall(r"\b[a-z]+_\w+", shown),
            "known": known,
            "usual": list(_USUAL_WORDS),
        }
        hunches = {"offered": 2, "listed": 1, "9": 1, "99": 0.1} | dict.fromkeys(_JOURNEYS, 0.05)
        hunches |= dict.fromkeys([*_SQUARES, *_PAIRS], 0.1)
        if any("split" in code.co_names for code in codes):
            hunches |= {_WORD_AND_NUMBER: 0.7} if lists["offered"] else {}
            hunches |= dict.fromkeys(_JOURNEYS, 0.3) | dict.fromkeys(_PAIRS, 1)
        elif codes and "int" in codes[0].co_names:
            hunches["9"] = 3
        hunches |= {re.sub(r"\d+", "9", re.sub("[a-z]", "a", re.sub("[A-Z]", "A", move))): 0.7 for move in moves}
        hunches = {form: hunch for form, hunch in (dict.fromkeys(lists, 0.4) | hunches).items() if lists.get(form, 1)}
        form = choose(place, hunches, trust=3)
        if form in lists:
            return str(choose((place, "words"), dict.fromkeys(lists[form], 1), trust=0.6))
        if form == _WORD_AND_NUMBER:
            words = [each for each in lists["offered"] if not each.isdigit()] or lists["offered"]
            return f"{choose((place, 'word'), dict.fromkeys(words, 1), trust=0.6)} {self.filled(place, '9')}"
        return self.filled(place, form)

    def filled(self, place: Hashable, notation: str) -> str:
        is_journey = len(re.findall(r"\w", notation)) == 4
        span = self._habits.choose((place, notation), _SPANS)
        numbers: list[int] = []

        def fill(slot: re.Match[str]) -> str:
            if is_journey and len(numbers) >= 2:  # a piece seldom goes far
                number = abs(numbers[-2] + self._habits.random.choice((-2, -1, -1, -1, 0, 0, 1, 1, 1, 2)))
            else:
                number = self._habits.choose((place, notation, len(numbers)), dict.fromkeys(span, 1), trust=0.6)
            numbers.append(number)
            return str(number) if slot[0] == "9" else chr(ord(slot[0]) + (number - span.start) % 26)

        return re.sub(r"\w", fill, notation)

    def _words_of(self, code: CodeType) -> list[str]:
        """The short texts in a function, which it may compare an answer with."""
        if code not in self._words:
            self._words[code] = sorted({each for each in _texts(code.co_consts) if re.fullmatch(r"[^\W_]{1,12}", each)})
        return self._words[code]


def _texts(constants: Iterable[object]) -> Iterator[str]:
    for each in constants:
        if isinstance(each, str):
            yield each
        elif isinstance(each, tuple | frozenset):
            yield from _texts(each)


def _offers(question: str) -> list[str]:
    offers = [each if each.isalnum() else each[-1] for each in _LISTED.findall(question)]
    for low, high in _RANGE.findall(question):
        offers += map(str, range(int(low), int(high) + 1)[:64])
    return offers + re.findall(r"\b\d\d?\b", question)
