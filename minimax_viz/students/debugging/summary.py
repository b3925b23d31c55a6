"""What was checked in a search, what could not be, and how it was read: a sentence each."""

from minimax_viz.core.words import counted, listed
from minimax_viz.games.lines.rules import BLANK
from minimax_viz.students.debugging.checks import counts_agents
from minimax_viz.students.debugging.estimates import are_from_the_right_side
from minimax_viz.students.debugging.examination import Examination
from minimax_viz.students.debugging.functions import Flow
from minimax_viz.students.debugging.observing import position_of
from minimax_viz.students.debugging.reading import Reading, Symptom, text_of
from minimax_viz.students.debugging.steps import Step, best_of
from minimax_viz.students.debugging.versions import Versions


def checked(found: Examination) -> list[str]:
    reading, values, sentences = found.reading, found.values, []
    if reading.is_refereed:
        games = counted(sum(bool(run.ruling) for run in reading.runs), "game")
        return [f"In {games}, everyone moved in turn, the search went to the right depth, and it played a best move."]
    children = "its children's values" + (", negated" if _is_negamax(reading) else "")
    if values["best"] and found.has_read_the_values:
        sentences.append(f"{counted(values['best'], 'call')} returned the highest or lowest of {children}.")
    if values["adjusted"]:
        calls = counted(values["adjusted"], "call")
        sentences.append(f"{calls} returned the highest or lowest of {children}, with a step or a discount.")
    if values["average"]:
        sentences.append(f"{counted(values['average'], 'call')} returned the average of {children}.")
    if found.pruning.allowed:
        sentences.append(f"α and β allowed {counted(len(found.pruning.allowed), 'cut-off')}.")
    if found.compared:
        sentences.append(
            f"With pruning turned off, its move was as good in {counted(found.compared, 'search', 'searches')}."
        )
    if chosen := sum(map(_chose_its_best, reading.roots)):
        sentences.append(f"Its move was one that it valued best, in {counted(chosen, 'search', 'searches')}.")
    if sentences and any(step.cells for step in reading.inner):
        sentences.append("No move was left behind for a later one to meet.")
    if (rules := reading.rules_of(reading.runs[0])) and (judged := found.judged):
        marks = sorted({root.mover for root in reading.roots} - {""})
        boards = counted(judged, "board") + (f", all as {marks[0]}" if len(marks) == 1 else "")
        sentences.append(
            f"By the rules of {rules.title}, it missed no win and allowed no loss within its depth, on {boards}."
        )
    return sentences


def _chose_its_best(root: Step) -> bool:
    if not (root.chosen and root.aim and root.values) or root.searches_again:
        return False
    return root.chosen.value == best_of(root.values, root.aim.pick)


def unchecked(found: Examination) -> list[str]:
    reading, sentences = found.reading, []
    if reading.is_refereed:
        return ["Its evaluation functions were not checked, nor how it treats ties, nor its play in a real maze."]
    if not reading.rules_of(reading.runs[0]):
        sentences.append(
            "Its rules and its evaluation were not checked: which moves are legal, when a game ends, who is ahead."
        )
    elif reading.rules and not reading.rules.is_tictactoe:
        only = ", only that it is from the right side" if are_from_the_right_side(reading) else ""
        sentences.append(f"How good its evaluation is was not checked{only}.")
    if rules := reading.rules:
        boards = {step.board for step in reading.steps if step.board and rules.winner(step.board)}
        met = {line for board in boards for line in rules.game.finished_lines(board, rules.winner(board) or "")}
        if len(met) < len(rules.game.lines):
            sentences.append(f"Its test for a win met only {len(met)} of the {len(rules.game.lines)} lines.")
    if not found.has_read_the_values:
        sentences.append("Its values were not checked: nothing showed two players taking the highest and the lowest.")
    elif count := found.values["unknown"] + found.values["misfit"]:
        sentences.append(f"Could not tell how {counted(count, 'call')} made a value from the children's.")
    if any(root.searches_again for root in reading.roots) and not found.judged:
        sentences.append("Its choice of a move was not checked: it searches a move more than once.")
    elif any(root.chosen for root in reading.roots) and not found.has_read_the_move:
        sentences.append("Its choice of a move was not checked: many of its results name no move that it tried.")
    elif not any(root.chosen for root in reading.roots) and not any(run.shown for run in reading.runs):
        sentences.append("Its choice of a move was not checked: its result names none of the moves that it tried.")
    if found.pruning.too_soon and not found.compared:
        exits = counted(len(found.pruning.too_soon), "early exit")
        sentences.append(f"Could not tell whether {exits} from a loop lost a better move.")
    return sentences


