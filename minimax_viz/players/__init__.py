"""Players, matches between them, and the prover."""
