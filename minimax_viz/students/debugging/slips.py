"""What an edit says about the place that it mends. No reason gives the corrected code away."""

from collections.abc import Set
from typing import NamedTuple


class Slip(NamedTuple):
    kind: str  # "" if it has no name but that of its symptom
    symptoms: frozenset[str]  # the kinds that it may cause
    reason: str
    is_a_guess: bool = False  # it fits almost any line, so it needs stronger evidence


def _slip(kind: str, symptoms: Set[str], reason: str, is_a_guess: bool = False) -> Slip:
    return Slip(kind, frozenset(symptoms), reason, is_a_guess)


FAILURES = {"crash", "endless-recursion"}
FOULS = {"turn-not-passed", "wrong-depth"}  # at which a refereed search is stopped
_VALUES = {"wrong-value", "best-starts-at-zero", "wrong-move"}
_CUTOFFS = {"wrong-cutoff", "window-swapped", "missed-cutoff"}
_TURNS = {"turn-not-passed", "flipped-sign"}
_LEFTOVERS = {"move-not-undone", *FAILURES}

# The values
EXTREME = _slip(
    "max-for-min",
    _VALUES | {"turn-not-passed"},
    "This line picks from the wrong end: one player wants the highest value, and the other the lowest.",
)
ZERO = _slip(
    "best-starts-at-zero",
    _VALUES,
    "The best value so far starts at 0, so a move that scores no better than 0 never replaces it.",
)
START = _slip(
    "",
    _VALUES | {"crash", "turn-not-passed"},
    "The best value so far must start below every score for the maximizer, and above every score for the minimizer.",
)
RESET = _slip("", _VALUES, "This line is inside the loop, so each move wipes out the best that was found before it.")
NO_PICK = _slip("", _VALUES, "Each move overwrites the best value here, whether or not it is better.")
KEYS = _slip("", {"wrong-move"}, "This line picks among the keys of a dict, which are moves, and not by their values.")
SUM = _slip("", _VALUES, "This line overwrites the total, where each outcome should be added to it.")
NO_FIRST = _slip(
    "wrong-move",
    {"wrong-move"},
    "A move is kept here only if it beats the start value. Where every move loses, none does, so no move is kept.",
)
STALE_BEST = _slip(
    "wrong-move",
    _VALUES,
    "The best value so far is never updated here, so a later move replaces a better one if it only beats the start.",
)
NEEDLESS_TERM = _slip("", {"wrong-move"}, "What is added to the value here, or taken from it, puts moves out of order.")
SMALL_WIN = _slip("", {"wrong-move"}, "A win is worth too little here: the estimate of an open game can outweigh it.")
SIGN = _slip("flipped-sign", {"flipped-sign"}, "This score is from the wrong player's side.")
OUTER_SIGN = _slip("flipped-sign", {"flipped-sign"}, "The score that is taken here is from the wrong player's side.")
SIDES = _slip("flipped-sign", set(), "This test sends each player to the other's branch.")
NEGATION = _slip(
    "flipped-sign",
    _TURNS,
    "A sign is wrong here. A call's value must be turned round if, and only if, it is from the other player's side.",
)
SHARED = _slip(
    "shared-state",
    _VALUES | _CUTOFFS,
    "All the calls share this variable, so each overwrites what its caller relies on.",
)