def never_ran(sites: dict[str, set[int]], versions: Versions) -> list[str]:
    """The searches that were never called, and in the others each loop over the moves, such as the other seat's."""
    functions, lines = list[str](), list[str]()
    for function in versions.recorded:
        flow, used = Flow(function, versions.names), sites.get(function.name)
        looped = {getattr(site, "lineno", 0) for site in flow.sites if flow.loops_around(site)}
        if used is None and (flow.loops or function in versions.graph.searches):
            functions.append(f"`{function.name}`")
        elif used and used & looped and looped - used:  # another class may have a method of that name
            lines.append(f"line {listed(map(str, sorted(looped - used)), 'or')} of `{function.name}`")
    sentences = []
    if idle := list(dict.fromkeys(functions)):
        sentences.append(f"{listed(idle)} never ran, and so {'was' if len(idle) == 1 else 'were'} not checked.")
    if lines:
        sentences.append(f"No search got to {listed(lines, 'or')}, so what it does there was not checked.")
    return sentences


def doubts(found: Examination) -> list[str]:
    """One example of each thing that looked odd."""
    reading = found.reading
    examples = {(each.kind, each.mark): each for each in reversed(found.symptoms) if not each.is_certain}
    sentences = [with_its_position(reading, each) for each in examples.values()]
    if reading.layout and reading.layout.resembles and not reading.rules:
        sentences.append(
            f"Its board is like that of {reading.layout.resembles}, but its search goes on after four in a row."
        )
    return sentences


def with_its_position(reading: Reading, symptom: Symptom) -> str:
    position = symptom.step and position_of(reading, symptom.step)
    return f"At {position}: {symptom.text}" if position else symptom.text


def advice(found: Examination) -> list[str]:
    pruning, sentences = found.pruning, []
    if count := _resignations(found.reading):
        sentences.append(
            f"On {counted(count, 'board')} where every move loses, it gave no legal move. "
            "A perfect player never meets such a board in a game, but a test may ask about one."
        )
    if step := _keeps_its_depth(found.reading):
        sentences.append(
            f"At line {step.children[0].outer.site}, `{step.function.depth}` is passed on as it is, so it counts the "
            "moves of only one player. If it is meant to count plies, the search goes about twice as deep as it should."
        )
    if pruning.resumed:
        sentences.append(
            "A `break` leaves only the inner of its two loops, so after a cut-off the outer one tries more moves. "
            "Its values are right, but it would be quicker if it left both."
        )
    elif len(pruning.missed) * 10 > len(pruning.taken):
        due = len(pruning.missed) + len(pruning.taken)
        sentences.append(
            f"It went on after {len(pruning.missed):,} of the {due:,} cut-offs that were due. That costs only time."
        )
    return sentences


def _keeps_its_depth(reading: Reading) -> Step | None:
    """A call at a line that never counts its move, in a search where every second ply is counted."""
    if reading.is_refereed or counts_agents(reading):
        return None
    given = [step for step in reading.inner if step.parent and type(step.depth) is type(step.children[0].depth) is int]
    keeping = [step for step in given if step.depth == step.children[0].depth]
    counting = {(step.ply + 1) % 2 for step in given if step.depth != step.children[0].depth}
    return keeping[0] if len(counting) == 1 and {step.ply % 2 for step in keeping} == counting else None


def _resignations(reading: Reading) -> int:
    """In tic-tac-toe. To give no move on any other board is a fault."""
    if not (reading.rules and reading.rules.is_tictactoe):
        return 0
    answered = [(root, run) for root, run in reading.run_of.items() if root.children and root.outer.has_returned]
    return sum(
        (run.cell is None or run.state[run.cell] != BLANK) if run.state else reading.choices.gave_no_move(root)
        for root, run in answered
        if root.board and root.mover and reading.rules.outcome(root.board + root.mover, root.board.count(BLANK)) < 0
    )


def conventions(found: Examination) -> list[str]:
    reading, sentences = found.reading, []
    if reading.is_refereed:
        return []  # no verdict rests on how its calls were read
    names = list(dict.fromkeys(f"`{step.function.name}`" for step in reading.inner if step.function.reach.is_search))
    if names:
        kind = "negamax" if _is_negamax(reading) else "expectimax" if found.values["average"] else "minimax"
        sentences.append(
            f"The search is {listed(names)}: {kind}, {'with' if found.pruning.prunes else 'without'} pruning."
        )
    if reading.value_place is not None:
        sentences.append(f"A call's value is [{reading.value_place!r}] of what it returns.")
    layout = reading.layout
    if layout and layout.marks:
        words = {each: repr(text_of(each)) if isinstance(each, str) else text_of(each) for each in layout.marks}
        kinds = {mark: [words[each] for each, its in layout.marks.items() if its == mark] for mark in "XO"}
        marks = listed(f"{mark} for its {listed(its, 'or')}" for mark, its in kinds.items())
        counting = f" {layout.rules.move_noun.capitalize()}s count from 1 here." if layout.rules else ""
        sentences.append(f"Boards show {marks}.{counting}")
    return sentences


def _is_negamax(reading: Reading) -> bool:
    return any(step.aim and step.aim.sign < 0 for step in reading.inner)
