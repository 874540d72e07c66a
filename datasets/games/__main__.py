from datasets.games.shoot import main

main()