# The moves
TURN = _slip("turn-not-passed", _TURNS | {"endless-recursion"}, "This line gives the move to the wrong player.")
MOVE = _slip("wrong-move", {"wrong-move", "crash"}, "The move that is kept here is not the one that this call tried.")
LAST_MOVE = _slip(
    "wrong-move", {"wrong-move"}, "This line keeps the best value but not its move, so the move tried last is played."
)
REPLY = _slip(
    "wrong-move", {"wrong-move"}, "The reply's whole answer is kept, so its move stands for the one tried here."
)
OVERWRITE = _slip("wrong-move", {"wrong-move", "crash"}, "The reply's move overwrites the move that is being tried.")
UNDO = _slip("move-not-undone", _LEFTOVERS, "The trial move that is searched here is never taken back.")
LATE_UNDO = _slip("move-not-undone", _LEFTOVERS, "This line takes the trial move back, but it is not always reached.")
COPY = _slip(
    "shallow-copy", _LEFTOVERS, "This is no copy of the whole position, so a trial move changes the caller's too."
)
IN_PLACE = _slip("shallow-copy", _LEFTOVERS, "This line makes the move on the caller's own board, and not on a copy.")
ONE_COPY = _slip(
    "move-not-undone", _LEFTOVERS, "This copy is made once for the whole loop, so it keeps each move that is tried."
)
REBOUND = _slip(
    "move-not-undone", _LEFTOVERS, "This line overwrites the position, so the next move is tried on top of this one."
)
DRIFT = _slip(
    "",
    _TURNS | FOULS | FAILURES | _VALUES,
    "This line changes a parameter inside the loop, so each move starts from what the move before it left.",
)
ANY_DEPTH = _slip(
    "wrong-move", {"wrong-move"}, "Every call keeps its move here, so a deeper one overwrites the first's."
)
OMITTED = _slip(
    "",
    _LEFTOVERS | _VALUES | _TURNS,
    "A step is missing beside this call. The search takes it in another of its loops.",
)
REAL = _slip(
    "", FAILURES | _VALUES | _TURNS, "This line asks about the real position, and not about the one that is searched."
)
STALE = _slip("", FAILURES | _VALUES, "This is the position from before the move, so the move is never searched.")
ASSIGN = _slip("", _LEFTOVERS | _VALUES, "This line compares where it should assign, so it changes nothing.")

# The window
SWAP = _slip(
    "window-swapped",
    {"wrong-cutoff", "window-swapped"},
    "α and β are mixed up here. α is what the maximizer is sure of, and β what the minimizer is.",
)
TURNED_WINDOW = _slip(
    "window-swapped",
    {"wrong-cutoff", "window-swapped"},
    "The reply scores from the other side, so the window must be turned round for it too.",
)
NARROW_START = _slip("wrong-cutoff", _CUTOFFS, "The search must start with a window that holds every score.")
FRESH_WINDOW = _slip("window-not-tightened", _CUTOFFS, "A fixed bound is passed on here, so what was learned is lost.")
NO_WINDOW = _slip("window-not-tightened", _CUTOFFS | _TURNS, "This call leaves out α and β.")
UPDATE = _slip(
    "window-not-tightened",
    _CUTOFFS | {"wrong-value"},
    "This line narrows the window wrongly. α must rise with the maximizer's best, and β fall with the minimizer's.",
)
NO_UPDATE = _slip("window-not-tightened", _CUTOFFS, "A line is missing after this one: nothing narrows the window.")
CUT = _slip("wrong-cutoff", _CUTOFFS, "The loop may be left only once α has reached β, and should be left then.")
NO_CUT = _slip("missed-cutoff", {"missed-cutoff"}, "A test is missing after this line: nothing leaves the loop early.")
TIE = _slip(
    "bound-taken-for-tie",
    {"bound-taken-for-tie"},
    "This test lets an equal value replace the best move. After a cut-off, an equal value is only a bound.",
)
TIE_CUT = _slip(
    "bound-taken-for-tie",
    {"bound-taken-for-tie"},
    "This test cuts off on a tie. Then a worse move can pass for as good as the best, and equal moves may be played.",
)
TABLE = _slip(
    "bound-cached",
    {"wrong-cutoff", "bound-cached"},
    "The table answers here with a value that does not hold: a bound, or a value for another board, turn or depth.",
)

# The order in which things happen
RETURN = _slip(
    "return-in-loop",
    _VALUES | {"return-in-loop"},
    "This line is inside the loop, so the loop ends before the other moves are tried.",
)
BREAK = _slip(
    "wrong-cutoff",
    {"wrong-cutoff", "return-in-loop"},
    "The loop is left here while a move that has not been tried may still be better.",
)
BLOCK = _slip(
    "",
    _VALUES | _CUTOFFS | {"crash"},
    "This line is in the wrong block, so it runs when it should not, or does not when it should.",
)
ORDER = _slip("", _VALUES | _CUTOFFS | {"flipped-sign"}, "This line runs too late: a line above it must come after it.")
RESULT = _slip("", {"crash", "wrong-move"}, "The result is not returned here, so the caller gets None.")
NO_RESULT = _slip("", {"crash", "wrong-move"}, "Nothing is returned after this loop, so the caller gets None.")
NO_ANSWER = _slip("", {"crash"}, "This function can reach its end with no `return`, so its caller gets None.")
BARE = _slip("", {"crash"}, "This line returns a bare value, where the caller takes apart a value and a move.")
PAIR = _slip(
    "", {"crash"}, "This call gives a value and a move together, which are used here as if they were a number."
)

