"""Takes pictures of the real window, with the project's own cards, and checks each screen as it goes.

python -m datasets.screenshots docs/pictures       the manual's pictures, and the README's moving one
python -m datasets.screenshots --every FOLDER      every screen of every game, with contact sheets

It lists any cut text, raw option name or control that is too small or has no name, and then its exit status is 1.
"""
