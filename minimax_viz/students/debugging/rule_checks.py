"""The checks that need rules, for a board that is recognised as tic-tac-toe, Connect Four or k in a row.

Only a move that gives a result away is certain. What is odd on the way there may be a convention, and explains that.
"""

from collections import defaultdict
from collections.abc import Iterator

from minimax_viz.core.words import listed
from minimax_viz.games.lines.rules import BLANK
from minimax_viz.students.debugging.positions import STRANGE, Rules, changes, new_cell
from minimax_viz.students.debugging.reading import NO_LEGAL_MOVE, Reading, Run, Symptom, shown
from minimax_viz.students.debugging.steps import Step

_MOST_PLIES, _MOST_PLIES_WITHOUT_GRAVITY = 5, 2  # that we search a big board, to judge a move
_WHOLE_GAME = 9  # plies of tic-tac-toe
_WIN, _DRAW, _LOSS = 1, 0, -1
GOES_ON, STOPS, MISSCORED, DRAWN = ENDINGS = "the game is over", "the game is not over", "scored wrongly", "a draw"
MOVE_MISSING, MISPLAYED = "a move is missing", "a worse move"


def odd_moves(reading: Reading) -> Iterator[Symptom]:
    """Each call should be for the board after one legal move."""
    rules = reading.rules
    if not rules:
        return
    for step in reading.inner:
        if not _is_readable(step) or not step.call.is_whole or step.searches_again:
            continue
        legal = [[cell] for cell in rules.free_cells(step.board)]
        made = {child: changes(step.board, child.board) for child in step.children if child.board}
        odd = [child for child in made if made[child] not in legal]
        untried = [rules.move_at(cell) for [cell] in legal if [cell] not in made.values()]
        if odd:
            board = reading.label(odd[0])
            text = f"Here `{step.function.name}` went on to search {board}, which no legal move leads to."
            yield Symptom("wrong-value", step, text, False, NO_LEGAL_MOVE)
        elif made and untried and step.values and _should_try_every_move(rules, step):
            text = f"Here `{step.function.name}` never tried {rules.move_noun} {listed(untried, 'or')}."
            yield Symptom("wrong-value", step, text, False, MOVE_MISSING)


def _is_readable(step: Step) -> bool:
    return bool(step.board) and STRANGE not in step.board


def _should_try_every_move(rules: Rules, step: Step) -> bool:
    """On a big open board, a search may try only the cells near the play."""
    has_finished = step.call.has_returned and not step.call.exit and not step.call.resumed_after
    is_plain = step.function.has_hooks and not step.function.has_own_bounds and not step.function.is_selective
    return has_finished and is_plain and (rules.is_tictactoe or rules.has_gravity)


def draws_with_no_score(reading: Reading) -> Iterator[Symptom]:
    """A full board that reaches the loop over the moves gets the value that the best so far starts at."""
    rules = reading.rules
    full = [step for step in reading.steps if step.is_leaf and _is_readable(step) and BLANK not in step.board]
    for step in full if rules else []:
        has_looped = step.call.loops is not None and step.value is not None
        if rules and has_looped and not rules.winner(step.board) and abs(step.value or 0) >= 1 and step.parent:
            text = (
                f"Here the game is drawn, yet `{step.function.name}` went on to its loop, found no move, "
                f"and returned {shown(step.value)}, the value that it starts from. A draw is never scored as one."
            )
            yield Symptom("wrong-value", step, text, step.call.line > max(step.call.loops or [0]), DRAWN)


def odd_endings(reading: Reading) -> Iterator[Symptom]:
    rules = reading.rules
    if not rules:
        return
    for root, steps in reading.below.items():
        horizon = reading.horizon(root)
        may_stop_anywhere = _has_uneven_depth(steps) or any(
            step.function.remembers or step.function.plays_out for step in steps
        )
        for step in filter(_is_readable, steps[1:]):
            name = step.function.name
            has_stopped = step.is_leaf and (step.value is not None or step.call.result is None)
            if step.parent and step.parent.board and rules.winner(step.parent.board):
                continue  # a test of the last move alone is right to miss the earlier line
            if rules.winner(step.board) and step.children:
                text = f"Here {ending_of(rules, step.board)}, yet `{name}` went on searching."
                yield Symptom("wrong-value", step, text, False, GOES_ON)
            elif has_stopped and step.ply < horizon and not may_stop_anywhere and not _may_stop(rules, step):
                text = f"Here `{name}` stopped and returned {shown(step.value)}, though the game is not over."
                yield Symptom("wrong-value", step, text, False, STOPS)
    if not rules.is_tictactoe:
        yield from _wins_taken_for_estimates(reading, rules)