# The ends of the search
DEPTH = _slip("endless-recursion", FAILURES, "This call is given the same depth again, so the limit is never reached.")
ROUND = _slip("", {"wrong-depth"}, "The depth is started, counted or tested wrongly here.")
NO_STEP = _slip("", {"wrong-depth"}, "The depth that is used here is off by one.")
AGENT = _slip("turn-not-passed", {"turn-not-passed", "crash"}, "This line gives the move to the wrong agent.")
NO_DRAW = _slip(
    "",
    _VALUES | {"crash", "flipped-sign"},
    "A test is missing before this loop: a position with no moves is not scored as a draw.",
)
NO_PASS = _slip(
    "", {"wrong-value", "crash"}, "A test is missing before this loop: a player who has no move is not provided for."
)
EARLY_DRAW = _slip(
    "draw-before-win",
    _VALUES | {"flipped-sign"},
    "This test calls the game a draw before it has looked for a win, and the last move may have won.",
)
NOT_NONE = _slip("", _VALUES, 'This test asks for None, but what it gets for "nobody" is False, 0 or empty.')
BLANK_LINE = _slip("blank-line", _VALUES, "This test takes cells that are all blank for a line.")

PARTS = _slip(
    "", {"crash", *_VALUES}, "This line takes the parts of the answer in another order than they are returned."
)
ARGUMENTS = _slip(
    "",
    {"crash", "wrong-value", *_TURNS},
    "This call gives its arguments in another order than the function takes them.",
)
UNDEFINED = _slip("", {"crash"}, "A name on this line is never given a value. Another was meant.")
TYPO = _slip("", {"crash"}, "One name, number or operator on this line is wrong.", is_a_guess=True)
NEEDLESS = _slip("", {"crash"}, "This line should not be here.", is_a_guess=True)
NEEDLESS_TEST = _slip("", {"crash"}, "One part of this test should not be there.", is_a_guess=True)

# These can be seen in the text, so a small search can confirm one.
EVIDENT = (
    MOVE,
    LAST_MOVE,
    STALE_BEST,
    REPLY,
    OVERWRITE,
    UNDEFINED,
    ARGUMENTS,
    RESET,
    UNDO,
    COPY,
    IN_PLACE,
    ONE_COPY,
    REBOUND,
    DRIFT,
    REAL,
    ASSIGN,
    RETURN,
    RESULT,
    BARE,
    PAIR,
    PARTS,
    KEYS,
    NO_WINDOW,
    NO_ANSWER,
)
# Only these can mend a search that never makes its move.
MAKE_THE_MOVE = (STALE, REAL, ARGUMENTS, ASSIGN, OMITTED)
# Only these are blamed in a helper by an edit that leaves another fault.
OF_HELPERS = (COPY, IN_PLACE, SIGN, ASSIGN)
# These change who wants high scores, which a test of whose turn it is could as well have got wrong.
OF_SIDES = (SIGN, OUTER_SIGN, EXTREME, START, TURN)
# These may cure at one line what one of those cures at another.
RIVALS = (EXTREME, TURN)
# These can hide a slip nearby. So they are tried after it, and blamed only by a cure of the whole program.
MOVED = (BLOCK, ORDER, TABLE, OUTER_SIGN, NO_STEP)
# These can stand in for a smaller edit, which is tried first.
LAST_RESORTS = (*MOVED, OMITTED, TIE_CUT)
# These are often made twice, whatever the text of each.
IN_PAIRS = (
    EXTREME,
    ZERO,
    START,
    SIGN,
    OUTER_SIGN,
    TURN,
    TABLE,
    REPLY,
    UNDO,
    ASSIGN,
    CUT,
    TIE,
    TIE_CUT,
    PARTS,
    RETURN,
    RESULT,
    BLANK_LINE,
    BARE,
    PAIR,
    NO_FIRST,
    NO_PASS,
    REBOUND,
    DRIFT,
    ANY_DEPTH,
    NO_PICK,
    STALE_BEST,
    LAST_MOVE,
    RESET,
    NEEDLESS_TERM,
    ROUND,
    AGENT,
    ARGUMENTS,
)
