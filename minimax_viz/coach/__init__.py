"""Why a move is good or bad: the facts first, then their wording."""
