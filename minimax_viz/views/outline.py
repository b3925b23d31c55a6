"""A tree as indented lines, for the terminal."""

from collections.abc import Iterator

from minimax_viz.trace.record import Trace
from minimax_viz.views.diagram import Item
from minimax_viz.views.document import Block, Bullets, Paragraph
from minimax_viz.views.selection import Focus, selections
from minimax_viz.views.tree import diagram


def outline_blocks(trace: Trace) -> list[Block]:
    drawn = diagram(trace, next(selections(trace, Focus())))

    def lines(item: Item, lead: str, indent: str, mover: str) -> Iterator[str]:
        notes = [*item.notes, *(["game over"] if item.pill == "solid" else []), *([item.cut] if item.cut else [])]
        words = [mover, *item.caption, item.name, f"= {item.value}" if item.value else "skipped"]
        yield (
            lead
            + " ".join(word for word in words if word)
            + "".join(f" ({note})" for note in notes)
            + " *" * item.on_best_line
        )
        player = drawn.bands[item.level].label.split(" ")[1:2]
        for child in item.children:
            last = child is item.children[-1]
            yield from lines(
                child, indent + ("└ " if last else "├ "), indent + ("  " if last else "│ "), "".join(player)
            )

    return [Bullets(list(lines(drawn.root, "", "", "now"))), Paragraph(f"{drawn.subtitle}. * marks the best line.")]
