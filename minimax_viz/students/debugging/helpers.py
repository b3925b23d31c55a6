"""Where a search goes wrong on a board, find the helper that gave a wrong answer about that board.

A helper is judged by what it says of other boards that stand alike, or else by the job that its name gives it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence, Sized
from enum import Enum
from functools import cache
from itertools import chain
from types import CodeType, FrameType
from typing import Any, NamedTuple

from minimax_viz.games.lines.rules import BLANK, OTHER
from minimax_viz.students.debugging.functions import Function
from minimax_viz.students.debugging.hooks import codes_in
from minimax_viz.students.debugging.observing import to_move
from minimax_viz.students.debugging.positions import STRANGE, Layout, Rules
from minimax_viz.students.debugging.reading import NO_LEGAL_MOVE, Symptom
from minimax_viz.students.debugging.record import PLAIN, frozen, state_of
from minimax_viz.students.debugging.recorder import running
from minimax_viz.students.debugging.rule_checks import (
    DRAWN,
    ENDINGS,
    GOES_ON,
    MISSCORED,
    MOVE_MISSING,
    STOPS,
    ending_of,
)
from minimax_viz.students.debugging.steps import Step
from minimax_viz.students.isolation import profiled

WRONG_ANSWER = "gives the wrong answer for this board. This is the line that returned it."
_MOST_ANSWERS = 4000  # of each helper
_MOST_PARAMETERS = 3  # `self`, a board and a player. One with more is about a part of the board, or the last move
_USUAL_SHARE = 0.55  # of the boards that stand alike, on which a helper must give one answer
_MOST_WRONG_SHARE = 0.45  # of the won boards. One that tests only the rows is wrong about more, and is meant to be
ROOM_FOR_A_LINE = 4  # blanks

_A_PART = "row|col|diag|hor|hoz|vert|line|window|ligne|fila|linha"
_TESTS_A_WIN = re.compile(rf"(?i)^(?!.*({_A_PART}))\w*(win|won|victor|gan(ador|o))")
_TESTS_THE_END = re.compile(r"(?i)terminal|game_?(is_?)?(over|end)|is_?(over|end|done)|finish|for_?end")
_TESTS_A_DRAW = re.compile(r"(?i)full|(^|_|is|check)(tie|draw)$|moves_?left")
_TESTS_FOR_FULL = re.compile(r"(?i)^(?!.*(col|row))\w*full")
_ASKS_FOR_NO_MOVES = re.compile(r"(?i)(not |len\()[\w.]*(moves|actions|locations)")  # then a draw is the search's job
_SAYS_THE_OPPOSITE = re.compile(r"(?i)no[tn]|un(fin|end)")
_SCORES = re.compile(r"(?i)utility|evalua|^(get_?)?(score|value)$")
_TELLS_THE_TURN = re.compile(r"(?i)^(?!.*(last|prev|other|opp|switch|win))\w*(player|turn)")
_LISTS_MOVES = re.compile(r"(?i)actions|(avail|valid|legal|possible|empty|free|open)\w*s$")

Usual = dict[str, tuple[str, int]]  # for each way in which a game can stand: the usual answer, and on how many boards


class Answer(NamedTuple):
    board: str
    given: tuple[tuple[str, Any], ...]  # its other arguments
    result: Any
    line: int
    level: int  # how deep among the helpers it was called
    asker: tuple[CodeType, int]  # the function that called it, and the line
    stale: str = ""  # the variable that it read, if that holds an earlier board than the one that was searched


class Moves(NamedTuple):
    """Stands for a list of them."""

    size: int


class WrongHelper(NamedTuple):
    kind: str
    code: CodeType
    answer: Answer
    text: str
    cause: str = WRONG_ANSWER  # follows its name


Answers = dict[CodeType, list[Answer]]


def answers_during(
    work: Callable[[], object], layout: Layout, places: dict[str, str], files: Collection[str]
) -> Answers:
    """What each of their functions said, below the search, about a board that it could see."""
    answers: dict[CodeType, list[Answer]] = defaultdict(list)
    counts, own_marks = Counter[CodeType](), layout.marks or {}

    def listen(frame: FrameType, event: str, result: object) -> None:
        if event != "return" or frame.f_code.co_filename not in files:
            return
        code, call = frame.f_code, running.recording and running.recording.current
        if not call or not _is_a_helper(code) or counts[code] > _MOST_ANSWERS:
            return
        counts[code] += 1
        is_a_list = isinstance(result, list | set) and _LISTS_MOVES.search(code.co_name)
        result = Moves(len(result)) if is_a_list and isinstance(result, Sized) else frozen(result)
        if not is_a_list and not _is_short(result):
            return
        given = {name: frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]}
        state = state_of(given, call.function.reach.attributes)
        read = [name for name in _names_used(code) if name in frame.f_globals and name in call.function.reach.globals]
        outside = state_of({name: frame.f_globals[name] for name in read}, None)
        boards = {name: layout.board_of(layout.cells_in(each, name)) for each in (state, outside) for name in each}
        if seen := [name for name in boards if boards[name]]:
            short = {name: value for name, value in state.items() if _is_short(value)}
            marks = [name for name in short if name.rpartition(".")[2] in code.co_names and short[name] in own_marks]
            simple = tuple((name, value) for name, value in short.items() if name in given or name in marks)
            assert frame.f_back
            asker = frame.f_back.f_code, frame.f_back.f_lineno
            answer = Answer(boards[seen[0]], simple, result, frame.f_lineno, _level(frame, files), asker)
            if len(seen) == 1 and seen[0] not in given and (is_a_list or _TESTS_A_WIN.match(code.co_name)):
                searched = layout.board_of(layout.cells_in(call.state, places.get(call.function.name, "")))
                if searched and answer.board.count(BLANK) > searched.count(BLANK):
                    answer = answer._replace(board=searched, stale=seen[0])
            answers[code].append(answer)

    with profiled(listen):
        work()
    return {code: _without_constant_attributes(its) for code, its in answers.items()}


def _without_constant_attributes(answers: list[Answer]) -> list[Answer]:
    """A mark like `self.symbol` is as good as an argument, if it differs from one object to another."""
    constant = {pair for pair in answers[0].given if "." in pair[0] and all(pair in each.given for each in answers)}
    return [each._replace(given=tuple(pair for pair in each.given if pair not in constant)) for each in answers]


@cache
def _names_used(code: CodeType) -> list[str]:
    return [name for each in (code, *codes_in(code)) for name in each.co_names]


@cache
def _is_a_helper(code: CodeType) -> bool:
    is_recorded = type(code.co_consts[-1]) is Function
    is_about_a_board = code.co_argcount <= _MOST_PARAMETERS or bool(_TESTS_A_WIN.match(code.co_name))
    return not is_recorded and not code.co_name.startswith("<") and is_about_a_board


def _is_short(value: object) -> bool:
    return (
        type(value) in PLAIN
        or isinstance(value, Enum)
        or (type(value) is tuple and len(value) == 2 and all(type(each) in PLAIN for each in value))
    )


def _level(frame: FrameType | None, files: Collection[str]) -> int:
    level = 0
    while frame and type(frame.f_code.co_consts[-1] if frame.f_code.co_consts else None) is not Function:
        level, frame = level + (frame.f_code.co_filename in files), frame.f_back
    return level


def wrong_helper(answers: Answers, rules: Rules, layout: Layout, symptoms: Sequence[Symptom]) -> WrongHelper | None:
    """A helper that only passes a wrong answer on is not blamed."""
    steps = [(each.mark, each.step) for each in symptoms if each.step]
    boards = [step.board for mark, step in steps if mark in ENDINGS]
    found = [each for code, its in answers.items() for each in _wrong_answers(code, its, rules, set(boards))]
    jobs = _Jobs(answers, rules, layout)
    if found:
        deepest = max(found, key=lambda each: (each.answer.level, -boards.index(each.answer.board)))
        return jobs.misleader_of(deepest.answer) or deepest
    failed = (jobs.failed_at(mark, step) for mark, step in steps)
    return next(filter(None, chain(failed, jobs.unseen_wins(), jobs.turns_of_nobody())), None)


def wrong_question(answers: Answers, rules: Rules, layout: Layout, symptoms: Sequence[Symptom]) -> WrongHelper | None:
    """A test for a win is right, but one line asks it only about the player to move, who cannot just have won."""
    marks, jobs = layout.marks or {}, _Jobs(answers, rules, layout)

    def subjects(answer: Answer) -> list[str]:
        return [marks[value] for _, value in answer.given if value in marks]

    for step in (each.step for each in symptoms if each.mark == GOES_ON and each.step and each.step.children):
        winner = rules.winner(step.board) or ""
        asked = [(code, each) for code, its in jobs.on[step.board].items() for each in its if _tests_an_ending(code)]
        if not asked or any(
            subjects(each) != [OTHER[winner]] or not jobs.says_open(code, each) for code, each in asked
        ):
            continue
        code, answer = min(asked, key=lambda each: each[1].level)
        fair = [each for each in answers[code] if not _has_two_winners(rules, each.board) and BLANK in each.board]
        seen = [(not jobs.says_open(code, each), subjects(each) == [rules.winner(each.board)]) for each in fair]
        is_right = all(says == is_so for says, is_so in seen) and (True, True) in seen
        if is_right and step.mover == OTHER[winner] and answer.level == 1:
            text = (
                f"Here {ending_of(rules, step.board)}, yet the search went on. "
                f"It asked `{code.co_name}` only whether {step.mover} has won."
            )
            cause = "asks here about the player to move. It is the other player who has just moved, and may have won."
            return WrongHelper("wrong-value", answer.asker[0], answer._replace(line=answer.asker[1]), text, cause)
    return None


def _tests_an_ending(code: CodeType) -> bool:
    return bool(_TESTS_A_WIN.match(code.co_name) or _TESTS_THE_END.search(code.co_name))


class _Jobs:
    """For a helper that is wrong on every such board, and so agrees with itself."""

    def __init__(self, answers: Answers, rules: Rules, layout: Layout) -> None:
        self.answers, self.rules, self.layout = answers, rules, layout
        self.usual = {code: _usual(its, rules) for code, its in answers.items()}
        self.on: dict[str, dict[CodeType, list[Answer]]] = defaultdict(lambda: defaultdict(list))
        for code, its in answers.items():
            for answer in its:
                self.on[answer.board][code].append(answer)

    def failed_at(self, mark: str, step: Step) -> WrongHelper | None:
        if _has_two_winners(self.rules, step.board):  # no helper was written for such a board
            return None
        if mark == MOVE_MISSING:
            return self._short_list(step)
        if mark == NO_LEGAL_MOVE:
            return self._stale_list(step)
        if mark.endswith("moves twice"):
            return self._wrong_turn(next((each for each in step.children if each.mover == step.mover), step))
        if mark == STOPS:
            return self._early_ending(step)
        if (mark == DRAWN and not _ASKS_FOR_NO_MOVES.search(step.function.source.text)) or (
            mark == GOES_ON and step.children
        ):
            return self._missed_ending(step.board)
        return (self._names_the_loser(step.board) or self._same_score(step)) if mark == MISSCORED else None

    def misleader_of(self, wrong: Answer) -> WrongHelper | None:
        """A test for a win, further down, that overlooked this one. It may miss too many to be judged by the rest."""
        for code, answer in self._named(wrong.board, _TESTS_A_WIN) if self.rules.winner(wrong.board) else []:
            if answer.level > wrong.level and not answer.result and self.says_open(code, answer):
                text = f"Here {ending_of(self.rules, wrong.board)}, but `{code.co_name}` returned {answer.result!r}."
                return WrongHelper("missing-line", code, answer, text)
        return None

    def _early_ending(self, step: Step) -> WrongHelper | None:
        """With few cells left, a clever test may see how the game must end. Then it must have seen wrongly."""
        board, mover = step.board, to_move(step)
        misses_a_win = bool(mover) and step.value == 0 and self.rules.outcome(board + mover, 1) == 1
        is_open = misses_a_win or board.count(BLANK) >= ROOM_FOR_A_LINE
        for code, answer in self._named(board, _TESTS_THE_END, _TESTS_FOR_FULL) if is_open else []:
            if answer.result is True and not answer.given and not _SAYS_THE_OPPOSITE.search(code.co_name):
                text = f"Here the game is not over, but `{code.co_name}` returned True. So the search stopped."
                return WrongHelper("wrong-helper", code, answer, text)
        return None

    def _named(self, board: str, *names: re.Pattern[str]) -> list[tuple[CodeType, Answer]]:
        """Those with one answer for the board, whichever player they were asked about. The deepest come first."""
        found = []
        for code, its in self.on[board].items():
            settings = {each.given for each in self.answers[code]}
            is_asked_every_way = {each.given for each in its} == settings and all(map(self._is_a_player, settings))
            is_about_a_mark = any(value in (self.layout.marks or ()) for _, value in its[0].given)
            has_few_settings = len(settings) == 2 or (len(settings) == 1 and not is_about_a_mark)
            if any(name.search(code.co_name) for name in names) and is_asked_every_way and has_few_settings:
                found += [(code, its[0])] if len({repr(each.result) for each in its}) == 1 else []
        return sorted(found, key=lambda each: (-each[1].level, not _TESTS_A_WIN.match(each[0].co_name)))

    def _is_a_player(self, given: Sequence[tuple[str, Any]]) -> bool:
        """Or no argument at all. Asked about a mark that nobody has, a helper is right to see no win."""
        marks = self.layout.marks or {}
        return all(value in marks for _, value in given if type(value) is str and value.lower() in ("x", "o", "0"))

    def says_open(self, code: CodeType, answer: Answer) -> bool:
        return self.usual[code].get("open", ("",))[0] == repr(answer.result)

    def unseen_wins(self) -> Iterator[WrongHelper | None]:
        """For a search whose own calls could not be read: won boards from which the helpers saw play go on."""
        boards = [board for board in self.on if STRANGE not in board and self.rules.winner(board)]
        won = {board for board in boards if not _has_two_winners(self.rules, board)}
        earlier = (
            board[:cell] + BLANK + board[cell + 1 :]
            for board in boards
            for cell in range(len(board))
            if board[cell] != BLANK
        )
        for board in dict.fromkeys(each for each in earlier if each in won):
            yield self._missed_ending(board)

    def _missed_ending(self, board: str) -> WrongHelper | None:
        """Unless some helper did tell the search, and was not heeded."""
        jobs = (_TESTS_THE_END, _TESTS_A_WIN if self.rules.winner(board) else _TESTS_A_DRAW)
        for code, its in self.on[board].items():
            is_a_judge = any(job.search(code.co_name) for job in (*jobs, _SCORES))
            if is_a_judge and any(each.level == 1 and not self.says_open(code, each) for each in its):
                return None
        blind = [each for each in self._named(board, *jobs) if self.says_open(*each)]
        if not blind and not self.rules.winner(board):  # a test for a win may have a word for a draw, too
            tests = [each for each in self._named(board, _TESTS_A_WIN) if self.says_open(*each)]
            blind = [each for each in tests if re.search(r"(?i)\b(tie|draw)", str(each[0].co_consts[1:-1]))]
        for code, answer in blind:
            text = (
                f"Here {ending_of(self.rules, board)}, but `{code.co_name}` returned {answer.result!r}, as it does "
                f"where the game is not over. So the search did not stop."
            )
            return _stale(code, answer, text) if answer.stale else WrongHelper("wrong-helper", code, answer, text)
        return None

    def _same_score(self, step: Step) -> WrongHelper | None:
        """A win gets the answer that another ending has."""
        standing = _standing(self.rules, step.board)
        for code, answer in self._named(step.board, _TESTS_A_WIN, _SCORES) if standing in OTHER else []:
            is_a_score = _SCORES.search(code.co_name) and answer.result == step.value and not answer.given
            tells_who = any(each.result in (self.layout.marks or {}) for each in self.answers[code])
            for other in ("full", OTHER[standing]) if is_a_score or tells_who else ():
                if self.usual[code].get(other, ("",))[0] == repr(answer.result):
                    where = f"{other} has a line" if other in OTHER else "the game is drawn"
                    text = (
                        f"Here {ending_of(self.rules, step.board)}, but `{code.co_name}` returned {answer.result!r}, "
                        f"as it does where {where}."
                    )
                    if not answer.result:  # no win is worth nothing
                        return WrongHelper("wrong-helper", code, answer, text)
                    cause = "gives two different endings the same answer, so one of the two is wrong."
                    return WrongHelper("wrong-helper", code, answer._replace(line=code.co_firstlineno), text, cause)
        return None

    def _names_the_loser(self, board: str) -> WrongHelper | None:
        marks, loser = self.layout.marks or {}, OTHER.get(self.rules.winner(board) or "")
        for code, answer in self._named(board, _TESTS_A_WIN, _TESTS_THE_END):
            is_a_mark = type(answer.result) is str and loser and marks.get(answer.result) == loser
            if is_a_mark and not answer.given and not self.says_open(code, answer):
                text = f"Here {ending_of(self.rules, board)}, but `{code.co_name}` returned {answer.result!r}."
                return WrongHelper("wrong-helper", code, answer, text)
        return None

    def _wrong_turn(self, step: Step) -> WrongHelper | None:
        """It names the player who has made more moves, and the search takes its word."""
        board, mark = step.board, step.mover
        if not mark or board.count(mark) <= board.count(OTHER[mark]) or self.rules.is_over(board):
            return None
        for code, answer in self._named(board, _TELLS_THE_TURN):
            if not answer.given and (self.layout.marks or {}).get(answer.result) == mark:
                text = f"Here {mark} has made more moves, but `{code.co_name}` returned {answer.result!r}."
                return WrongHelper("turn-not-passed", code, answer, text)
        return None

    def turns_of_nobody(self) -> Iterator[WrongHelper]:
        """It names a player on some boards, and gives None on others where the game goes on."""
        for code in [each for each in self.answers if _TELLS_THE_TURN.search(each.co_name)]:
            fair = [each for each in self.answers[code] if not each.given and self.rules.is_in_play(each.board)]
            if any(each.result in (self.layout.marks or {}) for each in fair):
                for answer in (each for each in fair if each.result is None):
                    text = f"Here the game is not over, but `{code.co_name}` returned None, which names no player."
                    cause = "gives no player for this board."
                    yield WrongHelper("wrong-helper", code, answer._replace(line=code.co_firstlineno), text, cause)

    def _stale_list(self, step: Step) -> WrongHelper | None:
        legal = len(self.rules.free_cells(step.board))
        for code, answer in self._named(step.board, _LISTS_MOVES):
            if answer.stale and type(answer.result) is Moves and answer.result.size > legal:
                text = f"Here there are {legal} legal moves, but `{code.co_name}` returned {answer.result.size}."
                return _stale(code, answer, text)
        return None

    def _short_list(self, step: Step) -> WrongHelper | None:
        legal = len(self.rules.free_cells(step.board))
        for code, answer in self._named(step.board, _LISTS_MOVES):
            if answer.result == Moves(len(step.children)) and len(step.children) < legal:
                text = f"Here there are {legal} legal moves, but `{code.co_name}` returned only {len(step.children)}."
                return WrongHelper("wrong-helper", code, answer, text)
        return None


def _stale(code: CodeType, answer: Answer, text: str) -> WrongHelper:
    cause = f"looks at `{answer.stale}`, which does not hold the moves that the search is trying."
    return WrongHelper("wrong-helper", code, answer._replace(line=code.co_firstlineno), text, cause)


def _wrong_answers(code: CodeType, answers: list[Answer], rules: Rules, boards: set[str]) -> Iterator[WrongHelper]:
    """A helper is judged by what it says elsewhere: one answer for each way in which a game can stand."""
    for setting, alike in _by_setting([each for each in answers if type(each.result) is not Moves], rules).items():
        usual = _usual(alike, rules)
        known = {answer for answer, _ in usual.values()}
        wins = {usual[mark][0] for mark in "XO" if mark in usual} - _said_of_open_games(alike, rules, usual)
        if not wins or len(known) < 2 or len(setting) > 1 or _only_counts_marks(alike):
            continue
        if not setting:  # if it mostly overlooks one player's lines, an answer that sees one is the right answer
            usual = {standing: each for standing, each in usual.items() if standing not in OTHER or each[0] in wins}
        wrong = [each for each in alike if _is_unusual(each, rules, usual)]
        ended = [each for each in wrong if _standing(rules, each.board) != "open"]
        telling = [each for each in wrong if each.board in boards and (each in ended or repr(each.result) in known)]
        if re.search(f"(?i){_A_PART}", code.co_name):  # it is not meant to see every line
            telling = [each for each in telling if rules.winner(each.board) and _sees_it_elsewhere(each, rules, alike)]
        if telling and len(ended) < _MOST_WRONG_SHARE * sum(bool(rules.winner(each.board)) for each in alike):
            yield _complaint(code, telling[0], setting, rules, usual, alike)


def _said_of_open_games(answers: list[Answer], rules: Rules, usual: Usual) -> set[str]:
    """Its usual answer; or, if it estimates and so has none, every answer."""
    if "open" in usual:
        return {usual["open"][0]}
    return {repr(each.result) for each in answers if _standing(rules, each.board) == "open"}


def _only_counts_marks(answers: list[Answer]) -> bool:
    """Then it tells whose turn it is, or whether the board is full, and was never meant to see a line."""
    counts = [(each.board.count("X"), each.board.count("O")) for each in answers]
    return len(set(counts)) == len(set(zip(counts, (repr(each.result) for each in answers), strict=True)))


def _by_setting(answers: list[Answer], rules: Rules) -> dict[tuple[tuple[str, Any], ...], list[Answer]]:
    """One answer for each board that a game can reach, grouped by any argument that may name a player."""
    values: dict[str, set[object]] = defaultdict(set)
    for name, value in (pair for answer in answers for pair in answer.given):
        values[name].add(value)
    settings: dict[tuple[tuple[str, Any], ...], dict[str, Answer]] = defaultdict(dict)
    for answer in answers:
        board = answer.board
        if STRANGE not in board and not _has_two_winners(rules, board):
            by_board = settings[tuple(each for each in answer.given if len(values[each[0]]) == 2)]
            is_settled = board in by_board and by_board[board].result is True and by_board[board].given != answer.given
            if not is_settled:  # asked about several cells, it has seen a line if it saw one through any
                by_board[board] = answer
    return {setting: list(by_board.values()) for setting, by_board in settings.items()}


def _has_two_winners(rules: Rules, board: str) -> bool:
    return bool(rules.winner(board)) and all(rules.game.finished_lines(board, mark) for mark in "XO")


def _usual(answers: list[Answer], rules: Rules) -> Usual:
    said: dict[str, Counter[str]] = defaultdict(Counter)
    for answer in answers:
        said[_standing(rules, answer.board)][repr(answer.result)] += 1
    commonest = {standing: counts.most_common(1)[0] for standing, counts in said.items()}
    return {key: each for key, each in commonest.items() if each[1] > max(2, _USUAL_SHARE * said[key].total())}


def _is_unusual(answer: Answer, rules: Rules, usual: Usual) -> bool:
    standing = _standing(rules, answer.board)
    is_not_its_concern = standing in usual and usual[standing][0] == usual.get("open", ("",))[0]
    if standing in OTHER and is_not_its_concern and BLANK not in answer.board:  # it was asked about the other mark
        standing = "full"
    said = {repr(answer.result), usual.get(standing, ("",))[0]}
    return standing in usual and len(said) > 1 and said != {"None", "False"}  # a test cannot tell those two apart


def _standing(rules: Rules, board: str) -> str:
    return rules.winner(board) or ("open" if BLANK in board else "full")


def _complaint(
    code: CodeType,
    answer: Answer,
    setting: Sequence[tuple[str, Any]],
    rules: Rules,
    usual: Usual,
    seen: Collection[Answer],
) -> WrongHelper:
    standing = _standing(rules, answer.board)
    expected, count = usual[standing]
    kind = _kind(answer, rules, usual, seen)
    given = " with " + ", ".join(f"{name}={value!r}" for name, value in setting) if setting else ""
    alike = f"{standing} has a line" if standing in "XO" else ending_of(rules, answer.board)
    text = (
        f"Here {ending_of(rules, answer.board)}, but `{code.co_name}`{given} returned {answer.result!r}. "
        f"On {count:,} other boards where {alike}, it returned {expected}."
    )
    return WrongHelper(kind, code, answer, text)


def _kind(answer: Answer, rules: Rules, usual: Usual, seen: Collection[Answer]) -> str:
    said, is_won = repr(answer.result), bool(rules.winner(answer.board))
    when_full, when_open = (usual.get(standing, ("",))[0] for standing in ("full", "open"))
    has_a_blank_line = rules.is_tictactoe and rules.game.finished_lines(answer.board, BLANK)
    if is_won and BLANK not in answer.board and said == when_full != when_open:
        return "draw-before-win"
    is_overlooked = is_won and said == (when_open or when_full)
    if is_overlooked and not (has_a_blank_line and _sees_it_elsewhere(answer, rules, seen)):
        return "missing-line"
    return "blank-line" if has_a_blank_line else "wrong-helper"


def _sees_it_elsewhere(answer: Answer, rules: Rules, seen: Collection[Answer]) -> bool:
    """Does it give another answer for the same line on another board?"""
    mark = rules.winner(answer.board) or ""
    lines = rules.game.finished_lines(answer.board, mark)
    return any(each.result != answer.result and rules.game.finished_lines(each.board, mark) == lines for each in seen)
