import pytest

from trickwatch.cli import main


@pytest.fixture
def run(capfd):
    """Runs a command in this process, and gives its status, its output and its errors."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capfd.readouterr()

    return run
