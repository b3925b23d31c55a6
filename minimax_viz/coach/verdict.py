"""The finding of a search in one sentence, and the notes that keep it from being misread."""

from collections.abc import Sequence

from minimax_viz.coach.reasons import distance, winner_name
from minimax_viz.coach.sums import line_sum
from minimax_viz.game import CHANCE, Game, Move, State, for_player
from minimax_viz.games.lines import LineGame
from minimax_viz.games.mnk import is_tictactoe
from minimax_viz.trace.node import Node
from minimax_viz.trace.record import Trace
from minimax_viz.values import INF, Value, format_value
from minimax_viz.words import capital, counted, listed

_PLACES = {"a corner": "1379", "an edge": "2468"}
_MOST_NAMED = 6
_LIMITS = {
    "time": "The time ran out; --time gives it longer.",
    "nodes": "It reached --max-nodes.",
    "memory": "A deeper record would not fit in memory.",
    "interrupt": "It was interrupted.",
}


def headline(trace: Trace, node: Node | None = None) -> str:
    """`O draws with an edge; a corner loses`."""
    node = node or trace.root
    game, best = trace.game, trace.best_moves(node)
    if node.ending == "game-over":
        return game_over(game, node.state)
    player = game.player_name(game.to_move(node.state))
    choice = _choice(game, node.state, best) if best else ""
    if node.estimated:
        looks = f"{capital(choice)} looks best for {player}" if best else "No move is shown to be best"
        return f"{looks}: the estimate is {trace.score(node)}"
    if node.bound != "exact":
        return f"The value is {trace.score(node)}: the starting window allows only a bound"
    if not trace.has_winner:
        subject = "The tree is worth" if game.win_score is None else "Against random replies the value is"
        return f"{subject} {trace.score(node)}" + (f"; {player} plays {choice}" if node.player is not CHANCE else "")
    mine = for_player(node.player, node.value)
    if not best:
        result = "wins" if mine > 0 else "is lost" if mine < 0 else "can draw"
        return f"{player} {result}, but the search stopped before it proved with which move"
    return (_winning if mine > 0 else _losing if mine < 0 else _drawing)(trace, node, player, choice)


def game_over(game: Game, state: State) -> str:
    value = game.utility(state)
    if game.win_score is None:
        return f"The game ends at a leaf worth {format_value(value, fractions=game.prefers_fractions)}"
    if not isinstance(game, LineGame):
        return game.how_it_ended(state)
    if not value:
        return "The game is a draw: the board is full and nobody has a line"
    winner = winner_name(game, value)
    lines = game.finished_lines(state, winner)
    if is_tictactoe(game):
        return f"{winner} has won with {' and with '.join(line_sum(line) for line in lines)}"
    return f"{winner} has won with {game.length} in a row"


def _winning(trace: Trace, node: Node, player: str, choice: str) -> str:
    plies, best = trace.plies(node), trace.best_moves(node)
    when = "" if plies is None else " now" if plies == 1 else f" in {distance(trace.game, plies)}"
    settled = {option.move for option in trace.options(node) if trace.plies_with_move(option.node)}
    later = [move for move in _worth(trace, node, 1) if move in settled and move not in best] if plies else []
    text = f"{player} wins{when} with {choice}"
    if later:
        return f"{text}; {_doing(trace.game, node.state, later, 'wins later', 'win later')}"
    return text + _the_rest(trace, node)


def _drawing(trace: Trace, node: Node, player: str, choice: str) -> str:
    best, options = trace.best_moves(node), trace.options(node)
    losing = _worth(trace, node, -1)
    if len(options) == 1:
        return f"{player}'s only move, {choice}, draws"
    if len(best) == len(options):
        return f"Every move draws for {player}"
    if len(best) == 1 and len(losing) == len(options) - 1:
        return f"Only {choice} holds the draw for {player}"
    return f"{player} draws with {choice}" + _the_rest(trace, node)


def _losing(trace: Trace, node: Node, player: str, choice: str) -> str:
    plies, options = trace.plies(node), trace.options(node)
    if plies is None:
        return f"{player} is lost: every move loses"
    if len(trace.best_moves(node)) == len(options):
        which = "every" if len(options) > 1 else "the only"
        return f"{player} is lost: {which} move loses in {distance(trace.game, plies)}"
    if all(option.node and option.node.exact for option in options):
        return f"{player} is lost; {choice} lasts longest, {distance(trace.game, plies)}"
    return f"{player} is lost in {distance(trace.game, plies)}; no move lasts longer than {choice}"


def _the_rest(trace: Trace, node: Node) -> str:
    """What the other moves do, as far as their values are exact."""
    best, game = trace.best_moves(node), trace.game
    if trace.settings.prunes:
        return ""
    clauses = [
        _doing(game, node.state, moves, *verbs)
        for sign, verbs in ((0, ("only draws", "only draw")), (-1, ("loses", "lose")))
        if (moves := [move for move in _worth(trace, node, sign) if move not in best])
    ]
    return "".join(f"; {clause}" for clause in clauses)


def _worth(trace: Trace, node: Node, sign: int) -> list[Move]:
    """The moves that are known to win (1), draw (0) or lose (−1) for the player to move."""
    return [
        option.move
        for option in trace.options(node)
        if option.node and option.node.exact and _sign(for_player(node.player, option.node.value)) == sign
    ]


def _sign(value: Value) -> int:
    return (value > 0) - (value < 0)