def _has_uneven_depth(steps: list[Step]) -> bool:
    return any(len({child.depth for child in step.children}) > 1 for step in steps)


def _may_stop(rules: Rules, step: Step) -> bool:
    """The game is over, or a shortcut may have seen that it is about to be."""
    may_look_ahead = bool(step.call.exit) or not rules.is_tictactoe
    has_a_threat = any(rules.game.threats(step.board + mark, mark) for mark in "XO")
    must_be_drawn = step.board.count(BLANK) == 1 and step.value == 0 and not has_a_threat
    return rules.is_over(step.board) or must_be_drawn or (may_look_ahead and has_a_threat)


def _wins_taken_for_estimates(reading: Reading, rules: Rules) -> Iterator[Symptom]:
    """At its depth limit a search may overlook every win. It is odd only if it sees most of them."""
    seen, unseen = 0, []
    for steps in reading.below.values():
        sizes = {step: abs(step.value) for step in steps if step.is_leaf and step.value is not None and step.board}
        estimates = [size for step, size in sizes.items() if not rules.winner(step.board)]
        for step in [each for each in sizes if estimates and rules.winner(each.board)]:
            if sizes[step] <= max(estimates) * 3 and sizes[step] < reading.decisive / 2:
                unseen.append(step)
            elif step.ply == steps[-1].ply:
                seen += 1
    for step in unseen if seen > 2 * len(unseen) else []:
        text = (
            f"Here {ending_of(rules, step.board)}, "
            f"yet `{step.function.name}` returned only {shown(step.value)}, as for an open game."
        )
        yield Symptom("wrong-value", step, text, False, GOES_ON)


def _line(rules: Rules, board: str, mark: str) -> str:
    if not rules.is_tictactoe:
        return f"{rules.game.length} in a row"
    return "the line " + "-".join(str(cell + 1) for cell in rules.game.finished_lines(board, mark)[0])


def worth_to_the_root(reading: Reading, root: Step) -> dict[Step, float]:
    """Each leaf, with its value turned so that the root wants it high."""
    if not root.pick or not root.mover:
        return {}
    signs = dict.fromkeys(root.children, root.pick)
    for step in reading.below[root][1:]:
        signs.update(dict.fromkeys(step.children, signs[step] * step.sign))
    leaves = [step for step in signs if step.is_leaf and _is_readable(step)]
    return {step: signs[step] * step.value for step in leaves if step.value is not None}


def odd_scores(reading: Reading) -> Iterator[Symptom]:
    """A win should score above a draw, and a draw above a loss."""
    rules = reading.rules
    if not rules:
        return
    for root in reading.roots:
        if pair := _endings_out_of_order(reading, rules, root):
            step, other = pair
            text = (
                f"Here {ending_of(rules, step.board)}, and `{step.function.name}` returned {shown(step.value)}. "
                f"Where {ending_of(rules, other.board)}, at {reading.label(other)}, it returned {shown(other.value)}. "
                f"So, choosing for {root.mover}, it likes the worse of the two at least as much as the better."
            )
            yield Symptom("flipped-sign" if rules.winner(step.board) else "wrong-value", step, text, False, MISSCORED)
    yield from _wins_worth_nothing(reading, rules)


def prefers_to_lose(reading: Reading) -> bool:
    """In most of the finished games that it scores as anything."""
    rules, votes = reading.rules, 0
    for root in reading.roots:
        for step, worth in worth_to_the_root(reading, root).items():
            if rules and worth and (winner := rules.winner(step.board)):
                votes += 1 if (worth > 0) == (winner == root.mover) else -1
    return votes < 0


