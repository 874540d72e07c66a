from datasets.tiles.maker import main

main()
