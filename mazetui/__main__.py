from mazetui.cli import main

main()