def _wins_worth_nothing(reading: Reading, rules: Rules) -> Iterator[Symptom]:
    """Where every value is 0, no call shows which way it leans, so the endings cannot be put in order."""
    leaves = [step for step in reading.steps if step.is_leaf and step.parent and _is_readable(step)]
    if all(step.value == 0 for step in leaves):
        for step in (each for each in leaves if rules.winner(each.board)):
            text = f"Here {ending_of(rules, step.board)}, but `{step.function.name}` returned 0, as on every board."
            yield Symptom("wrong-value", step, text, False, MISSCORED)


def _endings_out_of_order(reading: Reading, rules: Rules, root: Step) -> tuple[Step, Step] | None:
    """Two leaves, with the one that is likelier to be wrong first."""
    worth, horizon = worth_to_the_root(reading, root), reading.horizon(root)
    endings: dict[int, list[Step]] = defaultdict(list)
    for step in worth:
        if rules.is_over(step.board) and (step.ply < horizon or rules.is_tictactoe):
            endings[{root.mover: _WIN, None: _DRAW}.get(rules.winner(step.board), _LOSS)].append(step)
    for better, worse in ((_WIN, _LOSS), (_WIN, _DRAW), (_DRAW, _LOSS)):
        if endings[better] and endings[worse]:
            good, bad = min(endings[better], key=worth.__getitem__), max(endings[worse], key=worth.__getitem__)
            if worth[good] <= worth[bad]:
                is_the_worse_wrong = worth[good] > 0 if better == _WIN else worth[bad] >= 0
                return (bad, good) if is_the_worse_wrong else (good, bad)
    # In a big game, one search seldom meets both endings. But a loss should not beat every open position.
    if endings[_LOSS] and (still_open := [step for step in worth if not rules.is_over(step.board)]):
        loss, best = min(endings[_LOSS], key=worth.__getitem__), max(still_open, key=worth.__getitem__)
        if worth[loss] > max(0, 3 * abs(worth[best])):
            return loss, best
    return None


def ending_of(rules: Rules, board: str) -> str:
    winner = rules.winner(board)
    if winner:
        return f"{winner} has {_line(rules, board, winner)}"
    return "the game is not over" if BLANK in board else "the game is drawn"


def misplays(reading: Reading) -> Iterator[Symptom]:
    """A win missed, or a loss allowed, within its own depth."""
    roots = {run: root for root, run in reading.run_of.items() if len(run.recording.roots) == 1}
    has_searched = any(root.children for root in reading.roots)
    for run in reading.runs:
        root, rules = roots.get(run), reading.rules_of(run)
        played = move_played(reading, run, root)
        if not rules or not played or run.failure or (has_searched and run.recording.count <= 1):
            continue
        state, cell = played
        free = rules.free_cells(state)
        if cell is not None and cell in free:
            if words := _mistake(rules, state, cell, *_sight(reading, rules, root)):
                has_other_rules = not run.state and reading.has_extra_turns
                is_meant = has_other_rules or (root is not None and _may_miss_a_win(reading.below[root]))
                yield Symptom("wrong-move", root, words, not is_meant, MISPLAYED, run)
        elif not _may_resign(reading, rules, state, root):
            did = f"returned {run.shown}, which is no legal move"
            if run.shown == "None":
                did = "gave no move: it returned None"
            # If its search is never even called, we may have asked an easy level, or the person's own seat.
            is_reached = has_searched or not reading.roots or _cannot_have_been_asked_wrongly(reading)
            yield Symptom("wrong-move", root, f"Here it {did}.", is_reached, "gives no move", run)


def _may_resign(reading: Reading, rules: Rules, state: str, root: Step | None) -> bool:
    is_lost = all(rules.outcome_of(state, each, _WHOLE_GAME) == _LOSS for each in rules.free_cells(state))
    return is_lost and (root is None or reading.sees_forks(root))


def _cannot_have_been_asked_wrongly(reading: Reading) -> bool:
    """It is the search itself; or it reads nothing but the board, and was asked for both players."""
    has_no_settings = all(len(root.outer.state) == 1 for root in reading.roots)
    has_both_seats = {"X", "O"} <= {run.state[-1:] for run in reading.runs}
    return any(root.function.reach.is_search for root in reading.roots) or (has_no_settings and has_both_seats)


