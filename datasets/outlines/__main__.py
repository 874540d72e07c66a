from datasets.outlines.measure import main

main()
