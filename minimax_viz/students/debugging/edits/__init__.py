"""Small edits of a program, in the manner of a spelling corrector: offer many, and let the checks choose.

Each family offers only what a person might have meant, since among enough nonsense some would pass by luck.
"""

from minimax_viz.students.debugging.edits import agents, order, positions, turns, typos, values, window
from minimax_viz.students.debugging.excerpts import Edit, Excerpt

# Of two that make the same change, the first says more.
_FAMILIES = [
    values.other_extremes,
    values.missing_picks,
    values.unkept_bests,
    values.picks_by_key,
    values.comparisons,
    values.start_values,
    values.signs,
    values.negations,
    values.swapped_branches,
    values.resets,
    values.own_variables,
    values.first_moves,
    values.bigger_wins,
    turns.other_marks,
    turns.equal_arms,
    turns.other_flags,
    turns.opponents,
    turns.kept_moves,
    turns.last_moves,
    turns.stale_bests,
    positions.stale_positions,
    positions.real_positions,
    positions.successors,
    positions.own_copies,
    positions.deep_copies,
    positions.fresh_copies,
    positions.own_names,
    positions.drifts,
    turns.shared_moves,
    positions.missing_undos,
    positions.omitted_steps,
    window.given_windows,
    window.omitted_windows,
    window.other_bounds,
    window.missing_updates,
    window.missing_cutoffs,
    window.strict_cutoffs,
    order.missing_results,
    order.missing_answers,
    order.pairs_and_values,
    order.swapped_parts,
    order.other_blocks,
    order.other_orders,
    order.deletions,
    order.depth_steps,
    order.missing_draws,
    order.missing_passes,
    order.blank_lines,
    positions.meant_assignments,
    typos.undefined_names,
    typos.argument_orders,
    typos.operator_typos,
    typos.step_typos,
    typos.number_typos,
    typos.name_typos,
    typos.test_typos,
]


def edits_of(code: Excerpt, has_agents: bool) -> list[Edit]:
    found: dict[object, Edit] = {}
    for family in _FAMILIES:
        for edit in family(code):
            found.setdefault(edit.changes, edit)
    return [*(agents.edits_of(code) if has_agents else ()), *found.values()]