def positions_passed_over(reading: Reading) -> Iterator[Symptom]:
    """Its game wanted a move here. It is not mended until it searches for one."""
    for root, run in reading.run_of.items():
        is_open = reading.rules and _is_readable(root) and reading.rules.is_in_play(root.board)
        if is_open and run.was_unanswered and root.is_leaf:
            name, result = root.function.name, root.outer.result
            text = f"Here the game goes on, but `{name}` searched no move and returned {result!r}."
            yield Symptom("wrong-move", root, text, mark="gives no move")


def _may_miss_a_win(steps: list[Step]) -> bool:
    """On purpose: it draws lots, leaves moves out, searches some less deep, or was stopped by its clock."""
    root = steps[0]
    if root.outer.function.draws_lots or root.function.draws_lots or _has_uneven_depth(steps[1:]):
        return True
    return any(step.function.is_selective or not step.outer.has_returned for step in steps)


def move_played(reading: Reading, run: Run, root: Step | None) -> tuple[str, int | None] | None:
    if run.state:
        return (run.state, run.cell) if run.shown else None
    rules, marks = reading.rules, reading.layout and reading.layout.marks
    if not (root and root.chosen and root.mover and rules and marks and reading.is_move_sure(root)):
        return None
    cell = new_cell(root.board, root.chosen.board)
    if not _is_readable(root) or rules.is_over(root.board) or cell not in rules.free_cells(root.board):
        return None
    return root.board + marks.get(run.mark, root.mover), cell


def _sight(reading: Reading, rules: Rules, root: Step | None) -> tuple[int, int]:
    """The plies that it searched, and those within which both it and we are sure to see a win."""
    if root is None:
        return _WHOLE_GAME, _WHOLE_GAME
    plies = reading.horizon(root)
    sure = plies if plies == _WHOLE_GAME or _sees_wins_at(rules, reading.below[root], plies) else plies - 1
    plies = max(plies, reading.below[root][-1].ply)  # it may deepen, or follow some lines further
    if not rules.is_tictactoe:
        sure = min(sure, _MOST_PLIES if rules.has_gravity else _MOST_PLIES_WITHOUT_GRAVITY)
    return (plies, sure) if plies <= sure + 2 else (0, 0)  # too deep for us to know whether its own move wins later


def _sees_wins_at(rules: Rules, steps: list[Step], ply: int) -> bool:
    """Many a search only estimates at its depth limit, even where the game is won."""
    last = [(step.board, step.value) for step in steps if step.ply == ply and step.value is not None and step.board]
    estimates = [value for board, value in last if not rules.winner(board)] or [0]
    wins = [value for board, value in last if rules.winner(board)]
    return bool(wins) and not any(min(estimates) <= value <= max(estimates) for value in wins)


def _mistake(rules: Rules, state: str, cell: int, plies: int, sure: int) -> str:
    """Words for how another move is better; empty if none is."""
    if sure < 1:
        return ""
    cells, is_whole = rules.free_cells(state), plies >= state.count(BLANK)
    loses = rules.outcome_of(state, cell, sure) == _LOSS
    better, gain = [each for each in cells if rules.outcome_of(state, each, sure) == _WIN], "wins"
    if better and rules.outcome_of(state, cell, plies) == _WIN:
        return ""
    if not better and loses:
        better = [each for each in cells if rules.outcome_of(state, each, plies) != _LOSS]
        gain = "draws" if is_whole else "holds"
    if not better:
        return ""
    cost = "draws" if is_whole else "forces nothing"
    noun, moves = rules.move_noun, listed([rules.move_at(each) for each in better[:4]], "or")
    text = f"Here it plays {noun} {rules.move_at(cell)} for {state[-1]}, which {'loses' if loses else cost}, "
    text += f"though {noun} {moves} {gain}."
    return text if is_whole else f"{text} Both are within the {plies} plies that it searched."


def searches_for_the_other_side(reading: Reading) -> Iterator[Symptom]:
    marks = reading.layout.marks if reading.layout else None
    for root, run in reading.run_of.items():
        own = run.state[-1:] or (marks or {}).get(run.mark, "")
        is_the_first_call = len(run.recording.roots) == 1 and run.state[:9] in ("", root.board)
        if own and root.mover and root.mover != own and is_the_first_call and reading.rules:
            text = (
                f"Here it is to play {own}, but `{root.function.name}` tries each move as {root.mover}, "
                f"and so finds the best move for {root.mover}."
            )
            yield Symptom("turn-not-passed", root, text, False, f"moves for {root.mover}")
