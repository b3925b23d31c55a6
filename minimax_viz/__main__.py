from minimax_viz.cli import main

main()
