"""`mmviz draw`."""

from pathlib import Path
from typing import Annotated

import typer

from minimax_viz.cli import arguments
from minimax_viz.cli.arguments import Force, Fragment, Position
from minimax_viz.cli.output import say, searched
from minimax_viz.options import Drawing, Reading, Searching


@arguments.command()
def command(
    kind: Annotated[str, typer.Argument(metavar="FIGURE", help="tree, scores, magic or board.")],
    board: Position,
    *,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Ends in svg, png, pdf, dot, tex or gif."),
    ] = None,
    at: Annotated[int | None, typer.Option(metavar="STEP", help="The search as it stood at this step.")] = None,
    frames: Annotated[bool, typer.Option("--frames", help="Every step, as a PDF's pages or a GIF.")] = False,
    fragment: Fragment = False,
    force: Force = False,
    reading: Reading,
    searching: Searching,
    drawing: Drawing,
) -> None:
    """Draw one figure.

    \b
    Examples:
      mmviz draw tree X...O...X --symmetry -o tree.png
      mmviz draw scores empty -o scores.pdf
      mmviz draw tree "[[3,12,8],[2,4,6],[14,5,2]]" --algorithm alphabeta --frames -o slides.pdf
    """
    from minimax_viz.cli.explain import default_folder
    from minimax_viz.figures import figure_of

    trace = searched(board, reading, searching)
    figure = figure_of(kind, trace, drawing, at, frames)
    target = output or default_folder(trace.game) / f"{kind.lower()}.{'pdf' if frames else 'svg'}"
    say(f"Wrote {figure.save(target, force=force, fragment=fragment)}")
