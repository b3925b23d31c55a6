"""The folder that `explain` writes: its figures, and a page that shows them with the text."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from minimax_viz.coach.verdict import headline
from minimax_viz.figures import theme_named, usual_figures
from minimax_viz.files import write_files
from minimax_viz.options import Drawing, one_of
from minimax_viz.render.markup import html, html_page
from minimax_viz.trace.record import Trace
from minimax_viz.views.document import Block, Paragraph

_HEADINGS = {"tree": "The tree", "scores": "Move scores", "magic": "The magic square"}


def write_explanation(
    trace: Trace, blocks: Sequence[Block], drawing: Drawing, folder: Path, figure_format: str, force: bool
) -> list[str]:
    """Returns the names of the files beside index.html."""
    suffix, theme = one_of("--format", figure_format, ("svg", "png", "pdf")), theme_named(drawing.theme)
    title = headline(trace)
    text = [block for block in blocks if not (isinstance(block, Paragraph) and block.strong)]
    body = [f"<h1>{escape(title)}</h1>", html(text, theme)]
    contents: dict[str, str | bytes] = {}
    for kind, figure in usual_figures(trace, drawing).items():
        name = f"{kind}.{suffix}"
        contents[name] = figure._content(suffix)
        caption = f'<figcaption><a href="{name}">{name}</a></figcaption>'
        body.append(f"<h2>{_HEADINGS[kind]}</h2>\n<figure>{figure.svg()}{caption}</figure>")
    page = html_page(title, "\n".join(body), theme)
    write_files(
        {folder / name: content for name, content in (contents | {"index.html": page}).items()}, force=force
    )
    return list(contents)
