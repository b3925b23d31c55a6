"""The notes that keep a result from being misread: ties, bounds and estimates."""

from minimax_viz.coach.phrases import choice_of, distances_of, doing
from minimax_viz.coach.reasons import winner_name
from minimax_viz.game import for_player
from minimax_viz.games.lines import LineGame
from minimax_viz.trace.record import Trace
from minimax_viz.values import sign_of
from minimax_viz.words import capital, counted

_LIMITS = {
    "time": "The time ran out; --time gives it longer.",
    "nodes": "It reached --max-nodes.",
    "memory": "A deeper record would not fit in memory.",
    "interrupt": "It was interrupted.",
}


def notes(trace: Trace) -> list[str]:
    found = [trace.game.caveat, tie_note(trace), _bounds_note(trace), _estimate_note(trace)]
    return [note for note in found if note]


def tie_note(trace: Trace) -> str:
    """Why plain minimax may skip a win or a block: the values tie, and it takes the first."""
    root, game = trace.root, trace.game
    if trace.plies(root) is None or not root.children:
        return ""
    sign = sign_of(for_player(root.player, root.value))
    distances = distances_of(trace, root, sign)
    tied, best = list(distances), [move for move in distances if distances[move] == trace.plies(root)]
    if len(tied) < 2 or not best or trace.stopped:
        return ""
    everything = len(tied) == len(trace.options(root))
    verbs = ("wins", "win") if sign > 0 else ("loses", "lose")
    subject = f"Every move {verbs[0]}" if everything else capital(doing(game, root.state, tied, *verbs))
    unit = trace.number(sign_of(root.value))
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
        f"Distance breaks the tie: the {rule} is {choice_of(game, root.state, best)}."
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
