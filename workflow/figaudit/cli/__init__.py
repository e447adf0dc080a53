"""The `figaudit` command, and the only part of the package that knows Snakemake."""

import sys

from figaudit.cli.tuning import tune_process
from figaudit.errors import FigauditError, explain


def main() -> None:
    tune_process()
    from figaudit.cli.app import app
    from figaudit.cli.console import complain

    try:
        app(prog_name="figaudit")
    except (FigauditError, OSError) as error:
        failure = explain(error)
        complain(str(failure))
        sys.exit(failure.exit_code)
