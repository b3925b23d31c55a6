"""Which function draws which view. Each is imported when it is first needed: charts load slowly."""

from importlib import import_module

from minimax_viz.render.scene import Scene
from minimax_viz.render.theme import Theme

_DRAWERS = {
    "TreeView": ("tree", "draw_frames"),
    "ScoresView": ("scores", "draw_scores"),
    "MagicView": ("magic", "draw_magic"),
    "NoMagicView": ("magic", "draw_no_magic"),
    "Comparison": ("comparison", "draw_comparison"),
    "Story": ("story", "draw_story"),
    "CheatSheet": ("cheat_sheet", "draw_cheat_sheet"),
    "Boards": ("board", "draw_boards"),
}


def draw(view: object, theme: Theme) -> list[Scene]:
    """One scene for a still figure, or one for each frame."""
    if isinstance(view, Scene):
        return [view]
    module, function = _DRAWERS[type(view).__name__]
    drawn: Scene | list[Scene] = getattr(import_module(f"minimax_viz.render.{module}"), function)(view, theme)
    return drawn if isinstance(drawn, list) else [drawn]