def _place(game: Game, state: State, moves: Sequence[Move]) -> str | None:
    """`a corner`, if these moves are all the free corners."""
    if is_tictactoe(game) and len(moves) > 1:
        for place, cells in _PLACES.items():
            if list(moves) == [move for move in game.actions(state) if move in cells]:
                return place
    return None


def _choice(game: Game, state: State, moves: Sequence[Move]) -> str:
    if len(moves) > 2 and len(moves) == len(game.actions(state)):
        return "any move"
    if len(moves) > _MOST_NAMED:
        return f"any of {len(moves):,} moves"
    return _place(game, state, moves) or game.moves_name(moves, "or")


def _doing(game: Game, state: State, moves: Sequence[Move], singular: str, plural: str) -> str:
    if place := _place(game, state, moves):
        return f"{place} {singular}"
    subject = f"{len(moves)} other moves" if len(moves) > _MOST_NAMED else game.moves_name(moves)
    return f"{subject} {singular if len(moves) == 1 else plural}"


def notes(trace: Trace) -> list[str]:
    found = [trace.game.caveat, tie_note(trace), _bounds_note(trace), _estimate_note(trace)]
    return [note for note in found if note]


def tie_note(trace: Trace) -> str:
    """Why plain minimax may skip a win or a block: the values tie, and it takes the first."""
    root, game = trace.root, trace.game
    if trace.plies(root) is None or not root.children:
        return ""
    sign = _sign(for_player(root.player, root.value))
    tied, best = _worth(trace, root, sign), trace.best_moves(root)
    if len(tied) < 2 or not best or trace.stopped:
        return ""
    everything = len(tied) == len(trace.options(root))
    verbs = ("wins", "win") if sign > 0 else ("loses", "lose")
    subject = f"Every move {verbs[0]}" if everything else capital(_doing(game, root.state, tied, *verbs))
    unit = trace.number(_sign(root.value))
    tie = f"the values tie at {unit}" if trace.settings.scoring == "outcome" else f"scored as {unit} the values tie"
    if tied == best:
        return f"{subject}, so {tie}. Distance would break the tie, but these moves are all equally long."
    danger = "put off a win" if sign > 0 else "give up without a fight"
    if trace.plies(root) == 1:
        danger = "skip the win"
    elif isinstance(game, LineGame) and set(best) & set(game.threats(root.state, winner_name(game, root.value))):
        danger = "skip the block"
    rule = "fastest win" if sign > 0 else "slowest loss"
    return (
        f"{subject}, so {tie}, and plain minimax, which takes any of them, can {danger}. "
        f"Distance breaks the tie: the {rule} is {_choice(game, root.state, best)}."
    )


def _bounds_note(trace: Trace) -> str:
    if not any(child.bound != "exact" for child in trace.root.children):
        return ""
    cause = "Alpha-beta" if trace.settings.prunes else "The solver"
    way_out = (
        " --algorithm minimax gives every score."
        if trace.settings.prunes and trace.game.is_small(trace.root.state) and not trace.has_chance
        else ""
    )
    return (
        f"≥ and ≤ mark a bound, not a score. {cause} stopped once it knew that the move could do no better: "
        f"for the player to move, its true value is that or worse.{way_out}"
    )


def _estimate_note(trace: Trace) -> str:
    root, settings = trace.root, trace.settings
    limit = _LIMITS.get(trace.stopped, "")
    if limit and settings.algorithm == "solver":
        return f"The value is exact, but the solver stopped before it had settled every move. {limit}"
    if not settings.depth or not any(node.estimated for node in (root, *root.children)):
        return limit
    return (
        f"≈ marks an estimate. The search looked {counted(settings.depth, 'move')} ahead and scored the "
        f"positions there by {settings.evaluation}. {limit}"
    ).strip()


def method(trace: Trace) -> str:
    """The search and its conventions, for a subtitle: courses differ, so each figure says which it follows."""
    settings = trace.settings
    parts = [{"alphabeta": "alpha-beta", "solver": "exact solver"}.get(settings.algorithm, settings.algorithm)]
    if settings.prunes:
        parts.append("fail-soft" if settings.fail_soft else "fail-hard")
        parts.append("cuts when α ≥ β" if settings.prune_on_equal else "cuts only when α > β")
        if (settings.alpha, settings.beta) != (-INF, INF):
            parts.append(f"from α = {trace.number(settings.alpha)}, β = {trace.number(settings.beta)}")
    orders = {"random": f"random order (seed {settings.seed})", "reverse": "reverse order"}
    extras = {
        orders.get(settings.order, f"{settings.order} move first"): settings.order != "natural",
        f"{'deepened to ' if settings.deepen else ''}depth {settings.depth}": settings.depth,
        "transposition table": settings.table,
        "mirror images folded": settings.fold_symmetry,
        f"a win scores {trace.game.win_score} − depth": settings.scoring == "depth",
    }
    return ", ".join(parts + [text for text, applies in extras.items() if applies])


def size_of_search(trace: Trace) -> str:
    totals = trace.totals
    if trace.settings.algorithm == "solver":
        work = f"It searched {counted(trace.solver_nodes, 'position')}" if trace.solver_nodes else "It needed no search"
        return f"Exact solver. {work}, and its answers fill a record of {counted(totals.nodes, 'node')}."
    parts = [counted(totals.nodes, "node"), counted(totals.leaves, "leaf", "leaves")]
    parts += [counted(totals.cutoffs, "cut-off")] if trace.settings.prunes else []
    parts += [counted(totals.hits, "table hit")] if trace.settings.table else []
    return f"{capital(method(trace))}: {listed(parts)}."
