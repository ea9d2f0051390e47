from queens_render.cli import main

main()
